"""Deriving the skeleton, and solutions cut off at a level, from the marked master."""

import ast
import re
from collections.abc import Callable, Iterator

from settebello.errors import UserError
from settebello.exercises import LEVELS, Exercise
from settebello.files import read_text

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def skeleton_of(master: str) -> str:
    return _strip(master, keep=lambda owner: False)


def cut_off(exercise: Exercise, level: str) -> str:
    """The solution of a student who finished `level` and wrote nothing after it."""
    later = LEVELS[LEVELS.index(level) + 1 :]
    master = read_text(exercise.solution)
    return _strip(master, keep=lambda owner: exercise.level_of(owner) not in later)


def _strip(master: str, keep: Callable[[str], bool]) -> str:
    lines = master.split("\n")
    try:
        tree = ast.parse(master)
    except SyntaxError as error:
        raise UserError(
            f"La soluzione ha un errore di sintassi alla riga {error.lineno}."
        ) from error
    for first, last in reversed(list(_blocks(lines))):
        indent = lines[first][: lines[first].index("#")]
        owners = list(_enclosing(tree, first + 1, len(indent)))
        if keep(".".join(owner.name for owner in owners)):
            lines[first : last + 1] = lines[first + 1 : last]
        elif owners and not isinstance(owners[-1], ast.ClassDef):
            lines[first : last + 1] = [f"{indent}raise NotImplementedError"]
        else:
            while first and not lines[first - 1].strip():
                first -= 1
            del lines[first : last + 1]
    return "\n".join(lines).rstrip("\n") + "\n"


def _blocks(lines: list[str]) -> Iterator[tuple[int, int]]:
    first = None
    for index, line in enumerate(lines):
        # A misspelt marker must stop the build, or the solution would stay in the skeleton.
        if not re.search(r"#\s*(BEGIN|END)[\s_-]*SOLU", line, re.IGNORECASE):
            continue
        expected = BEGIN if first is None else END
        if line.strip() != expected:
            raise UserError(f"Nella soluzione, la riga {index + 1} dovrebbe essere «{expected}».")
        if first is None:
            first = index
        else:
            yield first, index
            first = None
    if first is not None:
        raise UserError(f"Nella soluzione manca «{END}» dopo la riga {first + 1}.")


def _enclosing(node: ast.Module | _Definition, line: int, column: int) -> Iterator[_Definition]:
    earlier = [child for child in node.body if child.lineno < line]
    if earlier and isinstance(last := earlier[-1], _Definition) and last.col_offset < column:
        yield last
        yield from _enclosing(last, line, column)
