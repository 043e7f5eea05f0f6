"""An override stays with the student it was given to, and knows the work that it judged."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from settebello.errors import UserError
from settebello_docente.grading.marks import level_for
from settebello_docente.grading.parts import settled
from settebello_docente.grading.results import NO_LEVEL, Override, Results, StudentResult
from settebello_docente.memory.arrivals import Plan
from settebello_docente.memory.recognition import is_anybody
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.overrides import OverrideRow, rows_by_student
from settebello_docente.submissions.names import name_key

_UNKNOWN_WORK = "?"


def placed(
    rows: list[OverrideRow],
    plan: Plan,
    earlier: Collection[StudentResult],
    former: Collection[str],
    confirmed: Collection[str],
) -> dict[str, OverrideRow]:
    """By student. `former` are the names of all who have ever been in the folder."""
    now = {name_key(name) for name in plan.names}
    left = {name_key(name) for name in (*former, *(s.student for s in earlier))} - now
    renamed = {name_key(old.student): name for name, old in plan.before.items()}
    for row in rows:
        if name_key(row.name) in left and not _is_respelt(row, renamed):
            heir = renamed.get(name_key(row.name))
            advice = (
                f"La stessa consegna ora si chiama «{heir}»: scrivi questo nome, se è lui o lei"
                if heir
                else "Correggi il nome"
            )
            raise UserError(
                f"{row.place}: «{row.name}» non è più tra gli studenti. {advice}, "
                "oppure cancella la riga. Non ho cambiato nessun voto."
            )
    chosen = rows_by_student(rows, plan.names)
    holders = {s.override.row: s.student for s in earlier if s.override.row}
    for name, row in chosen.items():
        holder, old = holders.get(row.digest), plan.before.get(name)
        if holder and holder not in (name, old and old.student) and name not in confirmed:
            raise UserError(
                f"{row.place}: questo ritocco era di «{holder}», e ora andrebbe a «{name}». "
                f'Scrivi il nome come nel registro, oppure ripeti con --conferma "{name}".'
            )
    return chosen


def _is_respelt(row: OverrideRow, renamed: Mapping[str, str]) -> bool:
    """As when a roster turns `anna_finti` into `Finti Anna`."""
    heir = renamed.get(name_key(row.name))
    return bool(heir and NameLookup([heir]).reordered(row.name))


def with_overrides(
    results: Results, chosen: Mapping[str, OverrideRow], plan: Plan, confirmed: Collection[str]
) -> Results:
    students = []
    for student in results.students:
        override, settings = Override(), results.settings_of(student)
        if row := chosen.get(student.student):
            old = None if student.student in confirmed else plan.before.get(student.student)
            override = replace(row.override, row=row.digest, judged=_judged(row, old, student))
            if override.mark is not None and not override.level and settings.level_follows_mark:
                override = replace(
                    override, level_of_mark=level_for(override.mark, settings) or NO_LEVEL
                )
        students.append(student := settled(replace(student, override=override), settings))
        if row and student.override_is_outdated and is_anybody(student.student, results.exercise):
            raise UserError(
                f"{row.place}: «{student.student}» non è più il file che avevi valutato, e può "
                "essere di un altro studente. Cancella la riga, oppure ripeti con "
                f'--conferma "{student.student}". Non ho cambiato nessun voto.'
            )
    return replace(results, students=tuple(students))


def require_same_scale(
    earlier: Results,
    now: Results,
    chosen: Mapping[str, OverrideRow],
    plan: Plan,
    confirmed: Collection[str],
) -> None:
    """A 7 that was given out of 10 must not become a 7 out of 100."""
    for student in now.students:
        name, given = student.student, student.override
        row, old = chosen.get(name), plan.before.get(name)
        has_number = given.mark or any(p.mark and not p.step for p in given.parts.values())
        if row and old and old.override.row == row.digest and has_number and name not in confirmed:
            was, top = earlier.settings_of(old).top, now.settings_of(student).top
            if was != top:
                raise UserError(
                    f"{row.place}: avevi valutato «{name}» su {was:g}, ma ora il massimo è "
                    f"{top:g}. Riscrivi i voti dei ritocchi nella nuova scala, oppure ripeti con "
                    f'--conferma "{name}". Non ho cambiato nessun voto.'
                )


def _judged(row: OverrideRow, old: StudentResult | None, new: StudentResult) -> str:
    """A new override was written with the last results in view."""
    if old is None:
        return new.work_digest
    if old.override.row == row.digest and old.override.judged is not None:
        return old.override.judged
    if old.score and not old.work_digest:  # the first release stored no digest
        is_alike = new.score and (old.origin, old.score.points) == (new.origin, new.score.points)
        return new.work_digest if is_alike else _UNKNOWN_WORK
    return old.work_digest
