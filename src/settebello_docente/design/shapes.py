"""A function as a list of steps that stay the same when its variables are renamed."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from settebello.program.syntax_tree import last_name
from settebello_docente.design.structure import Structure, Unit

_Shape = tuple[object, ...]


class Text(str):
    """A string in the code, as opposed to a name."""


class Step(NamedTuple):
    """A simple statement, or the first line of a compound one."""

    shape: _Shape
    line: int


def steps_of(code: Structure) -> dict[Unit, list[Step]]:
    constants = {
        target.id: value.value
        for top in code.top_levels
        for target, value in top.assignments()
        if isinstance(target, ast.Name) and isinstance(value, ast.Constant)
    }
    return {unit: list(_Shaper(unit, constants).steps(unit.body)) for unit in code.functions}


def weight(steps: list[Step]) -> int:
    return sum(len(step.shape) for step in steps)


class _Shaper:
    def __init__(self, unit: Unit, constants: dict[str, Any]) -> None:
        self._locals, self._constants = unit.local_names, constants
        self._uses = Counter(node.id for node in unit.every(ast.Name))
        self._inlined: dict[str, ast.expr] = {}

    def steps(self, block: list[ast.stmt]) -> Iterator[Step]:
        for node, following in zip_longest(block, block[1:]):
            if self._is_passed_on(node, following):
                continue
            if shape := self._head(node):
                yield Step(shape, node.lineno)
            if hasattr(node, "body") or isinstance(node, ast.Match):
                for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                    for name in ("body", "orelse", "finalbody"):
                        yield from self.steps(getattr(part, name, []))

    def _is_passed_on(self, node: ast.stmt, following: ast.stmt | None) -> bool:
        """`c = pesca()` and then `aggiungi(c)` are the one step `aggiungi(pesca())`."""
        match node, following:
            case ast.Assign([ast.Name(name)], value), ast.Expr(ast.Call(args=args)):
                if self._uses[name] == 2 and any(getattr(a, "id", "") == name for a in args):
                    self._inlined[name] = value
                    return True
        return False

    def _head(self, node: ast.stmt) -> _Shape:
        match node:
            case ast.Assign([target], ast.BinOp(left, op, right)) if self._same(target, left):
                return self._shape(type(op), target, right)
            case ast.AugAssign(target, op, value):
                return self._shape(type(op), target, value)
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return self._shape("=", target, value)
            case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.Pass() | ast.Global():
                return ()
            case ast.Expr(value) | ast.If(value) | ast.While(value) | ast.Return(value):
                return self._shape(type(node), value)
            case ast.For(_, ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call(args=[])):
                return (ast.For, "_")  # a copy usually goes over another list
            case ast.For(_, source):
                return self._shape(ast.For, source)
            case ast.Raise(ast.expr() as error):
                return (ast.Raise, last_name(error))
        return (type(node),)

    def _same(self, one: ast.expr, other: ast.expr) -> bool:
        return type(one) is type(other) and last_name(one) == last_name(other)

    def _shape(self, *parts: Any) -> _Shape:
        shape: list[object] = []
        waiting = list(reversed(parts))
        while waiting:
            node = waiting.pop()
            kind = type(node)
            if kind is ast.Name and node.id in self._inlined:
                waiting.append(self._inlined[node.id])
            elif kind is ast.Name:
                is_local = node.id in self._locals
                shape.append("_" if is_local else self._constants.get(node.id, node.id))
            elif kind is ast.Constant:
                shape.append(Text(node.value) if type(node.value) is str else node.value)
            elif kind is ast.Attribute:
                # `self.carte` and `self.banco.mano.carte` are the same to a copy.
                shape += (".", node.attr)
                if type(node.value) is ast.Call:
                    waiting.append(node.value)
            elif kind is ast.Subscript and type(node.slice) is not ast.Slice:
                shape.append("[]")
                waiting.append(node.value)
            elif kind is list:
                waiting += node
            elif isinstance(node, ast.AST):
                shape.append(kind)
                waiting += [getattr(node, name, None) for name in node._fields if name != "ctx"]
            elif node is not None:
                shape.append(node)
        return tuple(shape)
