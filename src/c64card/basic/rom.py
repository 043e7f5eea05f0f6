"""Our own stand-ins for the routines of the two ROMs that machine code commonly calls."""

from collections.abc import Callable

from c64card import petscii
from c64card.basic import expressions, floats, reading
from c64card.basic.scanner import COMMA
from c64card.basic.state import State
from c64card.errors import BasicError
from c64card.memory import COLUMNS, ROWS, STATUS, Memory
from c64card.processor import CARRY, NEGATIVE, ZERO, Registers

_Routine = Callable[[State, Registers], object]
ROUTINES: dict[int, _Routine] = {}

_INTEGER, _EXPONENT, _LOW_MANTISSA, _SIGN = 20, 97, 100, 102
_NAME_LENGTH, _FILE, _SECONDARY, _NAME = 183, 184, 185, 187
_FILE_NOT_FOUND = 4


def accumulator(memory: Memory) -> float:
    """The number in BASIC's floating-point accumulator, where USR's argument and result go."""
    size = abs(floats.unpack(memory.ram[_EXPONENT:_SIGN]))
    return -size if size and memory.ram[_SIGN] & 128 else size


def set_accumulator(memory: Memory, number: float) -> None:
    # Unlike a stored number, it keeps the mantissa's leading 1 and has a byte for the sign.
    memory.store(_EXPONENT, floats.pack(-abs(number)) + bytes([255 * (number < 0)]))


def _at(*addresses: int) -> Callable[[_Routine], _Routine]:
    def register(routine: _Routine) -> _Routine:
        ROUTINES.update(dict.fromkeys(addresses, routine))
        return routine

    return register


def _answer(cpu: Registers, byte: int) -> None:
    """Leave a byte in A with its flags, and the clear carry that means success."""
    cpu.a = byte
    cpu.p = cpu.p & ~(CARRY | ZERO | NEGATIVE) | byte & NEGATIVE | (0 if byte else ZERO)


ROUTINES |= {
    0xE510: lambda state, cpu: state.hardware.editor.settle(),
    0xE56C: lambda state, cpu: state.hardware.editor.settle(),
    0xE544: lambda state, cpu: state.hardware.editor.clear(),
    0xE566: lambda state, cpu: state.hardware.editor.home(),
    0xE9FF: lambda state, cpu: state.hardware.editor.clear_row(cpu.x),
    0xAAD7: lambda state, cpu: state.print(b"\r"),
    0xBDCD: lambda state, cpu: state.print(b"%d" % (cpu.a << 8 | cpu.x)),
    0xFFB7: lambda state, cpu: _answer(cpu, state.memory.ram[STATUS]),
    0xFFE1: lambda state, cpu: _answer(cpu, 255),  # RUN/STOP is never down
    0xAEFD: lambda state, cpu: state.text.expect(COMMA),
    0xAD8A: lambda state, cpu: set_accumulator(state.memory, expressions.number(state)),
    0xB3A2: lambda state, cpu: set_accumulator(state.memory, cpu.y),
}


@_at(0xFF90, 0xFF9F, 0xEA87, 0xFFCC, 0xFFE7, 0xFFEA)
def _nothing_to_do(state: State, cpu: Registers) -> None:
    """SETMSG, SCNKEY, CLRCHN, CLALL, UDTIM: keys and clock need no help, and no file is open."""


@_at(0xFFD2, 0xF1CA, 0xE716, 0xAB47)
def _chrout(state: State, cpu: Registers) -> None:
    state.print(bytes([cpu.a]))
    _answer(cpu, cpu.a)


@_at(0xFFE4, 0xF13E)
def _getin(state: State, cpu: Registers) -> None:
    key = state.hardware.controls.take_key()
    if key is None:
        state.found_no_key()
    _answer(cpu, key or 0)


