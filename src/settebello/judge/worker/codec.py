"""The worker's half of the wire: the student's objects stay here and cross as numbers.

["c", number]                           a class
["o", number, class, attributes]        an object; then its hash and its data, if it has either
["e", number, class, state]             an exception
["k", number]                           something of the test's, going back
["i", class, data]                      an instance of the test's enum or named tuple
"""

from collections.abc import Mapping
from types import FunctionType
from typing import Any, NamedTuple, cast

from ..limits import MAX_CHAINED_ERRORS, MAX_KEYS, MAX_PREFETCHED_TEXT
from ..protocol import ClassInfo, Wire
from . import values
from .errors import state_of
from .specials import SPECIAL
from .stand_ins import CallBack, StandIns
from .wire import KEYED, SCALARS, Codec

_HELD = frozenset("oc")
_WRITTEN_IN_PYTHON = 1 << 9
_known_members: dict[Any, tuple[str, str, frozenset[str] | None]] = {}


class _Class(NamedTuple):
    number: int
    computed: frozenset[str] | None
    # The built-in type whose data its instances hold.
    data: Any
    # Whether its instances always cross as a number and a few attributes.
    is_ordinary: bool


class WorkerCodec(Codec):
    def __init__(self, call_back: CallBack) -> None:
        super().__init__(first_number=1)
        self._objects: dict[int, Any] = {}
        self._index_of: dict[int, int] = {}
        self._classes: dict[int, _Class] = {}
        self._stand_ins = StandIns(call_back, self.decode)
        # Of the objects that are keys, so that the other side can rebuild their set or dict.
        self._hashes: dict[int, int] = {}
        self._open_errors: list[int] = []
        self.new_classes: list[object] = []
        self.batch_results: dict[int, Any] = {}

    def start_message(self) -> None:
        super().start_message()
        if self._hashes:
            self._hashes.clear()

    def is_copied(self, kind: Any, container: Any) -> bool:
        try:
            return kind.__len__(container) <= MAX_KEYS and self._hash(kind.__iter__(container))
        except Exception:
            return False

    def _hash(self, keys: Any) -> bool:
        for key in list(keys):
            if type(key) in SCALARS:
                continue
            if self._stand_ins.hashes_by_callback(key):
                return False
            self._hashes[id(key)] = hash(key)
            kind = values.data_base(type(key))
            if kind in (tuple, frozenset) and not self._hash(kind.__iter__(key)):
                return False
        return True

    def encode_object(self, value: object, depth: int) -> Wire:
        kind = type(value)
        if id(value) in self._stand_ins.numbers:
            return ["k", self._stand_ins.numbers[id(value)]]
        known = self._classes.get(id(kind))
        if not (known and known.is_ordinary):
            if wire := self._encode_unusual(value, depth):
                return wire
            known = self._class(kind)
        wire = ["o", self._index(value), known.number, _attributes(value, known.computed)]
        if known.data or self._hashes:
            key = self._hashes.pop(id(value), None)
            if known.data and (known.data not in KEYED or self.is_copied(known.data, value)):
                return [*wire, key, self.encode_data(known.data, value, depth + 1)]
            return [*wire, key, None]
        return wire

    def _encode_unusual(self, value: Any, depth: int) -> Wire:
        kind = type(value)
        if issubclass(kind, type):
            return ["c", self._class(cast(type, value)).number]
        if value is NotImplemented or value is Ellipsis:
            return ["constant", repr(value)]
        if issubclass(kind, BaseException):
            return self._encode_error(value, depth)
        if data := self._stand_ins.data_of(value):
            return ["i", self.encode(kind), self.encode(data[0], depth + 1)]
        name = values.kind_of_class(kind)
        if id(kind) in self._stand_ins.numbers:
            name = values.clock_base(kind)
        if name and values.fits(name, fields := values.fields_of(name, value)):
            return self.encode_value(name, fields, depth)
        return None

    def _encode_error(self, error: BaseException, depth: int) -> Wire:
        wire = ["e", self._index(error), self.encode(type(error)), None]
        if id(error) not in self._open_errors and len(self._open_errors) <= MAX_CHAINED_ERRORS:
            self._open_errors.append(id(error))
            wire[-1] = self.encode(tuple(state_of(error)), depth + 1)
            self._open_errors.pop()
        return wire

    def decode_object(self, wire: list[Any], depth: int) -> Any:
        tag = wire[0]
        if tag in _HELD:
            return self._objects[wire[1]]
        if tag == "p":
            return self.batch_results[wire[1]]
        if tag == "v":
            return values.built(wire[1], self._decode_all(wire[2], depth))
        return self._stand_ins.decode(wire)

    def decode_call(
        self, arguments: list[Wire], keywords: Mapping[str, Wire]
    ) -> tuple[list[Any], Any]:
        values = []
        for wire in arguments:
            if type(wire) is not list:
                values.append(wire)
            elif wire[0] in _HELD:
                values.append(self._objects[wire[1]])
            else:
                values.append(self.batch_results[wire[1]] if wire[0] == "p" else self.decode(wire))
        return values, keywords and dict(
            zip(keywords, map(self.decode, keywords.values()), strict=True)
        )

    def _index(self, value: Any) -> int:
        index = self._index_of.get(id(value))
        if index is None:
            index = self._index_of[id(value)] = len(self._objects)
            self._objects[index] = value
        return index

    def _class(self, cls: type) -> _Class:
        """Number a class, and queue its description for the next reply."""
        if id(cls) not in self._classes:
            bases = [self._class(base).number for base in cls.__bases__ if base is not object]
            methods, others, computed = _members(cls)
            computed = computed if values.has_plain_dict(cls) else None
            unusual = cls.__module__ == "builtins" or issubclass(cls, type | BaseException)
            number, is_ordinary = self._index(cls), not (unusual or values.kind_of_class(cls))
            self._classes[id(cls)] = _Class(number, computed, values.data_base(cls), is_ordinary)
            self.new_classes.append(
                ClassInfo(number, cls.__name__, str(cls.__module__), bases, methods, others)
            )
        return self._classes[id(cls)]


