"""All that BASIC drives: memory, screen, keyboard, disk drive and CARD."""

from c64card import card, glyphs
from c64card.controls import Controls
from c64card.editor import Editor
from c64card.errors import BasicError, C64Error
from c64card.files.d64 import Disk, name_matches
from c64card.memory import (
    MEMORY_TOP,
    PROGRAM_START,
    SYMBOLS,
    SYMBOLS_SIZE,
    Memory,
)

SYMBOLS_FILE = b"CARD SYMBOLS"


class Hardware:
    """Starts as the manual's loading sequence leaves it: CARD in memory, but not yet enabled."""

    def __init__(self, routines: int, k1: int, seed: int | None, joystick: bool = False) -> None:
        self.memory = Memory(seed)
        self.editor = Editor(self.memory)
        self.controls = Controls(self.memory, joystick)
        self.notes: list[str] = []  # for the user, about what ran but hardly as it was meant to
        self.disk: Disk | None = None
        self.card: card.CardRoutines
        self.make_room(routines, k1)
        self.built_in_files = {each.file_name: each.file(k1) for each in card.VERSIONS.values()}
        self.load(self.built_in_files[card.VERSIONS[routines].file_name])
        self.use_symbols(glyphs.builtin("card"))

    def use_symbols(self, symbols: bytes) -> None:
        self.built_in_files[SYMBOLS_FILE] = SYMBOLS.to_bytes(2, "little") + symbols
        if self.memory.symbols_aside is None:
            self.memory.store(SYMBOLS, symbols)
        else:
            self.memory.symbols_aside = symbols

    def set_symbols_aside(self) -> None:
        """Start BASIC at 2049, as on a C64 without CARD."""
        memory = self.memory
        memory.symbols_aside = bytes(memory.ram[SYMBOLS : SYMBOLS + SYMBOLS_SIZE])
        memory.store(SYMBOLS, bytes(SYMBOLS_SIZE))
        memory.set_word(PROGRAM_START, SYMBOLS + 1)

    def take_symbols_back(self) -> None:
        memory = self.memory
        if memory.symbols_aside is not None:
            memory.store(SYMBOLS, memory.symbols_aside + b"\0")
            memory.set_word(PROGRAM_START, SYMBOLS + SYMBOLS_SIZE + 1)
            memory.symbols_aside = None

    def find_file(self, pattern: bytes) -> bytes:
        """CARD's own files are always there, unless the disk has its own copies."""
        if self.disk and (file := self.disk.find(pattern)):
            return self.disk.read(file)
        for name, prg in self.built_in_files.items():
            if name_matches(pattern, name):
                return prg
        raise BasicError("FILE NOT FOUND")

    def load(self, prg: bytes, address: int | None = None) -> int:
        """Copy a file to `address`, or to where it was saved from; return where it ends."""
        start = int.from_bytes(prg[:2], "little") if address is None else address
        if len(prg) < 3:
            raise BasicError("LOAD")
        if start + len(prg) - 2 > 65536:
            raise BasicError("OUT OF MEMORY")
        self.memory.store(start, prg[2:])
        if address is None and (routines := card.recognise(prg)):
            self.card = card.CardRoutines(self.memory, *routines, self.notes)
        return start + len(prg) - 2

    def make_room(self, routines: int, k1: int) -> None:
        """Give BASIC the larger space that the symbols and the routines leave free."""
        start, top, end = SYMBOLS + SYMBOLS_SIZE, 40960, k1 + card.VERSIONS[routines].size
        if not (start <= k1 < end <= top or card.DEFAULT_K1 <= k1 < end <= 53248):
            raise C64Error(
                f"Con K1={k1} le routine non stanno nella memoria libera, "
                "che va da 4096 a 40959 e da 49152 a 53247."
            )
        if k1 < top:
            start, top = (end, top) if top - end >= k1 - start else (start, k1)
        self.take_symbols_back()
        self.memory.ram[start] = 0  # RUN needs it
        self.memory.set_word(PROGRAM_START, start + 1)
        self.memory.set_word(MEMORY_TOP, top)
