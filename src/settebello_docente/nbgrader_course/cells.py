"""Cutting one source file into a notebook's cells, one for each level."""

import ast
from collections.abc import Iterator

from settebello.exercises import LEVELS, Exercise
from settebello.program.code import statements
from settebello_docente.masters import BEGIN, END

OPENING = "inizio"
PARTS = (OPENING, *LEVELS)


def split_by_level(source: str, exercise: Exercise) -> dict[str, str]:
    """Each part's text, in the file's order and with no line of code lost.

    What belongs to no level goes with the next definition that does. A level that only adds
    methods to earlier classes has no part.
    """
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    lines = source.split("\n")
    marked = list(_within_markers(lines))
    starts, reached, last_of_part = {OPENING: 0}, 0, None
    for statement in statements(source) or ():
        name = getattr(statement, "name", "")
        level = exercise.level_of(name) if exercise.assigns(name) else None
        if level and PARTS.index(level) > reached:
            starts[level] = _end(lines, last_of_part) if last_of_part else 0
            reached = PARTS.index(level)
        if level or not (reached or marked[statement.lineno - 1]):
            last_of_part = statement
    ends = [*list(starts.values())[1:], len(lines)]
    parts = {
        part: _with_its_markers(lines[start:end], start > 0 and marked[start - 1], marked[end - 1])
        for (part, start), end in zip(starts.items(), ends, strict=True)
    }
    return {part: text for part, text in parts.items() if text}


def _with_its_markers(lines: list[str], starts_inside: bool, ends_inside: bool) -> str:
    """One pair of markers may hold several levels, and each cell needs its own."""
    if not (text := "\n".join(lines).strip("\n")):
        return ""
    return "\n".join([BEGIN] * starts_inside + [text] + [END] * ends_inside)


def _within_markers(lines: list[str]) -> Iterator[bool]:
    """A hidden helper stays with the definition that follows it, not in the opening cell."""
    inside = False
    for line in lines:
        inside = line.strip() == BEGIN or (inside and line.strip() != END)
        yield inside


def _end(lines: list[str], statement: ast.stmt) -> int:
    """The comments that trail a statement, such as an end marker, stay with it."""
    end = statement.end_lineno or statement.lineno
    for index in range(end, len(lines)):
        line = lines[index]
        if line.strip() == END or (line[:1].isspace() and line.strip()):
            end = index + 1
        elif line.strip():
            break
    return end
