"""Starting a command beside a student's files, and interrupting it as it starts."""

import os
import subprocess
import sys

import pytest

from support.classes import write

COMMANDS = ["settebello", "settebello_docente", "c64card"]


def start(module, folder, *options, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONSAFEPATH"} | variables
    line = [sys.executable, *options, "-m", module, "--help"]
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True)


@pytest.mark.parametrize("module", COMMANDS)
def test_no_file_beside_the_work_stands_in_for_a_module(module, tmp_path):
    # Python imports these itself, to carry out -m, before any line of ours.
    before_us = {"types", "warnings", "functools", "operator", "keyword", "reprlib", "collections"}
    before_us |= {"contextlib", "importlib", "runpy", "threading", "_weakrefset"}
    names = sys.stdlib_module_names - before_us | {"click", "rich"}
    write(tmp_path, {f"{name}.py": f"raise SystemExit('{name}')" for name in names})
    done = start(module, tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_guides_command_is_safe_from_those_too(tmp_path):
    write(tmp_path, dict.fromkeys(["types.py", "functools.py"], "raise SystemExit(1)"))
    assert start("settebello", tmp_path, "-P").returncode == 0


CTRL_C = """
import atexit, signal, weakref
def press(*_): signal.raise_signal(signal.SIGINT)
class Thing: pass
"""
MOMENTS = {
    "plain code": "press()",
    "a weak reference's callback": "kept = weakref.ref(Thing(), press)",
    "a finalizer": "Thing.__del__ = press; Thing()",
    "two finalizers in a row": "Thing.__del__ = press; [Thing(), Thing()]",
    "a class being made": "Thing.__set_name__ = press\nclass Owner: part = Thing()",
}


def start_with(code, folder, module="settebello"):
    """The code runs in place of the command's first import."""
    write(folder, {"site/click.py": CTRL_C + code})
    return start(module, folder, PYTHONPATH=str(folder / "site"))


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("module", COMMANDS)
def test_ctrl_c_stops_the_command_with_no_traceback(module, moment, tmp_path):
    done = start_with(MOMENTS[moment] + "\nprint('carried on')", tmp_path, module)
    assert done.returncode and (done.stdout, done.stderr.strip()) == (b"", b"Interrotto.")


def test_ctrl_c_as_the_command_ends_lets_the_tidying_finish(tmp_path):
    code = "atexit.register(lambda: print('tidy')); atexit.register(press); raise SystemExit"
    done = start_with(code, tmp_path)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"tidy", b"")


@pytest.mark.parametrize("code", ["1 / 0", "Thing.__del__ = lambda _: 1 / 0; Thing()"])
def test_other_errors_are_still_reported(code, tmp_path):
    assert b"ZeroDivisionError" in start_with(code + "; raise SystemExit", tmp_path).stderr
