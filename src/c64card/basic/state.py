"""What a running program has: its place in the text, its variables and its stack."""

import math
from dataclasses import dataclass
from typing import Literal, Protocol

from c64card import controls
from c64card.basic.program import Program
from c64card.basic.scanner import Scanner
from c64card.basic.variables import Value, Variables
from c64card.console import Console
from c64card.errors import BasicError
from c64card.hardware import Hardware

Reason = Literal["end", "stop", "error", "steps", "keys"]

# Loops, subroutines and unfinished expressions share this much of the processor's stack.
_STACK_BYTES = 177
_MICROSECONDS_A_STEP, _MICROSECONDS_A_TICK = 350, 20_000
_POLLS_BETWEEN_CHECKS, _POLLS_A_LOOP = 64, 16


class Halt(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


@dataclass(frozen=True)
class Call:
    """A GOSUB that has not returned."""

    position: int
    line: int | None
    size = 7


@dataclass(frozen=True)
class Loop:
    position: int
    line: int | None
    variable: bytes
    limit: float
    step: float
    size = 18


class Code(Protocol):
    """What BASIC asks of machine code, which in turn calls on all of BASIC."""

    def sys(self, address: int) -> None: ...

    def usr(self, argument: Value) -> float: ...

    def has_handler(self) -> bool: ...

    def interrupt(self) -> None: ...

    def snapshot(self) -> object: ...


class State:
    machine_code: Code  # given by the interpreter at the start of each run

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.memory = hardware.memory
        self.print = hardware.editor.print
        self.text = Scanner(self.memory.ram)
        self.program = Program(self.memory)
        self.line: int | None = None  # None while a line without a number runs
        self.begin(Console(), None)
        self.clear()

    def begin(self, console: Console, step_limit: int | None) -> None:
        self.hardware.controls.attach(console)
        self.at_prompt = False  # are commands being read from the screen, after READY.?
        self.unread = bytearray()  # the rest of the line that CHRIN is handing out
        self.steps = self._next_tick = self._idle_polls = 0
        self._step_limit = math.inf if step_limit is None else step_limit
        self._idle_place: object = None
        self._idle_snapshot: object = None

    def clear(self) -> None:
        self.variables = Variables(self.memory)
        self.devices: dict[int, int] = {}  # of the open files, by file number
        self.restore()
        self.unwind()

    def restore(self) -> None:
        self.data = Scanner(self.memory.ram, self.program.start - 1)
        self.data_line: int | None = None

    def unwind(self) -> None:
        self.stack: list[Call | Loop] = []
        self.room = _STACK_BYTES
        self.resume_at: tuple[int, int] | None = None  # for CONT

    def push(self, entry: Call | Loop) -> None:
        if self.room < entry.size - 3:
            raise BasicError("OUT OF MEMORY")
        self.stack.append(entry)
        self.room -= entry.size

    def pop(self) -> Call | Loop:
        self.room += self.stack[-1].size
        return self.stack.pop()

    def jump(self, address: int) -> None:
        """Go to the line at `address`: to the zero that ends the one before, to be exact."""
        self.text.position = address - 1

    def step(self, microseconds: int = _MICROSECONDS_A_STEP) -> None:
        if self.steps >= self._step_limit:
            raise Halt("steps")
        self.steps += 1
        self.memory.microseconds += microseconds
        if self.memory.microseconds >= self._next_tick:
            self._next_tick = self.memory.microseconds + _MICROSECONDS_A_TICK
            self.hardware.controls.console.tick()
            self.machine_code.interrupt()

    def peek(self, address: int) -> int:
        if address not in controls.ADDRESSES or (address > 53248 and not self.memory.ram[1] & 4):
            return self.memory.peek(address)
        byte, idle = self.hardware.controls.read(address)
        if idle:
            self.found_no_key()
        return byte

    def found_no_key(self) -> None:
        """Halt if no key will come and the program has come round to the very same state."""
        if not self.hardware.controls.console.exhausted():
            return
        self._idle_polls += 1
        turn = self._idle_polls % _POLLS_BETWEEN_CHECKS
        if turn > _POLLS_A_LOOP or self.machine_code.has_handler():
            return
        place = self.text.position, self.memory.volatile_reads, self.machine_code.snapshot()
        if turn == 0:
            self._idle_place, self._idle_snapshot = place, self._snapshot()
        elif place == self._idle_place and self._snapshot() == self._idle_snapshot:
            raise Halt("keys")

    def _snapshot(self) -> object:
        unread = self.data.position, len(self.unread)
        return unread, list(self.stack), self.variables.snapshot(), bytes(self.memory.ram)
