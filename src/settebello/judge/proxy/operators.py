"""Comparisons and arithmetic on the student's objects, without showing them an expected value.

Between two of the student's objects the student's method decides. Against plain data:

- A comparison is made on the trusted side. The student's method gets a decoy of the same type,
  and may raise, or fail the test by contradicting that result.
- An operand is an input, and crosses, if the test built the object: `Denaro(5) - 2`. An object
  that came as an answer may stand where a number was due, as in `media() - 7.5`: it gets an
  operand only if the suite names its class, never to subtract, and must give another object.
- What measures a distance, such as `abs(x - 3)` or `assertAlmostEqual`, is a comparison.
"""

import dis
import operator
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType, SimpleNamespace
from typing import Any

from settebello.judge.model import Cause, Failure
from settebello.judge.proxy.handles import Handle, Mirror, Remote
from settebello.judge.worker import values
from settebello.judge.worker.specials import ARITHMETIC, COMPARISONS

_DIFFERENCES = frozenset({"sub", "xor", "and", "or"})
_MEASURES = frozenset({"abs", "round"})
_ASSERTING_LIBRARIES = ("unittest.", "_pytest.")
_NUMBER, _TEXT = 7919, "7919"
_DECOYS: dict[type, Callable[[], object]] = {
    type(None): lambda: None,
    bool: lambda: _NUMBER,
    int: lambda: _NUMBER,
    float: lambda: _NUMBER + 0.5,
    str: lambda: _TEXT,
    bytes: _TEXT.encode,
    tuple: lambda: (_NUMBER, _NUMBER),
    list: lambda: [_NUMBER, _NUMBER],
    set: lambda: {_NUMBER},
    frozenset: lambda: frozenset({_NUMBER}),
    dict: lambda: {_TEXT: _NUMBER},
}
_DECOY_FIELDS: dict[str | None, tuple[object, ...]] = {
    "complex": (_NUMBER, 1),
    "Decimal": (_TEXT,),
    "Fraction": (_NUMBER, 2),
    "date": (_NUMBER, 1, 1),
    "datetime": (_NUMBER, 1, 1, 0),
    "time": (7, 9, 19, 0),
    "timedelta": (_NUMBER,),
}
_FORMS: dict[object, Callable[[Any], object]] = {
    "set": lambda items: dict.fromkeys(items).keys(),
    "items": lambda items: dict(items).items(),
    "dict": dict,
    "namespace": lambda items: SimpleNamespace(**dict(items)),
    "value": lambda value: value,
}


class Unconfirmed(AssertionError):
    """The student's method gave an answer that the trusted side cannot vouch for."""

    def __init__(self, handle: Handle, method: str, other: object) -> None:
        self.student_failure = Failure(
            Cause.WRONG,
            f"Qui un oggetto {type(handle).__name__} incontra un valore di tipo "
            f"{type(other).__name__}, e la risposta del suo {method} non può valere. Se la prova "
            "chiede un dato semplice, restituisci quello; se no, con un valore di un altro tipo "
            f"{method} deve restituire NotImplemented.",
        )


def _is_students(value: object) -> bool:
    return isinstance(value, Remote) or type(value) is Mirror


def _decoy(other: object) -> object:
    kind = values.data_base(type(other)) or type(other)
    if kind in _DECOYS:
        return _DECOYS[kind]()
    name = values.kind_of(other)
    return values.built(name, _DECOY_FIELDS[name]) if name and name in _DECOY_FIELDS else object()


def _plain(handle: Handle) -> tuple[Any, ...]:
    """The data that the object holds or stands for, alone in a tuple; or no data."""
    if kind := handle._sb_data:
        if kind in values.MUTABLE.values():
            data = values.emptied(kind, kind, values.setting_of(kind, handle))
            values.fill(kind, data, values.items_of(kind, handle))
            return (data,)
        if kind is frozenset:
            return (frozenset(values.items_of(kind, handle)),)
        return tuple(kind.__getnewargs__(handle))
    match handle._sb_session.request_a(tuple, "plain", handle):
        case (str(form), content) if form in _FORMS and not _is_students(content):
            return (_FORMS[form](content),)
    return ()


