"""The student's TavoloBlackjack, as plain data."""

import copy
import random
from typing import Any

from .reading import Unexpected, defined, items, number, one_of, suit_of

__all__ = ["act", "rehearse", "rehearse_bets", "sit_down"]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_PLAIN_ACTIONS = ("nuova_partita", "dai_carte", "carta", "stai")
_PHASES = ("inizio", "pronta", "turno", "finita")
_OUTCOMES = ("vittoria", "sconfitta", "pareggio")
_MOST_CARDS = 22

_table: Any = None
_with_bets = False


def _their(name: str) -> Any:
    return defined("blackjack", name)


def rehearse() -> None:
    """Use each level in turn, so that the first unwritten method met is the one to write next."""
    deck = _low_cards()
    _their("Mazzo")().mescola()
    deck.pesca()
    _their("Mano")().punteggio()
    _their("Giocatore")()
    _their("Banco")()
    sit_down(with_bets=False)
    _table.nuova_partita(deck)
    for action in ("dai_carte", "carta", "stai"):
        if _accepts(action):
            act(action)


def rehearse_bets() -> None:
    table = _their("TavoloBlackjack")()
    table.azioni()
    table.nuova_partita(_low_cards())
    table.dai_carte(10)
    if table.puntata != 10:
        raise Unexpected("dai_carte non usa ancora la puntata.")
    table.raddoppia()


def sit_down(with_bets: bool) -> dict[str, Any]:
    global _table, _with_bets
    _table, _with_bets = _their("TavoloBlackjack")(), with_bets
    return _look()


def act(action: str, *bet: int) -> dict[str, Any]:
    getattr(_table, action)(*bet)
    return _look()


def _low_cards() -> Any:
    return _their("Mazzo")([_their("Carta")("picche", rank) for rank in RANKS[1:]])


def _look() -> dict[str, Any]:
    phase = one_of("TavoloBlackjack.fase", _table.fase, _PHASES)
    held = items("Mano.carte", _table.banco.mano.carte, _MOST_CARDS)
    shown = items("Il risultato di carte_visibili()", _table.carte_visibili(), _MOST_CARDS)
    hand = _table.giocatore.mano
    over = phase == "finita"
    return {
        "phase": phase,
        "dealer": _faces("carte_visibili()", shown),
        "hidden": max(len(held) - len(shown), 0),
        "dealer_score": number("Il risultato di punteggio_visibile()", _table.punteggio_visibile()),
        "dealer_steps": [_score_of(shown[:count]) for count in range(2, len(shown))],
        "player": _faces("Mano.carte", items("Mano.carte", hand.carte, _MOST_CARDS)),
        "player_score": _score(hand),
        "outcome": one_of("TavoloBlackjack.esito", _table.esito, _OUTCOMES) if over else "",
        "chips": number("Giocatore.fiches", _table.giocatore.fiches) if _with_bets else 0,
        "bet": number("TavoloBlackjack.puntata", _table.puntata) if _with_bets else 0,
        "actions": _actions(),
    }


def _faces(what: str, cards: list[Any]) -> list[tuple[int, int]]:
    suits = [suit_of(what, card) for card in cards]
    values = [RANKS.index(one_of("Carta.rango", card.rango, RANKS)) + 1 for card in cards]
    return list(zip(values, suits, strict=True))


def _score(hand: Any) -> int:
    return number("Il risultato di punteggio()", hand.punteggio())


def _score_of(cards: list[Any]) -> int:
    hand = _their("Mano")()
    for card in cards:
        hand.aggiungi_carta(card)
    return _score(hand)


def _actions() -> list[str]:
    if not _with_bets:
        return [action for action in _PLAIN_ACTIONS if _accepts(action)]
    named = items("Il risultato di azioni()", _table.azioni(), 10)
    if not named:
        raise Unexpected(f"Nella fase «{_table.fase}» azioni() restituisce una lista vuota.")
    known = (*_PLAIN_ACTIONS, "raddoppia")
    return [one_of("Un elemento di azioni()", action, known) for action in named]


def _accepts(action: str) -> bool:
    """Until azioni() is written, try the action on a copy of the table."""
    luck = random.getstate()
    try:
        getattr(copy.deepcopy(_table), action)()
    except Exception as error:
        # Any other error is explained when the button is pressed.
        return not isinstance(error, _their("AzioneNonPermessa"))
    finally:
        random.setstate(luck)
    return True
