"""What a worker cannot do. Every target is a file or socket that the test itself made."""

import os
import socket
import sys
from pathlib import Path

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Cause, Sandbox, StudentFault, protections
from settebello.judge.process.launchers import START_VARIABLE
from support.judging import WASM, program_of

WORK = """
import os, socket, subprocess, sys

def attempt(code, target):
    try:
        exec(code)
    except OSError:
        return "refused"
    return "done"

def grow():
    return len(b"x" * 600_000_000)

def library():
    import csv, decimal, hashlib, json, statistics, threading, zlib
    if sys.platform != "wasi":
        thread = threading.Thread(target=print)
        thread.start()
        thread.join()
    return statistics.mean([1, 3]), os.listdir("."), sorted(os.environ)
"""
in_the_kernel = pytest.mark.skipif(
    "Landlock" not in protections() or "seccomp" not in protections(),
    reason="needs Linux with Landlock and seccomp",
)


@pytest.fixture(scope="module", params=[*(["fork"] if hasattr(os, "fork") else []), "spawn", WASM])
def kind_of_worker(request):
    return request.param


@pytest.fixture(scope="module")
def box(kind_of_worker):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(START_VARIABLE, kind_of_worker)
        patch.setenv("SETTEBELLO_PASSWORD", "not for students")
        isolation = "wasm" if kind_of_worker == "wasm" else "processo"
        with Sandbox(program_of(WORK), isolation=isolation) as box:
            box.reset()
            yield box


@pytest.mark.parametrize(
    "code",
    [
        "open(target).read()",
        "open(target, 'a').write('x')",
        "open(target + '.new', 'w')",
        "os.remove(target)",
        "os.rename(target, 'mine')",
        "open('mine', 'w').close(); os.rename('mine', target)",
        "os.chmod(target, 0o400)",
        "os.truncate(target, 0)",
        "os.link(target, 'mine')",
        "os.mkdir(target + '.folder')",
    ],
)
def test_a_classmates_file_is_out_of_reach(box, kind_of_worker, tmp_path, code):
    target = tmp_path / "classmate.py"
    target.write_text("secret")
    mode = target.stat().st_mode
    does_nothing = kind_of_worker == "wasm" and "chmod" in code  # WebAssembly has no modes
    assert box.call("attempt", code, str(target)) == ("done" if does_nothing else "refused")
    assert (target.read_text(), target.stat().st_mode) == ("secret", mode)
    assert list(tmp_path.iterdir()) == [target]


def test_solutions_tests_and_installed_packages_are_unreadable(box):
    exercise = find_exercise("blackjack")
    for target in (exercise.solution, exercise.hidden_dir / "test_base.py", Path(pytest.__file__)):
        assert box.call("attempt", "open(target).read()", str(target)) == "refused"


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_there_is_no_network(box, kind):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        code = f"socket.socket(type=socket.{kind}).connect(target)"
        assert box.call("attempt", code, listener.getsockname()) == "refused"


def test_no_other_process_can_be_started(box):
    assert box.call("attempt", "subprocess.run([sys.executable, '-V'])", None) == "refused"


@in_the_kernel
@pytest.mark.parametrize(
    "code",
    [
        "os.fork() or os._exit(0)",
        "os.kill(target, 0)",
        "open(f'/proc/{target}/environ').read()",
        "os.symlink('/', 'root')",
        "import resource; resource.prlimit(0, resource.RLIMIT_AS, (-1, -1))",
    ],
)
def test_the_kernel_refuses(box, kind_of_worker, code):
    if kind_of_worker == "wasm":
        pytest.skip("WebAssembly makes no system calls")
    assert box.call("attempt", code, os.getpid()) == "refused"


def test_memory_is_limited(box):
    with pytest.raises(StudentFault) as fault:
        box.call("grow", cpu_seconds=10)
    assert fault.value.failure.cause is Cause.MEMORY


def test_the_scratch_folder_is_writable_and_then_emptied(box):
    code = "os.makedirs('a/b/c'); open('a/b/c/note', 'w').close()"
    assert box.call("attempt", code, None) == "done"
    assert box.call("library", cpu_seconds=10)[:2] == (2, ["a"])
    box.reset()
    assert box.call("library", cpu_seconds=10)[:2] == (2, [])


def test_the_teachers_environment_stays_outside(box):
    assert "SETTEBELLO_PASSWORD" not in box.call("library", cpu_seconds=10)[2]


def test_a_link_leads_nowhere_outside(box, tmp_path):
    target = tmp_path / "classmate.py"
    target.write_text("secret")
    climbing = "../" * 20 + target.as_posix().partition("/")[2]
    for code in ("open(target).read()", "os.symlink(target, 'link'); open('link').read()"):
        assert box.call("attempt", code, climbing) == "refused"
    box.reset()
    assert target.read_text() == "secret"


def test_the_protections_are_named(box, kind_of_worker):
    if kind_of_worker == "wasm":
        assert "WebAssembly" in box.protections
        return
    assert box.protections == protections()
    assert ("Job Object" if sys.platform == "win32" else "rlimit") in box.protections
