"""What a runner does with each program, wherever the judge is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from settebello.exercises import Exercise
    from settebello.judge import Judge, Program, Run
    from settebello_docente.grading.follow_through.model import Model
    from settebello_docente.grading.settings import Rules


@dataclass(frozen=True)
class Assessor:
    """Plain data, so that it can travel to a cluster. It reads none of the exercise's files."""

    exercise: Exercise
    rules: Rules
    model: Model | None = None

    def __call__(self, judge: Judge, program: Program, seed: int) -> Run:
        # Here, so that the judge's processes start up before this loads.
        from settebello.feedback.assessment import assess
        from settebello.judge import Program

        model = Program.from_source(judge.suite.module, self.model.master) if self.model else None
        judge = judge.for_submission(model)
        followed: set[str] = set()

        def culprits(runnable: Program, run: Run) -> dict[str, str]:
            assert self.model
            earn = self.rules.follow_through
            found = self.model.inquiry(
                judge, seed, program, runnable, self._counted(run), earn=earn
            )
            followed.update(found.followed)
            return found.culprits

        hook = culprits if self.model else None
        run = assess(judge, program, self.exercise, seed, repair=self.rules.syntax, culprits=hook)
        return replace(self._counted(run), followed=tuple(sorted(followed)))

    def _counted(self, run: Run) -> Run:
        return replace(run, outcomes=tuple(o for o in run.outcomes if self.rules.counts(o.check)))

    @property
    def context(self) -> str:
        """All that a run depends on here, for the cache."""
        return f"{self.exercise.levels} {self.rules} {self.model and self.model.digest}"
