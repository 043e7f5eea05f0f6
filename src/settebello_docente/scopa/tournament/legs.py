"""A leg is the unit of work: two players, in fixed seats, on a few decks.

Each leg starts its own sandboxes. So its result does not depend on which worker ran what
before, and a strategy cannot remember a deck from the other seat.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from settebello_docente.scopa.deal import Deal, Move, Strategy, View, shuffled_deck
from settebello_docente.scopa.players import PLAYERS
from settebello_docente.scopa.tournament.confined import STALLS_IN_A_ROW, confined
from settebello_docente.scopa.tournament.model import (
    FORFEIT_POINTS,
    Conditions,
    Entrant,
    Forfeit,
    Forfeited,
)


@dataclass(frozen=True)
class Leg:
    seats: tuple[Entrant, Entrant]
    round: int
    decks: range
    settings: Conditions


# The first seat's lead in one deal, and the forfeit if that is how it ended.
Outcome = tuple[int, Forfeit | None]


def play_leg(leg: Leg) -> list[Outcome]:
    settings, (first, second) = leg.settings, leg.seats
    label = f"{settings.seed}/{leg.round}"
    with (
        _seated(first, f"{label}/{leg.decks.start}/first", settings) as opener,
        _seated(second, f"{label}/{leg.decks.start}/second", settings) as dealer,
    ):
        players = ((first.name, opener), (second.name, dealer))
        return [_play_deal(players, f"{label}/{deck}", settings) for deck in leg.decks]


def qualify(entrant: Entrant, settings: Conditions) -> Entrant:
    """Find out once what would hold up every leg: top-level loops, or a strategy that stalls."""
    if isinstance(entrant.player, str):
        return entrant
    with confined(entrant.player, entrant.skipped, 0, settings) as strategy:
        players = ((entrant.name, strategy), ("avido", PLAYERS["avido"]))
        for trial in range(STALLS_IN_A_ROW):
            if _play_deal(players, f"{settings.seed}/trial/{trial}", settings)[1] is None:
                break
        return replace(entrant, withdrawn=strategy.given_up, skipped=strategy.box.skipped)


@contextmanager
def _seated(entrant: Entrant, label: str, settings: Conditions) -> Iterator[Strategy]:
    def absent(view: View, random: Random) -> Move:
        raise Forfeited(entrant.withdrawn)

    if entrant.withdrawn:
        yield absent
    elif isinstance(entrant.player, str):
        yield PLAYERS[entrant.player]
    else:
        # Random hashes a text seed, so the student's number says nothing about the decks.
        seed = Random(label).getrandbits(32)
        with confined(entrant.player, entrant.skipped, seed, settings) as strategy:
            yield strategy


def _play_deal(
    players: Sequence[tuple[str, Strategy]], label: str, settings: Conditions
) -> Outcome:
    deal = Deal(shuffled_deck(Random(f"{label}/deck"), settings.rules), settings.rules)
    luck = [Random(f"{label}/seat {seat}") for seat in (0, 1)]
    while not deal.over:
        name, strategy = players[deal.turn]
        try:
            deal.play(strategy(deal.view(), luck[deal.turn]))
        except Forfeited as forfeited:
            loss = FORFEIT_POINTS + deal.sweeps[1 - deal.turn]
            return loss if deal.turn else -loss, Forfeit(name, forfeited.reason, forfeited.example)
    first, second = deal.points()
    return first - second, None
