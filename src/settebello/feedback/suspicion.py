"""How likely each function that a failed test ran is to hold its mistake.

Each clue adds its weight to a function's score. docs/maintainers/feedback.md tells how the
weights were set.
"""

import ast
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from math import exp, lgamma, log

from settebello.exercises import LEVELS, Exercise
from settebello.feedback.source import Source
from settebello.judge.model import Cause, Failure, Outcome, Run

WEIGHTS = {
    # Which tests ran it.
    "fit": 1.3,
    "ran in every failure": 2.0,
    "new to this test": 1.4,
    # What the failed test is about.
    "own level": 0.6,
    "higher level": -0.2,
    "named": 1.1,
    "hinted": 1.9,
    "called": 1.0,
    "last call": 1.0,
    "sets what was read": 0.4,
    # The function itself.
    "size": 0.7,
    "ignores a parameter": 1.2,
    # Where the test stopped.
    "stopped by itself": 8.0,
    "raised": 3.0,
    "refused": -1.5,
    "holds the loop": 5.0,
    # What the model solution cures.
    "culprit": 9.0,
    "helps the culprit": 6.0,
    "in the culprit": 9.0,
}
# Wrong data from elsewhere rarely raises these.
_LOCAL_ERRORS = ("NameError", "UnboundLocalError", "RecursionError")
# A failed test that did not run a block has some other cause: how surprising that is.
_SURPRISE = 3.0
_CUT = (Cause.TIME, Cause.MEMORY, Cause.CRASH, Cause.EXIT)
_Block = tuple[str, int]


