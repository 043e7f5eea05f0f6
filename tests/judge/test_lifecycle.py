"""Killing the grader, and grading under different conditions."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from settebello.exercises import find_exercise
from settebello.judge import Judge, Program
from settebello.judge.process.launchers import START_VARIABLE
from settebello.judge.worker import scratch
from support.classes import RIGHT, by_student, command_line, settebello, write, write_course

# It cannot be proved endless, so it lasts long enough to be seen.
LOOP = "open('cominciato', 'w').close()\n    for _ in range(10**9): sum(range(99))"
LOOPING = RIGHT.replace("return 2 * n", LOOP)


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_killed_run_leaves_nothing_and_the_next_carries_on(tmp_path):
    course, out, temporary = write_course(tmp_path / "course"), tmp_path / "out", tmp_path / "tmp"
    temporary.mkdir()
    folder = write(tmp_path / "in", {"a/conti.py": RIGHT})
    arguments = ("correggi", "conti", folder, "--uscita", out, "--corso", course, "--processi", 1)
    assert settebello(*arguments).returncode == 0
    earlier = (out / "risultati.json").read_bytes()

    write(folder, {"b/conti.py": RIGHT + "# b\n", "c/conti.py": LOOPING})
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary))
    grader = subprocess.Popen(command_line(*arguments), env=environment, stdout=subprocess.DEVNULL)
    eventually(lambda: list(temporary.glob("*/scratch/cominciato")))
    family = psutil.Process(grader.pid).children(recursive=True)
    grader.kill()
    grader.wait()

    assert len(family) >= 2
    eventually(lambda: not any(map(is_running, family)))
    assert list(temporary.iterdir()) == []
    assert (out / "risultati.json").read_bytes() == earlier
    assert "non cambiate: 2" in settebello(*arguments).stdout
    assert {name: e["voto"] for name, e in by_student(out).items()} == {"a": 10, "b": 10, "c": 8}


def test_a_folder_goes_although_the_work_in_hand_steps_back_into_it(tmp_path, monkeypatch):
    desk = tmp_path / "examiner" / "desk"
    desk.mkdir(parents=True)
    monkeypatch.chdir(desk)
    empty_folder = scratch.empty_folder

    def step_back_once(folder):
        os.chdir(desk)
        monkeypatch.setattr(scratch, "empty_folder", empty_folder)

    monkeypatch.setattr(scratch, "empty_folder", step_back_once)
    scratch.remove_folder(str(desk.parent), step_out=True)
    assert not desk.parent.exists() and tmp_path.samefile(os.getcwd())


def test_results_do_not_depend_on_order_workers_or_the_way_of_starting(monkeypatch):
    exercise = find_exercise("blackjack")
    master = exercise.solution.read_text(encoding="utf-8")
    programs = [
        Program.from_source("blackjack", master.replace(right, wrong))
        for right, wrong in [
            ("random.shuffle(self._carte)", "self._carte.reverse()"),
            ("<= 16", "<= random.choice([16, 17])"),
            ("self.puntata *= 2", "import os; os._exit(0)"),
        ]
    ]
    with Judge(exercise.hidden_suite(), workers=1) as judge:
        in_order = [judge.run(program, seed=7) for program in programs]
    monkeypatch.setenv(START_VARIABLE, "spawn")
    with Judge(exercise.hidden_suite(), workers=2) as judge, ThreadPoolExecutor(2) as threads:
        backwards = list(threads.map(lambda program: judge.run(program, 7), programs[::-1]))
    assert all(not all(outcome.passed for outcome in run.outcomes) for run in in_order)
    assert backwards[::-1] == in_order
