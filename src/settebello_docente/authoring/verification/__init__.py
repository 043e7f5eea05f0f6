"""`settebello verifica`: evidence that an exercise's tests accept right work and only that."""

from collections.abc import Iterator
from contextlib import closing

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello_docente.authoring.verification import files, flakiness, probes, verdicts
from settebello_docente.authoring.verification.runs import Bench, Finding

_CHECKS = (
    files.consistent,
    files.current,
    verdicts.right_work,
    verdicts.skeleton,
    verdicts.cut_offs,
    verdicts.mistakes,
    probes.silent_on_right_work,
    flakiness.stated_and_negligible,
    verdicts.agreement,
)


def verify(exercise: Exercise, seeds: int = 1, isolation: str = "processo") -> Iterator[Finding]:
    """Raises UserError for a fault that leaves nothing to check, such as a broken suite."""
    if not exercise.solution.is_file():
        raise UserError(f"Non trovo la soluzione: cerco {exercise.solution}.")
    with closing(Bench(exercise, seeds, isolation)) as bench:
        for check in _CHECKS:
            yield check(bench)
