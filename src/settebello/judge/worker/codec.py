"""The worker's half of the wire: the student's objects stay here and cross as numbers.

["c", number]                           a class
["o", number, class, attributes]        an object; then its hash and its data, if it has either
["=", number]                           an object that this message has already given
["e", number, class, state]             an exception
["k", number]                           something of the test's, going back
["i", class, data]                      an instance of the test's enum or named tuple
["a", number, name, value]              among the changes: an attribute that was not asked for
"""

from collections.abc import Mapping
from types import FunctionType
from typing import Any, NamedTuple, cast

from ..limits import (
    MAX_CHAINED_ERRORS,
    MAX_KEYS,
    MAX_PREFETCHED_ITEMS,
    MAX_PREFETCHED_READS,
    MAX_PREFETCHED_TEXT,
)
from ..protocol import ClassInfo, Wire, made
from . import values
from .errors import state_of
from .specials import ARITHMETIC, SPECIAL
from .stand_ins import CallBack, StandIns
from .wire import KEYED, SCALARS, Codec

_HELD = frozenset("oc")
_WRITTEN_IN_PYTHON = 1 << 9
# Crossing keeps an object alive, and makes it an answer (proxy/operators.py): these would notice.
_NOTICE_CROSSING = frozenset(
    {"__del__", *(f"__{prefix}{name}__" for name in ARITHMETIC for prefix in ("", "r", "i"))}
)


class _Members(NamedTuple):
    # Names, with spaces between them. The rest is as in _Class.
    methods: str
    others: str
    computed: frozenset[str] | None
    data: Any
    is_inert: bool


_known_members: dict[Any, _Members] = {}


class _Class(NamedTuple):
    number: int
    computed: frozenset[str] | None
    # The built-in type whose data its instances hold.
    data: Any
    # Whether its instances always cross as a number and a few attributes.
    is_ordinary: bool
    # Whether they can cross before a test asks for them, with no effect.
    is_inert: bool


