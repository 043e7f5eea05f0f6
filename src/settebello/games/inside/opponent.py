"""The VIC, the kit's Scopa player, which has no idea of the rules.

It imagines decks that agree with all it has seen, replays the deal on each with the student's
own Smazzata, and asks the student's conta_punti how each move and reply turn out.
"""

import copy
import time
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from .reading import SUITS, defined

# Value (1-10) and suit (0-3).
Face = tuple[int, int]
Play = tuple[Face, list[Face]]

_DECK = [(value, suit) for suit in range(len(SUITS)) for value in range(1, 11)]
_WORLDS = 20
_ENDINGS = 4
_ROUND = 6
# Only a crowded table or slow code meets this limit; then a seed may not fix the move.
_PATIENCE_SECONDS = 2.0


@dataclass
class Memory:
    """What both players have seen: the opening table, and each play since."""

    opening: list[Face]
    plays: list[Play]


def face_of(card: Any) -> Face:
    return card.valore, SUITS.index(card.seme)


def best_move(memory: Memory, hand: list[Face], moves: list[Play], rules: Any, luck: Random) -> int:
    seen = {*memory.opening, *hand, *(card for card, _ in memory.plays)}
    unseen = [face for face in _DECK if face not in seen]
    # In the last round the unseen cards are the other hand, so one world is the real one.
    certain = len(unseen) <= 3
    totals = [0.0] * len(moves)
    deadline = time.process_time() + _PATIENCE_SECONDS
    with suppress(TimeoutError):
        for _ in range(1 if certain else _WORLDS):
            world = _World(memory, hand, luck.sample(unseen, len(unseen)), rules, luck, deadline)
            outlooks = [world.outlook(*move, _ROUND if certain else 1) for move in moves]
            totals = [total + outlook for total, outlook in zip(totals, outlooks, strict=True)]
    return totals.index(max(totals))


class _World:
    """One guess at the hidden cards, and a few at who ends up with those not yet captured."""

    def __init__(
        self,
        memory: Memory,
        hand: list[Face],
        unseen: list[Face],
        rules: Any,
        luck: Random,
        deadline: float,
    ) -> None:
        self._deadline = deadline
        self._seat = len(memory.plays) % 2
        self._rules = rules
        self._count = defined("scopa", "conta_punti")
        self._cards = {face: defined("scopa", "Carta")(SUITS[face[1]], face[0]) for face in _DECK}
        self._endings = [[luck.getrandbits(1) for _ in _DECK] for _ in range(_ENDINGS)]
        deck = self._real(_deck_behind(memory, hand, unseen))
        self._deal = defined("scopa", "Smazzata")(defined("scopa", "Mazzo")(deck), rules)
        for card, taken in memory.plays:
            self._deal.gioca(self._cards[card], self._real(taken))

    def outlook(self, card: Face, taken: list[Face], replies: int) -> float:
        return self._after(self._deal, self._cards[card], self._real(taken), replies)

    def _real(self, faces: list[Face]) -> list[Any]:
        return [self._cards[face] for face in faces]

    def _after(self, before: Any, card: Any, taken: list[Any], replies: int) -> float:
        if time.process_time() > self._deadline:
            raise TimeoutError
        # Cards and rules never change, and copying them would be most of the work.
        deal = copy.deepcopy(before, {id(o): o for o in (self._rules, *self._cards.values())})
        deal.gioca(card, list(taken))
        if deal.finita:
            return self._lead([deal.punti()])
        if not replies:
            return self._estimate(deal)
        outlooks = [self._after(deal, next_, more, replies - 1) for next_, more in deal.mosse()]
        return max(outlooks) if deal.turno == self._seat else min(outlooks)

    def _estimate(self, deal: Any) -> float:
        owners = {face_of(card): seat for seat in (0, 1) for card in deal.prese[seat]}
        total = 0.0
        for ending in self._endings:
            piles: list[list[Any]] = [[], []]
            for (face, card), guess in zip(self._cards.items(), ending, strict=True):
                piles[owners.get(face, guess)].append(card)
            total += self._lead(self._count(piles, deal.scope, self._rules).values())
        return total / len(self._endings)

    def _lead(self, scores: Any) -> float:
        return float(sum(score[self._seat] - score[1 - self._seat] for score in scores))


def _deck_behind(memory: Memory, hand: list[Face], unseen: list[Face]) -> list[Face]:
    """A deck that would have dealt the cards seen, with `unseen` in all the other places."""
    played = [card for card, _ in memory.plays]
    deck, rest = list(memory.opening), list(unseen)
    for start in range(0, len(played) + 1, _ROUND):
        for seat in (0, 1):
            dealt = played[start + seat : start + _ROUND : 2]
            if start + _ROUND > len(played):
                mine = seat == len(played) % 2
                dealt += hand if mine else [rest.pop() for _ in range(3 - len(dealt))]
            deck += dealt
    return deck + rest
