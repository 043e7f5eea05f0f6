"""Grading on a dask cluster that the test starts on the loopback interface."""

import psutil
import pytest

from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.cluster import cluster_runner
from settebello_docente.grading.grader import judge_all, mark_all
from settebello_docente.grading.settings import Settings
from settebello_docente.submissions import collect
from support.classes import RIGHT, by_student, settebello, write

distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=50,
    ) as cluster:
        yield cluster


@pytest.fixture
def handed_in(tmp_path):
    wrong = RIGHT.replace("n * n", "n + n")
    return write(tmp_path / "consegne", {f"s{n:02}.py": [RIGHT, wrong][n % 2] for n in range(20)})


def test_the_cluster_gives_the_same_results(cluster, course, handed_in, tmp_path):
    for folder, options in (("qui", ()), ("là", ("--cluster", cluster.scheduler_address))):
        arguments = "conti", handed_in, "--corso", course, "--uscita", tmp_path / folder
        done = settebello("correggi", *arguments, *options)
        assert (done.returncode, done.stderr) == (0, "")
    assert by_student(tmp_path / "là") == by_student(tmp_path / "qui")


def test_a_worker_lost_mid_run_costs_nobody_anything(cluster, conti, handed_in):
    doomed = [psutil.Process(cluster.workers[0].pid)]

    def lose_a_worker(result):
        if doomed:
            doomed.pop().kill()

    assessor = Assessor(conti, Settings().rules)
    with cluster_runner(conti.hidden_suite(), assessor, cluster.scheduler_address) as runner:
        judged = judge_all(collect(handed_in, conti), 0, runner, None, lose_a_worker)
        results = mark_all(judged, conti, Settings(), runner)
    assert not doomed
    assert results.marks == [10, 8] * 10


def test_a_malformed_address(course, handed_in, tmp_path):
    arguments = "conti", handed_in, "--corso", course, "--uscita", tmp_path / "uscita"
    done = settebello("correggi", *arguments, "--cluster", "boh://127.0.0.1")
    assert done.returncode == 1
    assert "Non riesco a collegarmi" in done.stderr
