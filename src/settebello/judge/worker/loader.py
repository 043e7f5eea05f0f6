"""A forgiving loader: a module runs one top-level statement at a time.

A statement that fails, asks for input or exits is reported, and loading goes on, so a game
left at the bottom of the file costs nothing. Every test gets freshly run modules.
"""

import __future__

import ast
import builtins
import os
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from .console import Console
from .footprints import instrument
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
        files: dict[str, str],
        skipped: list[tuple[str, int]],
        console: Console,
        trace_fd: int,
    ) -> None:
        self.files = files
        self.problems: list[tuple[str, int, str, BaseException]] = []
        self.newly_skipped: list[tuple[str, int]] = []
        self._skipped = set(skipped)
        self._console = console
        self._trace_fd = trace_fd
        self._compiled: dict[str, list[_Statement]] = {}
        self._loaded: dict[str, dict[str, Any]] = {}
        self._skippable = SkippableStatements(self._loaded, console)
        sys.meta_path.insert(0, self)

    def load(self, name: str, wanted: list[str]) -> ModuleType:
        while self._loaded:
            sys.modules.pop(self._loaded.popitem()[0], None)
        module = sys.modules[name] = ModuleType(name)
        self._run(module, f"{name}.py")
        definitions = (s.code for each in self._compiled.values() for s in each if s.name)
        self.newly_skipped = self._skippable.needless(definitions, wanted)
        self._skipped.update(self.newly_skipped)
        return module

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        # The standard library wins, so that a stray random.py does no harm.
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None
        stem = name.replace(".", "/")
        if f"{stem}.py" in self.files:
            return ModuleSpec(name, self, origin=f"{stem}.py")  # type: ignore[arg-type]
        if any(file.startswith(f"{stem}/") for file in self.files):
            return ModuleSpec(name, self, origin=f"{stem}/__init__.py", is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._run(module, str(module.__spec__ and module.__spec__.origin))

    def _run(self, module: ModuleType, file: str) -> None:
        module.__file__ = os.path.abspath(file)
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
        except BaseException as error:
            if not statement.tried:
                self.problems.append((*statement.place, statement.name, error))
        statement.tried = True

    def _compile(self, file: str) -> list[_Statement]:
        if file not in self._compiled:
            statements, flags = [], 0
            for node in _one_import_each(ast.parse(self.files.get(file, ""), file).body):
                instrument(node, file)
                code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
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
