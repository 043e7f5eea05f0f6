"""Proving that a `while` loop is endless: all that it can read is as it was some turns ago.

No student code is run to find out. Whatever cannot be looked into, such as an iterator, a clock
or a function of the test, means that there is no proof.
"""

import _thread
import abc
import ast
import builtins
import random
import sys
from collections import deque
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from .runaway_counters import Runaway, conditions_of, runaway
from .values import has_plain_dict

_MOST_PARTS = 20_000
_ATOMS = (type(None), bool, int, float, str, bytes, range)
_COLLECTIONS = (list, tuple, set, frozenset, deque)
_STATELESS_MODULES = ("math", "copy", "itertools", "operator", "string")
_WORLDLY_NAMES = frozenset(
    {"input", "open", "eval", "exec", "globals", "locals", "vars", "dir", "id", "hash"}
    | {"__import__", "SystemRandom"}
)
_PRINT = print
_DICE = {id(random), *(id(getattr(random, name)) for name in random.__all__ if name.islower())}
_STATELESS = {id(v): v for k, v in vars(builtins).items() if k not in _WORLDLY_NAMES} | {
    id(abc.ABC): abc.ABC
}
_UNBOUND = object()


class _Opaque(Exception):
    pass


class LoopState:
    """What one loop depends on. A tally that it only adds to, or prints, is left out."""

    def __init__(self, loop: ast.While, files: Container[str]) -> None:
        self._files = files
        self._reads: dict[str, None] = {}
        self._tallies: list[list[str]] = []
        self._imports = self._prints = False
        self._runaways: list[Runaway] = []
        for condition in conditions_of(loop):
            if found := runaway(condition, loop):
                self._runaways.append(found)
            self._visit(found.bound if found else condition)
        for node in loop.body:
            self._visit(node)

    def glance(self, frame: FrameType) -> list[object]:
        """Cheap, and enough to clear most loops."""
        values = map(_names_of(frame), self._reads)
        return [v if type(v) in _ATOMS else type(v) in _COLLECTIONS and len(v) for v in values]

    def snapshot(self, frame: FrameType) -> list[object] | None:
        """None when something that matters cannot be seen."""
        value_of, names = _names_of(frame), list(self._reads)
        if self._imports or _thread._count() or (self._prints and value_of("print") is not _PRINT):
            return None
        if "super" in names:
            names += [*frame.f_code.co_varnames[:1], "__class__"]
        names += [name for name, *path in self._tallies if not _is_tally(value_of(name), path)]
        names += [each.counter for each in self._runaways if not each.is_past(value_of)]
        with suppress(_Opaque):
            return _Walk(self._files).of([value_of(name) for name in names])
        return None

    def _visit(self, node: ast.AST) -> None:
        rest: list[ast.AST] = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(name) if "@" not in name:
                self._reads[name] = None
            case ast.Attribute(attr="SystemRandom") | ast.Import() | ast.ImportFrom():
                self._imports = True
            case ast.AugAssign(target, ast.Add() | ast.Sub(), value) if self._tally(target):
                rest = [value]
            case ast.Assign(
                [ast.Name(a) as target], ast.BinOp(ast.Name(b), ast.Add() | ast.Sub(), value)
            ):
                rest = [value] if a == b and self._tally(target) else rest
            case ast.Expr(ast.Call(ast.Attribute(target, "append"), [value])):
                rest = [value] if self._tally(target) else rest
            case ast.Expr(ast.Call(ast.Name("print"), arguments, [])):
                self._prints = True
                rest = [part for part in _shown(arguments) if not self._tally(part)]
        for child in rest:
            self._visit(child)

    def _tally(self, node: ast.AST) -> bool:
        path: list[str] = []
        while isinstance(node, ast.Attribute):
            path.insert(0, node.attr)
            node = node.value
        if isinstance(node, ast.Name):
            self._tallies.append([node.id, *path])
        return isinstance(node, ast.Name)


def _shown(arguments: list[ast.expr]) -> Iterator[ast.AST]:
    for argument in arguments:
        for part in argument.values if isinstance(argument, ast.JoinedStr) else [argument]:
            is_bare = isinstance(part, ast.FormattedValue) and not part.format_spec
            yield part.value if is_bare else part  # type: ignore[attr-defined]


def _names_of(frame: FrameType) -> Callable[[str], Any]:
    scopes = frame.f_locals, frame.f_globals, frame.f_builtins
    return lambda name: next((scope[name] for scope in scopes if name in scope), _UNBOUND)


def _is_tally(value: Any, path: list[str]) -> bool:
    for name in path:
        if any({name, "__setattr__"} & vars(c).keys() for c in type(value).__mro__[:-1]):
            return False
        value = _attributes(value).get(name, _UNBOUND)
    return type(value) in (int, float, str, list)


def _attributes(value: object) -> dict[str, object]:
    return dict(object.__getattribute__(value, "__dict__")) if has_plain_dict(type(value)) else {}


class _Walk:
    """Flattens objects, so that equal lists mean equal contents that are shared in the same way."""

    def __init__(self, files: Container[str]) -> None:
        self._files = files
        self._seen: dict[int, int] = {}
        self._flat: list[object] = []

    def of(self, pending: list[Any]) -> list[object]:
        for value in pending:
            if type(value) in _ATOMS:
                self._flat += type(value), value
            elif id(value) in self._seen:
                self._flat.append(self._seen[id(value)])
            else:
                self._seen[id(value)] = len(self._seen)
                parts = self._parts(value)
                self._flat += id(type(value)), len(parts)
                pending += parts
                if len(pending) > _MOST_PARTS:
                    raise _Opaque
        return self._flat

    def _parts(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind in _COLLECTIONS and len(value) < _MOST_PARTS:
            return list(value)
        if kind is dict and len(value) < _MOST_PARTS:
            return [*value, *value.values()]
        if value is _UNBOUND or id(value) in _STATELESS:
            return [id(value)]
        if id(value) in _DICE:
            return [id(value), hash(random.getstate())]
        if kind is ModuleType and value.__name__ in _STATELESS_MODULES:
            return [id(value)]
        if kind is FunctionType and value.__code__.co_filename in self._files:
            return self._function_parts(value)
        if kind is MethodType:
            return [value.__self__, value.__func__]
        if kind in (staticmethod, classmethod):
            return [value.__func__]
        if kind is property:
            return [value.fget, value.fset, value.fdel]
        if kind in (type, abc.ABCMeta) and "__module__" in vars(value):
            own = ("__dict__", "__weakref__", "_abc_impl")
            members = {k: v for k, v in vars(value).items() if k not in own}
            return [id(value), *value.__bases__, *members, *members.values()]
        if all("__module__" in vars(base) for base in kind.__mro__[:-1]) and has_plain_dict(kind):
            attributes = _attributes(value)
            return [kind, *attributes, *attributes.values()]
        raise _Opaque

    def _function_parts(self, function: FunctionType) -> list[Any]:
        parts: list[Any] = [id(function.__code__), function.__defaults__, function.__kwdefaults__]
        parts += [vars(function), *(cell.cell_contents for cell in function.__closure__ or ())]
        for name in _names_in(function.__code__):
            if name in _WORLDLY_NAMES:
                raise _Opaque
            # A module may be imported inside the function.
            parts += [s[name] for s in (function.__globals__, sys.modules) if name in s]
        return parts


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
