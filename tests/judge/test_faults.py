"""Faults injected into the judge's own processes: they end in the clean run, or in JudgeFault."""

import os
import signal
import subprocess
import sys

import pytest

from settebello.judge import Cause, Judge, Sandbox, StudentFault, SuiteError, protections
from settebello.judge.model import JudgeFault
from settebello.judge.process.launchers import borrowed_launcher
from support.judging import failures_of, program_of, suite_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and fork")

# A suite runs inside the examiner, so it can do the damage. Each line of PLAN is used once.
SABOTAGE = """
import errno, os, pathlib, signal, tempfile, psutil
from settebello.judge.proxy import codec

def full(*args, **kwargs): raise OSError(errno.ENOSPC, "No space left on device")
def child(depth):
    process = psutil.Process()
    for _ in range(depth): (process,) = process.children()
    return process

ACTS = {
    "examiner": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "launcher": lambda: child(1).kill(),
    "worker": lambda: child(2).kill(),
    "segfault": lambda: child(2).send_signal(signal.SIGSEGV),
    "disk": lambda: setattr(tempfile, "TemporaryFile", full) or 1 / 0,
    "bug": lambda: setattr(codec.ProxyCodec, "changes", None),
}

def strike(stage):
    plan = pathlib.Path(PLAN)
    first, *rest = plan.read_text().splitlines() or [""]
    if first.startswith(stage):
        plan.write_text("\\n".join(rest))
        ACTS[first.split()[1]]()
"""
TESTS = """
from lavoro import f
from sabotaggio import strike
strike("collection")

def test_a():
    strike("test")
    assert f() == 1

def test_forgiving():
    strike("caught")
    try: f()
    except Exception: pass

def test_rare():
    if f() == "raro": ignoto
"""
RIGHT = program_of("def f(): return 1")


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    path = tmp_path_factory.mktemp("faults") / "plan"
    path.write_text("")
    return path


@pytest.fixture(scope="module")
def suite(plan):
    return suite_of(TESTS, sabotaggio=f"PLAN = {str(plan)!r}\n{SABOTAGE}")


@pytest.fixture(scope="module")
def judge(suite):
    with Judge(suite, workers=1) as judge:
        yield judge


def failure_of(judge, body):
    run = judge.run(program_of(f"import os, sys\ndef f():\n{body}"))
    return failures_of(run)["test_a"]


@pytest.mark.parametrize(
    "blows",
    [
        "test examiner\ncollection examiner",
        "test launcher\ncollection launcher",
        "test worker\ntest disk",
        "caught segfault",
    ],
)
def test_a_passing_fault_leaves_no_trace(judge, plan, blows):
    clean = judge.run(RIGHT)
    plan.write_text(blows)
    assert (judge.run(RIGHT), failures_of(clean), plan.read_text()) == (clean, {}, "")


@pytest.mark.parametrize(
    ("blow", "cause"),
    [
        ("test disk", r"il disco è pieno \(cartella temporanea "),
        ("caught bug", "Errore interno di Settebello"),
        pytest.param(
            "test worker",
            "ha interrotto un processo",
            marks=pytest.mark.skipif("seccomp" not in protections(), reason="needs seccomp"),
        ),
    ],
)
def test_a_lasting_fault_is_named_and_gives_no_run(judge, plan, blow, cause):
    plan.write_text(f"{blow}\n" * 3)
    with pytest.raises(JudgeFault, match=cause):
        judge.run(RIGHT)


def test_a_failed_fork_is_named_and_the_judge_recovers(suite, monkeypatch):
    def refuse(*args, **kwargs):
        raise BlockingIOError(11, "Resource temporarily unavailable")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    with Judge(suite, workers=1) as judge:
        with pytest.raises(JudgeFault, match="non concede altri processi"):
            judge.run(RIGHT)
        monkeypatch.undo()
        assert failures_of(judge.run(RIGHT)) == {}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (" raise OSError(28, 'No space left on device')", Cause.EXCEPTION),
        (" import ctypes; ctypes.string_at(0)", Cause.CRASH),
        (" sys.modules['posix']._exit(9)", Cause.CRASH),
        (" for n in range(50): open(str(n), 'wb').truncate(10**6)", Cause.MEMORY),
    ],
)
def test_a_student_cannot_pass_for_the_machine(judge, body, cause):
    assert failure_of(judge, body).cause is cause


def test_an_answer_that_meets_a_suites_bug_affects_nobody_else(judge):
    with pytest.raises(SuiteError, match="ignoto"):
        judge.run(program_of("def f(): return 'raro'"))
    assert failures_of(judge.run(RIGHT)) == {}


def test_addresses_and_temporary_folders_are_not_told(judge):
    failure = failure_of(judge, " print(object(), __file__); raise ValueError(object())")
    assert failure.error_text == "<object object at 0x…>"
    assert failure.output == "<object object at 0x…> lavoro.py\n"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("def f():\n a = 0\n while True:\n  a = str(1)\n  a = str(2)\n  a = str(3)", 3),
        ("def g():\n n = 99\n while n:\n  n -= 1\ndef f():\n while True:\n  g()", 6),
        ("def g():\n while True:\n  a = 1\n  a = 2\ndef f():\n while True:\n  g()", 2),
        ("def f():\n while True:\n  n = 99\n  while n:\n   n -= 1", 2),
        ("def f():\n while True:\n  for n in range(10**7):\n   a = n", 2),
        ("def f():\n for n in [1, 2]:\n  while n:\n   a = [x for x in range(99)]", 3),
        ("def f(n=60):\n if n < 2:\n  return n\n return f(n - 1) + f(n - 2)", 1),
    ],
)
def test_an_endless_call_is_placed_at_the_loop_that_does_not_end(source, line):
    with Sandbox(program_of(source)) as box, pytest.raises(StudentFault) as fault:
        box.call("f", cpu_seconds=0.05)
    assert (fault.value.failure.cause, fault.value.failure.place.line) == (Cause.TIME, line)


@pytest.mark.parametrize("victim", ["getpid", "launcher"])
@pytest.mark.parametrize("blow", ["SIGKILL", "SIGSEGV"])
def test_a_game_goes_on_where_it_was_after_a_kill(victim, blow):
    import psutil

    source = "from os import getpid\nvisti = []\ndef f(x): visti.append(x.pop()); return str(visti)"
    with Sandbox(program_of(source)) as box:
        box.call("f", [1])
        worker = box.call("getpid")
        pid = worker if victim == "getpid" else psutil.Process(worker).ppid()
        os.kill(pid, getattr(signal, blow))
        assert box.call("f", [2]) == "[1, 2]"
        box.reset()
        assert box.call("f", [3]) == "[3]"


def test_a_killed_launcher_is_not_lent_again():
    import psutil

    with Sandbox(program_of("from os import getpid")) as box:
        psutil.Process(box.call("getpid")).parent().kill()
    with borrowed_launcher() as launcher:
        worker = launcher.start()
        assert psutil.pid_exists(worker.pid)
        worker.close()
