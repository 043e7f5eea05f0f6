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


@pytest.mark.parametrize("module", COMMANDS)
def test_ctrl_c_during_the_imports_prints_no_traceback(module, tmp_path):
    write(tmp_path, {"site/click.py": "raise KeyboardInterrupt"})
    done = start(module, tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert done.returncode and done.stderr.strip() == b"Interrotto."
