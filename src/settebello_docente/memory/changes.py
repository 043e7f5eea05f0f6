"""Which marks a grading changed, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from settebello_docente.grading.results import NO_LEVEL, Results, StudentResult
from settebello_docente.grading.rubric import PARTS
from settebello_docente.reports.register import Cell, italian_csv
from settebello_docente.reports.wording import STATES, number
from settebello_docente.submissions.model import State

_HEADER = ("Studente", "Voto", "Livello", "Commento", "Data", "Poi è diventato", "Perché")


@dataclass(frozen=True)
class Change:
    before: StudentResult | None
    after: StudentResult | None
    why: str

    @property
    def loses_something(self) -> bool:
        return self.before is not None and (self.after is None or self.before.mark is not None)

    def __str__(self) -> str:
        name = next(student.student for student in (self.after, self.before) if student)
        return f"{name}: {_standing(self.before)} → {_standing(self.after)} ({self.why})"


def changes(earlier: Results, now: Results, before: Mapping[str, StudentResult]) -> list[Change]:
    """`before` gives each student's earlier result, by their name now."""
    found = []
    for new in now.students:
        old = before.get(new.student)
        if old is None:
            if new.mark is not None:
                found.append(Change(None, new, "nuova consegna" if new.score else "ritocco"))
        elif _outcome(old) != _outcome(new):
            why = ", ".join(_reasons(old, new, earlier.settings_of(old) != now.settings_of(new)))
            found.append(Change(old, new, why or "sono cambiate le prove, o Settebello"))
    stayed = {before[s.student].student for s in now.students if s.student in before}
    stayed |= {student.student for student in now.students}
    return found + [
        Change(old, None, "non è più tra le consegne" if old.origin else "non è più nell'elenco")
        for old in earlier.students
        if old.student not in stayed
    ]


def _outcome(student: StudentResult) -> tuple[object, ...]:
    return student.student, student.mark, student.level, _is_waiting(student)


def _is_waiting(student: StudentResult) -> bool:
    return bool(student.combined and student.provisional)


def _reasons(old: StudentResult, new: StudentResult, new_settings: bool) -> Iterator[str]:
    if old.student != new.student:
        yield f"prima si chiamava «{old.student}»"
    if (old.override.mark, old.override.level) != (new.override.mark, new.override.level):
        yield "ritocco" if new.override.mark is not None or new.override.level else "ritocco tolto"
    before, after = old.override.parts, new.override.parts
    yield from (part for part in PARTS if before.get(part) != after.get(part))
    if new.state is State.MISSING and old.state is not State.MISSING:
        yield "la consegna non c'è più"
    elif new.state is State.FAULT and not new.work_digest:
        yield "la consegna non si è potuta leggere"
    elif old.state is State.FAULT and old.work_digest in ("", new.work_digest):
        yield "ricorretto dopo il guasto"
    elif old.work_digest != new.work_digest and (old.work_digest or not old.score):
        yield "il lavoro è cambiato" if old.origin else "nuova consegna"
    elif not old.work_digest and old.score != new.score and not new_settings:
        yield "è cambiato il lavoro, o Settebello"
    is_rescored = old.score != new.score and (new_settings or old.to_regrade)
    if (
        old.score
        and new.score
        and (is_rescored or (new_settings and (old.combined or new.combined)))
    ):
        yield "nuove impostazioni"


def _standing(student: StudentResult | None) -> str:
    if student is None:
        return "nessun voto"
    if student.mark is None:
        return STATES[student.state]
    waiting = " provvisorio" * _is_waiting(student)
    return f"{number(student.mark)}{waiting}, {student.level or 'senza livello'}"


def earlier_marks(earlier: Results, found: list[Change]) -> bytes:
    """The whole class as it stood, for a spreadsheet."""
    changed = {change.before.student: change for change in found if change.before}
    day = f"{earlier.date:%d/%m/%Y}" if earlier.date else ""
    rows: list[list[Cell]] = []
    for student in earlier.students:
        level = student.level or (NO_LEVEL if student.score else "")
        rows.append([student.student, student.mark, level, student.override.comment, day])
        if change := changed.get(student.student):
            rows[-1] += [_standing(change.after), change.why]
    return italian_csv([_HEADER, *rows])
