"""The kit's notebooks as the page's lessons."""

import html
import json
import re
from pathlib import PurePosixPath
from typing import Any

from settebello_docente.archives import Files
from settebello_docente.kit.pages import html_of

# In a text cell's metadata: each passage that is true only of a notebook, and its replacement.
REWORDING = "nella-pagina"
# The only HTML that a lesson's text may hold: the rest stays text.
_FOLD = re.compile(r"(?s)<details>\s*<summary>(.*?)</summary>(.*?)</details>")
_FEEDS_NO_OTHER = re.compile(r"^(?:with tuo_codice|controlla|gioca|verifica)\(", re.MULTILINE)


def described_lessons(notebooks: Files) -> list[dict[str, object]]:
    """Each is a `Lesson` of web/content.ts."""
    lessons: list[dict[str, object]] = []
    for path, content in sorted(notebooks.items()):
        name, cells = PurePosixPath(path).stem, json.loads(content)["cells"]
        texts = "\n".join(_source(cell) for cell in cells if cell["cell_type"] == "markdown")
        title = re.search("^# (.+)", texts, re.MULTILINE)
        shown = [
            _described(cell, index)
            for index, cell in enumerate(cells)
            if cell["cell_type"] in ("code", "markdown")
        ]
        lessons.append({"name": name, "title": title[1] if title else name, "cells": shown})
    return lessons


def _source(cell: dict[str, Any]) -> str:
    return "".join(cell.get("source", ""))


def _described(cell: dict[str, Any], index: int) -> dict[str, object]:
    text = _source(cell)
    if cell["cell_type"] == "code":
        is_needed = not _FEEDS_NO_OTHER.search(text)
        return {"id": str(cell.get("id", index)), "code": text, "isNeededBelow": is_needed}
    for old, new in cell.get("metadata", {}).get(REWORDING, {}).items():
        text = text.replace(old, new)
    for name, pictures in cell.get("attachments", {}).items():
        for kind, data in pictures.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(data).strip()}")
    return {"html": _rendered(text)}


def _rendered(markdown: str) -> str:
    before, *rest = _FOLD.split(markdown)
    parts = [html_of(before, {}, {})]
    for summary, folded, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        title = html.escape(re.sub("</?b>", "", summary))
        parts.append(f"<details><summary>{title}</summary>{html_of(folded, {}, {})}</details>")
        parts.append(html_of(after, {}, {}))
    # «Prevedi» heads many sections, and an id must be unique.
    return re.sub(r'(<h\d) id="[^"]*"', r"\1", "".join(parts))
