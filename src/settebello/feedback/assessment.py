"""All that is learnt of one program: `prova`, the cells and the grader ask here."""

from collections.abc import Callable, Mapping

from settebello.exercises import Exercise
from settebello.feedback.advice import advised
from settebello.judge import Judge, Program, Run

# For each failed test, the function or class whose replacement by the model's cures it.
# It is given the program that ran, which is the repaired one, and the judge's own run of it.
Culprits = Callable[[Program, Run], Mapping[str, str]]


def assess(
    judge: Judge,
    program: Program,
    exercise: Exercise,
    seed: int = 0,
    *,
    repair: bool = True,
    culprits: Culprits | None = None,
) -> Run:
    """The verdicts, and the place of each mistake. Finding places may run some tests again."""
    run = judge.run(program, seed)
    if culprits and not run.load_failure and not all(o.passed for o in run.outcomes):
        culprits(program, run)
    return advised(run, program, exercise)
