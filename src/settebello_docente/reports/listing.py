"""A student's code on the page, with mistakes and remarks under their lines."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from settebello.feedback.problems import Problem
from settebello.judge.model import Cause, Place
from settebello.program.model import Program
from settebello_docente.grading.results import StudentResult
from settebello_docente.reports.highlighting import highlighted
from settebello_docente.reports.wording import DESIGN

_MOST_LINES = 5000


class Note(NamedTuple):
    style: str
    title: str
    text: str


class Block(NamedTuple):
    """A file or a notebook's cell: runs of lines, each with the notes on its last one."""

    title: str
    stretches: list[tuple[Markup, list[Note]]]


class _Part(NamedTuple):
    file: str
    cell: int
    first: int
    source: str


def anchor(place: Place) -> str:
    return f"{_prefix(place.file, place.cell)}{place.line}"


def listing(student: StudentResult, problems: Sequence[Problem]) -> Iterator[Block]:
    notes: defaultdict[str, list[Note]] = defaultdict(list)
    for place, note in _notes(student, problems):
        if note not in notes[anchor(place)]:
            notes[anchor(place)].append(note)
    room = _MOST_LINES
    for part in _parts(student.program) if student.program else ():
        title = part.file + (f", cella {part.cell}" if part.cell else "")
        lines = part.source.rstrip("\n").split("\n")
        if len(lines) > room:
            title += f" (solo le prime {room} righe)"
        prefix, rows, stretches = _prefix(part.file, part.cell), [], []
        for number, html in enumerate(highlighted("\n".join(lines[:room])), part.first):
            if here := notes.get(f"{prefix}{number}"):
                rows.append(_row(number, html, f' id="{prefix}{number}" class="{here[0].style}"'))
                stretches.append((Markup("\n".join(rows)), here))
                rows = []
            else:
                rows.append(_row(number, html))
        yield Block(title, [*stretches, (Markup("\n".join(rows)), [])])
        if (room := room - len(lines)) <= 0:
            return


def colour_ahead(program: Program) -> None:
    """`listing` will find this work done."""
    for part in _parts(program):
        if part.source.count("\n") < _MOST_LINES:
            highlighted(part.source.rstrip("\n"))


def excerpt(program: Program | None, place: Place, length: int = 1, marked: int = 0) -> Markup:
    """`length` lines from `place` on."""
    for file, cell, first, source in _parts(program) if program else ():
        start = place.line - first
        if (file, cell) == (place.file, place.cell) and 0 <= start <= source.count("\n"):
            lines = highlighted("\n".join(source.split("\n")[start : start + length]))
            rows = (
                _row(number, html, ' class="noted"' * (number == marked))
                for number, html in enumerate(lines, place.line)
            )
            return Markup('<div class="source">{}</div>').format(Markup("\n".join(rows)))
    return Markup()


def _row(number: int, html: str, attributes: str = "") -> str:
    return f'<div data-n="{number}"{attributes}>{html}</div>'


def _prefix(file: str, cell: int) -> str:
    return f"r{hashlib.sha256(file.encode('utf-8', 'replace')).hexdigest()[:6]}-{cell}-"


def _parts(program: Program) -> Iterator[_Part]:
    main = f"{program.module}.py"
    source = program.files.get(main, "")
    if program.cells:
        lines = source.split("\n")
        for start, length, cell, first in program.cells:
            text = "\n".join(lines[start - 1 : start - 1 + length])
            yield _Part(program.main_name, cell, first, text)
    else:
        yield _Part(program.main_name, 0, 1, source)
    for file, text in sorted(program.files.items()):
        if file != main and text.strip():
            yield _Part(file, 0, 1, text)


def _notes(student: StudentResult, problems: Sequence[Problem]) -> Iterator[tuple[Place, Note]]:
    for problem in problems:
        failure = problem.failure
        if problem.is_unwritten:
            stubs = (failure, *(each for _, each in problem.consequences))
            for place in (f.place for f in stubs if f.cause is Cause.UNWRITTEN and f.place):
                yield place, Note("noted", "Da scrivere", "")
            continue
        is_bare = failure.cause is Cause.WRONG and not failure.slip
        text = failure.diagnosis or (problem.check.rule if is_bare else failure.message)
        if failure.place:
            title = "Regola non rispettata" if is_bare and not failure.diagnosis else "Errore"
            yield failure.place, Note("wrong", title, text)
        for suspect in () if failure.place else failure.suspects:
            yield suspect, Note("wrong", "L'errore può essere qui", text)
    for remark in student.design:
        yield remark.place, Note("noted", DESIGN[remark.kind], remark.reason)
