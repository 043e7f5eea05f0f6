"""All that is learnt of one program: `prova`, the cells and the grader ask here."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from settebello.exercises import Exercise
from settebello.feedback.advice import advised
from settebello.feedback.excerpts import with_code
from settebello.feedback.not_begun import NotBegun
from settebello.feedback.syntax_errors import SyntaxErrors
from settebello.judge import Failure, Judge, Program, Run
from settebello.judge.isolation import has_wasm, newer_python_notices

# For each failed test, the function or class whose replacement by the model's cures it.
# It is given the program that ran, which is the repaired one, and its run before any advice.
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
    judge = judge.for_submission()
    run, runnable = judge.run(program, seed), program
    # The worker decides what is a syntax error: its Python may be newer than this one.
    if repair and run.unreadable and (errors := SyntaxErrors(program, keep_newer=has_wasm())):
        runnable = errors.runnable
        run = _with_each_failure(judge.run(runnable, seed), errors.behind)
        too_new = () if has_wasm() else newer_python_notices(program)
        run = replace(run, notices=tuple(dict.fromkeys((*too_new, *errors.notices, *run.notices))))
    if all(outcome.passed for outcome in run.outcomes):
        return run
    if not run.load_failure:
        blamed = culprits(runnable, run) if culprits else {}
        run = advised(judge, runnable, exercise, run, seed, blamed)
        run = _with_each_failure(run, NotBegun(exercise, program).told)
    return _with_each_failure(run, lambda failure: with_code(failure, program))


def _with_each_failure(run: Run, change: Callable[[Failure], Failure]) -> Run:
    outcomes = (replace(o, failure=change(o.failure)) if o.failure else o for o in run.outcomes)
    load_failure = change(run.load_failure) if run.load_failure else None
    return replace(run, outcomes=tuple(outcomes), load_failure=load_failure)
