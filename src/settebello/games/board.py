"""A sitting as board.js shows it, in a notebook or in the one-file page: a view out, a key in."""

import re
from typing import Any

from c64card.render.web import to_data
from settebello.games.canvas import SUIT_SIGNS
from settebello.games.inside.reading import SUITS
from settebello.games.sitting import Sitting

_CARD = re.compile(rf"(10|[A2-9JQK])([{SUIT_SIGNS}])")
_RANK_NAMES = {"A": "asso", "J": "fante", "Q": "donna", "K": "re"}


class Board:
    """`next_step` says how the tests are run in this place."""

    def __init__(self, sitting: Sitting, next_step: str, caption: str = "") -> None:
        self.sitting = sitting
        self._next_step = next_step
        self._caption = [caption] if caption else []
        self._turn = 0

    def press(self, key: str, turn: int) -> None:
        """A key meant for an earlier screen answers no question of this one."""
        if turn == self._turn:
            self._turn += 1
            self.sitting.press(key)

    def view(self) -> dict[str, Any]:
        """A `GameView` of board.js."""
        sitting, canvas = self.sitting, self.sitting.canvas()
        stopped = sitting.stopped
        return {
            "turn": self._turn,
            "frame": to_data(canvas.frame()),
            "pause": sitting.pause,
            "buttons": [
                {**vars(button), "label": _spoken(button.label), "area": canvas.areas[button.key]}
                for button in sitting.buttons()
                if not sitting.pause
            ],
            "shortcuts": [{"key": key, "area": area} for key, area in canvas.shortcuts],
            "news": [_spoken(line) for line in canvas.news],
            "details": _spoken(" ".join(canvas.details)),
            "fault": stopped.advised(self._next_step) if stopped else "",
            "line": stopped.line if stopped else 0,
            "notes": [*self._caption, *sitting.notes],
        }


def _spoken(text: str) -> str:
    return _CARD.sub(
        lambda card: f"{_RANK_NAMES.get(card[1], card[1])} di {SUITS[SUIT_SIGNS.index(card[2])]}",
        text,
    )
