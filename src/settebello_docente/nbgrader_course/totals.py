"""Where a submission stands in the gradebook, once the teacher's own points are counted."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from settebello_docente.grading.marks import mark_for
from settebello_docente.grading.settings import Settings


@dataclass(frozen=True)
class Totals:
    points: float
    most: float
    penalty: float
    # Whether the teacher has given points anywhere, and whether some are still to be given.
    by_hand: bool
    pending: bool

    @classmethod
    def of(cls, submission: Any) -> "Totals":
        grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
        penalty = submission.late_submission_penalty or 0
        return cls(
            points=round(max(0.0, submission.score - penalty), 2),
            most=submission.max_score,
            penalty=penalty,
            by_hand=any(grade.manual_score is not None for grade in grades),
            pending=any(g.manual_score is None and g.auto_score is None for g in grades),
        )

    def mark(self, settings: Settings) -> float:
        share = Fraction(str(self.points)) / Fraction(str(round(self.most, 2)))
        return mark_for(min(share, Fraction(1)), settings)
