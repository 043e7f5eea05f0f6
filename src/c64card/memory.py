"""The 64 KB of memory, the clock, and the few addresses that do not read back what was written."""

import random

from c64card import glyphs
from c64card.frame import Charset, Frame

COLUMNS, ROWS = 40, 25
CELLS = COLUMNS * ROWS

PROGRAM_START, PROGRAM_END, MEMORY_TOP = 43, 45, 55
RANDOM_SEED, STATUS = 139, 144
KEY_COUNT, KEY_BUFFER = 198, 631
TEXT_COLOUR, CASE_LOCK = 646, 657
STATEMENT_VECTOR, PLAIN_STATEMENTS = 776, 42980
USR_VECTOR, INTERRUPT_VECTOR, TIMER_CONTROL = 785, 788, 56334
SCREEN, SYMBOLS, COLOUR = 1024, 2048, 55296
CHARSET, BORDER, BACKGROUND = 53272, 53280, 53281
SYMBOLS_SIZE = 2048
LONGEST_LINE = 255
# A line typed without a number waits just past the last address, where POKE cannot reach.
DIRECT_LINE = 65536 + 8

_JIFFIES = range(160, 163)
_JIFFIES_A_DAY = 24 * 3600 * 60
_RASTER_HIGH, _RASTER, _NOISE = 53265, 53266, 54299
_POWER_ON = {0: 47, 1: 55, 186: 8, 197: 64, 203: 64, TEXT_COLOUR: 14, 648: 4, 649: 10}
_POWER_ON |= {53265: 27, 53270: 200, CHARSET: 21, BORDER: 14, BACKGROUND: 6, 56576: 151}
_POWER_ON |= {784: 76, 56320: 127, 56321: 255, TIMER_CONTROL: 1}
_VECTORS = {STATEMENT_VECTOR: PLAIN_STATEMENTS, USR_VECTOR: 0xB248, INTERRUPT_VECTOR: 0xEA31}
_VECTORS |= {3: 0xB1AA, 5: 0xB391, 804: 0xF157, 806: 0xF1CA, 810: 0xF13E}
_ROM_CHARSETS: dict[int, Charset] = {2: "upper", 3: "lower"}


class Memory:
    def __init__(self, seed: int | None = None) -> None:
        self.ram = bytearray(DIRECT_LINE + 512)
        self.microseconds = 0  # the time a real C64 would have spent so far
        self.volatile_reads = 0  # of clocks and noise: they can end a loop that looks stuck
        self.charset_chosen = False
        self.poked: dict[int, bool] = {}  # for each watched address: has a program written it?
        self.symbols_aside: bytes | None = None  # CARD's, while a program has their place
        self._noise = random.Random(seed)
        self._clock_offset = 0
        for address, byte in _POWER_ON.items():
            self.ram[address] = byte
        for address, word in _VECTORS.items():
            self.set_word(address, word)
        self.store(RANDOM_SEED, bytes([128, 79, 199, 82, 88]))

    def peek(self, address: int) -> int:
        if address in _JIFFIES:
            return self.jiffies.to_bytes(3, "big")[address - _JIFFIES.start]
        if not 53248 <= address < 57344 or not self.ram[1] & 3:
            return self.ram[address]
        if not self.ram[1] & 4:  # the character ROM is banked in, to be copied
            bank, offset = divmod(address - 53248, SYMBOLS_SIZE)
            return glyphs.builtin(_ROM_CHARSETS[2 + bank])[offset]
        if address in (_RASTER_HIGH, _RASTER):
            self.volatile_reads += 1
            high, low = divmod(self.microseconds // 64 % 312, 256)
            return low if address == _RASTER else self.ram[address] & 127 | high << 7
        if address == _NOISE:
            return self.noise(8)
        return self.ram[address]

    def is_rom(self, address: int) -> bool:
        """Would a C64 find BASIC or the KERNAL there, with the banks as they are?"""
        if address >= 57344:
            return bool(self.ram[1] & 2)
        return 40960 <= address < 49152 and self.ram[1] & 3 == 3

    def poke(self, address: int, byte: int) -> None:
        if address in _JIFFIES:
            shift = 8 * (_JIFFIES[-1] - address)
            self.jiffies = self.jiffies & ~(255 << shift) | byte << shift
        elif address == CHARSET:
            byte |= 1
            self.charset_chosen = True
        elif COLOUR <= address < COLOUR + 1024:
            byte &= 15
        elif address in self.poked:
            self.poked[address] = True
        self.ram[address] = byte

    def switch_charset(self, keep: int, add: int) -> None:
        self.poke(CHARSET, self.ram[CHARSET] & keep | add)

    def word(self, address: int) -> int:
        return self.ram[address] | self.ram[address + 1] << 8

    def set_word(self, address: int, word: int) -> None:
        self.store(address, (word & 65535).to_bytes(2, "little"))

    def store(self, address: int, data: bytes | bytearray) -> None:
        self.ram[address : address + len(data)] = data

    def noise(self, bits: int) -> int:
        self.volatile_reads += 1
        return self._noise.getrandbits(bits)

    @property
    def jiffies(self) -> int:
        """TI: sixtieths of a second."""
        self.volatile_reads += 1
        return (self._clock_offset + self.microseconds * 60 // 1_000_000) % _JIFFIES_A_DAY

    @jiffies.setter
    def jiffies(self, jiffies: int) -> None:
        self._clock_offset += jiffies - self.jiffies

    def frame(self, charset_bank: int | None = None) -> Frame:
        ram = self.ram
        bank = ram[CHARSET] >> 1 & 7 if charset_bank is None else charset_bank
        symbols = bytes(ram[bank * SYMBOLS_SIZE : (bank + 1) * SYMBOLS_SIZE])
        if bank == 1 and self.symbols_aside and self.word(PROGRAM_START) < SYMBOLS + SYMBOLS_SIZE:
            symbols = self.symbols_aside
        built_in = bank in _ROM_CHARSETS or symbols == glyphs.builtin("card")
        return Frame(
            codes=bytes(ram[SCREEN : SCREEN + CELLS]),
            colours=bytes(colour & 15 for colour in ram[COLOUR : COLOUR + CELLS]),
            border=ram[BORDER] & 15,
            background=ram[BACKGROUND] & 15,
            charset=_ROM_CHARSETS.get(bank, "card"),
            symbols=None if built_in else symbols,
        )