class Suspicion:
    def __init__(self, source: Source, exercise: Exercise, run: Run) -> None:
        self._source = source
        self._exercise = exercise
        self._tests = {outcome.check.id: outcome for outcome in run.outcomes}
        self._passed = [outcome for outcome in run.outcomes if outcome.passed]
        self._passes = Counter(block for outcome in self._passed for block in outcome.blocks)
        self._starts: dict[str, list[int]] = {}
        for file, line in sorted(frozenset().union(*(o.blocks for o in run.outcomes))):
            self._starts.setdefault(file, []).append(line)

    def block_at(self, function: str, line: int) -> _Block | None:
        """None for a line before the function's first block, such as its `def`."""
        file = self._source.files[function]
        starts = self._starts.get(file, [])
        index = bisect_right(starts, line)
        is_inside = index and self._source.definitions[function].holds(starts[index - 1])
        return (file, starts[index - 1]) if is_inside else None

    def fits(self, test: Outcome, unexplained: Sequence[Outcome]) -> dict[_Block, float]:
        """For each block, from 0 down: how well a fault in it would account for the verdicts."""
        failures = Counter(block for outcome in unexplained for block in outcome.blocks)
        fits = {}
        for block in sorted(test.blocks):
            failed, passed = failures[block], self._passes[block]
            # The chance of those verdicts, if a test that runs it fails at some unknown rate.
            chance = lgamma(failed + 1) + lgamma(passed + 1) - lgamma(failed + passed + 2)
            fits[block] = chance - _SURPRISE * (len(unexplained) - failed)
        best = max(fits.values(), default=0.0)
        return {block: -log(1 + best - fit) for block, fit in fits.items()}

    def chances(
        self, test: Outcome, unexplained: Sequence[Outcome], culprit: str = ""
    ) -> dict[str, float]:
        """They add up to 1, the likeliest first."""
        scores = {
            function: sum(WEIGHTS[clue] * amount for clue, amount in clues.items())
            for function, clues in self.clues(test, unexplained, culprit).items()
        }
        odds = {function: exp(score) for function, score in scores.items()}
        total = sum(odds.values())
        return {f: odds[f] / total for f in sorted(odds, key=lambda f: -odds[f])}

    def clues(
        self, test: Outcome, unexplained: Sequence[Outcome], culprit: str = ""
    ) -> dict[str, dict[str, float]]:
        source, failure = self._source, test.failure
        assert failure
        ran = self._ran(test)
        fits = self.fits(test, unexplained)
        called = [name for call in failure.call_details for name in source.run_by(call, ran)]
        vouched = self._vouched_for(test)
        clues = {name: self._from_the_test(name, test, called) for name in ran}
        for name in ran:
            found, file = source.definitions[name], source.files[name]
            own = [fit for (at, line), fit in fits.items() if at == file and found.holds(line)]
            callers = [caller for caller in ran if source.calls(caller, name)]
            if not source.is_known_to_tests(found.node.name):
                # The student's own helper does its callers' work.
                for clue in ("own level", "named", "hinted", "last call", "called"):
                    clues[name][clue] = max(clues[each][clue] for each in (name, *callers))
                clues[name]["helps the culprit"] = culprit in callers
            clues[name] |= self._from_the_error(name, failure) | {
                "fit": max(own, default=0.0),
                "ran in every failure": all(name in o.ran or self.is_cut(o) for o in unexplained),
                "new to this test": name not in vouched,
                "size": log(1 + len(found.nodes)),
                "ignores a parameter": bool(set(found.parameters) - found.mentions)
                and found.owner != "",
                "culprit": name == culprit,
                "in the culprit": bool(culprit) and found.owner == culprit,
            }
        return clues

    def may_reach(self, test: Outcome, function: str, shown_by: Outcome) -> bool:
        """Whether `test` can have met the mistake in `function` that failed `shown_by`."""
        if self.is_cut(test):
            return function in self._ran(test)
        if function not in shown_by.ran:  # it is missing, or it never got to run
            return any(name.partition(".")[0] == function.partition(".")[0] for name in test.ran)
        file, found = self._source.files.get(function), self._source.definitions.get(function)
        own = {(at, n) for at, n in shown_by.blocks if found and at == file and found.holds(n)}
        unproven = own - self._passes.keys()
        return function in test.ran and (not unproven or not unproven.isdisjoint(test.blocks))

    def is_cut(self, test: Outcome) -> bool:
        """A worker that was stopped never told what its last call ran."""
        return test.failure is not None and test.failure.cause in _CUT

    def _ran(self, test: Outcome) -> list[str]:
        source, ran = self._source, set(test.ran)
        if test.failure and self.is_cut(test):
            for call in test.failure.call_details[-1:]:
                ran |= self._reached(list(source.run_by(call, source.definitions)))
            if holder := source.holding(test.failure.place):
                ran.add(holder.name)
        return sorted(ran & source.definitions.keys())

    def _reached(self, names: list[str]) -> set[str]:
        for caller in names:
            others = (name for name in self._source.definitions if name not in names)
            names += [name for name in others if self._source.calls(caller, name)]
        return set(names)

    def _from_the_test(self, name: str, test: Outcome, called: list[str]) -> dict[str, float]:
        found, check, failure = self._source.definitions[name], test.check, test.failure
        assert failure
        level = self._exercise.level_of(name)
        word = found.node.name
        # An attribute that the test read last is what it found wrong.
        read = failure.call_details[-1].method if failure.call_details else ""
        return {
            "own level": level == check.level,
            "higher level": level is not None and LEVELS.index(level) > LEVELS.index(check.level),
            "named": _names(f"{check.id} {check.rule}", word),
            "hinted": _names(" ".join((*check.hints, failure.diagnosis, failure.message)), word),
            "last call": name in called[-1:],
            "called": name in called,
            "sets what was read": read in found.stores,
        }

    def _from_the_error(self, name: str, failure: Failure) -> dict[str, float]:
        raiser = self._source.holding(failure.place)
        if not (raiser and failure.place):
            return {}
        if failure.cause is Cause.TIME:
            loops = any(self._source.definitions[name].every(ast.While))
            is_near = name == raiser.name or raiser.name in self._reached([name])
            return {"holds the loop": loops and is_near, "raised": (name == raiser.name) / 3}
        if name != raiser.name:
            return {}
        if failure.cause is not Cause.EXCEPTION or failure.error_type in _LOCAL_ERRORS:
            return {"stopped by itself": 1}
        is_refusal = any(node.lineno == failure.place.line for node in raiser.every(ast.Raise))
        return {"refused" if is_refusal else "raised": 1}

    def _vouched_for(self, test: Outcome) -> frozenset[str]:
        """What ran in the passed tests that this one builds on; or else in the earlier ones."""
        needs = list(test.check.depends_on)
        for need in needs:
            needs += [more for more in self._tests[need].check.depends_on if more not in needs]
        order = list(self._tests)
        relied_on = (self._tests[name] for name in needs or order[: order.index(test.check.id)])
        return frozenset().union(*(outcome.ran for outcome in relied_on if outcome.passed))


def _names(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){word}(?![^\W_])", text))
