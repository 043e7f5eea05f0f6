"""What judges programs several at a time, and the one that uses this machine's cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from settebello.errors import UserError
from settebello.judge import Check, Judge, Program, Run, Suite
from settebello.judge.isolation import choose_isolation
from settebello.judge.pool import available_cores
from settebello.judge.process.health import fault_from
from settebello_docente.grading.assessor import Assessor


@dataclass(frozen=True)
class Runner:
    """`run` is called through `executor`; `capacity` is how many calls make progress at once."""

    executor: Executor
    run: Callable[[Program, int], Run]
    checks: Callable[[], tuple[Check, ...]]
    capacity: int

    def submit(self, program: Program, seed: int) -> Future[Run]:
        return self.executor.submit(_guarded, self.run, program, seed)


def _guarded(run: Callable[[Program, int], Run], program: Program, seed: int) -> Run:
    """A bug of ours that one submission meets must not cost the class its marks."""
    try:
        return run(program, seed)
    except UserError:
        raise
    except Exception as error:
        raise fault_from(error) from error


@contextmanager
def local_runner(
    suite: Suite, assessor: Assessor, workers: int | None = None, isolation: str | None = None
) -> Iterator[Runner]:
    workers, chosen = workers or available_cores(), choose_isolation(isolation)
    # The judge closes first, so that after Ctrl-C no thread is left waiting on a student's code.
    with ThreadPoolExecutor(workers) as threads, Judge(suite, workers, isolation=chosen) as judge:
        try:
            yield Runner(threads, partial(assessor, judge), lambda: judge.checks, workers)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
