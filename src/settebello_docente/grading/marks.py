"""Points, mark and level from a run's outcomes. Fractions keep a 6 from becoming 5.999."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from settebello.exercises import LEVELS
from settebello.judge.model import Outcome
from settebello_docente.grading.settings import Rounding, Settings


@dataclass(frozen=True)
class Score:
    points: float
    mark: float
    level: str | None
    level_points: Mapping[str, float]
    # How many of a level's points come from following a lower level's mistake through.
    followed_points: Mapping[str, float] = field(default_factory=dict)
    # The tests behind them, for a later change of weights. No student is shown which.
    followed: tuple[str, ...] = ()


@cache
def exact(number: float) -> Fraction:
    return Fraction(str(number))


def max_points(settings: Settings) -> float:
    return float(sum(map(exact, settings.points.values())))


def score(outcomes: Sequence[Outcome], settings: Settings, followed: Collection[str] = ()) -> Score:
    """The tests in `followed` have failed, and earn their points all the same."""
    shares = {level: _share_earned(outcomes, level, followed) for level in settings.points}
    worth = {level: exact(settings.points[level]) for level in shares}
    points = {level: shares[level] * worth[level] for level in shares}
    regained = {
        level: points[level] - _share_earned(outcomes, level) * worth[level] for level in shares
    }
    # By the weights, since a third of 100 points is rounded.
    weights = {level: exact(settings.weights[level]) for level in shares}
    share = Fraction(sum(shares[level] * weights[level] for level in shares), sum(weights.values()))
    mark = mark_for(share, settings)
    return Score(
        points=_hundredths(share * exact(max_points(settings))),
        mark=mark,
        level=level_for(mark, settings)
        if settings.level_follows_mark
        else _highest_passed(shares, settings),
        level_points={level: _hundredths(points[level]) for level in shares},
        followed_points={level: _hundredths(some) for level, some in regained.items() if some},
        followed=tuple(followed),
    )


def level_for(mark: float, settings: Settings) -> str | None:
    """From 4, 6, 8 and 9 on the default scale, and in proportion around any other pass mark.

    A level worth no points was not assigned, so the last one worth some is the highest given.
    """
    floor, passing, top = map(exact, (settings.floor, settings.pass_mark, settings.top))
    starts = ((floor + passing) / 2, passing, (passing + top) / 2, (passing + 3 * top) / 4)
    reached = sum(exact(mark) >= start for start in starts) if exact(mark) > floor else 0
    assigned = max(n for n, level in enumerate(LEVELS, 1) if settings.points.get(level))
    return LEVELS[min(reached, assigned) - 1] if reached else None


def _highest_passed(shares: Mapping[str, Fraction], settings: Settings) -> str | None:
    """The highest level passed together with all below it."""
    reached = None
    for level in shares:
        if shares[level] * 100 < exact(settings.thresholds[level]):
            break
        reached = level
    return reached


def mark_for(share: Fraction, settings: Settings) -> float:
    """The mark for a share of the points, between 0 and 1."""
    floor, top, step = map(exact, (settings.floor, settings.top, settings.step))
    if share in (0, 1):
        return float(top if share else floor)
    steps = (floor + (top - floor) * share) / step
    rounded = {
        Rounding.DOWN: math.floor(steps),
        Rounding.NEAREST: math.floor(steps + Fraction(1, 2)),
        Rounding.UP: math.ceil(steps),
    }[settings.rounding]
    return float(min(top, max(floor, rounded * step)))


def _share_earned(
    outcomes: Sequence[Outcome], level: str, followed: Collection[str] = ()
) -> Fraction:
    own = (outcome for outcome in outcomes if outcome.check.level == level)
    counts = Counter((o.check.weight, o.passed or o.check.id in followed) for o in own)
    total = sum(exact(weight) * count for (weight, _), count in counts.items())
    passed = sum(exact(weight) * count for (weight, ok), count in counts.items() if ok)
    return Fraction(passed, total) if total else Fraction()


def _hundredths(points: Fraction) -> float:
    # Downwards, so that the points shown never promise a higher mark than the one given.
    return math.floor(points * 100) / 100
