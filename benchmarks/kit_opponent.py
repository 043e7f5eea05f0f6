"""How far the C64 of `settebello gioca scopa` leads random play and `avido`.

    python benchmarks/kit_opponent.py [DECKS]

It plays with the solution's classes and the C64 rules. Each deck is dealt twice, seats swapped.
"""

import sys
from contextlib import closing
from random import Random

from settebello.exercises import find_exercise
from settebello.games.student import StudentCode
from settebello_docente.scopa.deal import Move, View
from settebello_docente.scopa.players import PLAYERS
from settebello_docente.scopa.rules import Rules
from settebello_docente.scopa.tournament.estimates import estimate


def numbers(faces):
    return tuple(10 * suit + value - 1 for value, suit in faces)


def rival_move(rival, position, random):
    moves = tuple(Move(*numbers([card]), numbers(taken)) for card, taken in position["moves"])
    piles = map(numbers, (position["hand"], position["table"], *position["piles"]))
    return moves.index(PLAYERS[rival](View(*piles, moves, Rules.C64), random))


def lead(rival, seed, rival_first):
    exercise, random = find_exercise("scopa"), Random(seed)
    with closing(StudentCode(exercise, exercise.solution, seed)) as code:
        code.call("begin", False, rival_first, True, False)
        position = code.call("deal")
        while not position["over"]:
            if position["my_turn"]:
                index = rival_move(rival, position, random)
            else:
                index, _ = code.call("think", False, cpu_seconds=10)
            position = code.call("play", index)
        theirs, own = code.call("count")["points"]
    return own - theirs


if __name__ == "__main__":
    decks = int(sys.argv[1]) if sys.argv[1:] else 100
    for rival in ("casuale", "avido"):
        leads = [(lead(rival, seed, True) + lead(rival, seed, False)) / 2 for seed in range(decks)]
        mean, half_width = estimate(leads)
        print(f"against {rival}: {mean:+.2f} ± {half_width:.2f} points a deal", flush=True)
