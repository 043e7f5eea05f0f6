"""The code that a student wrote in a Jupyter notebook, saved or still running."""

import ast
import json
import re
from collections.abc import Iterable
from typing import Any

from settebello.program.code import compiles, statements
from settebello.program.errors import Damaged, TooLarge
from settebello.program.limits import CODE_BYTES, megabytes
from settebello.program.model import CellSpan
from settebello.program.outline import definitions, has_definition

_MAGIC = re.compile(r"^([ \t]*)(?:(?:\w+ *= *)?[%!][A-Za-z].*|\?{1,2}[\w.]+|[\w.]+\?{1,2})$", re.M)
_PYTHON_CELL_MAGICS = ("%%writefile", "%%file", "%%time", "%%capture")
_SET_UP = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)


class NotebookCode(str):
    """A notebook's code as one source, which remembers where each line was."""

    cells: tuple[CellSpan, ...] = ()


def notebook_code(name: str, text: str) -> str:
    try:
        cells = [_source(c) if _is_students_code(c) else "" for c in json.loads(text)["cells"]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        message = f"Il notebook «{name}» è danneggiato: va salvato e consegnato di nuovo."
        raise Damaged(message) from error
    if sum(len(cell) + 2 for cell in cells) > CODE_BYTES:
        message = f"Il codice di «{name}» supera il limite di {megabytes(CODE_BYTES)}."
        raise TooLarge(message)
    return _joined(cells)


def executed_code(history: Iterable[str]) -> str:
    """What a kernel has defined, in its order, without the cells that only try things out."""
    kept: list[str] = []
    for cell in map(_python, history):
        if names := definitions(cell).keys():
            # A broken definition would cost every point, so it stays until it is run again.
            kept = [old for old in kept if not names & definitions(old).keys() or compiles(old)]
            kept.append(cell)
        else:
            kept.append(_set_up(cell))
    return _joined(kept)


def _joined(cells: list[str]) -> str:
    kept = [(number, code) for number, cell in enumerate(cells, 1) if (code := _python(cell))]
    joined, start = NotebookCode("\n\n".join(code for _, code in kept) + "\n"), 1
    for number, code in kept:
        joined.cells += (CellSpan(start, code.count("\n") + 1, number, 1),)
        start += code.count("\n") + 2
    return joined


def _set_up(cell: str) -> str:
    """Imports and constants, but not `mano = Mano()`, which may be from an abandoned attempt."""
    if "controlla_compito" in cell:
        return ""
    return "\n".join(
        ast.unparse(statement)
        for statement in statements(cell) or ()
        if isinstance(statement, _SET_UP)
        and not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    )


def _is_students_code(cell: dict[str, Any]) -> bool:
    role = cell.get("metadata", {}).get("nbgrader", {})
    return cell["cell_type"] == "code" and bool(role.get("solution") or not role.get("grade"))


def _source(cell: dict[str, Any]) -> str:
    # JSON can spell lone surrogates, which no source file can hold.
    source = "".join(cell["source"]).encode("utf-8", "replace").decode("utf-8")
    return source.replace("\r\n", "\n").strip("\n")


def _python(cell: str) -> str:
    if cell.startswith("%%"):
        cell = cell.partition("\n")[2] if cell.startswith(_PYTHON_CELL_MAGICS) else ""
    if compiles(cell):
        return cell
    cell = _MAGIC.sub(r"\1pass", cell)
    # In Jupyter a broken scratch cell harms no other cell, so it must not here.
    return cell if has_definition(cell) or compiles(cell) else ""
