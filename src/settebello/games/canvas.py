"""Drawing a card table on the C64's screen.

The screen has one background colour, and cards are drawn on it. So the background is white, and
the green cloth and the coloured bars are reversed characters, whose letters come out white.
Those letters touch the top of their cell, so they must not stand right below anything white.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from c64card import C64, Frame
from c64card.layouts import BACK, WIDTH

# Value and suit, in CARD's numbering.
Card = tuple[int, int]
# Column, row, width and height.
Area = tuple[int, int, int, int]

BLACK, WHITE, RED, GREEN, BLUE = 0, 1, 2, 5, 6
ORANGE, DARK_GREY, GREY, LIGHT_BLUE, LIGHT_GREY = 8, 11, 12, 14, 15
COLUMNS, ROWS = 40, 25
FACE_DOWN: Card = (BACK, 0)
SHOWY_HAND: list[Card] = [(10, 1), (12, 2), (13, 3), (11, 0), (1, 0)]
SUIT_SIGNS = "♠♣♦♥"
_KEY_NAMES = {"enter": "Invio", "escape": "Esc"}


@dataclass(frozen=True)
class Button:
    """`key` is a character or a name from `c64card.keyboard`."""

    key: str
    label: str
    enabled: bool = True
    repeats: bool = False  # a double click, or a key held down, counts more than once
    on: bool | None = None  # of a switch

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key.upper())


class Canvas:
    """The picture, where it takes clicks, and the same in words for a screen reader.

    Nothing that a player needs goes on the last row: many terminals have only 24.
    """

    def __init__(self) -> None:
        self.areas: dict[str, tuple[float, ...]] = {}  # of each button, by its key
        self.shortcuts: list[tuple[str, Area]] = []  # other places where a click means something
        self.news: list[str] = []  # each is read out when it changes
        self.details: list[str] = []  # read only on request
        self._c64 = C64()
        self.fill(0, 0, COLUMNS, ROWS, GREEN)

    def frame(self) -> Frame:
        return replace(
            self._c64.frame(), background=WHITE, border=GREEN, charset="card", symbols=None
        )

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        for row in range(y, y + height):
            self.label(x, row, " " * width, colour)

    def label(self, x: int, y: int, text: str, colour: int, width: int = 0) -> None:
        """White letters on `colour`, centred in `width`."""
        self._c64.write(x, y, _centred(text, width), colour, reverse=True)

    def write(self, x: int, y: int, text: str, colour: int, width: int = 0) -> None:
        """Letters in `colour` on white, centred in `width`. Only these can show the suits."""
        self._c64.write(x, y, _centred(text, width), colour)

    def button(self, button: Button, area: Area, lines: Sequence[str]) -> None:
        """An initial that is also the key stands out."""
        x, y, width, _ = self.areas[button.key] = area
        colour = BLUE if button.enabled else GREY
        self.fill(*area, colour)
        for row, line in enumerate(lines, y + 1):
            self.label(x, row, line, colour, width)
        if button.enabled and lines[0][0].lower() == button.key:
            self.label(x + (width - len(lines[0])) // 2, y + 1, button.key, LIGHT_BLUE)

    def card(self, x: int, y: int, card: Card) -> None:
        self._c64.card(x, y, *card)

    def fan(self, y: int, cards: Sequence[Card]) -> None:
        """An arch of overlapping cards, in the middle of the screen."""
        left = (COLUMNS - 4 * (len(cards) - 1) - WIDTH) // 2
        for place, card in enumerate(cards):
            self.card(left + 4 * place, y + (place in (0, len(cards) - 1)), card)

    def dialog(self, y: int, lines: Sequence[str], colour: int) -> Area:
        width = max(map(len, lines)) + 4
        width += width % 2
        x = (COLUMNS - width) // 2
        for row, line in enumerate(["", *lines, ""], y):
            self.label(x, row, line, colour, width)
        return x, y, width, len(lines) + 2


def spread(count: int, left: int, width: int) -> list[int]:
    """The columns of a row of cards, which overlap as much as they must to fit."""
    step = min(WIDTH + 1, (width - WIDTH) // max(count - 1, 1))
    return [left + place * max(step, 1) for place in range(count)]


def suit_colour(suit: int) -> int:
    return RED if suit >= 2 else BLACK


def _centred(text: str, width: int) -> str:
    return (" " * ((width - len(text)) // 2) + text).ljust(width)
