"""Keys to actions. Which actions are allowed, and what they do, is up to the student's code."""

from dataclasses import replace

from settebello.games.blackjack.screen import draw_table
from settebello.games.blackjack.table import TableState
from settebello.games.canvas import Button, Canvas
from settebello.games.student import StudentCode

_ACTIONS = {"n": "nuova_partita", "d": "dai_carte", "c": "carta", "s": "stai", "r": "raddoppia"}
_RAISES = {"+": 1, "up": 1, "right": 1, "-": -1, "down": -1, "left": -1}
_CHIP = 5
_SECONDS_A_CARD = 0.7


class Blackjack:
    def __init__(self, code: StudentCode) -> None:
        self._code = code
        code.call("rehearse")
        self._with_bets = code.unlocks("puntare e raddoppiare", "rehearse_bets")
        self._table = TableState(**code.call("sit_down", self._with_bets))
        self._stake = 2 * _CHIP
        self._chips_before = self._table.chips
        # The dealer's turn is over in one call: these stills show it a card at a time.
        self._stills: list[TableState] = []

    @property
    def pause(self) -> float:
        return _SECONDS_A_CARD if self._stills else 0

    def advance(self) -> None:
        del self._stills[0]

    def press(self, key: str) -> None:
        table = self._table
        if key in _RAISES and self._is_betting():
            self._stake = self._affordable(self._stake + _RAISES[key] * _CHIP)
        elif key == "enter" and table.phase != "turno" and table.actions:
            self._act(table.actions[0])
        elif _ACTIONS.get(key) in table.actions:
            self._act(_ACTIONS[key])

    def buttons(self) -> list[Button]:
        buttons = self._five_buttons()
        if self._is_betting():
            stake = self._stake
            for key, label in (("-", "Punta meno"), ("+", "Punta di più")):
                changes = self._affordable(stake + _RAISES[key] * _CHIP) != stake
                buttons.append(Button(key, label, changes, repeats=True))
        return buttons

    def draw(self, canvas: Canvas) -> None:
        table = self._shown()
        if self._is_betting():
            table = replace(table, bet=self._stake)
        gain = table.chips - self._chips_before if self._with_bets else None
        draw_table(canvas, table, self.buttons(), gain)

    def _shown(self) -> TableState:
        return self._stills[0] if self._stills else self._table

    def _five_buttons(self) -> list[Button]:
        return [
            Button(key, action.replace("_", " ").capitalize(), action in self._shown().actions)
            for key, action in _ACTIONS.items()
        ]

    def _is_betting(self) -> bool:
        return self._with_bets and "dai_carte" in self._shown().actions

    def _affordable(self, stake: int) -> int:
        return min(max(stake, _CHIP), self._table.chips)

    def _act(self, action: str) -> None:
        if action == "nuova_partita" and self._with_bets and self._table.chips <= 0:
            self._code.call("sit_down", True)
            self._stake = 2 * _CHIP
        before = self._table
        bet = [self._stake] if action == "dai_carte" and self._with_bets else []
        table = self._table = TableState(**self._code.call("act", action, *bet))
        if action == "nuova_partita":
            self._chips_before = table.chips
            self._stake = self._affordable(self._stake)
        elif action in ("stai", "raddoppia"):
            unpaid = before.chips - (table.bet - before.bet)
            playing = replace(table, outcome="", actions=[], chips=unpaid)
            self._stills = [
                replace(playing, dealer=table.dealer[:count], dealer_score=score)
                for count, score in enumerate(table.dealer_steps, 2)
            ]
