"""The standard library's types that cross as data. None is imported until a value needs it."""

import os
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from io import BytesIO
from itertools import chain
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any, NamedTuple

from ..limits import MAX_DIGITS, MAX_ITEMS, MAX_NAME_LENGTH
from ..protocol import WireError

_NONE = type(None)
_DAY = ("year", "month", "day")
_CLOCK = ("hour", "minute", "second", "microsecond", "tzinfo", "fold")


class Kind(NamedTuple):
    """An immutable type: how to take a value apart, and how to put it together."""

    module: str
    split: Callable[[Any], tuple[Any, ...]]
    # Whether these fields, which may be anything, are a value within the limits.
    fits: Callable[..., bool]
    build: Callable[..., Any] = lambda cls, *fields: cls(*fields)


def _named(*names: str) -> Callable[[Any], tuple[Any, ...]]:
    return lambda value: tuple(getattr(value, name) for name in names)


def _whole(*fields: object) -> bool:
    return all(type(field) is int and field.bit_length() <= 3 * MAX_DIGITS for field in fields)


def _short(*fields: object) -> bool:
    return all(type(field) is str and len(field) <= MAX_NAME_LENGTH for field in fields)


def _fits_clock(*fields: Any) -> bool:
    *numbers, zone, fold = fields
    return _whole(*numbers, fold) and (zone is None or kind_of(zone) in ("timezone", "ZoneInfo"))


def _fits_decimal(text: object) -> bool:
    """A huge exponent is a short text, but an endless sum."""
    if type(text) is not str or len(text) > MAX_DIGITS:
        return False
    return abs(int(text.upper().partition("E")[2] or 0)) <= MAX_DIGITS


def _build_clock(cls: Any, *fields: Any) -> Any:
    return cls(*fields[:-1], fold=fields[-1])


def _path(name: str) -> tuple[str, Kind]:
    return name, Kind("pathlib", lambda path: (path.as_posix(),), _short)


_KINDS = {
    "complex": Kind("builtins", _named("real", "imag"), lambda *f: set(map(type, f)) == {float}),
    "range": Kind(
        "builtins",
        _named("start", "stop", "step"),
        lambda *fields: _whole(*fields) and not range(*fields)[MAX_ITEMS:],
    ),
    "slice": Kind(
        "builtins",
        _named("start", "stop", "step"),
        lambda *fields: {int, _NONE}.issuperset(map(type, fields)),
    ),
    "date": Kind("datetime", _named(*_DAY), _whole),
    "time": Kind("datetime", _named(*_CLOCK), _fits_clock, _build_clock),
    "datetime": Kind("datetime", _named(*_DAY, *_CLOCK), _fits_clock, _build_clock),
    "timedelta": Kind("datetime", _named("days", "seconds", "microseconds"), _whole),
    "timezone": Kind(
        "datetime",
        lambda zone: zone.__getinitargs__(),
        lambda offset, *name: kind_of(offset) == "timedelta" and _short(*name),
    ),
    "ZoneInfo": Kind("zoneinfo", _named("key"), _short),
    "Decimal": Kind("decimal", lambda number: (str(number),), _fits_decimal),
    "Fraction": Kind("fractions", _named("numerator", "denominator"), _whole),
    "UUID": Kind("uuid", _named("hex"), _short),
    **dict(map(_path, ("Path", "PurePosixPath", "PureWindowsPath"))),
}
VALUE_MODULES = {name: kind.module for name, kind in _KINDS.items()}
# What a test's patch has displaced: `datetime.date` is often replaced by a subclass.
_displaced: dict[tuple[str, str], Any] = {}
_SPELT = {"PosixPath": "Path", "WindowsPath": "Path"}


def remember(module: Any, name: str) -> None:
    """Before that name of the module is patched."""
    if name in _KINDS and getattr(module, "__name__", "") == _KINDS[name].module:
        _displaced.setdefault((module.__name__, name), getattr(module, name))


