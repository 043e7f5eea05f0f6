"""Who plays against the person: the kit's VIC or, on a teacher's install, the stronger C64."""

from collections.abc import Callable
from importlib.metadata import EntryPoint, entry_points
from types import SimpleNamespace
from typing import Any, NamedTuple, Protocol

from settebello.games.inside.reading import SUITS
from settebello.games.scopa.state import Face, Position
from settebello.games.student import StudentCode

_THINKING_CPU_SECONDS = 10.0


class Opponent(Protocol):
    name: str  # three letters, as the screens have room for

    def choose(self, position: Position) -> int:
        """The index of one of `position.moves`."""


class Vic:
    """It knows no rules: it tries its moves on the student's classes, in the sandbox."""

    name = "VIC"

    def __init__(self, code: StudentCode, at_random: bool) -> None:
        self._code = code
        self._at_random = at_random

    def choose(self, position: Position) -> int:
        index, as_asked = self._code.call(
            "think", self._at_random, cpu_seconds=_THINKING_CPU_SECONDS
        )
        if not as_asked:
            self._code.remark(
                "Il VIC ha giocato a caso: le tue classi danno un errore quando prova le mosse."
            )
        return int(index)


def installed_c64() -> EntryPoint | None:
    """Its engine would give the exercise away, so only the teacher's package declares it."""
    return next(iter(entry_points(group="settebello.opponents", name="c64")), None)


class _Carta(NamedTuple):
    valore: int
    seme: str


class C64:
    """A `scegli(vista)` like the students' own. It never sees the person's hand."""

    name = "C64"

    def __init__(self, strategy: EntryPoint, traditional: bool) -> None:
        # With a fixed seed, the same cards give the same game.
        self._scegli: Callable[[Any], Any] = strategy.load()(seed=0)
        self._rules = SimpleNamespace(presa_minima=not traditional)

    def choose(self, position: Position) -> int:
        moves = [(_cards([card])[0], _cards(taken)) for card, taken in position.moves]
        vista = SimpleNamespace(
            mano=list(dict.fromkeys(card for card, _ in moves)),
            piatto=_cards(position.table),
            mie_prese=_cards(position.piles[1]),
            sue_prese=_cards(position.piles[0]),
            mosse=moves,
            regole=self._rules,
        )
        return moves.index(self._scegli(vista))


def _cards(faces: list[Face]) -> list[_Carta]:
    return [_Carta(value, SUITS[suit]) for value, suit in faces]
