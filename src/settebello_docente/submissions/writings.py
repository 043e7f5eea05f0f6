"""What a submission holds besides code, where a written answer may be."""

import json
from collections.abc import Iterator
from contextlib import suppress

from c64card.encoding import decode
from settebello.program.limits import NOTEBOOK_BYTES
from settebello_docente.submissions import limits
from settebello_docente.submissions.model import Cell, Item, Writing

_ANSWER_FILE = "risposta"


def may_hold_an_answer(item: Item) -> bool:
    name = item.name.lower()
    named = ".ipynb" in name or (name.startswith(_ANSWER_FILE) and name.endswith((".txt", ".md")))
    return named and item.size <= NOTEBOOK_BYTES


def writing_in(file_name: str, data: bytes) -> Writing:
    name, text = file_name.lower(), decode(data) or ""
    if ".ipynb" in name:
        return Writing(name, cells=tuple(_cells(text)))
    return Writing(name, text=text[: limits.ANSWER_LENGTH])


def _cells(notebook: str) -> Iterator[Cell]:
    """As far as the notebook is sound."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        for cell in json.loads(notebook)["cells"]:
            ids = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id"), cell.get("id")
            yield Cell(
                "".join(cell["source"])[: limits.ANSWER_LENGTH],
                cell.get("cell_type") == "code",
                tuple(name for name in ids if isinstance(name, str)),
            )
