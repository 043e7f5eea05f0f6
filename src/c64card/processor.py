"""The 6502, which is py65's, wired to the C64's memory."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any, Protocol

from c64card.errors import C64Error
from c64card.memory import Memory

CARRY, ZERO, NO_INTERRUPTS, DECIMAL, NEGATIVE = 1, 2, 4, 8, 128
# So that a limit on steps takes about as long to reach in machine code as in BASIC.
INSTRUCTIONS_A_STEP = 20
_BACK_TO_BASIC = 57671  # where a C64's own SYS has its code return
_EMPTY_STACK = 246
_RETURN_CYCLES = 6


@dataclass
class Registers:
    """py65's processor has the same four attributes, so a routine works on either."""

    a: int = 0
    x: int = 0
    y: int = 0
    p: int = 0


Routine = Callable[[Registers], object]


class Host(Protocol):
    def routine_at(self, address: int) -> Routine | None:
        """What stands in for the code at `address`, if it is ROM or CARD's."""

    def peek(self, address: int) -> int: ...

    def step(self, microseconds: int) -> None: ...


def spell(address: int) -> str:
    return f"{address} (${address:04X})"


class _Bus:
    def __init__(self, memory: Memory, host: Host) -> None:
        self._memory, self._ram, self._host = memory, memory.ram, host

    def __getitem__(self, address: int) -> int:
        if 768 <= address < 40960 or 49152 <= address < 53248:
            return self._ram[address]
        address &= 65535
        if self._memory.is_rom(address):
            raise C64Error(f"il codice legge {spell(address)}, nella ROM, che c64card non ha.")
        return self._host.peek(address)

    def __setitem__(self, address: int, byte: int) -> None:
        self._memory.poke(address & 65535, byte & 255)


class Processor:
    def __init__(self, memory: Memory, host: Host) -> None:
        self._memory, self._host = memory, host
        # An interrupt, or a USR in a parameter, starts code while other code is under way.
        self._running: list[Any] = []

    @property
    def takes_interrupts(self) -> bool:
        return not any(cpu.p & NO_INTERRUPTS for cpu in self._running)

    def snapshot(self) -> object:
        return [(cpu.pc, cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp) for cpu in self._running]

    def call(self, address: int, registers: Registers) -> None:
        """Run a subroutine, and leave its results in `registers`."""
        if routine := self._host.routine_at(address):
            routine(registers)
            return
        cpu = self._start(address, registers)
        cpu.stPushWord(_BACK_TO_BASIC - 1)
        self._run(cpu, {_BACK_TO_BASIC})
        registers.a, registers.x, registers.y, registers.p = cpu.a, cpu.x, cpu.y, cpu.p

    def interrupt(self, handler: int, exits: set[int]) -> None:
        """Run a handler until its RTI, or until it jumps to one of `exits`."""
        cpu = self._start(handler, Registers(p=NO_INTERRUPTS))
        cpu.stPushWord(_BACK_TO_BASIC)
        for _ in "PAXY":
            cpu.stPush(0)
        self._run(cpu, {_BACK_TO_BASIC, *exits})

    def _start(self, address: int, registers: Registers) -> Any:
        try:
            from py65.devices.mpu6502 import MPU
        except ImportError:
            raise C64Error("per il linguaggio macchina serve py65, che qui non c'è.") from None
        cpu = MPU(_Bus(self._memory, self._host), address)
        cpu.a, cpu.x, cpu.y = registers.a, registers.x, registers.y
        cpu.p |= registers.p
        cpu.sp = self._running[-1].sp if self._running else _EMPTY_STACK
        return cpu

    def _run(self, cpu: Any, exits: Container[int]) -> None:
        memory, host, count = self._memory, self._host, 0
        self._running.append(cpu)
        try:
            while (address := cpu.pc) not in exits:
                if routine := host.routine_at(address):
                    host.step(_RETURN_CYCLES)
                    routine(cpu)
                    cpu.pc = (cpu.stPopWord() + 1) & 65535
                    continue
                opcode = cpu.memory[address]
                if not opcode or not cpu.cycletime[opcode]:
                    raise _not_code(address, opcode)
                cpu.processorCycles = 0
                cpu.step()
                memory.microseconds += cpu.processorCycles
                count += 1
                if not count % INSTRUCTIONS_A_STEP:
                    host.step(0)
        finally:
            self._running.pop()


def _not_code(address: int, opcode: int) -> C64Error:
    if opcode:
        return C64Error(
            f"a {spell(address)} c'è {opcode}, che non è un'istruzione documentata del 6502."
        )
    return C64Error(
        f"a {spell(address)} c'è 0 (BRK): lì non è stato caricato del codice, "
        "oppure manca un RTS (96)."
    )
