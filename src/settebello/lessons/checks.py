"""A check for each «Tocca a te». It judges behaviour, and raises Wrong at the first fault.

A check brings its own helpers, since the lesson invites changes to the others. It knows the
lesson's classes by name, since running a cell again makes new ones.
"""

import random
import reprlib
from collections.abc import Callable
from itertools import permutations
from typing import Any

from c64card.layouts import HEIGHT, WIDTH
from c64card.render import show
from c64card.render.cards import SUITS, hand_words
from settebello.lessons.lesson import lesson

_SPADES, _CLUBS, _DIAMONDS, _HEARTS = range(4)
_shown = reprlib.repr


class Wrong(Exception):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Wrong(otherwise)


def _is_a(kind: type, name: str) -> bool:
    return any(base.__name__ == name for base in kind.__mro__)


def _refuses(action: Callable[[], object], error_name: str) -> bool:
    try:
        action()
    except Exception as error:
        if _is_a(type(error), error_name):
            return True
        raise
    return False


def _attempts(answer: Any) -> None:
    for given, attempts in [(n, answer(n)) for n in (2, 1, 5, 0)]:
        for call in range(1, given + 3):
            story = f"Con Tentativi({given}), la chiamata numero {call} di usa()"
            refused, left = _refuses(attempts.usa, "ValueError"), max(given - call, 0)
            _require(refused or call <= given, f"{story} deve sollevare ValueError.")
            _require(not refused or call > given, f"{story} solleva ValueError troppo presto.")
            found = attempts.rimasti
            _require(
                found == left, f"{story} lascia rimasti a {_shown(found)}, invece che a {left}."
            )


def _short_pile(answer: Any) -> None:
    cards = [(3, _HEARTS), (5, _CLUBS), (4, _HEARTS), (9, _SPADES), (7, _DIAMONDS), (12, _HEARTS)]
    _require(_is_a(answer, "Pila"), "PilaCorta deve ereditare da Pila.")
    _require("offri" not in vars(answer), "Non riscrivere offri: va bene quello di Pila.")
    for room, pile in [(n, answer("Corta", n)) for n in (2, 4, 10, 1, 0)]:
        pile.offri(cards[:3])
        pile.offri(cards[3:])
        taken, wanted = len(pile.carte), cards[:room]
        story = f"Con posti = {room} le offro sei carte"
        _require(taken == len(wanted), f"{story}: ne prende {taken}, invece di {len(wanted)}.")
        _require(list(pile.carte) == wanted, f"{story}: deve tenere le prime che arrivano.")
        _require(pile.nome == "Corta", "La pila deve ricordare il suo nome.")
    pile = answer("Corta", 2)
    pile.offri(cards)
    pile.carte.pop()
    pile.offri(cards)
    _require(len(pile.carte) == 2, "Tolgo una carta da una pila piena: deve accettarne un'altra.")


class _RisingDealer:
    def __init__(self) -> None:
        self._value = 0

    def prossima(self) -> tuple[int, int]:
        self._value += 1
        return self._value, _SPADES


def _withdrawal(answer: Any) -> None:
    def must_refuse(when: str) -> None:
        before = game.stato, game.tabellone.serie
        story = f"Mi ritiro {when}"
        _require(_refuses(game.ritirati, "FuoriTempo"), f"{story}: serve un errore FuoriTempo.")
        _require((game.stato, game.tabellone.serie) == before, f"{story}: nulla deve cambiare.")

    game = answer(_RisingDealer())
    for streak in (1, 0, 2):
        game.comincia()
        for _ in range(streak):
            game.rispondi("alto")
        story = f"Mi ritiro a metà partita, con la serie a {streak}"
        _require(not _refuses(game.ritirati, "FuoriTempo"), f"{story}: deve essere permesso.")
        _require(game.stato == "fermo", f'{story}: lo stato deve diventare "fermo".')
        _require(game.tabellone.serie == streak, f"{story}: la serie non deve cambiare.")
        must_refuse("due volte di fila")
    game = answer(_RisingDealer())
    must_refuse("prima di cominciare")
    game.comincia()
    game.rispondi("alto")
    game.rispondi("basso")
    must_refuse("dopo aver perso")


def _worst_strategy(answer: Any) -> str:
    """The second card is counted and not drawn, so luck decides nothing."""
    values = list(range(1, 14)) * 100
    wins = 0
    for value in values:
        choice = answer(value)
        story = f"disastro({value}) restituisce {_shown(choice)}"
        _require(choice in ("alto", "basso"), f'{story}: deve dare "alto" o "basso", con return.')
        wins += 13 - value if choice == "alto" else value - 1
    gain = 2 * wins / (13 * len(values)) - 1
    _require(gain < -0.5, f"Puoi fare di peggio. Guadagno medio: {gain:+.2f}")
    return f"Guadagno medio: {gain:+.2f}"


