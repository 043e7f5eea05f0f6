"""Arranging around the student's code what a test has arranged around itself."""

import builtins
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from importlib import import_module
from types import ModuleType
from typing import Any

from . import values
from .console import Console
from .loader import Loader
from .shared_folder import Change, SharedFolder

_chdir = os.chdir
_ABSENT = object()


class Surroundings:
    """The actions of the verb "arrange". The Server calls `reset`, `keep` and the two on paths."""

    def __init__(self, loader: Loader, console: Console, data: dict[str, bytes]) -> None:
        self.module = ModuleType("")
        self._loader = loader
        self._console = console
        self._data = data
        self._scratch = os.getcwd()
        self._originals: dict[tuple[Any, str], Any] = {}
        self._patches: dict[tuple[Any, str], Any] = {}
        self._undoing = ExitStack()
        self._folder: SharedFolder | None = None
        # The test's folder, in each spelling, and the paths here that are known to mean it.
        self.desk: tuple[str, ...] = ()
        self._mine = re.compile("(?!)")

    def reset(self) -> None:
        for owner, name in self._patches:
            _put(owner, name, self._originals[owner, name])
        self._patches.clear()
        self._undoing.close()
        self._folder, self.desk = None, ()

    def keep(self, module: ModuleType, name: str) -> None:
        """A test that is stopped cannot undo its `patch("gioco.random.choice")`."""
        values.remember(module, name)
        self._undoing.callback(_put, module, name, vars(module).get(name, _ABSENT))

    def evaluate(self, mode: str, source: str, *names: dict[str, Any]) -> Any:
        scope = dict(vars(self.module))
        return (eval if mode == "eval" else exec)(source, scope, *names)

    def pickle(self, action: str, value: object, *protocol: int | None) -> Any:
        return getattr(import_module("pickle"), action)(value, *protocol)

    def set_global(self, name: str, value: object) -> None:
        setattr(self.module, name, value)

    def delete_global(self, name: str) -> None:
        delattr(self.module, name)

    def globals(self) -> dict[str, Any]:
        return _without_builtins(vars(self.module))

    def patch(self, module: str, path: str, name: str, *value: object) -> None:
        """With no value, the patch is undone."""
        with self._unpatched(), suppress(ImportError):
            owner = reduce(getattr, filter(None, path.split(".")), import_module(module))
            values.remember(owner, name)
            if (owner, name) not in self._patches:
                self._originals[owner, name] = vars(owner).get(name, _ABSENT)
            self._patches.pop((owner, name), None)
            if value:
                self._patches[owner, name] = value[0]

    def listen(self, to_stderr: Callable[[str], object]) -> None:
        self._console.listen(to_stderr)

    def pass_on_warnings(self, warn: Callable[[type, str], object]) -> None:
        self._undoing.enter_context(warnings.catch_warnings())
        warnings.simplefilter("always")
        vars(warnings)["showwarning"] = lambda text, kind, *place: warn(kind, str(text))

    def pass_on_logs(self, log: Callable[[str, int, str, str, bool], object]) -> None:
        import logging

        def emit(record: logging.LogRecord) -> None:
            trace = logging.Formatter().formatException(record.exc_info) if record.exc_info else ""
            has_level = bool(logging.getLogger(record.name).getEffectiveLevel())
            log(record.name, record.levelno, record.getMessage(), trace, has_level)

        root = logging.getLogger()
        handler = logging.Handler()
        vars(handler)["emit"] = emit
        self._undoing.callback(root.setLevel, root.level)
        self._undoing.callback(root.removeHandler, handler)
        root.addHandler(handler)
        root.setLevel(logging.NOTSET)

    def set_variable(self, name: str, value: str | None) -> None:
        self._undoing.callback(_set_variable, name, os.environ.get(name))
        _set_variable(name, value)

    def share_folder(self, desk: tuple[str, ...], changes: tuple[Change, ...], cwd: str) -> None:
        with self._unpatched():
            if not self._folder:
                self._folder, self.desk = SharedFolder(self._scratch, self._data), desk
                self._undoing.callback(_chdir, self._scratch)
                self.keep(os, "chdir")
                vars(os)["chdir"] = self._enter_folder
            self._folder.apply(list(changes))
            if cwd != ".":
                _chdir(os.path.join(self._scratch, cwd))
            start = re.escape(os.path.join(self._scratch, ""))
            entries = "|".join(map(re.escape, os.listdir(self._scratch)))
            self._mine = re.compile(rf"(?<![\w./\\]){start}(?={entries or '(?!)'})")

    def folder_changes(self) -> tuple[Change, ...]:
        with self._unpatched():
            _chdir(self._scratch)  # Windows cannot remove a folder that a process is in
            return tuple(self._folder.changes()) if self._folder else ()

    def run(self, file: str, name: str, is_import: bool, given: dict[str, Any] | None) -> Any:
        """As Python runs a file: the first error ends it. With `given`, returns its globals."""
        module, before = ModuleType(name), sys.modules.get(name)
        vars(module).update(given or {})
        sys.modules[name] = module
        if is_import:
            self.module = module
        try:
            self._loader.run_strictly(module, file)
        finally:
            with suppress(Exception):  # it may have wrapped the screen, to set an encoding
                sys.stdout.flush()
            if not is_import:
                sys.modules.pop(name, None)
                sys.modules.update({name: before} if before else {})
        return None if given is None else _without_builtins(vars(module))

    def with_my_paths(self, wire: Any) -> Any:
        def mine(text: str) -> str:
            for desk in self.desk:
                if text.startswith(desk) and os.sep == "/":
                    text = desk + text.removeprefix(desk).replace("\\", "/")
                text = text.replace(desk, self._scratch.rstrip("/")) or (text and "/")
            return text

        return _with_texts(wire, mine)

    def with_their_paths(self, wire: Any) -> Any:
        desk, scratch = self.desk[0], self._scratch
        if scratch != "/":
            slashed = scratch.replace(os.sep, "/")  # as a Path crosses, on Windows too
            return _with_texts(
                wire, lambda text: text.replace(scratch, desk).replace(slashed, self.desk[1])
            )
        return _with_texts(wire, lambda text: self._mine.sub(lambda _: f"{desk}/", text))

    def _enter_folder(self, path: str) -> None:
        """Any other, such as the student's own desktop, is still passed over."""
        inside = os.path.join(os.path.realpath(self._scratch), "")
        if os.path.join(os.path.realpath(path), "").startswith(inside) and os.path.isdir(path):
            _chdir(path)

    @contextmanager
    def _unpatched(self) -> Iterator[None]:
        for owner, name in self._patches:
            _put(owner, name, self._originals[owner, name])
        try:
            yield
        finally:
            for (owner, name), value in self._patches.items():
                _put(owner, name, value)


def _put(owner: Any, name: str, value: object) -> None:
    if value is _ABSENT:
        with suppress(AttributeError):
            delattr(owner, name)
    else:
        setattr(owner, name, value)


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def _without_builtins(namespace: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in namespace.items() if value is not vars(builtins)}


def _with_texts(wire: Any, change: Callable[[str], str]) -> Any:
    if type(wire) is str:
        return change(wire)
    if type(wire) is dict:
        return {name: _with_texts(part, change) for name, part in wire.items()}
    if isinstance(wire, list | tuple):
        parts = [_with_texts(part, change) for part in wire]
        return parts if type(wire) is list else tuple(parts)
    return wire
