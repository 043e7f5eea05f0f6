"""The lines of a student's file to show beside a failure."""

from dataclasses import dataclass, replace
from itertools import islice, takewhile

from settebello.feedback.words import where
from settebello.judge import Cause, Failure, Place, Program
from settebello.messages.slips.model import Kind
from settebello.program.logical_lines import logical_lines
from settebello.text import printable, shorten

_MAX_DOCSTRING_LINES = 12
_MAX_METHOD_LINES = 24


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


def excerpt_for(failure: Failure) -> Excerpt | None:
    if place := failure.place:
        lines = place.code or (((place.line, place.text),) if place.text else ())
        return Excerpt(where(place), lines, (place.line,), place.column)
    if not failure.suspects:
        return None
    lines = tuple(
        (s.line, f"{s.function} (cella {s.cell})" if s.cell else s.function)
        for s in failure.suspects
    )
    return Excerpt(f"Dove cercare in {failure.suspects[0].file}", lines, tuple(dict(lines)))


def with_code(failure: Failure, program: Program) -> Failure:
    """The last step: a place gets the lines around it and, in a notebook, its cell's numbering."""
    if place := failure.place:
        code = _lines_around(place, failure, program.source_of(place.file))
        return replace(failure, place=_in_its_cell(replace(place, code=code), program))
    return replace(failure, suspects=tuple(_in_its_cell(s, program) for s in failure.suspects))


def _in_its_cell(place: Place, program: Program) -> Place:
    if place.file != program.main_name or not (found := program.cell_of(place.line)):
        return place
    cell, line = found
    numbered = ((program.cell_of(number), text) for number, text in place.code)
    code = tuple((at[1], text) for at, text in numbered if at and at[0] == cell)
    return replace(place, cell=cell, line=line, code=code)


def _lines_around(place: Place, failure: Failure, source: str) -> tuple[tuple[int, str], ...]:
    lines, cause = source.split("\n"), failure.cause
    first, last = place.line - 2, min(place.line, len(lines))
    if cause is Cause.UNWRITTEN:
        # The docstring above says what to write.
        above = range(last, max(last - _MAX_DOCSTRING_LINES, 0), -1)
        first = next((number for number in above if _is_header(lines[number - 1])), first)
    elif _is_header(place.text) and cause is not Cause.SYNTAX:
        is_in_the_header = place.column or failure.slip in (Kind.NAME, Kind.INDENT, Kind.SHARED)
        if place.text.lstrip().startswith("def ") and not is_in_the_header:
            return _method_at(last, lines)
        first = place.line
    numbers = range(max(first, 1), last + 1)
    shown = [(number, shorten(lines[number - 1].rstrip(), 200)) for number in numbers]
    while len(shown) > 1 and shown[0][1].strip() in ("", '"""'):
        del shown[0]
    return tuple(shown)


def _method_at(header: int, lines: list[str]) -> tuple[tuple[int, str], ...]:
    """Its code, without the docstring, which is usually ours."""
    rest = islice(logical_lines("\n".join(lines[header - 1 :])), _MAX_METHOD_LINES)
    if not (method := next(rest, None)):
        return ()
    body = takewhile(lambda line: line.depth > method.depth, rest)
    kept = (line for line in (method, *body) if line.code != '""')
    numbers = [
        header + n
        for line in kept
        for n in range(line.start, line.stop)
        if header + n <= len(lines)
    ]
    return tuple((n, shorten(lines[n - 1].rstrip(), 200)) for n in numbers[:_MAX_METHOD_LINES])


def _is_header(line: str) -> bool:
    return line.lstrip().startswith(("def ", "class "))
