"""The code that a student wrote in a Jupyter notebook, saved or still running."""

import ast
import json
from collections.abc import Iterable
from typing import Any

from settebello.program.cells import NotebookCode, joined
from settebello.program.code import compiles, statements
from settebello.program.errors import Damaged, TooLarge
from settebello.program.limits import CODE_BYTES, megabytes
from settebello.program.magics import Piece, encodable, piece_of
from settebello.program.outline import definitions, has_definition, without_definitions

_SET_UP = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.With, ast.For, ast.Try)
_CELL_TYPES = ("code", "markdown", "raw", "heading", "html")
_NOT_SET_UP = {"input", "print"}


def notebook_code(name: str, text: str) -> NotebookCode:
    try:
        cells = [_source(cell) for cell in _cells(json.loads(text, strict=False))]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        message = f"Il notebook «{name}» è danneggiato: va salvato e consegnato di nuovo."
        raise Damaged(message) from error
    if sum(len(cell) + 2 for cell in cells) > CODE_BYTES:
        message = f"Il codice di «{name}» supera il limite di {megabytes(CODE_BYTES)}."
        raise TooLarge(message)
    return joined(piece_of(number, cell) for number, cell in enumerate(cells, 1) if cell)


def executed_code(history: Iterable[str]) -> NotebookCode:
    """What a kernel has defined, in its order, without the cells that only try things out.

    `history` is IPython's, whose item n is `In [n]`.
    """
    cells = list(history)
    first = 0 if cells[:1] == [""] else 1
    pieces = [piece_of(number, cell) for number, cell in enumerate(cells, first) if cell]
    defined = {name for piece in pieces for name in definitions(piece.code)}
    return joined(
        piece
        if piece.written_to or has_definition(piece.code)
        else piece._replace(code=_set_up(piece.code, defined))
        for piece in _without_edited(pieces)
    )


def _without_edited(pieces: list[Piece]) -> list[Piece]:
    """A definition that was edited and no longer compiles is gone from the notebook too."""
    kept: list[Piece] = []
    broken: set[str] = set()
    for piece in reversed(pieces):
        kept.append(piece._replace(code=without_definitions(piece.code, broken)))
        if piece.is_python and (own := definitions(piece.code)) and not compiles(piece.code):
            broken |= own.keys()
    return kept[::-1]


def _set_up(cell: str, defined: set[str]) -> str:
    """Imports and constants, but not `mano = Mano()`, which may be from an abandoned attempt."""
    if "controlla_compito" in cell:
        return ""
    lines = cell.split("\n")
    kept = [""] * len(lines)
    for statement in statements(cell) or ():
        if isinstance(statement, _SET_UP) and not _tries_out(statement, defined):
            span = slice(statement.lineno - 1, statement.end_lineno)
            kept[span] = lines[span]
    return "\n".join(kept).rstrip("\n")


def _tries_out(statement: ast.stmt, defined: set[str]) -> bool:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    read = {name.id for name in names} - assigned
    calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
    is_constant = any(name.isupper() for name in (*assigned, *(read - defined)))
    is_constant &= not read & defined or all(name.isupper() for name in assigned)
    return bool(read & _NOT_SET_UP) or (calls and not is_constant and "open" not in read)


def _cells(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    """Before format 4, cells were in worksheets."""
    sheets = notebook["worksheets"] if "cells" not in notebook else [notebook]
    return [cell for sheet in sheets for cell in sheet["cells"]]


def _source(cell: dict[str, Any]) -> str:
    """Nothing for a cell that is not the student's code."""
    role = (cell.get("metadata") or {}).get("nbgrader") or {}
    if cell["cell_type"] not in _CELL_TYPES:
        raise ValueError("it may be code, and must not be dropped in silence")
    if cell["cell_type"] != "code" or (role.get("grade") and not role.get("solution")):
        return ""
    source = "".join(cell["input" if "input" in cell else "source"] or "")
    return encodable(source).replace("\r\n", "\n").replace("\r", "\n")
