"""Trying a suite on the model solution, so that what the judge cannot do costs nobody a mark."""

from settebello.judge import Judge, Program, Suite, SuiteError
from settebello_docente.grading.follow_through.model import Model


def require_pytests_verdicts(model: Model, suite: Suite, seed: int, isolation: str) -> None:
    with Judge(suite, workers=1, isolation=isolation) as judge:
        run = judge.run(Program.from_source(suite.module, model.master), seed)
    if failed := [outcome.check.id for outcome in run.outcomes if not outcome.passed]:
        from settebello.judge.run_pytest import direct_verdicts

        passed = direct_verdicts(model.exercise, model.exercise.solution, seed)
        if differing := [name for name in failed if passed.get(name)]:
            raise SuiteError(
                f"La soluzione supera solo con pytest queste prove: {', '.join(differing)}. "
                f"Non correggo: «settebello verifica {suite.module}» dice dove cambiarle."
            )
