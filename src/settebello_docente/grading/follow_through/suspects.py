"""Which parts to try first, and which function a cure points to. Nothing here earns points."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from settebello.judge import Outcome
from settebello_docente.grading.follow_through.solution import Part
from settebello_docente.grading.follow_through.work import Work


class Suspects:
    def __init__(self, work: Work, passed: Sequence[Outcome]) -> None:
        self._work = work
        self._passed = passed
        self._innocent = _uses(passed)

    def involved(self, part: Part, test: Outcome) -> bool:
        """Whether the failure that the student is shown can come from this part."""
        if part.name in test.ran or not test.ran:
            return True
        if not (part.is_class or self._work.lacks(part)):
            return False
        named = {name.partition(".")[0] for name in test.ran} | set(_names(test))
        return not named.isdisjoint([part.owner, part.member or part.owner])

    def ranked(self, parts: Iterable[Part], test: Outcome, failed: Sequence[Outcome]) -> list[Part]:
        guilty, names = _uses(failed), _names(test)

        def suspicion(part: Part) -> tuple[bool, float]:
            name = part.member or part.name
            score = self._score(part.name, guilty, len(failed))
            score += 0.5 * (part.name == _place(test))
            if self._work.lacks(part):
                score += 0.6 * (not part.is_given) + (name in names)
            if name in names:
                score += 0.1 / (1 + names.index(name))
            return not part.is_class and self.involved(part, test), score

        return sorted(parts, key=suspicion, reverse=True)

    def witnesses(self, owners: Collection[str]) -> list[str]:
        """A passed test for each class, the one that tries it most: a cure must not break it."""

        def reach(owner: str, test: Outcome) -> tuple[int, int]:
            return sum(name.startswith(f"{owner}.") for name in test.ran), -len(test.ran)

        found = [(o, max(self._passed, key=lambda t: reach(o, t))) for o in owners if self._passed]
        return [test.check.id for owner, test in found if reach(owner, test)[0]]

    def passed_through(self, name: str) -> list[str]:
        """The passed tests that ran this function, those that ran most else first."""
        tests = [test for test in self._passed if name in test.ran]
        return [test.check.id for test in sorted(tests, key=lambda test: -len(test.ran))]

    def likeliest(self, names: Sequence[str], cured: Sequence[Outcome]) -> list[str]:
        """Those of the student's functions that the cured tests point to most, in this order."""
        if (place := _place(cured[0])) in names:
            return [place]
        # The test last read an attribute, which only one of them works out.
        read = next(filter(None, _names(cured[0])), "")
        if len(writers := [name for name in names if self._work.computes(name, read)]) == 1:
            return writers
        guilty = _uses(cured)
        scores = dict.fromkeys(names, 0.0)
        for used in guilty:
            name = used if isinstance(used, str) else self._work.function_at.get(used)
            if name in scores:
                scores[name] = max(scores[name], self._score(used, guilty, len(cured)))
        return [name for name in names if scores[name] == max(scores.values())]

    def _score(self, used: str | tuple[str, int], guilty: "_Uses", failures: int) -> float:
        """Ochiai's coefficient."""
        runs = guilty[used] + self._innocent[used]
        return guilty[used] / math.sqrt(failures * runs) if runs else 0.0


_Uses = Counter[str | tuple[str, int]]


def _uses(tests: Iterable[Outcome]) -> _Uses:
    uses: _Uses = Counter()
    for test in tests:
        uses.update(test.ran)
        uses.update(test.blocks)
    return uses


def _place(test: Outcome) -> str:
    return test.failure.place.function if test.failure and test.failure.place else ""


def _names(test: Outcome) -> list[str]:
    """What the test asked for, the last first."""
    if not (failure := test.failure):
        return []
    calls = failure.call_details[::-1]
    return [failure.missing_name, *(c.method for c in calls), *(c.receiver for c in calls)]
