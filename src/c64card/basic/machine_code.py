"""SYS, USR and interrupts: the three ways from BASIC into machine code."""

from functools import partial

from c64card.basic import rom, statements
from c64card.basic.expressions import as_number
from c64card.basic.scanner import COMMA
from c64card.basic.state import State
from c64card.basic.variables import Value
from c64card.card import DRAW_WITH_PARAMETERS, REDRAW
from c64card.errors import C64Error
from c64card.memory import INTERRUPT_VECTOR, TIMER_CONTROL, USR_VECTOR
from c64card.processor import DECIMAL, Processor, Registers, Routine, spell

_REGISTERS = 780  # A, X, Y and the flags, which SYS hands over and takes back
_RASTER_LATCH, _RASTER_MASK, _TIMER_MASK = 53273, 53274, 56333
_INTERRUPT_EXITS = {0xEA31, 0xEA34, 0xEA7B, 0xEA7E, 0xEA81, 0xFEBC}


class MachineCode:
    def __init__(self, state: State) -> None:
        self._state, self._memory, self._hardware = state, state.memory, state.hardware
        self.peek, self.step = state.peek, state.step
        self._processor = Processor(state.memory, self)
        self.snapshot = self._processor.snapshot
        self._interrupting = False

    def sys(self, address: int) -> None:
        cpu = Registers(*self._memory.ram[_REGISTERS : _REGISTERS + 4])
        try:
            self._processor.call(address, cpu)
        except C64Error as error:
            raise C64Error(f"SYS {address}: {error}") from None
        self._memory.store(_REGISTERS, bytes([cpu.a, cpu.x, cpu.y, cpu.p]))

    def usr(self, argument: Value) -> float:
        rom.set_accumulator(self._memory, as_number(argument))
        try:
            self._processor.call(self._memory.word(USR_VECTOR), Registers())
        except C64Error as error:
            raise C64Error(f"USR: {error}") from None
        return rom.accumulator(self._memory)

    def has_handler(self) -> bool:
        """Has the program hooked the interrupt, and left a source of interrupts on?"""
        ram = self._memory.ram
        timer = ram[TIMER_CONTROL] & 1 and ram[_TIMER_MASK] & 129 != 1
        handler = self._memory.word(INTERRUPT_VECTOR)
        hooked = handler not in _INTERRUPT_EXITS and not self._memory.is_rom(handler)
        return hooked and bool(timer or ram[_RASTER_MASK] & 1)

    def interrupt(self) -> None:
        if self._interrupting or not (self.has_handler() and self._processor.takes_interrupts):
            return
        ram = self._memory.ram
        ram[_RASTER_LATCH] = 129 * (ram[_RASTER_MASK] & 1)
        self._interrupting = True
        try:
            self._processor.interrupt(self._memory.word(INTERRUPT_VECTOR), _INTERRUPT_EXITS)
        except C64Error as error:
            raise C64Error(f"nell'interrupt (788 e 789), {error}") from None
        finally:
            self._interrupting = False

    def routine_at(self, address: int) -> Routine | None:
        if address in self._hardware.card.entries and self._hardware.card.is_intact(address):
            return partial(self._card, address)
        if address < 40960 or not self._memory.is_rom(address):
            return None
        if address not in rom.ROUTINES:
            raise C64Error(f"{spell(address)} è una routine della ROM che c64card non ha.")
        return partial(rom.ROUTINES[address], self._state)

    def _card(self, address: int, cpu: Registers) -> None:
        card = self._hardware.card
        if address == card.k1 + DRAW_WITH_PARAMETERS:
            self._state.text.expect(COMMA)
            statements.card(self._state)
        elif address == card.k1 + REDRAW and cpu.p & DECIMAL:
            raise C64Error("K1+269 non disegna con il modo decimale attivo: prima serve CLD (216).")
        else:
            card.entry_points[address]()
