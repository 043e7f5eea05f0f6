"""Rich display in Jupyter, which needs nothing from IPython but the names of two methods."""

from collections.abc import Iterable
from dataclasses import dataclass

from c64card.frame import Frame
from c64card.render.cards import Card, checked_hand, hand_frame, hand_words
from c64card.render.pictures import checked_scale, to_png
from c64card.render.terminal import to_text


@dataclass(frozen=True, repr=False)
class Picture:
    """A frame that shows as an image in a notebook, and as text anywhere else."""

    frame: Frame
    scale: int = 2
    border: bool = True
    # The cards in words; empty for a screen.
    description: str = ""

    def _repr_png_(self) -> bytes:
        return to_png(self.frame, self.scale, self.border)

    def __repr__(self) -> str:
        return to_text(self.frame)


def show(what: Frame | Iterable[Card], scale: int = 2, *, fan: bool = False) -> Picture:
    """Return a picture of a screen or a hand: leave it last in a cell, or pass it to `display`."""
    checked_scale(scale)
    if isinstance(what, Frame):
        return Picture(what, scale, border=(what.columns, what.rows) == (40, 25))
    cards = checked_hand(what)
    return Picture(hand_frame(cards, fan=fan), scale, border=False, description=hand_words(cards))
