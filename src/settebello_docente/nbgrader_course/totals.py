"""Where a submission stands in the gradebook, once the teacher's own points are counted."""

import math
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties

from settebello.errors import UserError
from settebello_docente.grading.marks import mark_for
from settebello_docente.grading.settings import Settings
from settebello_docente.nbgrader_course.course import folder, is_ours
from settebello_docente.nbgrader_course.recording import read_timestamp


class Wait(Enum):
    """Why the gradebook's points are not final, in the words of the pages."""

    NEWER_WORK = "c'è una consegna più recente, ancora da correggere"
    UNREAD = "la risposta scritta, o un'altra parte, è ancora da valutare"
    REVIEW = "l'insegnante deve ancora rivedere alcuni punteggi"
    LATENESS = "la penalità per il ritardo è da ricalcolare"


@dataclass(frozen=True)
class Totals:
    points: float
    most: float
    penalty: float
    # Whether the teacher has given points anywhere.
    by_hand: bool
    wait: Wait | None

    @classmethod
    def of(cls, submission: Any, coursedir: CourseDirectory) -> "Totals":
        grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
        penalty = submission.late_submission_penalty or 0
        return cls(
            points=round(max(0.0, submission.score - penalty), 2),
            most=submission.max_score,
            penalty=penalty,
            by_hand=any(grade.manual_score is not None for grade in grades),
            wait=_wait(submission, grades, coursedir),
        )

    def mark(self, settings: Settings) -> float:
        share = Fraction(str(self.points)) / Fraction(str(round(self.most, 2)))
        return mark_for(min(share, Fraction(1)), settings)


def _wait(submission: Any, grades: list[Any], coursedir: CourseDirectory) -> Wait | None:
    if _has_newer_work(submission, coursedir):
        return Wait.NEWER_WORK
    if any(grade.manual_score is None and grade.auto_score is None for grade in grades):
        return Wait.UNREAD
    if any(grade.needs_manual_grade for grade in grades):
        return Wait.REVIEW
    if _has_stale_penalty(submission, coursedir) and is_ours(coursedir, submission.name):
        return Wait.LATENESS
    return None


def _has_newer_work(submission: Any, coursedir: CourseDirectory) -> bool:
    place = folder(coursedir, coursedir.submitted_directory, submission.student.id, submission.name)
    try:
        return read_timestamp(place) not in (None, submission.timestamp)
    except UserError:  # what was graded had a readable date
        return True


def _has_stale_penalty(submission: Any, coursedir: CourseDirectory) -> bool:
    """nbgrader works it out only when grading, from the deadline and the points of that moment."""
    if (seconds := submission.total_seconds_late) <= 0:
        return bool(submission.duedate and submission.late_submission_penalty)
    step = AssignLatePenalties(parent=coursedir.parent)
    step.init_plugin()
    due = 0.0
    for notebook in submission.notebooks:
        asked = step.plugin_inst.late_submission_penalty(
            submission.student.id, notebook.score, seconds
        )
        due += min(max(asked or 0, 0), notebook.score)
    return not math.isclose(due, submission.late_submission_penalty or 0, abs_tol=0.005)
