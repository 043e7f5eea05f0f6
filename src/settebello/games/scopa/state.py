"""The deal as the student's code reports it, and what the screen adds. The person comes first."""

from dataclasses import dataclass, field

from settebello.games.canvas import SUIT_SIGNS, Button

# Value (1-10) and suit (0-3).
Face = tuple[int, int]

RANKS = "A234567JQK"
# One key for each card, on a table that can hold thirteen.
TABLE_KEYS = "1234567890abc"
HAND_KEYS = "123"
# Clicks that no key matches: on a card of the hand while one is lifted, on the table before then.
HAND_CLICKS = ("hand 1", "hand 2", "hand 3")
TABLE_CLICK = "table"


def name_of(card: Face) -> str:
    return RANKS[card[0] - 1] + SUIT_SIGNS[card[1]]


@dataclass
class Option:
    label: str
    on: bool
    locked: bool = False


@dataclass(frozen=True)
class Position:
    table: list[Face]
    hand: list[Face]
    their_cards: int
    deck: int
    piles: list[list[Face]]
    sweeps: list[int]
    my_turn: bool
    over: bool
    moves: list[tuple[Face, list[Face]]]


@dataclass(frozen=True)
class Count:
    items: dict[str, list[int]]
    primiere: list[int]
    points: list[int]
    totals: list[int]
    over: bool
    winner: int | None


@dataclass(frozen=True)
class Scene:
    """One picture of the table."""

    position: Position
    prompt: str
    answers: dict[str, Button] = field(default_factory=dict)  # beside the prompt, by their text
    lifted: Face | None = None  # the person's card, about to be played
    played: Face | None = None  # the opponent's
    marked: list[Face] = field(default_factory=list)
    numbered: str = ""  # "hand" or "table"
    banner: str = ""
