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
from settebello.judge.suite_items import heirs_of, ids_of, is_set_aside

__all__ = [
    "pytest_collection_modifyitems",
    "pytest_configure",
    "pytest_pycollect_makemodule",
    "pytest_runtest_setup",
    "pytest_runtest_teardown",
]

FILE_VARIABLE = "SETTEBELLO_CONSEGNA"
SEED_VARIABLE = "SETTEBELLO_SEME"
ID_PROPERTY = "prova"
_findings: dict[object, Any] = {}
_folders: set[Path] = set()
_ids: dict[pytest.Function, str] = {}
_heirs: dict[pytest.Function, pytest.Function] = {}
# The module that the last test left, for the test that inherits its objects.
_left_for: dict[pytest.Function, ModuleType] = {}


def pytest_configure(config: pytest.Config) -> None:
    for marker in test_context.MARKERS:
        config.addinivalue_line("markers", marker)


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A suite's own conftest.py may import the student's module."""
    _bindings(early_config.rootpath)


def pytest_pycollect_makemodule(module_path: Path) -> None:
    _folders.add(module_path.parent)
    _bindings(module_path.parent)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    ours = [item for item in items if isinstance(item, pytest.Function)]
    for folder in {item.path.parent for item in ours} & _folders:
        ids = ids_of([i for i in ours if i.path.parent == folder and not is_set_aside(i)])
        _ids.update(ids)
        _heirs.update(heirs_of(list(ids), ()))
        for item, name in ids.items():
            item.user_properties.append((ID_PROPERTY, name))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Function) -> None:
    folder = item.path.parent
    test_context.current = test_context.TestContext(
        int(os.environ.get(SEED_VARIABLE, 0)), _ids.get(item, item.name), _findings
    )
    random.seed(test_context.current.student_seed)
    module = sys.modules[folder.name] = _left_for.get(item) or _fresh_module(folder)
    if item in _heirs:
        _left_for[_heirs[item]] = module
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
