"""A source that compiles, as its classes and functions, and questions on any of its nodes."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from settebello.program.code import shared_statements, statements

_Node = TypeVar("_Node", bound=ast.AST)
Located = ast.expr | ast.stmt
FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = FunctionNode | ast.ClassDef


class Edit(NamedTuple):
    """New text for a span. Lines count from 1 and columns are bytes, as in `ast`."""

    start: tuple[int, int]
    end: tuple[int, int]
    text: str


def start_of(node: Located) -> tuple[int, int]:
    return node.lineno, node.col_offset


def end_of(node: Located) -> tuple[int, int]:
    return node.end_lineno or node.lineno, node.end_col_offset or 0


def instead_of(node: Located, text: str) -> Edit:
    return Edit(start_of(node), end_of(node), text)


def before(node: Located, text: str) -> Edit:
    return Edit(start_of(node), start_of(node), text)


def after(node: Located, text: str) -> Edit:
    return Edit(end_of(node), end_of(node), text)


def between(left: Located, right: Located, text: str) -> Edit:
    return Edit(end_of(left), start_of(right), text)


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`, and for `a.b.c()`."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def first_line(node: ast.stmt) -> int:
    """That of its first decorator, if it has any."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def parameters_of(function: FunctionNode) -> list[ast.arg]:
    spec = function.args
    every = (*spec.posonlyargs, *spec.args, spec.vararg, *spec.kwonlyargs, spec.kwarg)
    return [parameter for parameter in every if parameter]


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


@dataclass(eq=False)
class Definition:
    """A function or a method, with whatever is defined inside it."""

    node: ast.FunctionDef
    owner: str = ""

    @property
    def name(self) -> str:
        return f"{self.owner}.{self.node.name}" if self.owner else self.node.name

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.node.body for node in ast.walk(statement)]

    def every(self, kind: type[_Node]) -> Iterator[_Node]:
        return (node for node in self.nodes if isinstance(node, kind))

    @cached_property
    def parameters(self) -> list[str]:
        names = [argument.arg for argument in self.node.args.args]
        return names[1:] if self.owner and names[:1] in (["self"], ["cls"]) else names

    @cached_property
    def mentions(self) -> set[str]:
        """The names and attributes that it reads."""
        named = (node for node in self.nodes if isinstance(node, ast.Name | ast.Attribute))
        return {last_name(node) for node in named if isinstance(node.ctx, ast.Load)}

    @cached_property
    def stores(self) -> set[str]:
        """The attributes that it assigns."""
        return {n.attr for n in self.every(ast.Attribute) if isinstance(n.ctx, ast.Store)}

    @cached_property
    def returns_nothing(self) -> bool:
        return not (
            any(node.value for node in self.every(ast.Return))
            or any(isinstance(node, ast.Yield | ast.YieldFrom) for node in self.nodes)
            or "NotImplementedError" in self.mentions
        )

    def holds(self, line: int) -> bool:
        return self.node.lineno <= line <= end_of(self.node)[0]


class Tree:
    """Empty for a source that does not compile, or is too large."""

    def __init__(self, source: str, *, is_shared: bool = False) -> None:
        self.source = source
        self._lines = source.encode("utf-8", "replace").split(b"\n")
        self.body = (shared_statements if is_shared else statements)(source) or []
        self.classes = {n.name: n for n in self.body if isinstance(n, ast.ClassDef)}
        owned = [(name, node) for name, found in self.classes.items() for node in found.body]
        found = (
            Definition(node, owner)
            for owner, node in (*owned, *(("", node) for node in self.body))
            if isinstance(node, ast.FunctionDef)
        )
        self.definitions = {definition.name: definition for definition in found}

    @cached_property
    def mentions(self) -> set[str]:
        return {name for definition in self.definitions.values() for name in definition.mentions}

    @cached_property
    def stores(self) -> set[str]:
        return {name for definition in self.definitions.values() for name in definition.stores}

    @cached_property
    def named(self) -> dict[str, list[Definition]]:
        """By the name that calls it: a class's name for its `__init__`."""
        named: dict[str, list[Definition]] = {}
        for found in self.definitions.values():
            name = found.owner if found.node.name == "__init__" else found.node.name
            named.setdefault(name, []).append(found)
        return named

    def lineage(self, name: str) -> list[str]:
        """The class and its ancestors, nearest first."""
        family: list[str] = []
        while name in self.classes and name not in family:
            family.append(name)
            name = next(map(last_name, self.classes[name].bases), "")
        return family

    def method(self, owner: str, name: str) -> Definition | None:
        found = (self.definitions.get(f"{each}.{name}") for each in self.lineage(owner))
        return next(filter(None, found), None)

    def holding(self, line: int) -> Definition | None:
        return next((found for found in self.definitions.values() if found.holds(line)), None)

    def line(self, number: int) -> str:
        return self._lines[number - 1].decode().rstrip() if number <= len(self._lines) else ""

    def indent(self, node: Located) -> str:
        return indent_of(self.line(node.lineno))

    def text(self, node: Located) -> str:
        return self.span(start_of(node), end_of(node))

    def span(self, start: tuple[int, int], end: tuple[int, int]) -> str:
        lines = self._lines[start[0] - 1 : end[0]]
        lines[-1] = lines[-1][: end[1]]
        return b"\n".join(lines)[start[1] :].decode(errors="replace")

    def edited(self, edits: Iterable[Edit]) -> str:
        lines = list(self._lines)
        for (first, left), (last, right), text in sorted(edits, reverse=True):
            changed = lines[first - 1][:left] + text.encode() + lines[last - 1][right:]
            lines[first - 1 : last] = [changed]
        return b"\n".join(lines).decode(errors="replace")


@lru_cache(maxsize=4)
def tree_of(source: str) -> Tree:
    return Tree(source, is_shared=True)
