"""All the remarks on one program."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.files import read_text
from settebello.program.model import Program
from settebello.text import shorten
from settebello_docente.design.copies import copies
from settebello_docente.design.global_state import global_state
from settebello_docente.design.inheritance import repeated_parents
from settebello_docente.design.privacy import private_accesses
from settebello_docente.design.remark import Kind, Remark
from settebello_docente.design.shapes import steps_of
from settebello_docente.design.structure import Finding, Structure
from settebello_docente.design.type_switches import type_switches

_LONG = 40
_MOST_OF_A_KIND = 5
# Real work is far smaller, and some searches take the square of its size.
_MOST_CHARACTERS, _MOST_CLASSES, _MOST_STATEMENTS = 100_000, 60, 400


class Reviewer:
    """What the exercise's own skeleton or solution does is never held against a student."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise

    @cached_property
    def _excused(self) -> set[tuple[Kind, str]]:
        excused = set()
        for path in (self._exercise.skeleton, self._exercise.solution):
            try:
                program = Program.from_source(self._exercise.name, read_text(path))
            except UserError:
                continue  # a class can be graded without them
            excused |= {_subject(finding) for finding in _review(program)[1]}
        return excused

    def remarks(self, program: Program) -> tuple[Remark, ...]:
        code, findings = _review(program)
        remarks, told, counts = [], set(), Counter[Kind]()
        for finding in sorted(findings, key=lambda found: (found.unit.file, found.line)):
            kind, unit, line, topic, reason = finding
            if (kind, topic) in told or _subject(finding) in self._excused:
                continue
            told.add((kind, topic))
            counts[kind] += 1
            if counts[kind] <= _MOST_OF_A_KIND:
                file, cell, line = code.place(unit, line)
                name, reason = shorten(unit.name, 80), shorten(reason, 400)
                remarks.append(Remark(kind, file, line, name, reason, cell))
        return tuple(remarks)


def _subject(finding: Finding) -> tuple[Kind, str]:
    """A tag that the solution looks at may be looked at anywhere."""
    return finding.kind, finding.topic.partition("\n")[0]


def _review(program: Program) -> tuple[Structure, list[Finding]]:
    if sum(map(len, program.files.values())) > _MOST_CHARACTERS:
        program = Program(program.module, {})
    code = Structure(program)
    if len(code.classes) > _MOST_CLASSES or any(
        u.length > _MOST_STATEMENTS for u in code.functions
    ):
        return code, list(_long_functions(code))
    try:
        steps = steps_of(code)
        repeated = list(repeated_parents(code, steps))
        return code, [
            *repeated,
            *copies(code, steps, {finding.unit for finding in repeated}),
            *private_accesses(code),
            *type_switches(code),
            *global_state(code),
            *_long_functions(code),
        ]
    except RecursionError:
        return code, []


def _long_functions(code: Structure) -> Iterator[Finding]:
    for unit in code.functions:
        if (length := unit.length) >= _LONG:
            parts = "metodi corti" if unit.owner else "funzioni corte"
            reason = f"`{unit.name}` ha {length} istruzioni, troppe da seguire: meglio più "
            reason += f"{parts}, con nomi che dicano che cosa fanno."
            yield Finding(Kind.LONG, unit, unit.line, unit.name, reason)
