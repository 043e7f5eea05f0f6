"""Runs inside the sandbox, beside the student's files: plain data to a vista, and back.

It knows no rules and gets only what the player sees. It travels as text, so it may import
nothing but the standard library.
"""

import json
import sys
from collections import namedtuple
from functools import cache
from types import SimpleNamespace
from typing import Any

_SUITS = ("picche", "fiori", "quadri", "cuori")
_FACES = [(suit, value) for suit in _SUITS for value in range(1, 11)]
_NUMBERS = {face: number for number, face in enumerate(_FACES)}
_RULES = ("presa_minima", "scopa_finale", "primiera_incompleta", "tre_re_ammessi")


class Carta(namedtuple("Carta", "seme valore")):
    """For a file with no working Carta of its own. Equal to any card with the same face."""

    def __eq__(self, other: object) -> bool:
        return _number(other) == _number(self)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.seme, self.valore))

    def __str__(self) -> str:
        letters = {1: "A", 8: "J", 9: "Q", 10: "K"}
        return f"{letters.get(self.valore, self.valore)} di {self.seme}"


class Vista(SimpleNamespace):
    """For a file with no Vista of its own: error messages then use the handout's name."""


def has_strategy(module: str) -> bool:
    return callable(getattr(__import__(module), "scegli", None))


def choose(module: str, c64_rules: bool, packed: str) -> tuple[int, ...] | str:
    """Ask `scegli`, and return its move as numbers; any other answer, as its repr.

    `packed` holds the hand, the table, the two piles and then each move, as JSON lists of card
    numbers. A move is its card followed by the cards taken.
    """
    card_class, view_class, rules = _equipment(module, c64_rules)
    groups = json.loads(packed)
    piles, moves = groups[:4], groups[4:]
    cards = {number: card_class(*_FACES[number]) for pile in piles for number in pile}
    hand, table, mine, theirs = ([cards[number] for number in pile] for pile in piles)
    allowed = [(cards[card], [cards[number] for number in taken]) for card, *taken in moves]
    view = view_class(
        mano=hand, piatto=table, mie_prese=mine, sue_prese=theirs, mosse=allowed, regole=rules
    )
    answer = sys.modules[module].scegli(view)
    try:
        card, taken = answer
        return tuple(_NUMBERS[one.seme, one.valore] for one in (card, *taken))
    except (AttributeError, KeyError, TypeError, ValueError):
        return _describe(answer)


def _number(card: object) -> int | None:
    return _NUMBERS.get((getattr(card, "seme", ""), getattr(card, "valore", 0)))


def _describe(answer: object) -> str:
    try:
        text = repr(answer)
    except Exception:
        return type(answer).__name__
    # An address would differ from run to run.
    return type(answer).__name__ if " at 0x" in text else text[:200]


@cache
def _equipment(module: str, c64_rules: bool) -> tuple[Any, Any, Any]:
    """The student's own Carta, Vista and rules where they work, so that helpers can use them."""

    def own(name: str) -> Any:
        return getattr(sys.modules[module], name, getattr(sys.modules.get("scopa"), name, None))

    card_class, view_class = own("Carta"), own("Vista")
    rules = own("REGOLE_C64" if c64_rules else "REGOLE_TRADIZIONALI")
    if any(getattr(rules, name, None) is not c64_rules for name in _RULES):
        rules = SimpleNamespace(**dict.fromkeys(_RULES, c64_rules))
    return (
        card_class if _makes_cards(card_class) else Carta,
        view_class if _makes_views(view_class) else Vista,
        rules,
    )


def _makes_cards(card_class: Any) -> bool:
    try:
        cards = [card_class(*face) for face in _FACES]
        return all(
            _number(card) == number == cards.index(card) for number, card in enumerate(cards)
        )
    except Exception:
        return False


def _makes_views(view_class: Any) -> bool:
    names = ("mano", "piatto", "mie_prese", "sue_prese", "mosse", "regole")
    fields = {name: [name] for name in names}
    try:
        view = view_class(**fields)
        return all(getattr(view, name) == value for name, value in fields.items())
    except Exception:
        return False
