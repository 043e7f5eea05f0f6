"""The plays of one deal. Which moves exist, and what they do, is up to the student's code."""

from dataclasses import replace

from settebello.games.canvas import COLUMNS, Button
from settebello.games.scopa.opponents import Opponent
from settebello.games.scopa.state import (
    HAND_CLICKS,
    HAND_KEYS,
    RANKS,
    TABLE_CLICK,
    TABLE_KEYS,
    Face,
    Position,
    Scene,
    name_of,
)
from settebello.games.student import StudentCode

_CANCEL = ("escape", "left", "backspace")
_UNDO, _KEEP = Button("escape", "Annulla"), Button("n", "No")
_GLANCE, _LOOK = 0.5, 1.4  # seconds


class DealInPlay:
    def __init__(self, code: StudentCode, opponent: Opponent) -> None:
        self._code = code
        self._opponent = opponent
        self.position = Position(**code.call("deal"))
        self.over = False
        self._card: Face | None = None
        self._chosen: list[Face] = []
        self._objection = ""
        self._their_play = ""
        # Pictures of what has just happened, each with the seconds that it stays.
        self._stills: list[tuple[Scene, float]] = []

    @property
    def pause(self) -> float:
        if self._stills:
            return self._stills[0][1]
        waiting = self.position.my_turn and not self.position.over
        return 0 if waiting or self.over else _GLANCE

    def advance(self) -> None:
        if self._stills:
            del self._stills[0]
        elif not self.position.over:
            self._play(self._opponent.choose(self.position))
        self.over = self.position.over and not self._stills

    def press(self, key: str) -> None:
        if key in HAND_CLICKS:
            lifted, self._chosen = self._card, []
            self._pick(HAND_KEYS[HAND_CLICKS.index(key)])
            if self._card == lifted:
                self._card = None
        elif self._card is None:
            self._pick(key)
        elif key in _CANCEL or (key == "n" and self._is_discard()):
            self._card, self._chosen, self._objection = None, [], ""
        elif self._is_discard():
            if key == "s":
                self._play(next(iter(self._candidates([]))))
        elif key == "enter":
            if len(candidates := self._candidates(self._chosen)) == 1:
                self._play(next(iter(candidates)))
        elif card := self._table_keys().get(key):
            self._choose(card)

    def buttons(self) -> list[Button]:
        if self.pause or self._card is None:
            hand = enumerate(self.scene().position.hand, 1)
            return [Button(str(key), f"Gioca {name_of(c)}", not self.pause) for key, c in hand]
        if self._is_discard():
            return [*self._answers().values(), _UNDO]
        cards = [
            Button(
                key,
                f"{'Lascia' if card in self._chosen else 'Prendi'} {name_of(card)}",
                bool(self._candidates([*self._chosen, card])),
            )
            for key, card in self._table_keys().items()
        ]
        return [*cards, *self._answers().values()]

    def scene(self) -> Scene:
        if self._stills:
            return self._stills[0][0]
        scene = Scene(self.position, f"TOCCA AL {self._opponent.name}...", lifted=self._card)
        if self.pause:
            return scene
        if self._card is None:
            prompt = f"{self._their_play}. TOCCA A TE"
            if not self._their_play or len(prompt) > COLUMNS:
                prompt = "TOCCA A TE: SCEGLI UNA CARTA"
            return replace(scene, prompt=self._objection or prompt, numbered="hand")
        if self._is_discard():
            return replace(scene, prompt="NON PRENDE: LA SCARTI?", answers=self._answers())
        sizes = sorted({len(taken) for taken in self._candidates([]).values()})
        how_many = f"{sizes[0]}-{sizes[-1]}" if sizes[1:] else sizes[0]
        prompt = f"PRENDI {how_many} {'CARTA' if sizes == [1] else 'CARTE'}"
        scene = replace(scene, prompt=self._objection or prompt, answers=self._answers())
        return replace(scene, marked=self._chosen, numbered="table")

    def _answers(self) -> dict[str, Button]:
        assert self._card is not None
        if self._is_discard():
            return {"SI": Button("s", f"Sì, scarta {name_of(self._card)}"), "NO": _KEEP}
        sole = len(self._candidates(self._chosen)) == 1
        return {"COMPLETA": Button("enter", "Completa la presa", sole), "ANNULLA": _UNDO}

    def _table_keys(self) -> dict[str, Face]:
        return dict(zip(TABLE_KEYS, self.position.table, strict=False))

    def _candidates(self, chosen: list[Face]) -> dict[int, list[Face]]:
        """The lifted card's moves that take all of `chosen`, by their index."""
        return {
            index: taken
            for index, (card, taken) in enumerate(self.position.moves)
            if card == self._card and set(chosen) <= set(taken)
        }

    def _is_discard(self) -> bool:
        return not any(self._candidates([]).values())

    def _pick(self, key: str) -> None:
        if key == TABLE_CLICK:
            self._objection = "PRIMA SCEGLI UNA DELLE TUE CARTE"
        elif card := dict(zip(HAND_KEYS, self.position.hand, strict=False)).get(key):
            self._card, self._objection = card, ""
            if not self._candidates([]):
                self._card, self._objection = None, "IN MOSSE() QUESTA CARTA NON C'E'"

    def _choose(self, card: Face) -> None:
        self._objection = ""
        if card in self._chosen:
            self._chosen.remove(card)
        elif candidates := self._candidates([*self._chosen, card]):
            self._chosen.append(card)
            for index, taken in candidates.items():
                if len(taken) == len(self._chosen):
                    self._play(index)
                    return
        else:
            self._objection = "NON E' NELLA PRESA"

    def _play(self, index: int) -> None:
        before, rival = self.position, self._opponent.name
        card, taken = before.moves[index]
        after = self.position = Position(**self._code.call("play", index))
        self._card, self._chosen, self._objection = None, [], ""
        what = f"{_ranks(taken)} CON {_ranks([card])}" if taken else _ranks([card])
        if before.my_turn:
            still = Scene(before, f"PRENDI {what}", lifted=card, marked=taken)
            self._stills = [(still, _GLANCE)] if taken else []
        else:
            self._their_play = f"IL {rival} HA {'PRESO' if taken else 'SCARTATO'} {what}"
            prompt = f"IL {rival} {'PRENDE' if taken else 'SCARTA'} {what}"
            playing = replace(before, their_cards=before.their_cards - 1)
            still = Scene(playing, prompt, played=card, marked=taken)
            self._stills = [(still, _LOOK if taken else 2 * _GLANCE)]
        if after.sweeps != before.sweeps:
            who = "HAI FATTO SCOPA" if before.my_turn else f"IL {rival} HA FATTO SCOPA"
            self._stills.append((Scene(after, who, banner="S C O P A !"), _LOOK))
        left = (
            [other for other in before.table if other not in taken]
            if taken
            else [*before.table, card]
        )
        if after.over and left and not after.table:
            whom = "A TE" if left[0] in after.piles[0] else f"AL {rival}"
            last = replace(after, table=left[: len(TABLE_KEYS)])
            self._stills.append((Scene(last, f"LE CARTE RIMASTE VANNO {whom}"), _LOOK))


def _ranks(cards: list[Face]) -> str:
    return "+".join(RANKS[value - 1] for value, _ in cards)