def _members(cls: type) -> tuple[str, str, frozenset[str] | None]:
    """Its methods and its other names, as words, and its computed names.

    Every test defines the same classes again, so the answer is kept.
    """
    key = cls.__name__, *[tuple(vars(base)) for base in cls.__mro__[:-1]]
    if key not in _known_members:
        own = vars(cls)
        named = own.items() if cls.__flags__ & _WRITTEN_IN_PYTHON else ()
        plain = {k: v for k, v in named if k[:2] != "__"}
        methods = [k for k, v in plain.items() if type(v) is FunctionType]
        others = [k for k, v in plain.items() if type(v) is not FunctionType]
        others += [k if own[k] is not None else f"{k}=None" for k in own if k in SPECIAL]
        _known_members[key] = " ".join(methods), " ".join(others), _computed_names(cls)
    return _known_members[key]


def _computed_names(cls: type) -> frozenset[str] | None:
    """Names whose value may not be the one in the instance's dict; None if any may not."""
    if cls.__getattribute__ is not object.__getattribute__:  # type: ignore[comparison-overlap]
        return None
    return frozenset().union(*map(vars, cls.__mro__[:-1]))


def _attributes(value: Any, computed: frozenset[str] | None) -> dict[str, Any]:
    """Small public attributes ride along, which saves a crossing for each `carta.seme`."""
    if computed is None:
        return {}
    return {
        name: item
        for name, item in value.__dict__.items()
        if type(item) in SCALARS
        and name[:1] != "_"
        and name not in computed
        and (type(item) is not str or len(item) <= MAX_PREFETCHED_TEXT)
    }
