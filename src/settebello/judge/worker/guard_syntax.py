"""The statements through which the student's code reports to loop_guard.py."""

import ast
from typing import Any

from .footprints import is_footprint

# No student can spell these.
GUARD, TURNS, OPEN = "@guard", "@turns", "@open"


def yields(node: ast.AST) -> bool:
    return any(type(n) in (ast.Yield, ast.YieldFrom, ast.Await) for n in ast.walk(node))


class _Nodes:
    """Makes syntax that counts as being on the line of `beside`."""

    def __init__(self, beside: ast.stmt) -> None:
        self._line = beside.lineno

    def __call__(self, kind: Any, *fields: object) -> Any:
        return kind(*fields, lineno=self._line, col_offset=0)

    def read(self, name: str) -> Any:
        return self(ast.Name, name, ast.Load())

    def assign(self, name: str, value: ast.expr) -> Any:
        return self(ast.Assign, [self(ast.Name, name, ast.Store())], value)

    def item(self, name: str, number: int) -> Any:
        return self(ast.Subscript, self.read(name), self(ast.Constant, number), ast.Load())

    def call(self, method: str, *numbers: int) -> Any:
        function = self(ast.Attribute, self.read(GUARD), method, ast.Load())
        return self(ast.Call, function, [self(ast.Constant, n) for n in numbers], [])

    def tell(self, method: str, *numbers: int) -> Any:
        return self(ast.Expr, self.call(method, *numbers))

    def then_leave(self, body: list[ast.stmt], number: int) -> Any:
        leave = self(ast.If, self.item(OPEN, number), [self.tell("leave", number)], [])
        return self(ast.Try, body, [], [], [leave])


def guarded_loop(loop: ast.While | ast.For, number: int, depth: int) -> list[ast.stmt]:
    """Once the count is over, a turn costs one test of a local variable.

    left = turns[number]
    try:
        while ...:
            if left:
                left = left - 1 or guard.look(number)
            ...
    finally:
        if open[number]: guard.leave(number)
    """
    new, left = _Nodes(loop), f"__@left{depth}__"
    less = new(ast.BinOp, new.read(left), ast.Sub(), new(ast.Constant, 1))
    count = [new.assign(left, new(ast.BoolOp, ast.Or(), [less, new.call("look", number)]))]
    if is_footprint(loop.body[0]):
        count.insert(0, loop.body.pop(0))
    loop.body.insert(0, new(ast.If, new.read(left), count, []))
    return [new.assign(left, new.item(TURNS, number)), new.then_leave([loop], number)]


def guard_function(function: ast.FunctionDef, number: int) -> None:
    new, start = _Nodes(function), int(ast.get_docstring(function) is not None)
    enter = new(ast.If, new.item(TURNS, number), [new.tell("look", number)], [])
    function.body[start:] = [new.then_leave([enter, *function.body[start:]], number)]


def insisting(before: ast.stmt) -> Any:
    return _Nodes(before).tell("insist")
