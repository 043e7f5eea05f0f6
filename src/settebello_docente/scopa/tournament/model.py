"""What a tournament is made of. All of it travels between processes."""

from dataclasses import dataclass

from settebello.program.model import Program
from settebello_docente.scopa.rules import Rules

# Every point but the scope: giving a deal up must not be a way of limiting the damage.
FORFEIT_POINTS = 4


@dataclass(frozen=True)
class Entrant:
    name: str
    # Either a student's program, or the name of a built-in player.
    player: Program | str
    # Why all its deals are forfeited unplayed, if they are.
    withdrawn: str = ""
    # The file and line of each top-level statement that is known to hang.
    skipped: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Exclusion:
    """A submission that holds nothing to play with."""

    name: str
    reason: str


@dataclass(frozen=True)
class Conditions:
    # In each match; every deck is played twice, with the seats swapped.
    decks: int
    seed: int
    rules: Rules = Rules.C64
    move_seconds: float = 0.5
    isolation: str = "processo"


@dataclass(frozen=True)
class Forfeit:
    player: str
    # Forfeits with the same reason are counted together; `example` tells one of them in full.
    reason: str
    example: str = ""


@dataclass(frozen=True)
class Match:
    a: str
    b: str
    # For each deck, a's mean lead over its two deals.
    leads: tuple[float, ...]
    forfeits: tuple[Forfeit, ...] = ()


class Forfeited(Exception):
    """Raised by a strategy's stand-in to give up the deal."""

    def __init__(self, reason: str, example: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.example = example
