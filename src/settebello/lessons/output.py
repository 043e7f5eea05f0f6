"""A forgotten print fills no screen, and does not hide what the other lines print."""

import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from typing import Any, TextIO

from settebello.feedback.words import where
from settebello.lessons.sources import Sources

# For each line of code, in one run of a cell. A whole deck still fits.
MOST_LINES, MOST_CHARACTERS = 60, 6_000


class Rationed:
    """Stands in for a stream."""

    def __init__(self, stream: TextIO, sources: Sources) -> None:
        self.stream, self._sources = stream, sources
        self._lines: Counter[tuple[str, int]] = Counter()
        self._characters: Counter[tuple[str, int]] = Counter()
        self._cut: dict[tuple[str, int], None] = {}

    def write(self, text: str) -> int:
        site = self._caller()
        lines, room = MOST_LINES - self._lines[site], MOST_CHARACTERS - self._characters[site]
        self._lines[site] += text.count("\n")
        self._characters[site] += len(text)
        if site not in self._cut:
            kept = "".join(text[: max(room, 0)].splitlines(keepends=True)[: max(lines, 0)])
            if kept != text:
                self._cut[site] = None
                kept += "…\n"
            self.stream.write(kept)
        return len(text)

    def notes(self) -> Iterator[str]:
        for site in filter(all, self._cut):
            place, lines = where(self._sources.place(*site)), self._lines[site]
            amount = f"{lines:,} righe".replace(",", ".") if lines > MOST_LINES else "troppo"
            yield f"{place}: ha stampato {amount}, e ne vedi l'inizio. Hai dimenticato un print?"

    def _caller(self) -> tuple[str, int]:
        for frame, line in traceback.walk_stack(sys._getframe(1)):
            if frame.f_code.co_filename in self._sources.files:
                return frame.f_code.co_filename, line
        return "", 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)
