"""Which blocks of the student's functions have run.

Each block begins with one store into a dict, put there at compile time: far cheaper than tracing.
"""

import ast
import builtins
from itertools import islice

# No student can spell it.
_NAME = "@ran"
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Footprints:
    """A footprint is `line function file`, where the line is the block's first."""

    def __init__(self) -> None:
        self._left: dict[str, None] = {}
        self._told = 0
        vars(builtins)[_NAME] = self._left

    def forget(self) -> None:
        self._left.clear()
        self._told = 0

    def take_new(self) -> list[object]:
        told, self._told = self._told, len(self._left)
        return [] if told == self._told else list(islice(self._left, told, None))


def instrument(node: ast.AST, file: str, owner: str = "", function: str = "") -> None:
    """A nested function counts as part of the one that holds it."""
    if not function and isinstance(node, ast.ClassDef):
        owner += f"{node.name}."
    elif not function and isinstance(node, _FUNCTIONS):
        function = owner + node.name
    for part in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        instrument(part, file, owner, function)
    for field in ("body", "orelse", "finalbody"):
        block = getattr(node, field, [])
        marked = []
        begins = True
        for statement in block:
            is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            if function and begins and not is_text:
                marked.append(_footprint(statement, f"{statement.lineno} {function} {file}"))
                begins = False
            marked.append(statement)
            if hasattr(statement, "body") or isinstance(statement, ast.Match):
                instrument(statement, file, owner, function)
                begins = True  # it may have returned
        block[:] = marked


def is_footprint(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Subscript(ast.Name(name))]):
            return name == _NAME
    return False


def _footprint(before: ast.stmt, text: str) -> ast.stmt:
    at = {"lineno": before.lineno, "col_offset": 0}
    slot = ast.Subscript(
        ast.Name(_NAME, ast.Load(), **at), ast.Constant(text, None, **at), ast.Store(), **at
    )
    return ast.Assign([slot], ast.Constant(None, None, **at), None, **at)
