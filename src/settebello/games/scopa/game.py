"""The flow of a match: the options, then deals, each followed by its count."""

from dataclasses import replace

from settebello.games.canvas import Button, Canvas
from settebello.games.scopa.deal import DealInPlay
from settebello.games.scopa.opponents import C64, Opponent, Vic, installed_c64
from settebello.games.scopa.screens import BEGIN, after_count, draw_count, draw_options, draw_scene
from settebello.games.scopa.state import Count, Option
from settebello.games.student import StudentCode


class Scopa:
    def __init__(self, code: StudentCode) -> None:
        self._code = code
        code.call("rehearse")
        self._with_match = code.unlocks("la partita a 11", "rehearse_match")
        both_rules = code.unlocks("le regole tradizionali", "rehearse_rules") and self._with_match
        self._they_deal = Option("L'avversario dà le carte", True)
        self._show_gone = Option("Mostra le carte uscite", True)
        self._at_random = Option("L'avversario gioca a caso", False)
        self._single = Option("Smazzata singola", not self._with_match, not self._with_match)
        self._traditional = Option("Regole tradizionali", False, not both_rules)
        options = self._they_deal, self._show_gone, self._at_random, self._single, self._traditional
        self._options = dict(zip("12345", options, strict=True))
        self._c64 = installed_c64()
        self._strong = Option("Sfida il C64, più forte", False)
        if self._c64:
            self._options["6"] = self._strong
        self._opponent: Opponent = Vic(code, at_random=False)
        self._deal: DealInPlay | None = None
        self._count: Count | None = None
        self._totals = [0, 0]

    @property
    def pause(self) -> float:
        return self._deal.pause if self._deal else 0

    def advance(self) -> None:
        assert self._deal is not None
        self._deal.advance()
        if self._deal.over:
            self._count = self._counted()
            self._totals = self._count.totals

    def press(self, key: str) -> None:
        if self._count:
            if key == "enter":
                self._deal = None if self._count.over else DealInPlay(self._code, self._opponent)
                self._count = None
        elif self._deal:
            self._deal.press(key)
        elif key == "enter":
            self._begin()
        elif (option := self._options.get(key)) and not option.locked:
            option.on = not option.on
            if self._strong.on and self._at_random.on:  # the later choice wins
                self._strong.on, self._at_random.on = (
                    option is self._strong,
                    option is self._at_random,
                )

    def buttons(self) -> list[Button]:
        if self._count:
            return [after_count(self._count)]
        if self._deal:
            return self._deal.buttons()
        switches = [
            Button(key, option.label, not option.locked, on=option.on)
            for key, option in self._options.items()
        ]
        return [*switches, BEGIN]

    def draw(self, canvas: Canvas) -> None:
        totals = None if self._single.on else self._totals
        if not self._deal:
            draw_options(canvas, self._options)
        elif self._count:
            draw_count(canvas, self._deal.position, self._count, totals, self._opponent.name)
        else:
            draw_scene(canvas, self._deal.scene(), totals, self._show_gone.on, self._opponent.name)

    def _begin(self) -> None:
        choices = self._traditional.on, self._they_deal.on, self._single.on
        self._code.call("begin", *choices, self._with_match)
        self._totals = [0, 0]
        if self._c64 and self._strong.on:
            self._opponent = C64(self._c64, self._traditional.on)
        else:
            self._opponent = Vic(self._code, self._at_random.on)
        self._deal = DealInPlay(self._code, self._opponent)

    def _counted(self) -> Count:
        count = Count(**self._code.call("count"))
        mine, theirs = count.points
        if self._with_match or mine == theirs:
            return count
        return replace(count, winner=0 if mine > theirs else 1)
