"""Conditions of a `while` that stay true because their counter only moves away from its bound."""

import ast
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

_HOLDS_GOING = {ast.Gt: 1, ast.GtE: 1, ast.Lt: -1, ast.LtE: -1}
_SIGNS = {ast.Add: 1, ast.Sub: -1}


class Runaway(NamedTuple):
    """It proves nothing if the loop uses the counter in any other way than as a tally."""

    counter: str
    direction: int
    bound: ast.expr

    def is_past(self, value_of: Callable[[str], Any]) -> bool:
        if type(count := value_of(self.counter)) is not int:
            return False
        match self.bound:
            case ast.Constant(int(bound)):
                return (count - bound) * self.direction > 0
            case ast.Name(name):
                return type(value_of(name)) is int
        return value_of("len") is len


def conditions_of(loop: ast.While) -> list[ast.expr]:
    """Each of them is true at every turn."""
    test = loop.test
    return test.values if isinstance(test, ast.BoolOp) and type(test.op) is ast.And else [test]


def runaway(condition: ast.expr, loop: ast.While) -> Runaway | None:
    match condition:
        case ast.Compare(ast.Name(counter), [operator], [bound]):
            directions = set(_directions(counter, loop))
        case _:
            return None
    if directions not in ({1}, {-1}):
        return None
    [direction] = directions
    match bound:
        case ast.Constant(int()) if type(operator) is ast.NotEq:
            pass
        case ast.Constant(int()) | ast.Name() | ast.Call(ast.Name("len")):
            if _HOLDS_GOING.get(type(operator)) != direction:
                return None
        case _:
            return None
    return Runaway(counter, direction, bound)


def _directions(counter: str, loop: ast.While) -> Iterator[int]:
    """For each statement that adds to it: 1, -1, or 0 if that cannot be told."""
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(ast.Name(name), operator, step) | ast.Assign(
                [ast.Name(name)], ast.BinOp(_, operator, step)
            ) if name == counter:
                is_plain = isinstance(step, ast.Constant) and type(step.value) is int
                yield _SIGNS.get(type(operator), 0) * is_plain
