"""What a runner does with each program, wherever the judge is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from settebello.exercises import Exercise
    from settebello.judge import Judge, Program, Run
    from settebello_docente.grading.settings import Rules


@dataclass(frozen=True)
class Assessor:
    """Plain data, so that it can travel to a cluster. It reads none of the exercise's files."""

    exercise: Exercise
    rules: Rules

    def __call__(self, judge: Judge, program: Program, seed: int) -> Run:
        # Here, so that the judge's processes start up before this loads.
        from settebello.feedback.assessment import assess

        return assess(judge, program, self.exercise, seed, repair=self.rules.syntax)

    @property
    def context(self) -> str:
        """All that a run depends on here, for the cache."""
        return f"{self.exercise.levels} {self.rules}"
