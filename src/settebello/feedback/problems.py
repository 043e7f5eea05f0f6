"""From a list of failed tests to the few things that a student has to do.

`advice` has traced each failure to its root (`Failure.follows_from`); here they are only grouped.
"""

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field

from settebello.exercises import LEVELS
from settebello.judge.model import Cause, Check, Failure, Outcome

# A test's hints are about its rule, which these failures never got to.
_STOPPED = (Cause.SYNTAX, Cause.TIME, Cause.MEMORY, Cause.INPUT, Cause.EXIT, Cause.CRASH)


@dataclass
class Problem:
    """One thing to fix: the test that shows it best, and the others that fail because of it."""

    check: Check
    failure: Failure
    consequences: list[tuple[Check, Failure]] = field(default_factory=list)

    @property
    def is_unwritten(self) -> bool:
        return self.failure.cause is Cause.UNWRITTEN

    @property
    def checks(self) -> list[Check]:
        return [self.check, *(check for check, _ in self.consequences)]

    @property
    def hints(self) -> tuple[str, ...]:
        """The test's own, which are the same for everybody: only if nothing better is known."""
        failure = self.failure
        is_known = failure.diagnosis or failure.slip
        return () if is_known or failure.cause in _STOPPED else self.check.hints

    @property
    def unwritten_parts(self) -> list[str]:
        """The functions at which the tests of an unwritten level stopped."""
        failures = [self.failure, *(failure for _, failure in self.consequences)]
        places = [f.place for f in failures if f.cause is Cause.UNWRITTEN and f.place]
        stubs = (p.function for p in sorted(places, key=lambda p: (p.cell, p.line)))
        absent = (f.missing_name for f in failures if f.cause is Cause.UNWRITTEN and not f.place)
        return list(dict.fromkeys([*stubs, *filter(None, absent)]))


def problems_of(outcomes: Sequence[Outcome]) -> list[Problem]:
    """Lowest level first; within a level, mistakes come before what is still to write."""
    failed = {o.check.id: (o.check, o.failure) for o in outcomes if o.failure}
    problems: dict[Hashable, Problem] = {}
    # Roots come first, so that each problem is headed by one.
    for check, failure in sorted(failed.values(), key=lambda pair: _follows(pair[1], failed)):
        root = failed[failure.follows_from] if _follows(failure, failed) else (check, failure)
        if (key := _mistake(*root)) in problems:
            problems[key].consequences.append((check, failure))
        else:
            problems[key] = Problem(check, failure)
    return sorted(problems.values(), key=lambda p: (LEVELS.index(p.check.level), p.is_unwritten))


def _follows(failure: Failure, failed: Container[str]) -> bool:
    # A part not written, or a mistake with a name of its own, stays after the other is fixed.
    stays = failure.cause in (Cause.UNWRITTEN, Cause.SYNTAX) or failure.diagnosis_id
    return failure.follows_from in failed and not stays


def _mistake(check: Check, failure: Failure) -> Hashable:
    """Equal for the roots that would tell the student the same thing."""
    if failure.cause is Cause.UNWRITTEN:
        return "unwritten", check.level
    if failure.diagnosis_id:
        return "diagnosis", failure.diagnosis_id
    if place := failure.place:
        # The cause itself, and not where it came to light.
        if not place.function or failure.cause is Cause.SYNTAX:
            return place.file, place.cell, place.line
        # An endless loop is stopped on any of its lines.
        spot = place.function if failure.cause in _STOPPED else (place.cell, place.line)
        return failure.cause, failure.error_type, place.file, spot
    return ("test", check.id) if failure.cause is Cause.WRONG else (failure.cause, failure.message)