def _ask(handle: Handle, method: str, *others: object) -> Any:
    return handle._sb_session.request("operator", method, (handle, *others))


def _probe(handle: Handle, method: str, other: object) -> Any:
    return handle._sb_session.request("probe", method, (handle, other))


def comparison(name: str, *, is_written: bool = True) -> Callable[[Handle, object], Any]:
    method, apply = f"__{name}__", getattr(operator, name)

    def compare(handle: Handle, other: object) -> Any:
        if handle._sb_codec.is_filling:  # the worker has already told these keys apart
            return NotImplemented
        if type(other) is type(handle) or (isinstance(other, Remote) and not is_written):
            return handle._sb_session.request(name, "", (handle, other))
        if _is_students(other):
            return _ask(handle, method, other)
        if not is_written:
            return object.__ne__(handle, other) if name == "ne" else NotImplemented
        plain = _plain(handle)
        trusted = apply(plain[0], other) if plain else NotImplemented
        if name not in ("eq", "ne"):
            if _probe(handle, method, _decoy(other)) is not NotImplemented and not plain:
                raise Unconfirmed(handle, method, other)
            return trusted
        are_equal = bool(plain) and bool(trusted) == (name == "eq")
        own = handle if plain and type(plain[0]) is SimpleNamespace else plain and plain[0]
        answer = _probe(handle, method, own if are_equal else _decoy(other))
        if answer is NotImplemented:
            return answer
        if bool(answer) != (are_equal == (name == "eq")):
            raise Unconfirmed(handle, method, other)
        return bool(answer)

    return compare


def arithmetic(name: str, prefix: str) -> Callable[..., Any]:
    method = f"__{prefix}{name}__"

    def calculate(handle: Handle, other: object, *modulus: object) -> Any:
        codec = handle._sb_codec
        is_built = handle._sb_number in codec.built
        if not _is_students(other):
            compares = _measures(sys._getframe(1), is_built and name != "sub")
            if compares or not is_built:
                return _calculate_warily(handle, name, prefix, other, compares)
        if type(other) is type(handle) and not prefix and not modulus:
            result = handle._sb_session.request(name, "", (handle, other))
        else:
            result = _ask(handle, method, other, *modulus)
        if is_built and type(result) is type(handle):
            codec.built.add(result._sb_number)
        return result

    return calculate


def _calculate_warily(handle: Handle, name: str, prefix: str, other: object, compares: bool) -> Any:
    method = f"__{prefix}{name}__"
    if not compares and name not in _DIFFERENCES and type(handle) in handle._sb_codec.named:
        result = _ask(handle, method, other)
        is_number = isinstance(result, int | float | str)
        if result is NotImplemented or (isinstance(result, Handle) and not is_number):
            return result
    elif plain := _plain(handle):
        operands = (other, plain[0]) if prefix == "r" else (plain[0], other)
        return getattr(operator, f"__{name}__", divmod)(*operands)
    elif _probe(handle, method, _decoy(other)) is NotImplemented:
        return NotImplemented
    raise Unconfirmed(handle, method, other)


def _measures(caller: FrameType, is_input: bool) -> bool:
    if str(caller.f_globals.get("__name__")).startswith(_ASSERTING_LIBRARIES):
        return True
    return not is_input and _is_inside_a_measure(caller.f_code, caller.f_lasti)


@lru_cache(maxsize=256)
def _is_inside_a_measure(code: CodeType, offset: int) -> bool:
    """Whether this instruction computes an argument of `abs` or `round`."""
    spans: dict[int, Any] = {}
    starts, calls = set(), []
    for step in dis.get_instructions(code):
        if (at := step.positions) and None not in at:
            span = spans[step.offset] = (at[0], at[2]), (at[1], at[3])
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in _MEASURES:
                starts.add(span[0])
            elif step.opname.startswith("CALL"):
                calls.append(span)
    here = spans.get(offset)
    return here is not None and any(
        start in starts and start < here[0] and here[1] < end for start, end in calls
    )


OPERATORS = {f"__{name}__": comparison(name) for name in COMPARISONS} | {
    f"__{prefix}{name}__": arithmetic(name, prefix)
    for name in ARITHMETIC
    for prefix in ("", "r", "i")
}