def _fraction(answer: Any) -> None:
    fractions = [(1, 2), (3, 6), (1, 3), (2, 3), (4, 6), (6, 9), (3, 2), (2, 1), (1, 1), (5, 5)]
    fractions += [(0, 5), (0, 7), (333, 1000)]
    for a, b in fractions:
        for c, d in fractions:
            got, wanted = answer(a, b) == answer(c, d), a * d == b * c
            _require(got == wanted, f"{a}/{b} == {c}/{d} dà {_shown(got)}, invece di {wanted}.")
    for other in ("pizza", None):
        got = answer(1, 2) == other
        _require(got is False, f"1/2 == {other!r} dà {_shown(got)}, invece di False.")


def _straight(answer: Any) -> None:
    hand = [(6, _HEARTS), (4, _HEARTS), (8, _CLUBS), (5, _HEARTS), (7, _HEARTS), (10, _HEARTS)]
    # Whether the ace also follows the king is the student's choice, so there is no such hand.
    spades = [(value, _SPADES) for value in range(1, 13)]
    for cards in ([*hand, (5, _DIAMONDS), (6, _CLUBS)], spades, [*spades[2:], (13, _SPADES)]):
        for three in permutations(cards, 3):
            low, middle, high = sorted(value for value, _ in three)
            wanted = len({suit for _, suit in three}) == 1 and low + 1 == middle == high - 1
            if bool(got := answer(three)) != wanted:
                names = hand_words(three)
                raise Wrong(f"Con {names}, e_scala dà {_shown(got)}, invece di {wanted}.")
    for low in (4, 5):
        lesson.show(show([(value, _HEARTS) for value in range(low, low + 3)], scale=1))


def _total(answer: Any) -> None:
    def must_count(wanted: int, when: str) -> None:
        for _ in range(2):  # counting must move no card
            got = match.totale
            _require(not callable(got), "totale deve restare una proprietà: rimetti @property.")
            _require(got == wanted, f"{when} le carte sono {wanted}, ma totale dà {_shown(got)}.")

    for first, second in ((2, 5), (3, 3), (4, 2)):
        hands = [[(v, _CLUBS) for v in range(s, s + n)] for s, n in ((2, first), (8, second))]
        match, cards = answer((1, _CLUBS), *hands), 1 + first + second
        must_count(cards, f"Con {first} carte ad Anna, {second} a Bruno e una in cima,")
        for hand in hands:
            match.cala(hand[0])
            must_count(cards, "Dopo una giocata")
        match.in_mano[1].pop()
        must_count(cards - 1, "Bruno fa sparire una carta: ora")


def _craftier(answer: Any) -> str:
    auctions, margin = 200, 0
    for _ in range(auctions):
        cards = list(range(1, 8))
        for prize in random.sample(cards, 7):
            bid, rival = answer(prize, list(cards)), prize % 7 + 1
            story = f"Per il premio {prize} furbissima offre {_shown(bid)}"
            _require(bid in cards, f"{story}, ma le sue carte sono {cards}.")
            cards.remove(bid)
            margin += prize * ((bid > rival) - (bid < rival))
    _require(margin >= 5 * auctions, f"Non basta. Vantaggio: {margin / auctions:+.1f}")
    return f"Vantaggio: {margin / auctions:+.1f}"


def _four_aces(answer: Any) -> None:
    """What is written around the aces is free."""
    from c64card import C64
    from settebello.lessons.c64 import STEPS, unfinished

    _require(isinstance(answer, str), "POKER deve essere il testo del programma, tra virgolette.")
    c64, model, columns = C64(), C64(), (2, 11, 20, 29)
    outcome = c64.run(answer, steps=STEPS)
    lesson.show(show(c64.frame()))
    if outcome.reason == "keys":
        raise Wrong(
            f"Alla riga {outcome.line} il programma aspetta un tasto: qui nessuno lo preme."
        )
    _require(not unfinished(outcome), unfinished(outcome))
    _require(not outcome.error, f"Il BASIC si ferma con ?{outcome.error} ERROR: guarda lo schermo.")
    for suit, column in enumerate(columns):
        model.card(column, 8, 1, suit)
        got, wanted = c64.frame(), model.frame()
        cells = [40 * (8 + y) + column + x for y in range(HEIGHT) for x in range(WIDTH)]
        _require(
            got.charset == wanted.charset and all(got.codes[i] == wanted.codes[i] for i in cells),
            f"Non vedo l'asso di {SUITS[suit]}, intero, alla riga 8 e alla colonna {column}.",
        )


CHECKS: dict[str, Callable[[Any], str | None]] = {
    "Tentativi": _attempts,
    "PilaCorta": _short_pile,
    "ConRitiro": _withdrawal,
    "disastro": _worst_strategy,
    "Frazione": _fraction,
    "e_scala": _straight,
    "SfidaContata": _total,
    "furbissima": _craftier,
    "POKER": _four_aces,
}
