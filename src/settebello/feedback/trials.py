"""Trying a fix on the student's program, within a budget that no clock affects."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from settebello.feedback.source import Source
from settebello.judge import Cause, Judge, Outcome, Run, SuiteError
from settebello.program.syntax_tree import Edit

# In units of `Outcome.effort`. Starting a worker costs about as much as this many calls.
_START = 400
_BUDGET = 12 * _START
# What the tests beside the one to cure may add to a rerun.
_WITNESSES = _START
_OTHER_FAILURES = 3 * _START
# A test that timed out will usually do so again.
_LOOP = 3 * _START


class Trials:
    """A fix that is kept stays in for the next, so that a test with two mistakes can pass."""

    def __init__(self, judge: Judge, source: Source, run: Run, seed: int) -> None:
        self._judge, self._source, self._seed = judge, source, seed
        self._passed = [outcome for outcome in run.outcomes if outcome.passed]
        self._kept: dict[str, tuple[Edit, ...]] = {}
        self._left = _BUDGET

    def can_afford(self, test: Outcome) -> bool:
        return _START + _cost(test) <= self._left

    def cures(
        self, file: str, fix: Sequence[Edit], test: Outcome, function: str, most: int | None = None
    ) -> bool:
        """Whether the test passes, and those that passed through `function` (`most` of them)."""
        witnesses = _cheapest((o for o in self._passed if function in o.ran), _WITNESSES)
        witnesses = sorted(witnesses, key=lambda o: len(o.ran))[:most] if most else witnesses
        passed = self._rerun(file, fix, [test, *witnesses], stop_at_failure=True)
        self._left -= _START + _cost(test) + (sum(map(_cost, witnesses)) if passed else 0)
        return len(passed) > len(witnesses)

    def verdicts(self, file: str, fix: Sequence[Edit], tests: Iterable[Outcome]) -> dict[str, bool]:
        """Of as many of these as is cheap."""
        chosen = _cheapest(tests, min(_OTHER_FAILURES, self._left))
        if not chosen:
            return {}
        self._left -= _START + sum(map(_cost, chosen))
        passed = self._rerun(file, fix, chosen, stop_at_failure=False)
        return {test.check.id: test.check.id in passed for test in chosen}

    def keep(self, file: str, fix: Sequence[Edit]) -> None:
        self._kept[file] = (*self._kept.get(file, ()), *fix)

    def _rerun(
        self, file: str, fix: Sequence[Edit], tests: list[Outcome], *, stop_at_failure: bool
    ) -> frozenset[str]:
        program, trees = self._source.program, self._source.trees
        edits = self._kept | {file: (*self._kept.get(file, ()), *fix)}
        files = {**program.files, **{name: trees[name].edited(edits[name]) for name in edits}}
        try:
            return self._judge.passes(
                replace(program, files=files),
                [test.check.id for test in tests],
                self._seed,
                stop_at_failure=stop_at_failure,
                hasty=True,
            )
        except SuiteError:  # met by a program that nobody handed in, so it withholds no mark
            return frozenset()


def _cost(test: Outcome) -> int:
    loops = test.failure and test.failure.cause in (Cause.TIME, Cause.MEMORY)
    return _LOOP if loops else test.effort


def _cheapest(tests: Iterable[Outcome], allowance: int) -> list[Outcome]:
    chosen = []
    for test in sorted(tests, key=_cost):
        if (allowance := allowance - _cost(test)) >= 0:
            chosen.append(test)
    return chosen
