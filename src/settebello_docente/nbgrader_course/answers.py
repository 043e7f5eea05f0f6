"""The written answers in a submission, read as plain text from whatever the student handed in."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from c64card.encoding import decode
from settebello.program.limits import NOTEBOOK_BYTES
from settebello.text import shorten
from settebello_docente.nbgrader_course.notebooks import ANSWER, ANSWER_STUB, QUESTION
from settebello_docente.submissions import Entry, names
from settebello_docente.submissions.contents import Contents
from settebello_docente.submissions.model import Item, Unusable

_LONGEST = 20_000


@dataclass
class _Texts(Contents):
    """Rides on the walk that finds the code, and so keeps to the same limits."""

    texts: list[tuple[str, str]] = field(default_factory=list)

    def _open(self, item: Item, path: str) -> list[Item]:
        name = item.name.lower()
        wanted = ".ipynb" in name or (name.startswith(ANSWER) and name.endswith((".txt", ".md")))
        if wanted and item.read and item.size <= NOTEBOOK_BYTES:
            self.texts.append((name, decode(item.read()) or ""))
        return super()._open(item, path)


def written_answers(entry: Entry, released: dict[str, str]) -> dict[str, str]:
    """Answers by cell name. `released` has each named cell's text, which is nobody's answer."""
    try:
        contents = _Texts.of(entry.items)
    except Unusable:
        return {}
    assert isinstance(contents, _Texts)
    given = {text.strip() for text in released.values()}
    found: dict[str, dict[str, None]] = {}
    for name, text in sorted(contents.texts, key=lambda pair: names.sort_key(pair[0])):
        with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
            for role, answer in _cells(text, released) if ".ipynb" in name else [(ANSWER, text)]:
                if answer.strip() not in given and (own := answer.replace(ANSWER_STUB, "").strip()):
                    found.setdefault(role, {})[own] = None
    return {role: shorten("\n\n".join(texts), _LONGEST) for role, texts in found.items()}


def _cells(notebook: str, released: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Text cells added below the question are part of the answer, even if metadata was lost."""
    below_question = False
    for cell in json.loads(notebook)["cells"]:
        source, role = "".join(cell["source"]), _role(cell, released)
        if role:
            below_question = role in (QUESTION, ANSWER)
            yield role, source
        elif source.strip() == released.get(QUESTION):
            below_question = True
        elif below_question and cell["cell_type"] != "code":
            yield ANSWER, source


def _role(cell: dict[str, Any], released: dict[str, str]) -> str:
    claims = (cell.get("metadata", {}).get("nbgrader", {}).get("grade_id"), cell.get("id"))
    return next((claim for claim in claims if isinstance(claim, str) and claim in released), "")
