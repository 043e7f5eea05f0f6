"""`settebello verifica`: evidence that an exercise's tests accept right work and only that."""

import os
from collections.abc import Iterator
from contextlib import closing

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello_docente.authoring.verification import files, flakiness, loading, probes, verdicts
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
    """A fault stops only the checks that cannot do without what it breaks."""
    if not exercise.solution.is_file():
        raise UserError(f"Non trovo la soluzione: cerco {exercise.solution}.")
    with closing(Bench(exercise.whole, seeds, isolation)) as bench:
        unloadable = [f for f in (loading.master(bench), loading.suites(bench)) if f.problems]
        yield from unloadable
        told, waiting = {*bench.refusals}, 0
        for check in _CHECKS:
            try:
                if finding := check(bench):
                    yield finding
            except UserError as error:
                waiting += 1
                if str(error) not in told:
                    told.add(str(error))
                    text = str(error).replace(f"{exercise.root}{os.sep}", "")
                    yield Finding("L'esercizio si può caricare", text.split("\n"))
        if waiting:
            yield Finding(f"Controlli che aspettano queste correzioni: {waiting}", is_pending=True)
