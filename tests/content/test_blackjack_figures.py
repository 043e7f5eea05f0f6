"""The master against the exact one-deck figures, by enumerating every order of the cards."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import perm, prod
from types import ModuleType

import numpy as np
import pytest

from settebello.exercises import find_exercise
from settebello.files import read_text

game = ModuleType("blackjack")
exec(read_text(find_exercise("blackjack").solution), vars(game))

# One card stands for each value; a hand is a sorted tuple of values.
DECK = [game.Carta(seme, rango) for seme in game.SEMI for rango in game.RANGHI]
CARD = {card.valore: card for card in DECK}
COPIES = Counter(card.valore for card in DECK)


@cache
def dealer_with(values):
    dealer = game.Banco()
    for value in values:
        dealer.mano.aggiungi_carta(CARD[value])
    return dealer


def final_hands(wants_card):
    """Each hand on which a participant can stop, and how many orders of values lead to it."""
    finished, drawing = Counter(), Counter({(): 1})
    while drawing:
        longer = Counter()
        for hand, orders in drawing.items():
            if len(hand) >= 2 and not wants_card(hand):
                finished[hand] = orders
                continue
            for value in COPIES:
                if hand.count(value) < COPIES[value]:
                    longer[tuple(sorted((*hand, value)))] += orders
        drawing = longer
    return finished


def chance(values):
    """The probability that a shuffled deck starts with these values, in one given order."""
    return prod(perm(COPIES[v], n) for v, n in Counter(values).items()) / perm(52, len(values))


@pytest.fixture(scope="module")
def dealer_hands():
    return final_hands(lambda hand: dealer_with(hand).vuole_carta())


def test_dealer_figures(dealer_hands):
    ends = Counter()
    for values, orders in dealer_hands.items():
        hand, weight = dealer_with(values).mano, orders * chance(values)
        ends["bust" if hand.sballata() else hand.punteggio()] += weight
        ends["blackjack"] += weight * hand.e_blackjack()
    expected = {17: 0.145830, 18: 0.138063, 19: 0.134820, 20: 0.175806, 21: 0.121895}
    expected |= {"blackjack": 0.048265, "bust": 0.283585}
    assert dict(ends) == pytest.approx(expected, abs=1e-6)


def gain(player, dealer):
    """What the master's own table pays on a stake of 1."""
    player, dealer = playing_order(player), playing_order(dealer)
    values = [dealer[0], player[0], dealer[1], player[1], *player[2:], *dealer[2:]]
    deck = game.Mazzo([CARD[value] for value in values])
    return game.simula(game.come_il_banco, 1, [deck])


def playing_order(hand):
    """An order of these values in which the participant draws them all."""
    return next(
        order
        for order in permutations(hand)
        if all(dealer_with(order[:n]).vuole_carta() for n in range(2, len(order)))
    )


def test_copying_the_dealer_loses_8_009_percent(dealer_hands):
    def copies_dealer(hand):
        return game.come_il_banco(dealer_with(hand).mano, CARD[2], ["carta", "stai"]) == "carta"

    assert final_hands(copies_dealer) == dealer_hands
    hands = sorted(dealer_hands, key=len, reverse=True)
    totals = [dealer_with(hand).mano.punteggio() for hand in hands]
    shortest = dict(zip(totals, hands, strict=True))
    paid = np.zeros((27, 27))
    for mine, theirs in product(shortest, repeat=2):
        paid[mine, theirs] = gain(shortest[mine], shortest[theirs])

    # Every pair of final hands from one deck. After a bust the dealer's hands still sum to 1.
    counts = np.array([[hand.count(value) for hand in hands] for value in COPIES])
    lengths, orders = counts.sum(axis=0), np.array([dealer_hands[hand] for hand in hands])
    picks = [np.array([perm(copies, n) for n in range(21)], float) for copies in COPIES.values()]
    deals = np.array([perm(52, n) for n in range(21)], float)
    mean = mass = 0.0
    for index, total in enumerate(totals):
        weights = orders[index] * orders / deals[lengths[index] + lengths]
        for ways, count in zip(picks, counts, strict=True):
            weights *= ways[count[index] + count]
        mass += weights.sum()
        mean += weights @ paid[total, totals]
    assert mass == pytest.approx(1)
    assert mean == pytest.approx(-0.08009, abs=5e-6)