@_at(0xFFCF, 0xF157)
def _chrin(state: State, cpu: Registers) -> None:
    if not state.unread:
        state.unread += reading.typed_line(state) + bytes([petscii.RETURN])
    _answer(cpu, state.unread.pop(0))


@_at(0xFFF0, 0xE50A)
def _plot(state: State, cpu: Registers) -> None:
    editor = state.hardware.editor
    if not cpu.p & CARRY:
        editor.row, editor.column = cpu.x, cpu.y
        editor.settle()
    cpu.x, cpu.y = editor.row, editor.column


@_at(0xFFED)
def _screen(state: State, cpu: Registers) -> None:
    cpu.x, cpu.y = COLUMNS, ROWS


@_at(0xFFDE)
def _rdtim(state: State, cpu: Registers) -> None:
    cpu.a, cpu.x, cpu.y = state.memory.jiffies.to_bytes(3, "little")


@_at(0xFFDB)
def _settim(state: State, cpu: Registers) -> None:
    state.memory.jiffies = cpu.y << 16 | cpu.x << 8 | cpu.a


@_at(0xFFBA)
def _setlfs(state: State, cpu: Registers) -> None:
    state.memory.store(_FILE, bytes([cpu.a, cpu.y, cpu.x]))


@_at(0xFFBD)
def _setnam(state: State, cpu: Registers) -> None:
    state.memory.ram[_NAME_LENGTH] = cpu.a
    state.memory.store(_NAME, bytes([cpu.x, cpu.y]))


@_at(0xFFD5)
def _load(state: State, cpu: Registers) -> None:
    ram, name = state.memory.ram, state.memory.word(_NAME)
    try:
        prg = state.hardware.find_file(bytes(ram[name : name + ram[_NAME_LENGTH]]) or b"*")
    except BasicError:
        cpu.a, cpu.p = _FILE_NOT_FOUND, cpu.p | CARRY
        return
    if not cpu.a:  # anything else asks only to verify
        end = state.hardware.load(prg, None if ram[_SECONDARY] else cpu.y << 8 | cpu.x)
        cpu.y, cpu.x = divmod(end & 65535, 256)
    cpu.p &= ~CARRY


@_at(0xAB1E)
def _strout(state: State, cpu: Registers) -> None:
    start = cpu.y << 8 | cpu.a
    state.print(bytes(state.memory.ram[start : start + 255]).partition(b"\0")[0])


@_at(0xB79E)
def _getbyt(state: State, cpu: Registers) -> None:
    cpu.x = expressions.byte(state)


@_at(0xB7F1, 0xE200)
def _comma_and_byte(state: State, cpu: Registers) -> None:
    state.text.expect(COMMA)
    _getbyt(state, cpu)


@_at(0xB7EB)
def _address_and_byte(state: State, cpu: Registers) -> None:
    state.memory.set_word(_INTEGER, expressions.address(state))
    _comma_and_byte(state, cpu)


@_at(0xB7F7)
def _getadr(state: State, cpu: Registers) -> None:
    address = floats.to_unsigned(accumulator(state.memory), 65536)
    state.memory.set_word(_INTEGER, address)
    _leave_integer(state, cpu, address)


@_at(0xB1AA, 0xB1BF)
def _ayint(state: State, cpu: Registers) -> None:
    _leave_integer(state, cpu, floats.to_integer(accumulator(state.memory)))


def _leave_integer(state: State, cpu: Registers, integer: int) -> None:
    cpu.a, cpu.y = divmod(integer & 65535, 256)
    state.memory.store(_LOW_MANTISSA, bytes([cpu.a, cpu.y]))


@_at(0xB391)
def _givayf(state: State, cpu: Registers) -> None:
    set_accumulator(state.memory, int.from_bytes([cpu.a, cpu.y], signed=True))


@_at(0xB248)
def _illegal_quantity(state: State, cpu: Registers) -> None:
    """Where USR leads until a program says otherwise."""
    raise BasicError("ILLEGAL QUANTITY")
