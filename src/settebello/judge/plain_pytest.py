"""Pytest hooks that run hidden suites in-process, for authors. Nothing here is confined.

A course's tests_livelli/conftest.py imports them. As in the judge, each test gets a fresh
module, a seeded `random` and a tidy folder with the exercise's data.
"""

import os
import random
import sys
import tempfile
from collections.abc import Generator
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest

from settebello.exercises.model import Exercise
from settebello.files import read_text
from settebello.judge import test_context
from settebello.judge.deferred import required
from settebello.judge.refusal import RefusingName
from settebello.judge.student_imports import Bindings, modules_in, require_names
from settebello.judge.suite_items import heirs_of, ids_of, is_set_aside, parameters_of, uses_files
from settebello.judge.worker.scratch import empty_folder
from settebello.judge.worker.shared_folder import Change, SharedFolder

__all__ = [
    "pytest_collection_modifyitems",
    "pytest_configure",
    "pytest_pycollect_makemodule",
    "pytest_runtest_setup",
    "pytest_runtest_teardown",
]

FILE_VARIABLE = "SETTEBELLO_CONSEGNA"
SEED_VARIABLE = "SETTEBELLO_SEME"
# Names a copy of the suite, made to be written in and emptied.
COPY_VARIABLE = "SETTEBELLO_COPIA_DELLE_PROVE"
ID_PROPERTY = "prova"
_findings: dict[object, Any] = {}
_folders: set[Path] = set()
_ids: dict[pytest.Function, str] = {}
_heirs: dict[pytest.Function, pytest.Function] = {}
_START = Path.cwd()


class _Program(Bindings):
    """The student's module, in this very process. It is its own Namespace."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder.name, folder)
        self._exercise = Exercise(folder.name, "", folder.parent.parent, ())
        self.path = _START / os.environ.get(FILE_VARIABLE, self._exercise.solution)
        self.module = ModuleType(folder.name)
        # The test that finds the module as the last one left it.
        self.heir: pytest.Function | None = None
        self.sources = [read_text(path) for path in folder.glob("*.py") if path.stem != folder.name]

    def get(self, name: str) -> Any:
        return getattr(self.module, name)

    def set(self, name: str, value: object) -> None:
        setattr(self.module, name, value)

    def delete(self, name: str) -> None:
        delattr(self.module, name)

    def everything(self) -> dict[str, Any]:
        return vars(self.module)

    def get_code(self, name: str) -> CodeType:
        return _compiled(self.path)

    def run_again(self) -> None:
        self.module = ModuleType(self.module_name)
        self.module.__file__ = str(self.desk / f"{self.module_name}.py" if self.desk else self.path)
        stub, sys.modules[self.module_name] = sys.modules.get(self.module_name), self.module
        try:
            exec(self.get_code(""), vars(self.module))
        finally:
            sys.modules[self.module_name] = stub or self.module

    def resolve(self, name: str) -> object:
        missing = RefusingName(lambda: pytest.fail.Exception(f"manca {name}"))
        return getattr(self.module, name, missing)

    @cached_property
    def needs_files(self) -> bool:
        has_data = any(not name.endswith(".py") for name, _ in self._files)
        return has_data or uses_files(self.sources)

    @cached_property
    def desk(self) -> Path | None:
        if COPY_VARIABLE in os.environ:
            return Path(os.environ[COPY_VARIABLE])
        if not self.needs_files:
            return None
        self._temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        return Path(self._temporary.name)

    @cached_property
    def _files(self) -> list[Change]:
        if COPY_VARIABLE in os.environ:
            return SharedFolder(os.environ[COPY_VARIABLE], {}).changes()
        suite = self._exercise.hidden_suite()
        program = f"{self.module_name}.py", self.path.read_bytes()
        return [program, *suite.data.items(), *suite.hidden_data.items()]

    def tidy_desk(self) -> None:
        if self.desk and self.needs_files:
            files = self._files
            os.chdir(self.desk)
            empty_folder(str(self.desk))
            SharedFolder(str(self.desk), {}).apply(files)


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
        program, own = _bindings(folder), [item for item in ours if item.path.parent == folder]
        modules = {*(item.module for item in own), *modules_in(f"{folder}{os.sep}")}
        program.discover(modules, program.sources, [parameters_of(item) for item in own])
        ids = ids_of([item for item in own if not is_set_aside(item)])
        _ids.update(ids)
        _heirs.update(heirs_of(list(ids), program.sharing_files))
        for item, name in ids.items():
            item.user_properties.append((ID_PROPERTY, name))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Function) -> None:
    folder = item.path.parent
    test_context.current = test_context.TestContext(
        int(os.environ.get(SEED_VARIABLE, 0)), _ids.get(item, item.name), _findings
    )
    program = _bindings(folder)
    random.seed(test_context.current.student_seed)
    if item is not program.heir:
        program.tidy_desk()
        program.attach(program)
        if not program.runs_programs:
            program.run_again()
        random.seed(test_context.current.student_seed)
        program.rebind(program, program.resolve, str(item.path))
    elif program.desk:
        os.chdir(program.desk)
    program.heir = _heirs.get(item)
    parameters = parameters_of(item)
    parameters.update(required(parameters))
    require_names(item.function)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Function) -> Generator[None, None, None]:
    try:
        return (yield)
    finally:
        os.chdir(_START)


@cache
def _bindings(folder: Path) -> _Program:
    sys.path.append(str(folder))
    return _Program(folder)


@cache
def _compiled(path: Path) -> CodeType:
    # From source: cached bytecode misses an edit that keeps the file's length.
    if FILE_VARIABLE in os.environ:
        sys.path.append(str(path.parent))
    return compile(read_text(path), str(path), "exec")
