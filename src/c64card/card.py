"""CARD ROUTINES and CARD ROUTINES 2: their cells in memory, their entry points, their drawing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from c64card import layouts
from c64card.errors import BasicError, C64Error
from c64card.memory import (
    CASE_LOCK,
    CELLS,
    CHARSET,
    COLOUR,
    COLUMNS,
    PLAIN_STATEMENTS,
    ROWS,
    SCREEN,
    STATEMENT_VECTOR,
    Memory,
)

DEFAULT_K1 = 49152
# Offsets from K1.
FILE_START, NAME, LIMITS, PARAMETERS, BACK_COLOURS = 64, 120, 128, 132, 136
COMMAND_HOOK, DRAW_WITH_PARAMETERS, REDRAW = 195, 232, 269

_MICROSECONDS_A_CARD = 4350
_POKED_POSITION = (
    "Il programma scrive la posizione in K1+132 e K1+133, dove CARD ROUTINES 2 tiene x+6 e y+8: "
    "la carta esce 6 colonne più a sinistra e 8 righe più in alto. Per la ricetta del manuale "
    "usa --routines 1 (in Python, C64(routines=1)), oppure aggiungi tu 6 e 8."
)


@dataclass(frozen=True)
class Version:
    file_name: bytes
    limits: bytes  # each stored parameter must be below its limit
    margins: tuple[int, int, int, int]  # added to each parameter before it is stored
    size: int

    def file(self, k1: int) -> bytes:
        """A .prg with the routines' data cells. Where the machine code would be, it has zeros."""
        cells = b"CAR\xc4".ljust(LIMITS - NAME, b"\0") + self.limits + bytes([16, 8, 4, 3, 6, 2])
        image = (bytes(NAME) + cells).ljust(self.size, b"\0")
        return (k1 + FILE_START).to_bytes(2, "little") + image[FILE_START:]


VERSIONS = {
    1: Version(b"CARD ROUTINES", bytes([34, 17, 16, 4]), (0, 0, 0, 0), size=637),
    2: Version(b"CARD ROUTINES 2", bytes([46, 33, 16, 4]), (6, 8, 0, 0), size=1029),
}


def recognise(prg: bytes) -> tuple[int, int] | None:
    """The version and the K1 of a routines file, however it was named or relocated."""
    k1 = int.from_bytes(prg[:2], "little") - FILE_START
    for number, version in VERSIONS.items():
        has_limits = prg.startswith(version.limits, 2 + LIMITS - FILE_START)
        if has_limits and 512 < len(prg) < 2048 and 0 <= k1 <= 65536 - version.size:
            return number, k1
    return None


class CardRoutines:
    def __init__(self, memory: Memory, version: int, k1: int, notes: list[str]) -> None:
        self.k1 = k1
        self._notes = notes
        self._memory = memory
        self._ram = memory.ram
        self._margins = VERSIONS[version].margins
        self._clips = version == 2
        self.entry_points: dict[int, Callable[[], None]] = {
            k1 + 138: self._enable_command,
            k1 + 150: self._lock_case,
            k1 + 158: self._enable_symbols,
            k1 + 169: self._disable_command,
            k1 + 181: self._disable_symbols,
            k1 + REDRAW: self._draw_from_cells,
        }
        # How the code began at each entry point when it was loaded.
        self.entries = {
            entry: self._ram[entry : entry + 3]
            for entry in (*self.entry_points, k1 + DRAW_WITH_PARAMETERS)
        }
        self._position_cells = k1 + PARAMETERS, k1 + PARAMETERS + 1
        memory.poked |= dict.fromkeys(self._position_cells, False)

    def is_intact(self, entry: int) -> bool:
        """False once a program has put code of its own there: 49152 is everybody's favourite."""
        return self._ram.startswith(self.entries[entry], entry)

    def in_use(self) -> bool:
        enabled = self._memory.word(STATEMENT_VECTOR) != PLAIN_STATEMENTS
        return enabled or self._ram[CHARSET] & 14 == 2

    def name_length(self, position: int) -> int:
        """How many bytes at `position` spell the command's name, whose last has bit 7 set."""
        for index in range(LIMITS - NAME):
            difference = self._ram[position + index] ^ self._ram[self.k1 + NAME + index]
            if difference:
                return index + 1 if difference == 128 else 0
        return 0

    def allowed(self, index: int) -> range:
        margin = self._margins[index]
        return range(-margin, self._ram[self.k1 + LIMITS + index] - margin)

    def draw(self, parameters: Iterable[float]) -> None:
        """Store x, y, value and suit as they come, so a refusal leaves the earlier ones stored."""
        for index, number in enumerate(parameters):
            self.store(index, number)
        self.redraw()

    def store(self, index: int, number: float) -> None:
        margin = self._margins[index]
        # Truncation toward zero forgives -0.5, but only where negatives are read at all.
        too_low = number <= -margin - 1 if margin else number < 0
        if too_low or not number < self._ram[self.k1 + LIMITS + index] - margin:
            raise BasicError("ILLEGAL QUANTITY")
        self._ram[self.k1 + PARAMETERS + index] = int(number) + margin

    def redraw(self) -> None:
        ram, cells = self._ram, self.k1 + PARAMETERS
        x, y, value, suit = ram[cells : cells + 4]
        if value > layouts.BACK or suit > 3:
            raise C64Error(
                f"K1+134 e K1+135 contengono {value} e {suit}, che non sono una carta: "
                "il valore va da 0 a 15 e il seme da 0 a 3."
            )
        colour = ram[self.k1 + BACK_COLOURS + suit // 2] & 15 if value == layouts.BACK else suit & 2
        x, y = x - self._margins[0], y - self._margins[1]
        # Version 1 never looks at the right edge: a position POKEd past it runs into the next row.
        left = max(-x, 0)
        right = min(layouts.WIDTH, COLUMNS - x) if self._clips else layouts.WIDTH
        self._memory.microseconds += _MICROSECONDS_A_CARD
        if left >= right:
            return
        width = right - left
        paint = bytes([colour]) * width
        cell = max(y, 0) * COLUMNS + x + left
        for codes in layouts.card_codes(value, suit)[max(-y, 0) : max(ROWS - y, 0)]:
            if cell + width <= CELLS:
                ram[SCREEN + cell : SCREEN + cell + width] = codes[left:right]
                ram[COLOUR + cell : COLOUR + cell + width] = paint
            cell += COLUMNS

    def _draw_from_cells(self) -> None:
        poked = any(self._memory.poked[cell] for cell in self._position_cells)
        if self._clips and poked and _POKED_POSITION not in self._notes:
            self._notes.append(_POKED_POSITION)
        self.redraw()

    def _enable_command(self) -> None:
        self._memory.set_word(STATEMENT_VECTOR, self.k1 + COMMAND_HOOK)
        self._lock_case()

    def _lock_case(self) -> None:
        self._ram[CASE_LOCK] |= 128
        self._enable_symbols()

    def _enable_symbols(self) -> None:
        self._memory.switch_charset(keep=243, add=2)

    def _disable_command(self) -> None:
        self._memory.set_word(STATEMENT_VECTOR, PLAIN_STATEMENTS)
        self._disable_symbols()

    def _disable_symbols(self) -> None:
        self._memory.switch_charset(keep=245, add=4)
