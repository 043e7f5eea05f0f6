"""The lines of a student's file to show beside a failure."""

from dataclasses import dataclass

from settebello.feedback.words import where
from settebello.judge import Cause, Failure, Place, Program
from settebello.text import printable, shorten

_MAX_DOCSTRING_LINES = 12


@dataclass(frozen=True)
class Excerpt:
    heading: str
    lines: tuple[tuple[int, str], ...]
    # The lines that matter; the others are context.
    marked: tuple[int, ...]
    column: int = 0

    def before_column(self) -> str:
        """What stands to the left of the character at fault, as it is shown."""
        return printable(self.lines[-1][1][: self.column - 1].expandtabs(4))

    def numbered(self) -> list[str]:
        rows = [f"{number:>3} | {line.expandtabs(4)}" for number, line in self.lines]
        if rows and self.column:
            gutter = " " * max(len(str(self.lines[-1][0])), 3)
            rows.append(f"{gutter} | {' ' * len(self.before_column())}^")
        return rows


def excerpt_for(failure: Failure, program: Program | None = None) -> Excerpt | None:
    """With the program, the lines that lead up to the place too: results do not hold it."""
    if place := failure.place:
        if program:
            return _at(place, failure.cause, program.source_of(place.file))
        lines = ((place.line, place.text),) if place.text else ()
        return Excerpt(where(place), lines, (place.line,), place.column)
    if not failure.suspects:
        return None
    names = {suspect.line: suspect.function for suspect in failure.suspects}
    return Excerpt(f"Dove cercare in {failure.suspects[0].file}", (*names.items(),), (*names,))


def _at(place: Place, cause: Cause, source: str) -> Excerpt:
    lines = source.split("\n")
    first = place.line if _is_header(place.text) and cause is not Cause.SYNTAX else place.line - 2
    if cause is Cause.UNWRITTEN:
        # The docstring above says what to write.
        above = range(place.line, max(place.line - _MAX_DOCSTRING_LINES, 0), -1)
        first = next((number for number in above if _is_header(lines[number - 1])), first)
    numbers = range(max(first, 1), place.line + 1)
    shown = [(number, shorten(lines[number - 1].rstrip(), 200)) for number in numbers]
    while len(shown) > 1 and shown[0][1].strip() in ("", '"""'):
        del shown[0]
    return Excerpt(where(place), tuple(shown), (place.line,), place.column)


def _is_header(line: str) -> bool:
    return line.lstrip().startswith(("def ", "class "))
