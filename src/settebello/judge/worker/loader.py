"""A forgiving loader: a module runs one top-level statement at a time.

A statement that fails, asks for input or exits is reported, and loading goes on, so a game
left at the bottom of the file costs nothing. Every test gets freshly run modules.
"""

import __future__

import ast
import builtins
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from .console import Console
from .footprints import instrument
from .loop_guard import LoopGuard, Stopped
from .project import Project
from .skippable_statements import SkippableStatements

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class _Statement:
    def __init__(self, file: str, node: ast.stmt, code: CodeType) -> None:
        self.place = file, node.lineno
        self.code = code
        self.name = node.name if isinstance(node, _DEFINITIONS) else ""
        self.defines = bool(self.name) or isinstance(node, ast.Import | ast.ImportFrom)
        self.note = (
            b"" if isinstance(node, ast.FunctionDef) else f"@{node.lineno} {file}\n".encode()
        )
        self.is_last_definition = False
        self.tried = False


class Loader:
    """Also the import hook through which the student's modules find one another."""

    def __init__(
        self,
        project: Project,
        skipped: list[tuple[str, int]],
        console: Console,
        trace_fd: int,
        guard: LoopGuard,
    ) -> None:
        self.files = project.files
        self._project = project
        # One module for each file, whichever names it is imported under.
        self._modules: dict[str, ModuleType] = {}
        self._waiting: set[str] = set()
        self._names: set[str] = set()
        self._folders: dict[str, str] = {}
        self._full_paths: dict[str, str] = {}
        self._path = list(sys.path)
        self.problems: list[tuple[str, int, str, BaseException]] = []
        self.newly_skipped: list[tuple[str, int]] = []
        self._skipped = set(skipped)
        self._console = console
        self._trace_fd = trace_fd
        self._guard = guard
        self._compiled: dict[str, list[_Statement]] = {}
        self._loaded: dict[str, dict[str, Any]] = {}
        self._skippable = SkippableStatements(self._loaded, console)
        sys.meta_path.insert(0, self)

    def load(self, name: str, wanted: list[str], is_program: bool = False) -> ModuleType:
        while self._names:
            sys.modules.pop(self._names.pop(), None)
        self._loaded.clear()
        self._modules.clear()
        sys.path[:] = self._path
        self._project.lay_out()
        if is_program:
            return ModuleType(name)
        module = sys.modules[name] = ModuleType(name)
        self._begin(module, f"{name}.py", self._project.folder_named(name))
        definitions = (s.code for each in self._compiled.values() for s in each if s.name)
        self.newly_skipped = self._skippable.needless(definitions, wanted)
        self._skipped.update(self.newly_skipped)
        return module

    def run_strictly(self, module: ModuleType, file: str) -> None:
        self._locate(module, file)
        for statement in self._compile(file):
            exec(statement.code, vars(module))

    def find_spec(
        self, name: str, path: Iterable[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        inside = self._folders.get(next(iter(path or ()), ""))
        if path is not None and inside is None:
            return None
        if not (found := self._project.find(name, inside)):
            return None
        return ModuleSpec(name, self, origin=found[0], loader_state=found[1])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        self._begin(module, module.__spec__.origin, module.__spec__.loader_state)

    def _begin(self, fresh: ModuleType, file: str, folder: str | None) -> None:
        self._names.add(fresh.__name__)
        module = sys.modules[fresh.__name__] = self._modules.setdefault(file, fresh)
        if folder is not None:
            module.__path__ = [os.path.join(self._project.scratch, folder)]
            self._folders[module.__path__[0]] = folder
        if module is fresh:
            self._waiting.add(file)
            # As in Python, the package comes first, and it may well import this very file.
            if package := self._project.package_around(file):
                with suppress(ImportError, SyntaxError):
                    __import__(package)
        if file in self._waiting or file not in self._modules:
            self._waiting.discard(file)
            try:
                self._run(module, file)
            except SyntaxError:
                self._modules.pop(file, None)  # so that each import of it says so
                raise

    def _locate(self, module: ModuleType, file: str) -> None:
        if file not in self._full_paths:
            path = os.path.join(self._project.scratch, self._project.path_of(file))
            self._full_paths[file] = os.path.normpath(path)
        module.__file__ = self._full_paths[file]

    def _run(self, module: ModuleType, file: str) -> None:
        self._locate(module, file)
        namespace = self._loaded[module.__name__] = vars(module)
        defined = dict(namespace)
        statements = self._compile(file)
        for statement in statements:
            if statement.place in self._skipped:
                pass
            elif statement.tried or statement.defines:
                self._execute(statement, namespace)
            else:
                with self._skippable.watching(statement.place, statement.code):
                    self._execute(statement, namespace)
            if statement.is_last_definition:
                defined = dict(namespace)
        if statements and not statements[-1].is_last_definition:
            _undo_shadowing(namespace, defined)

    def _execute(self, statement: _Statement, namespace: dict[str, Any]) -> None:
        if statement.note:  # should it hang, the trace tells which statement to skip
            os.write(self._trace_fd, statement.note)
        self._console.forget_inputs()
        try:
            exec(statement.code, namespace)
        except Stopped:
            raise
        except BaseException as error:
            if not statement.tried:
                self.problems.append((*statement.place, statement.name, error))
        statement.tried = True

    def _compile(self, file: str) -> list[_Statement]:
        if file not in self._compiled:
            statements, flags = [], 0
            tree = ast.parse(source := self.files.get(file, ""), file)
            if "from ." in source or "from." in source:
                self._project.make_imports_absolute(tree, file)
            for node in _one_import_each(tree.body):
                instrument(node, file)
                guarded = ast.Module(self._guard.instrument(node, file), [])
                code = compile(guarded, file, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                statements.append(_Statement(file, node, code))
            for last in [s for s in statements if s.name][-1:]:
                last.is_last_definition = True
            self._compiled[file] = statements
        return self._compiled[file]


def _one_import_each(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import winsound, random` still imports random."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        else:
            yield node


def _undo_shadowing(namespace: dict[str, Any], defined: dict[str, Any]) -> None:
    """A game below the last definition may say `max = 100`, or `esperta = simula(esperta)`."""
    for name, value in list(namespace.items()):
        if callable(value) or name[:1] == "_":
            continue
        if callable(defined.get(name)):
            namespace[name] = defined[name]
        elif name not in defined and callable(vars(builtins).get(name)):
            del namespace[name]