class WorkerCodec(Codec):
    def __init__(self, call_back: CallBack) -> None:
        super().__init__(first_number=1)
        self.held: dict[int, Any] = {}
        self._index_of: dict[int, int] = {}
        self._classes: dict[int, _Class] = {}
        self._stand_ins = StandIns(call_back, self.decode)
        # Of the objects that are keys, so that the other side can rebuild their set or dict.
        self._hashes: dict[int, int] = {}
        self._written: dict[int, Wire] = {}
        self._open_errors: list[int] = []
        self.new_classes: list[object] = []
        self.batch_results: dict[int, Any] = {}

    def start_message(self) -> None:
        Codec.start_message(self)
        if self._written:
            self._written = {}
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

    def encode(self, value: Any, depth: int = 0) -> Wire:
        """A short cut for the commonest value."""
        known = self._classes.get(id(type(value)))
        if not (known and known.is_inert) or self._hashes or id(value) in self._stand_ins.numbers:
            return Codec.encode(self, value, depth)
        if again := self._written.get(id(value)):
            return again
        number = self._index(value)
        self._written[id(value)] = ["=", number]
        return ["o", number, known.number, _attributes(value, known.computed)]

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

    def decode(self, wire: Wire, depth: int = 0) -> Any:
        if type(wire) is not list:
            return wire
        if wire[0] in _HELD:
            return self.held[wire[1]]
        return self.batch_results[wire[1]] if wire[0] == "p" else Codec.decode(self, wire, depth)

    def decode_object(self, wire: list[Any], depth: int) -> Any:
        if wire[0] == "v":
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
                values.append(self.held[wire[1]])
            else:
                values.append(self.batch_results[wire[1]] if wire[0] == "p" else self.decode(wire))
        return values, keywords and dict(
            zip(keywords, map(self.decode, keywords.values()), strict=True)
        )

    def reads_ahead(self, owner: object, asked: Mapping[str, list[str]], deep: bool) -> list[Wire]:
        """The attributes that tests have `asked` of such objects before, and so on from those.

        None of the student's code runs. Unless `deep`, only the owner's own lists are given.
        """
        wires: list[Wire] = []
        owners = [owner] if type(owner).__name__ in asked and self._is_inert(owner) else []
        if deep and owners:
            wires.append(self.encode(owner))
        for each in owners:
            computed = self._classes[id(type(each))].computed or ()
            for name in asked.get(type(each).__name__, ()):
                value = None if name in computed else each.__dict__.get(name)
                if deep and self._is_inert(value):
                    owners.append(value)
                elif type(value) is not list or not self._is_short_and_new(value):
                    continue
                wires.append(["a", self._index(each), name, self.encode(value)])
                if len(wires) >= MAX_PREFETCHED_READS:
                    return wires
        return wires

    def _is_inert(self, value: object) -> bool:
        known = self._classes.get(id(type(value)))
        return known is not None and known.is_inert

    def _is_short_and_new(self, items: list[object]) -> bool:
        is_short = len(items) <= MAX_PREFETCHED_ITEMS
        return is_short and id(items) not in self._number_of and all(map(self._is_inert, items))

    def _index(self, value: Any) -> int:
        index = self._index_of.get(id(value))
        if index is None:
            index = self._index_of[id(value)] = len(self.held)
            self.held[index] = value
        return index

    def _class(self, cls: type) -> _Class:
        """Number a class, and queue its description for the next reply."""
        if id(cls) not in self._classes:
            bases = [self._class(base).number for base in cls.__bases__ if base is not object]
            methods, others, computed, data, is_inert = _members(cls)
            unusual = cls.__module__ == "builtins" or issubclass(cls, type | BaseException)
            number, is_ordinary = self._index(cls), not (unusual or values.kind_of_class(cls))
            known = number, computed, data, is_ordinary, is_ordinary and is_inert
            self._classes[id(cls)] = made(_Class, known)
            told = number, cls.__name__, str(cls.__module__), bases, methods, others
            self.new_classes.append(made(ClassInfo, told))
        return self._classes[id(cls)]


def _members(cls: type) -> _Members:
    """Every test defines the same classes again, so the answer is kept."""
    key = cls.__name__, *[tuple(vars(base)) for base in cls.__mro__[:-1]]
    if key not in _known_members:
        own = vars(cls)
        named = own.items() if cls.__flags__ & _WRITTEN_IN_PYTHON else ()
        plain = {k: v for k, v in named if k[:2] != "__"}
        methods = [k for k, v in plain.items() if type(v) is FunctionType]
        others = [k for k, v in plain.items() if type(v) is not FunctionType]
        others += [k if own[k] is not None else f"{k}=None" for k in own if k in SPECIAL]
        computed, data = _computed_names(cls), values.data_base(cls)
        is_inert = bool(computed and not data and _NOTICE_CROSSING.isdisjoint(computed))
        _known_members[key] = _Members(
            " ".join(methods), " ".join(others), computed, data, is_inert
        )
    return _known_members[key]


def _computed_names(cls: type) -> frozenset[str] | None:
    """Names whose value may not be the one in the instance's dict; None if any may not."""
    if cls.__getattribute__ is not object.__getattribute__:  # type: ignore[comparison-overlap]
        return None
    return frozenset().union(*map(vars, cls.__mro__[:-1])) if values.has_plain_dict(cls) else None


def _attributes(value: Any, computed: frozenset[str] | None) -> dict[str, Any]:
    """Small public attributes ride along, which saves a crossing for each `carta.seme`."""
    attributes = {}
    if computed is not None:
        for name, item in value.__dict__.items():
            is_small = (
                len(item) <= MAX_PREFETCHED_TEXT if type(item) is str else type(item) in SCALARS
            )
            if is_small and name not in computed and name[:1] != "_":
                attributes[name] = item
    return attributes
