"""Putting the results that stand beside those that were just made."""

from dataclasses import replace

from settebello_docente.grading.marks import score
from settebello_docente.grading.profiles import TermsOf
from settebello_docente.grading.results import Results, StudentResult, Terms
from settebello_docente.memory.arrivals import Plan
from settebello_docente.submissions.collection import in_register_order
from settebello_docente.submissions.model import Entry, State


def whole_class(fresh: Results, earlier: Results, plan: Plan, terms_of: TermsOf) -> Results:
    students = [_despite_fault(s, plan, fresh, earlier) for s in fresh.students]
    if plan.kept:
        students += [_carried(s, fresh, earlier, terms_of(s.student)) for s in plan.kept]
        by_name = {student.student: student for student in students}
        order = in_register_order(map(_as_entry, students))
        students = [by_name[entry.student] for entry in order]
    doubts = [
        f"Resta da stabilire di chi è «{student.origin}»: ricorreggi le consegne che la contengono."
        for student in plan.kept
        if student.identity.in_doubt and student.state is not State.MISSING
    ]
    return replace(fresh, students=tuple(students), doubts=(*fresh.doubts, *doubts))


def _despite_fault(
    student: StudentResult, plan: Plan, fresh: Results, earlier: Results
) -> StudentResult:
    old = plan.before.get(student.student)
    if student.state is not State.FAULT or not (old and old.score):
        return student
    # The first release stored no digest.
    if old.work_digest == student.work_digest if old.work_digest else old.origin == student.origin:
        plan.notes.append(f"Nonostante il guasto, {student.student} tiene il voto che aveva.")
        old = replace(old, student=student.student, identity=student.identity, key=student.key)
        return _carried(old, fresh, earlier, student.terms)
    return student


def _carried(
    student: StudentResult, fresh: Results, earlier: Results, terms: Terms | None
) -> StudentResult:
    """A new scale applies to stored outcomes. New tests, rules or cases need the work itself."""
    old, student = earlier.settings_of(student), replace(student, terms=terms)
    if not student.score:
        return student
    own, stored = fresh.seen_by(student), student.outcomes + student.uncounted
    new, checks = own.settings, {check.id: check for check in (*fresh.checks, *own.checks)}
    known = [replace(o, check=checks[o.check.id]) for o in stored if o.check.id in checks]
    outcomes = tuple(o for o in known if o.check.level in new.points)
    assigned = (o.check for o in stored if o.check.level in new.points)
    are_same_tests = {check.id for check in own.checks} == {check.id for check in assigned}
    is_current = are_same_tests and (old.seed, old.rules) == (new.seed, new.rules)
    points = student.score
    if score(student.outcomes, old, points.followed) == points:
        points = score(outcomes if are_same_tests else stored, new, points.followed)
    elif old != new or old.points != new.points:
        is_current = False
    return replace(
        student,
        score=points,
        outcomes=outcomes,
        uncounted=tuple(o for o in known if o.check.level not in new.points),
        to_regrade=student.to_regrade or not is_current,
    )


def _as_entry(student: StudentResult) -> Entry:
    identity = student.identity
    surname_last = identity.surname_last or bool(identity.moodle_id)
    return Entry(student.student, identity=replace(identity, surname_last=surname_last))
