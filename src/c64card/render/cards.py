"""Pictures of cards without a machine: one card, a hand, the whole deck."""

from base64 import b64encode
from collections.abc import Iterable
from itertools import islice
from reprlib import repr as brief

from c64card.errors import C64Error
from c64card.frame import Frame
from c64card.layouts import BACK, HEIGHT, WIDTH, card_codes
from c64card.render.palette import BLACK, BLUE, RED, WHITE
from c64card.render.pictures import to_png

Card = tuple[int, int]  # value and suit, in CARD's numbering

_FAN_STEP = 3  # the edge, the index and one column of pips
_MOST_CARDS = 250
SUITS = ("picche", "fiori", "quadri", "cuori")
_NAMED = {1: "asso", 11: "fante", 12: "donna", 13: "re"}
_UNSUITED = {0: "posto vuoto", 14: "jolly", BACK: "carta coperta"}


def hand_frame(cards: Iterable[Card], *, fan: bool = False) -> Frame:
    """Lay the cards in a row on white: side by side, or overlapping if `fan` is true."""
    step = _FAN_STEP if fan else WIDTH
    return _table([(place * step, 0, card) for place, card in enumerate(checked_hand(cards))])


def checked_hand(cards: Iterable[Card]) -> list[Card]:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise C64Error(f"Serve una lista di carte, come [(1, 0), (13, 3)], non {brief(cards)}.")
    hand = list(islice(cards, _MOST_CARDS + 1))
    if len(hand) > _MOST_CARDS:
        raise C64Error(f"Le carte sono troppe: ne disegno al massimo {_MOST_CARDS}.")
    for card in hand:
        match card:
            case (int(value), int(suit)) if 0 <= value <= BACK and 0 <= suit <= 3:
                pass
            case (_, _):
                raise C64Error(
                    f"La carta {brief(card)} non esiste: il valore è un intero da 0 a {BACK}, "
                    "il seme da 0 a 3."
                )
            case _:
                raise C64Error(
                    f"{brief(card)} non è una carta: serve una lista di coppie (valore, seme), "
                    "come [(1, 0), (13, 3)]."
                )
    return hand


def hand_words(cards: Iterable[Card]) -> str:
    """For those who cannot see the picture."""
    names = (
        _UNSUITED.get(value) or f"{_NAMED.get(value, value)} di {SUITS[suit]}"
        for value, suit in cards
    )
    return ", ".join(names) or "nessuna carta"


def deck_frame() -> Frame:
    """Lay out every face: a row for each suit, from the ace to the joker and the back."""
    return _table(
        [
            ((value - 1) * WIDTH, suit * HEIGHT, (value, suit))
            for suit in range(4)
            for value in range(1, BACK + 1)
        ]
    )


def hand_png(cards: Iterable[Card], scale: int = 2, *, fan: bool = False) -> bytes:
    """Return the hand as a PNG file; a card is 56x72 pixels times `scale`."""
    return to_png(hand_frame(cards, fan=fan), scale, border=False)


def hand_data_uri(cards: Iterable[Card], scale: int = 2, *, fan: bool = False) -> str:
    """Return the hand as a `data:` address, for the `src` of an image in a self-contained page."""
    return "data:image/png;base64," + b64encode(hand_png(cards, scale, fan=fan)).decode("ascii")


def _table(placed: list[tuple[int, int, Card]]) -> Frame:
    columns = max((x for x, _, _ in placed), default=0) + WIDTH
    rows = max((y for _, y, _ in placed), default=0) + HEIGHT
    codes, colours = bytearray(b" " * (columns * rows)), bytearray(columns * rows)
    for x, y, (value, suit) in placed:
        for row, row_codes in enumerate(card_codes(value, suit), start=y):
            cells = slice(row * columns + x, row * columns + x + WIDTH)
            codes[cells] = row_codes
            colours[cells] = [RED if suit & 2 else BLUE if value == BACK else BLACK] * WIDTH
    return Frame(bytes(codes), bytes(colours), columns, rows, border=WHITE, background=WHITE)