def _class_in(module: str, name: str) -> Any:
    return _displaced.get((module, name)) or getattr(sys.modules.get(module), name, None)


def clock_base(cls: type) -> str | None:
    """The kind that a subclass of `date` or `datetime` holds."""
    return next((n for n in map(kind_of_class, cls.__mro__) if n in ("date", "datetime")), None)


def kind_of(value: object) -> str | None:
    return kind_of_class(type(value))


def kind_of_class(cls: type) -> str | None:
    name = _SPELT.get(cls.__name__, cls.__name__)
    if name in _KINDS and _class_in(_KINDS[name].module, cls.__name__) is cls:
        return name
    return None


def fields_of(name: str, value: object) -> tuple[Any, ...]:
    return _KINDS[name].split(value)


def fits(name: str, fields: Any) -> bool:
    return _KINDS[name].fits(*fields)


def class_of(name: str) -> Any:
    return _class_in(import_module(_KINDS[name].module).__name__, name)


def built(name: str, fields: Any, subclass: type | None = None) -> Any:
    kind = _KINDS[name]
    return kind.build(subclass or class_of(name), *fields)


@lru_cache(maxsize=64)
def zone_rules(key: str) -> bytes:
    """They travel with a test's zone, since a confined worker may find none."""
    from importlib.resources import files
    from zoneinfo import TZPATH

    for folder in TZPATH:
        if os.path.isfile(path := os.path.join(folder, key)):
            with open(path, "rb") as file:
                return file.read()
    return files("tzdata").joinpath(f"zoneinfo/{key}").read_bytes()


@lru_cache(maxsize=64)
def zone_from(key: str, rules: bytes) -> Any:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(key)
    except (KeyError, OSError):
        return ZoneInfo.from_file(BytesIO(rules), key)


# The mutable types. Only their own methods are used, so no subclass's code runs.
MAPPINGS: tuple[type, ...] = (dict, OrderedDict, defaultdict, Counter)
MUTABLE = {kind.__name__: kind for kind in (list, set, deque, bytearray, *MAPPINGS)}
FROZEN = {kind.__name__: kind for kind in (int, float, str, bytes, tuple, frozenset)}
_MRO = vars(type)["__mro__"]
_DATA = frozenset({*MUTABLE.values(), *FROZEN.values()})


def data_base(cls: type) -> Any:
    """The built-in type whose data the instances of this class hold, if any."""
    return next((base for base in _MRO.__get__(cls) if base in _DATA), None)


def has_plain_dict(cls: type) -> bool:
    """Whether its instances' `__dict__` is their attributes, and no method of that name."""
    found = next((vars(base)["__dict__"] for base in cls.__mro__ if "__dict__" in vars(base)), None)
    return type(found) in (GetSetDescriptorType, MemberDescriptorType)


def items_of(kind: Any, container: Any) -> list[Any]:
    """For a mapping, keys and values in turn."""
    return list(
        chain.from_iterable(kind.items(container)) if kind in MAPPINGS else kind.__iter__(container)
    )


def setting_of(kind: Any, container: Any) -> Any:
    if kind is deque or kind is defaultdict:
        return vars(kind)["maxlen" if kind is deque else "default_factory"].__get__(container)
    return None


def emptied(kind: Any, cls: type, setting: Any) -> Any:
    container = kind.__new__(cls)
    if kind is deque:
        deque.__init__(container, (), setting)
    elif kind is defaultdict:
        defaultdict.__init__(container, setting)
    return container


def fill(kind: Any, container: Any, items: list[Any]) -> None:
    kind.clear(container)
    if kind in MAPPINGS:
        for key, value in zip(items[::2], items[1::2], strict=True):
            kind.__setitem__(container, key, value)
    elif kind is bytearray and not _whole(*items):
        raise WireError("not bytes")
    else:
        (kind.update if kind is set else kind.extend)(container, items)
