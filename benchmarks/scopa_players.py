"""Strength and speed of a built-in Scopa player, on paired deals, in one process.

    python benchmarks/scopa_players.py [--player c64] [--against avido] [--pairs 1000]

The decks of this benchmark are never to be used for tuning: tune with another --seed.
"""

import argparse
import time
from random import Random
from statistics import fmean

from settebello_docente.scopa.c64.endgame import solve_last_hand
from settebello_docente.scopa.c64.opponent import RECKLESS, expected_capture, favourite
from settebello_docente.scopa.cards import cards_in, mask_of
from settebello_docente.scopa.deal import Deal, Move, View, shuffled_deck
from settebello_docente.scopa.players import PLAYERS
from settebello_docente.scopa.rules import Rules, pile_points
from settebello_docente.scopa.tournament.estimates import estimate


def plain_monte_carlo(view: View, random: Random) -> Move:
    """A yardstick that `c64` has no model of: 40 greedy playouts a move, last hand solved."""
    if len(view.moves) == 1:
        return view.moves[0]
    if view.last_hand:
        return solve_last_hand(view)
    unseen = cards_in(view.unseen)
    orders = [random.sample(unseen, len(unseen)) for _ in range(40)]
    return max(view.moves, key=lambda move: sum(playout(view, move, order) for order in orders))


def playout(view: View, move: Move, unseen: list[int]) -> int:
    size = view.their_hand_size
    hands, stock = [list(view.hand), unseen[:size]], unseen[size:]
    piles, table = [mask_of(view.mine), mask_of(view.theirs)], mask_of(view.table)
    turn, last, lead = 0, int(not view.captured_last), 0
    card, taken = move.card, mask_of(move.taken)
    while True:
        hands[turn].remove(card)
        table ^= taken or 1 << card
        over = not stock and not any(hands)
        if taken:
            piles[turn] |= taken | 1 << card
            last = turn
            if not table and (view.rules is Rules.C64 or not over):
                lead += 1 - 2 * turn
        if over:
            break
        if not any(hands):
            hands, stock = [stock[:3], stock[3:6]], stock[6:]
        turn = 1 - turn
        card = favourite(tuple(hands[turn]), table, RECKLESS, view.rules)
        taken = expected_capture(card, table, view.rules)
    piles[last] |= table
    return lead + pile_points(*piles, view.rules) - pile_points(*piles[::-1], view.rules)


STRATEGIES = {**PLAYERS, "montecarlo": plain_monte_carlo}


def measure(player: str, rival: str, rules: Rules, pairs: int, seed: str) -> str:
    leads, seconds = [], []
    for pair in range(pairs):
        deck = shuffled_deck(Random(f"{seed}/{rules.value}/{pair}"), rules)
        lead = 0
        for seat in (0, 1):
            deal, random = Deal(deck, rules), Random(f"{seed}/{pair}/luck")
            while not deal.over:
                timed, view, started = deal.turn == seat, deal.view(), time.process_time()
                move = STRATEGIES[player if timed else rival](view, random)
                if timed:
                    seconds.append(time.process_time() - started)
                deal.play(move)
            lead += deal.points()[seat] - deal.points()[1 - seat]
        leads.append(lead / 2)
    mean, half_width = estimate(leads)
    return (
        f"{player} against {rival}, rules {rules.value}, {pairs} pairs: "
        f"{mean:+.2f} +/- {half_width:.2f} points a deal; "
        f"CPU a move: mean {1000 * fmean(seconds):.2f} ms, longest {1000 * max(seconds):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", choices=STRATEGIES, default="c64")
    parser.add_argument("--against", choices=STRATEGIES, default="avido")
    parser.add_argument("--rules", choices=[rules.value for rules in Rules], help="default: both")
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--seed", default="benchmark")
    options = parser.parse_args()
    for rules in [Rules(options.rules)] if options.rules else Rules:
        line = measure(options.player, options.against, rules, options.pairs, options.seed)
        print(line, flush=True)


if __name__ == "__main__":
    main()
