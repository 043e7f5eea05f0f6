"""The built-in functions."""

from collections.abc import Callable
from typing import NamedTuple

from c64card.basic import floats, maths
from c64card.basic.numerals import format_number, parse_number
from c64card.basic.state import State
from c64card.basic.tokens import TOKEN
from c64card.basic.variables import Value
from c64card.errors import BasicError
from c64card.memory import RANDOM_SEED


class Function(NamedTuple):
    # A letter for each argument: number, string, byte, anything; a capital if it is optional.
    arguments: str
    apply: Callable[..., Value | int]
    microseconds: int = 300
    needs_state: bool = False


def _asc(string: bytes) -> int:
    if not string:
        raise BasicError("ILLEGAL QUANTITY")
    return string[0]


def _mid(string: bytes, start: int, length: int = 255) -> bytes:
    if not start:
        raise BasicError("ILLEGAL QUANTITY")
    return string[start - 1 : start - 1 + length]


def _fre(state: State, ignored: Value) -> int:
    return (state.variables.free() + 32768) % 65536 - 32768


def _peek(state: State, address: float) -> int:
    return state.peek(floats.to_unsigned(address, 65536))


def _rnd(state: State, argument: float) -> float:
    memory = state.memory
    if argument > 0:
        number = maths.next_random(floats.unpack(memory.ram[RANDOM_SEED : RANDOM_SEED + 5]))
    elif argument < 0:
        number = maths.scramble(argument)
    else:
        number = memory.noise(32) / 2**32  # a C64 reads its timers
    memory.store(RANDOM_SEED, floats.pack(number))
    return number


_BY_NAME = {
    "SGN": Function("n", floats.sign),
    "INT": Function("n", floats.whole, 700),
    "ABS": Function("n", abs),
    "USR": Function("a", lambda state, value: state.machine_code.usr(value), needs_state=True),
    "FRE": Function("a", _fre, needs_state=True),
    "POS": Function("a", lambda state, ignored: state.hardware.editor.column, needs_state=True),
    "SQR": Function("n", maths.square_root, 50_000),
    "RND": Function("n", _rnd, 2000, needs_state=True),
    "LOG": Function("n", maths.log, 22_000),
    "EXP": Function("n", maths.exp, 26_000),
    "COS": Function("n", maths.cos, 27_000),
    "SIN": Function("n", maths.sin, 27_000),
    "TAN": Function("n", maths.tan, 52_000),
    "ATN": Function("n", maths.arctangent, 42_000),
    "PEEK": Function("n", _peek, needs_state=True),
    "LEN": Function("s", len),
    "STR$": Function("n", format_number, 7000),
    "VAL": Function("s", parse_number, 2000),
    "ASC": Function("s", _asc),
    "CHR$": Function("b", lambda code: bytes([code])),
    "LEFT$": Function("sb", lambda string, count: string[:count]),
    "RIGHT$": Function("sb", lambda string, count: string[max(len(string) - count, 0) :]),
    "MID$": Function("sbB", _mid),
}
FUNCTIONS = {TOKEN[name]: function for name, function in _BY_NAME.items()}
