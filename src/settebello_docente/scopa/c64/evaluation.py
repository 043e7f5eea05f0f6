"""The lead in points to expect from a position between two hands."""

from functools import cache, lru_cache
from math import comb, erf, sqrt

from settebello_docente.scopa.c64.opponent import richest_captures, totals
from settebello_docente.scopa.cards import DENARI, ONE_SUIT, SETTEBELLO, SUIT_SHIFTS, WITH_VALUE
from settebello_docente.scopa.rules import HAND_SIZE, PRIMIERA_POINTS, Rules

# The constants are least-squares fits on played deals; see docs/maintainers/scopa-players.md.
# Cards are won in bunches, so each race varies this many times more than coin tosses would.
_CARD_SPREAD, _DENARI_SPREAD, _PRIMIERA_SPREAD = 2.6, 1.15, 2.0
# In points, for the opener: a scopa, a unit of weight captured, and one lying on the table.
_SWEEP, _CAPTURED, _LYING = 0.9, 0.0012, -0.0002

_MEAN_WEIGHT = [totals(cards)[1] / 4 for cards in WITH_VALUE]
_BY_PRIMIERA = sorted(((points, value) for value, points in PRIMIERA_POINTS.items()), reverse=True)
# _MISSES[n][k]: the chance that a hand dealt from n cards has none of k given ones.
_MISSES = [
    [
        comb(cards - wanted, HAND_SIZE) / max(1, comb(cards, HAND_SIZE))
        for wanted in range(cards + 1)
    ]
    for cards in range(41)
]


def pile_lead(mine: int, theirs: int) -> float:
    """Cards, denari, settebello and primiera, if each card still in play may go either way."""
    mean = variance = 0.0
    for shift in SUIT_SHIFTS:
        suit_mean, suit_variance = _suit_race(mine >> shift & ONE_SUIT, theirs >> shift & ONE_SUIT)
        mean += suit_mean
        variance += suit_variance
    return (
        _majority(mine.bit_count(), theirs.bit_count(), 40, _CARD_SPREAD)
        + _majority((mine & DENARI).bit_count(), (theirs & DENARI).bit_count(), 10, _DENARI_SPREAD)
        + (1 if mine & SETTEBELLO else -1 if theirs & SETTEBELLO else 0)
        + erf(mean / sqrt(2 * _PRIMIERA_SPREAD * variance + 0.1))
    )


def table_lead(table: int, stock: int, rules: Rules) -> float:
    """What this table is worth to the player who opens the next hand, dealt from `stock`."""
    misses = _MISSES[stock.bit_count()]
    lead, better = _LYING * totals(table)[1], 0
    for worth, takers in _openings(table, rules):
        as_good = better + (stock & takers).bit_count()
        lead += worth * (misses[better] - misses[as_good])
        better = as_good
    return lead


@lru_cache(maxsize=1 << 14)
def _openings(table: int, rules: Rules) -> list[tuple[float, int]]:
    """Best first: the worth of a capture in points, and the cards that can make it."""
    openings = [
        (
            _CAPTURED * (totals(taken)[1] + _MEAN_WEIGHT[value]) + _SWEEP * (taken == table),
            WITH_VALUE[value],
        )
        for value, (_, taken) in richest_captures(table, rules).items()
    ]
    return sorted(openings, reverse=True)


@cache
def _majority(mine: int, theirs: int, total: int, spread: float) -> float:
    """The chance of ending with more than half, less that of ending with fewer."""
    lead, left = mine - theirs, total - mine - theirs
    if abs(lead) > left or not left:
        return (lead > 0) - (lead < 0)
    scale = sqrt(2 * spread * left)
    return (erf((lead - 1) / scale) + erf((lead + 1) / scale)) / 2


@cache
def _suit_race(mine: int, theirs: int) -> tuple[float, float]:
    """Mean and variance of my lead in one suit's primiera, from the piles' cards of that suit."""
    # Going down from the seven, the first card that the other player gets settles the suit.
    mean = square = 0.0
    (top, top_value), *others = _BY_PRIMIERA
    for sign, leader, chaser in ((1, mine, theirs), (-1, theirs, mine)):
        chance = _share(top_value, leader, chaser)
        for points, value in [*others, (0, 0)]:
            settled = chance * _share(value, chaser, leader) if value else chance
            mean += settled * sign * (top - points)
            square += settled * (top - points) ** 2
            chance -= settled
    return mean, max(0.0, square - mean * mean)


def _share(value: int, pile: int, rival: int) -> float:
    bit = 1 << value - 1
    return 1.0 if pile & bit else 0.0 if rival & bit else 0.5
