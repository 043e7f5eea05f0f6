"""A mark with several parts: the tests', and those that the teacher fills in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from settebello_docente.grading.marks import exact, level_for, mark_for
from settebello_docente.grading.results import Combined, StudentResult
from settebello_docente.grading.rubric import STEPS, TESTS, USUAL_RUBRIC
from settebello_docente.grading.settings import Settings

# It names no part, since which ones a student owes would tell their profile.
AWAITS_TEACHER = "manca una parte della valutazione dell'insegnante"
AWAITS_TESTS = "alcuni livelli sono ancora da correggere"


@dataclass(frozen=True)
class Part:
    name: str
    percent: float
    # None until it is given.
    mark: float | None
    # The rubric's words, where the teacher chose one of its steps.
    words: str = ""


def parts_of(student: StudentResult, settings: Settings) -> list[Part]:
    """Empty where the tests are the whole mark."""
    if not settings.parts:
        return []
    rest = float(100 - sum(map(exact, settings.parts.values())))
    parts = [Part(TESTS, rest, student.score.mark if student.score else None)]
    for name, percent in settings.parts.items():
        given = student.override.parts.get(name)
        words = rubric_of(name, settings).get(given.step, "") if given else ""
        parts.append(Part(name, percent, given.mark if given else None, words))
    return parts


def rubric_of(part: str, settings: Settings) -> Mapping[str, str]:
    return {**USUAL_RUBRIC[part], **settings.rubric.get(part, {})}


def step_marks(settings: Settings) -> dict[str, float]:
    """2, 4, 6, 8 and 10 on the default scale, and in proportion around any other pass mark."""
    floor, passing, top = settings.floor, settings.pass_mark, settings.top
    marks = (floor, (floor + passing) / 2, passing, (passing + top) / 2, top)
    return {step: round(float(mark), 2) for step, mark in zip(STEPS, marks, strict=True)}


def settled(student: StudentResult, settings: Settings) -> StudentResult:
    """With the mark that its parts make, which is provisional while one is missing."""
    why = "" if student.provisional in (AWAITS_TEACHER, AWAITS_TESTS) else student.provisional
    if not (score := student.score):
        return replace(student, combined=None, provisional=why)
    combined = None
    if parts := parts_of(student, settings):
        mark = _mean(parts, settings)
        level = level_for(mark, settings) if settings.level_follows_mark else score.level
        combined = Combined(mark, level)
    if student.override.mark is None:
        tested = {outcome.check.level for outcome in student.outcomes}
        if student.to_regrade and not tested >= settings.points.keys():
            why = AWAITS_TESTS
        elif any(part.mark is None for part in parts):
            why = AWAITS_TEACHER
    return replace(student, combined=combined, provisional=why)


def _mean(parts: list[Part], settings: Settings) -> float:
    """Of the marks as they are shown, so that a parent can redo the sum."""
    given = [(exact(p.percent), exact(p.mark)) for p in parts if p.mark is not None]
    mean = sum(weight * mark for weight, mark in given) / Fraction(sum(w for w, _ in given))
    floor, top = exact(settings.floor), exact(settings.top)
    return mark_for(max(Fraction(), (mean - floor) / (top - floor)), settings)
