"""Pytest hooks that run hidden suites in-process, for authors. Nothing here is confined.

A course's tests_livelli/conftest.py imports them. As in the judge, each test gets a fresh
module and a seeded `random`.
"""

import os
import random
import sys
from collections.abc import Generator
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest

from settebello.files import read_text
from settebello.judge import test_context
from settebello.judge.student_imports import Bindings, RefusingName, modules_in, require_names

__all__ = [
    "pytest_configure",
    "pytest_pycollect_makemodule",
    "pytest_runtest_setup",
    "pytest_runtest_teardown",
]

FILE_VARIABLE = "SETTEBELLO_CONSEGNA"
SEED_VARIABLE = "SETTEBELLO_SEME"
_findings: dict[object, Any] = {}


def pytest_configure(config: pytest.Config) -> None:
    for marker in test_context.MARKERS:
        config.addinivalue_line("markers", marker)


def pytest_pycollect_makemodule(module_path: Path) -> None:
    _bindings(module_path.parent)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Function) -> None:
    folder = item.path.parent
    test_context.current = test_context.TestContext(
        int(os.environ.get(SEED_VARIABLE, 0)), item.name, _findings
    )
    random.seed(test_context.current.student_seed)
    module = _fresh_module(folder)
    random.seed(test_context.current.student_seed)

    def resolve(name: str) -> object:
        missing = RefusingName(lambda: pytest.fail.Exception(f"manca {name}"))
        return getattr(module, name, missing)

    _discover(folder, item.module)
    _bindings(folder).rebind(resolve)
    require_names(item.function)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Function) -> Generator[None, None, None]:
    try:
        return (yield)
    finally:
        sys.modules[item.path.parent.name] = _bindings(item.path.parent).stub


@cache
def _bindings(folder: Path) -> Bindings:
    sys.path.append(str(folder))
    return Bindings(folder.name)


@cache
def _discover(folder: Path, test_module: ModuleType) -> None:
    _bindings(folder).discover([test_module, *modules_in(f"{folder}{os.sep}")])


def _fresh_module(folder: Path) -> ModuleType:
    name = folder.name
    master = folder.parent.parent / "soluzioni" / name / f"{name}.py"
    path = Path(os.environ.get(FILE_VARIABLE, master)).resolve()
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    exec(_compiled(path), vars(module))
    return module


@cache
def _compiled(path: Path) -> CodeType:
    # From source: cached bytecode misses an edit that keeps the file's length.
    if FILE_VARIABLE in os.environ:
        sys.path.append(str(path.parent))
    return compile(read_text(path), str(path), "exec")
