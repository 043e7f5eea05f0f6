"""The student's Smazzata and Partita, as plain data. In every pair the person comes first."""

import random
from typing import Any

from .opponent import Face, Memory, best_move, face_of
from .reading import (
    SUITS,
    Unexpected,
    defined,
    items,
    number,
    numbers,
    one_of,
    pair,
    suit_of,
    wrong,
)

__all__ = [
    "begin",
    "count",
    "deal",
    "play",
    "rehearse",
    "rehearse_match",
    "rehearse_rules",
    "think",
]

_ITEMS = ("carte", "denari", "settebello", "primiera", "scope")
_PLAYS = 36
_LARGEST_TABLE = 13

_rules: Any = None
_match: Any = None
_deal: Any = None
_moves: list[Any] = []
_seat = 0  # the person's, in this deal
_memory = Memory([], [])
_luck = random.Random()


def _their(name: str) -> Any:
    return defined("scopa", name)


def rehearse() -> None:
    """Use each level in turn, so that the first unwritten method met is the one to write next."""
    card = _their("Carta")("quadri", 7)
    _shuffled().pesca()
    _their("Mano")().aggiungi_carta(card)
    _their("prese_possibili")(card, [])
    _their("primiera")([card])
    _their("conta_punti")([[card], []], [0, 0])
    _play_through(_their("REGOLE_C64"))


def rehearse_match() -> None:
    match = _their("Partita")()
    match.nuova_smazzata()
    match.registra((1, 0))
    _standing(match)


def rehearse_rules() -> None:
    rules, card = _their("REGOLE_TRADIZIONALI"), _their("Carta")
    table = [card("picche", value) for value in (6, 4, 3, 1)]  # the handout's example
    if len(_their("prese_possibili")(card("cuori", 10), table, rules)) == 1:
        raise Unexpected("prese_possibili non usa ancora il parametro regole.")
    _play_through(rules)


def begin(traditional: bool, person_first: bool, single: bool, with_match: bool) -> None:
    global _rules, _match, _seat
    _rules = _their("REGOLE_TRADIZIONALI" if traditional else "REGOLE_C64")
    _seat = 0 if person_first else 1
    _match = _their("Partita")(_rules, _seat, single) if with_match else None
    _luck.seed(random.random())


def deal() -> dict[str, Any]:
    global _deal, _seat, _memory
    if _match is None:
        _deal = _their("Smazzata")(_shuffled(), _rules)
    else:
        _seat = one_of("Partita.primo", _match.primo, (0, 1))
        _deal = _match.nuova_smazzata()
        if _deal is None:
            raise wrong("Il risultato di nuova_smazzata()", None, "una Smazzata")
    _memory = Memory(_faces("Smazzata.piatto", _deal.piatto, _LARGEST_TABLE), [])
    return _look()


def play(index: int) -> dict[str, Any]:
    card, taken = _moves[index]
    _memory.plays.append((face_of(card), [face_of(other) for other in taken]))
    _deal.gioca(card, taken)
    return _look()


def think(at_random: bool) -> tuple[int, bool]:
    """The index of the VIC's move, and whether it could choose in the way asked."""
    before = _look()
    if at_random or len(_moves) == 1:
        return _luck.randrange(len(_moves)), True
    hand = [face_of(card) for card in _deal.mani[1 - _seat].carte]
    try:
        index = best_move(_memory, hand, before["moves"], _rules, _luck)
    except Exception:
        index = None
    if _look() != before:
        raise Unexpected(
            "Due smazzate diverse hanno dati in comune: crea le liste dentro __init__, con self."
        )
    return (_luck.randrange(len(_moves)), False) if index is None else (index, True)


def count() -> dict[str, Any]:
    points = numbers("Il risultato di punti()", _deal.punti())
    by_item = _their("conta_punti")(_deal.prese, _deal.scope, _rules)
    if not isinstance(by_item, dict) or not all(item in by_item for item in _ITEMS):
        raise wrong("Il risultato di conta_punti", by_item, "un dizionario con le cinque voci")
    primiere = [number("Il risultato di primiera", _their("primiera")(p)) for p in _deal.prese]
    if _match is None:
        standing = {"totals": _seated(points), "over": True, "winner": None}
    else:
        _match.registra(tuple(points))
        standing = _standing(_match)
    return {
        "items": {item: _seated(numbers(f"La voce «{item}»", by_item[item])) for item in _ITEMS},
        "primiere": _seated(primiere),
        "points": _seated(points),
        **standing,
    }


def _shuffled() -> Any:
    deck = _their("Mazzo")()
    deck.mescola()
    return deck


def _play_through(rules: Any) -> None:
    global _rules, _match
    _rules, _match = rules, None
    position = deal()
    while not position["over"]:
        position = play(0)
    count()


def _standing(match: Any) -> dict[str, Any]:
    return {
        "totals": numbers("Partita.totali", match.totali),
        "over": one_of("Partita.finita", match.finita, (True, False)),
        "winner": one_of("Partita.vincitore", match.vincitore, (0, 1, None)),
    }


def _seated(values: list[Any]) -> list[Any]:
    return [values[_seat], values[1 - _seat]]


def _faces(what: str, cards: Any, most: int) -> list[Face]:
    return [
        (one_of("Carta.valore", card.valore, range(1, 11)), suit)
        for card in items(what, cards, most)
        for suit in [suit_of(what, card)]
    ]


def _look() -> dict[str, Any]:
    global _moves
    over = one_of("Smazzata.finita", _deal.finita, (True, False))
    hands = _seated([_faces("Mano.carte", h.carte, 3) for h in pair("Smazzata.mani", _deal.mani)])
    piles = pair("Smazzata.prese", _deal.prese)
    listed = [] if over else items("Il risultato di mosse()", _deal.mosse(), 1000)
    _moves = [pair("Una mossa", move) for move in listed]
    if not over and not _moves:
        raise Unexpected("mosse() restituisce una lista vuota, ma la smazzata non è finita.")
    if not over and len(_memory.plays) >= _PLAYS:
        raise Unexpected(f"Dopo {_PLAYS} giocate la smazzata non è ancora finita.")
    return {
        "table": _faces("Smazzata.piatto", _deal.piatto, _LARGEST_TABLE),
        "hand": hands[0],
        "their_cards": len(hands[1]),
        "deck": len(_deal.mazzo),
        "piles": _seated([_faces("Smazzata.prese", pile, 10 * len(SUITS)) for pile in piles]),
        "sweeps": _seated(numbers("Smazzata.scope", _deal.scope)),
        "my_turn": one_of("Smazzata.turno", _deal.turno, (0, 1)) == _seat,
        "over": over,
        "moves": [
            (_faces("una mossa", [card], 1)[0], _faces("Una presa", taken, _LARGEST_TABLE))
            for card, taken in _moves
        ],
    }
