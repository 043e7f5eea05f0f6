"""The C64 as Python callers see it."""

import os
import warnings
from pathlib import Path

from c64card import glyphs, petscii
from c64card.basic.interpreter import Outcome, call, enter
from c64card.basic.listing import read_listing
from c64card.basic.state import State
from c64card.card import DEFAULT_K1, DRAW_WITH_PARAMETERS, VERSIONS
from c64card.console import Console
from c64card.errors import BasicError, C64Error
from c64card.frame import Frame
from c64card.hardware import Hardware
from c64card.loading import open_file
from c64card.memory import COLOUR, COLUMNS, ROWS, SCREEN, SYMBOLS, SYMBOLS_SIZE

DEFAULT_STEPS = 250_000
_PARAMETER_NAMES = ("x", "y", "il valore", "il seme")


class C64:
    """A Commodore 64 with CARD loaded at `k1` and a clear screen.

    `routines` is 1, or 2 for the version that clips cards at the edges. `seed` fixes RND(0).
    With `joystick`, the arrows and the space bar are always the joystick, and never keys.
    """

    def __init__(
        self,
        routines: int = 2,
        *,
        k1: int = DEFAULT_K1,
        seed: int | None = None,
        joystick: bool = False,
    ) -> None:
        if routines not in VERSIONS:
            raise C64Error(f"Le versioni di CARD ROUTINES sono 1 e 2, non {routines!r}.")
        self._hardware = Hardware(routines, _checked("K1", k1, 65536), seed, joystick)
        self._memory = self._hardware.memory
        self._basic = State(self._hardware)
        self._drew = False
        self._notes_given = 0

    def card(self, x: float, y: float, value: float, suit: float) -> None:
        """Draw a card with its top left corner at column `x` and row `y`.

        Values: 0 erases, 1-13 are ace to king, 14 is the joker and 15 the back.
        Suits: 0 spades, 1 clubs, 2 diamonds, 3 hearts.
        """
        routines = self._hardware.card
        for index, number in enumerate((x, y, value, suit)):
            try:
                routines.store(index, number)
            except (BasicError, TypeError):
                allowed = routines.allowed(index)
                raise C64Error(
                    f"CARD: {_PARAMETER_NAMES[index]} deve essere un numero "
                    f"da {allowed.start} a {allowed.stop - 1}, non {number!r}."
                ) from None
        routines.redraw()
        self._drew = True

    def write(
        self, x: int, y: int, text: str, colour: int | None = None, *, reverse: bool = False
    ) -> None:
        """Put text on one row, in `colour` or in the current text colour, clipped at the edges."""
        if not (isinstance(x, int) and isinstance(y, int)):
            raise C64Error(f"Colonna e riga devono essere numeri interi, non {x!r} e {y!r}.")
        _check_text("Ciò che scrivi", text)
        paint = (
            self._hardware.editor.colour if colour is None else _checked("Il colore", colour, 16)
        )
        for column, code in enumerate(petscii.screen_codes(text), x):
            if 0 <= column < COLUMNS and 0 <= y < ROWS:
                self._memory.poke(SCREEN + y * COLUMNS + column, code | 128 if reverse else code)
                self._memory.poke(COLOUR + y * COLUMNS + column, paint)

    def clear(self) -> None:
        """Clear the screen and send the cursor home."""
        self._hardware.editor.clear()

    def peek(self, address: int) -> int:
        return self._memory.peek(_checked("L'indirizzo", address, 65536))

    def poke(self, address: int, byte: int) -> None:
        self._memory.poke(_checked("L'indirizzo", address, 65536), _checked("Il byte", byte, 256))

    def sys(self, address: int, *, steps: int | None = DEFAULT_STEPS) -> None:
        """Call a routine of CARD or of the ROM, or run machine code for at most `steps`."""
        if address == self._hardware.card.k1 + DRAW_WITH_PARAMETERS:
            raise C64Error("K1+232 legge i parametri dal testo BASIC: da Python usa card().")
        call(self._basic, _checked("L'indirizzo", address, 65536), steps)
        self._give_notes()

    def load_symbols(self, path: str | os.PathLike[str]) -> None:
        """Use a CARD SYMBOLS file in place of the built-in glyphs."""
        self._hardware.use_symbols(glyphs.load_symbols(Path(path)))

    def run(self, listing: str, *, keys: str = "", steps: int | None = DEFAULT_STEPS) -> Outcome:
        """Type in a BASIC listing and run it, for at most `steps` statements.

        Output and BASIC's errors go to the screen. `keys` answers GET and INPUT.
        """
        _check_text("Il programma", listing)
        _check_text("keys", keys)
        outcome = enter(self._basic, read_listing(listing), Console(keys), steps)
        self._give_notes()
        return outcome

    def run_file(
        self,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        keys: str = "",
        steps: int | None = DEFAULT_STEPS,
    ) -> Outcome:
        """Like `run`, for a listing, a .prg, or the game on a .d64 (or its program `name`)."""
        lines = open_file(self._basic, Path(path), name)
        outcome = enter(self._basic, lines, Console(keys), steps, from_file=True)
        self._give_notes()
        return outcome

    def frame(self) -> Frame:
        """What the screen shows now."""
        # Whoever calls card() and never chooses a character set means CARD's.
        implied = self._drew and not self._memory.charset_chosen
        return self._memory.frame(SYMBOLS // SYMBOLS_SIZE if implied else None)

    def _give_notes(self) -> None:
        for note in self._hardware.notes[self._notes_given :]:
            self._notes_given += 1
            warnings.warn(note, stacklevel=3)

    def _repr_png_(self) -> bytes:
        from c64card.render import to_png

        return to_png(self.frame(), scale=2)


def _check_text(what: str, text: str) -> None:
    if not isinstance(text, str):
        raise C64Error(f"{what} deve essere un testo tra virgolette, non {text!r}.")


def _checked(what: str, number: int, limit: int) -> int:
    if not isinstance(number, int | float) or not 0 <= number < limit:
        raise C64Error(f"{what} deve essere un numero da 0 a {limit - 1}, non {number!r}.")
    return int(number)
