"""A student's `scegli`, running in a sandbox, as a strategy that the engine can call."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from random import Random

from settebello.feedback.text import located
from settebello.judge import Cause, Failure, Program, Sandbox, StudentFault
from settebello.text import shorten
from settebello_docente.scopa.cards import DECK, VALUE, suit_of
from settebello_docente.scopa.deal import Move, View
from settebello_docente.scopa.rules import Rules
from settebello_docente.scopa.tournament.model import Conditions, Forfeited

_ADAPTER = "_settebello_torneo"
_LETTERS = {1: "A", 8: "J", 9: "Q", 10: "K"}
# After one of these the sandbox has to start again, which takes far longer than a deal.
_STALLS = (Cause.TIME, Cause.MEMORY, Cause.CRASH)
STALLS_IN_A_ROW = 3


class ConfinedStrategy:
    """Raises Forfeited for whatever goes wrong, and stops asking a strategy that keeps stalling."""

    def __init__(self, box: Sandbox, program: Program, seed: int, move_seconds: float) -> None:
        self.box = box
        self._program = program
        self._seeds = Random(seed)
        self._move_seconds = move_seconds
        self._loaded = False
        self._stalls = 0
        # Once set, every deal is forfeited for this reason, without running anything.
        self.given_up = ""

    def __call__(self, view: View, random: Random) -> Move:
        if self.given_up:
            raise Forfeited(self.given_up)
        moves = [(card, *taken) for card, taken in view.moves]
        # One string crosses much faster than lists, which the sandbox would keep in step.
        packed = json.dumps([view.hand, view.table, view.mine, view.theirs, *moves])
        arguments = (self._program.module, view.rules is Rules.C64, packed)
        try:
            if not self._loaded:
                self._load()
            answer = self.box.call("choose", *arguments, cpu_seconds=self._move_seconds)
        except StudentFault as fault:
            raise self._forfeit(fault.failure, view) from None
        move = _legal_move(answer, view)
        if view.last_hand and len(view.hand) == 1:
            self._stalls = 0
        return move

    def _load(self) -> None:
        self.box.reset(self._seeds.getrandbits(32))
        if self.box.call("has_strategy", self._program.module) is not True:
            self.given_up = "Nel file non c'è la funzione scegli(vista)."
            raise Forfeited(self.given_up)
        self._loaded = True

    def _forfeit(self, failure: Failure, view: View) -> Forfeited:
        reason = self._explain(failure)
        if not self._loaded:
            self.given_up = reason
            return Forfeited(reason)
        self._stalls = self._stalls + 1 if failure.cause in _STALLS else 0
        if self._stalls:
            self._loaded = False
        if self._stalls == STALLS_IN_A_ROW:
            self.given_up = f"Fermata dopo {STALLS_IN_A_ROW} blocchi di fila. {reason}"
        # A failed import at the top of the file is often why a name is missing further down.
        if failure.error_type == "NameError" and self.box.notices:
            return Forfeited(reason, self.box.notices[0])
        return Forfeited(reason, "" if failure.cause is Cause.UNWRITTEN else _situation(view))

    def _explain(self, failure: Failure) -> str:
        if failure.cause is Cause.TIME and self._loaded:
            # Where the clock stopped it is luck, so no line is named.
            limit = f"{self._move_seconds:g}".replace(".", ",")
            return f"Tempo scaduto: più di {limit} s per una mossa."
        place = None if failure.cause in _STALLS else failure.place
        return located(Failure(failure.cause, shorten(failure.message, 300), place=place))


@contextmanager
def confined(
    program: Program, skipped: Iterable[tuple[str, int]], seed: int, settings: Conditions
) -> Iterator[ConfinedStrategy]:
    adapter = files(__package__).joinpath("adapter.py").read_text(encoding="utf-8")
    ours = Program.from_source(_ADAPTER, adapter)
    with Sandbox(program, skipped, adapter=ours, isolation=settings.isolation) as box:
        yield ConfinedStrategy(box, program, seed, settings.move_seconds)


def _legal_move(answer: object, view: View) -> Move:
    """The answer comes from the student's process, so it may be any plain data."""
    if not (isinstance(answer, tuple) and answer and all(card in DECK for card in answer)):
        raise Forfeited(
            "scegli non ha restituito una coppia (carta, presa).",
            f"Per esempio ha restituito {shorten(str(answer), 120)}.",
        )
    card, *taken = map(int, answer)
    for move in view.moves:
        if move.card == card and sorted(move.taken) == sorted(taken):
            return move
    capture = f"prendendo {_names(taken[:13])}" if taken else "senza prendere"
    raise Forfeited(
        "Mossa non permessa: non è tra le vista.mosse.",
        f"{_situation(view)} Ha giocato {_names([card])} {capture}.",
    )


def _situation(view: View) -> str:
    table = _names(view.table) or "niente"
    return f"Per esempio con in mano {_names(view.hand)}; sul piatto {table}."


def _names(cards: Iterable[int]) -> str:
    return ", ".join(f"{_LETTERS.get(VALUE[c], VALUE[c])} di {suit_of(c)}" for c in cards)
