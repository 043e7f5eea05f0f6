"""The lines of a student's file to show beside a failure."""

from dataclasses import dataclass

from settebello.judge import Cause, Failure, Place, Program
from settebello.text import shorten

_MAX_DOCSTRING_LINES = 12


@dataclass(frozen=True)
class Excerpt:
    heading: str
    lines: tuple[tuple[int, str], ...]
    # The lines that matter; the others are context.
    marked: tuple[int, ...]
    column: int = 0


def excerpt_for(failure: Failure, program: Program, suspects: dict[int, str]) -> Excerpt | None:
    if failure.place:
        return _at(failure.place, failure.cause, program.source_of(failure.place.file))
    if not suspects:
        return None
    return Excerpt(f"Dove cercare in {program.main_name}", tuple(suspects.items()), (*suspects,))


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
    heading = f"{place.file}, riga {place.line}" + (place.function and f", in {place.function}")
    return Excerpt(heading, tuple(shown), (place.line,), place.column)


def _is_header(line: str) -> bool:
    return line.lstrip().startswith(("def ", "class "))
