"""`c64`, the search player. docs/maintainers/scopa-players.md explains the method."""

from random import Random

from settebello_docente.scopa.c64.beliefs import sample_worlds
from settebello_docente.scopa.c64.endgame import solve_last_hand
from settebello_docente.scopa.c64.search import search_hand
from settebello_docente.scopa.deal import Move, View

ITERATIONS = 200


def play_by_search(view: View, random: Random, iterations: int = ITERATIONS) -> Move:
    """The best move over at most `iterations` guesses at the opponent's hand."""
    if len(view.moves) == 1:
        return view.moves[0]
    if view.last_hand:
        return solve_last_hand(view)
    return search_hand(view, sample_worlds(view, iterations, random))
