"""A fault at any stage of a grading: no wrong mark, no damaged file, and the next run is clean."""

import errno
import shutil
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from settebello.errors import UserError
from settebello.judge.model import JudgeFault, SuiteError
from settebello_docente import pipeline
from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.results_file import read_results
from settebello_docente.grading.runners import local_runner
from settebello_docente.grading.settings import Settings
from settebello_docente.platforms.gradescope import gradescope_results
from support.classes import RIGHT, by_student, write

CLASS = {"Finti Anna.py": RIGHT, "Finti Luca.py": RIGHT.replace("3 * n", "n")}
FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture(scope="module")
def runner(conti):
    with local_runner(conti.hidden_suite(), Assessor(conti, Settings().rules), 1) as runner:
        yield runner


@pytest.fixture
def grade(conti, runner, tmp_path, monkeypatch):
    source = write(tmp_path / "consegne", CLASS)

    def grade(run=runner.run):
        monkeypatch.setattr(pipeline, "_runner", lambda *_: nullcontext(replace(runner, run=run)))
        route = pipeline.FolderRoute(source, tmp_path / "uscita")
        pipeline.grade_class(pipeline.Job(conti, Settings()), route)

    return grade


def contents(folder):
    """The cache holds CPU times, and the ledger the versions that it has seen."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p: p.read_bytes() for p in files if not p.relative_to(folder).parts[0].startswith(".")}


@pytest.mark.parametrize("error", [FULL, MemoryError(), KeyError("x"), SuiteError("prove rotte")])
def test_a_fault_costs_one_student_a_run_and_nobody_a_mark(grade, runner, tmp_path, error):
    def run(program, seed):
        if program.shown_as == "Finti Anna.py":
            raise error
        return runner.run(program, seed)

    out = tmp_path / "uscita"
    with pytest.raises(JudgeFault, match="Non ho corretto Finti Anna"):
        grade(run)
    anna, luca = by_student(out).values()
    assert (anna["stato"], anna["voto"], anna["punti"], luca["punti"]) == ("guasto", None, None, 75)
    results = read_results(out / "risultati.json")
    with pytest.raises(JudgeFault):
        gradescope_results(replace(results, students=results.students[:1]), "visible")
    grade()
    assert by_student(out)["Finti Anna"]["voto"] == 10


@pytest.mark.parametrize("error", [FULL, KeyboardInterrupt()])
def test_an_interruption_at_any_write_damages_nothing(grade, tmp_path, monkeypatch, error):
    out, write_bytes = tmp_path / "uscita", Path.write_bytes
    grade()
    clean = contents(out)
    for fatal in count():
        shutil.rmtree(out)
        writes = count()

        def failing(path, data, writes=writes, fatal=fatal):
            if next(writes) == fatal:
                write_bytes(path, data[: len(data) // 2])
                raise error
            return write_bytes(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", failing)
            try:
                grade()
                break
            except UserError as refusal:
                assert "il disco è pieno" in str(refusal)
            except KeyboardInterrupt:
                pass
        assert contents(out).items() <= clean.items()
        grade()
        assert contents(out) == clean
    assert fatal > len(CLASS)
