"""The worker's half of the wire: the student's objects stay here and cross as numbers."""

import builtins
from collections.abc import Callable, Mapping
from types import FunctionType, SimpleNamespace
from typing import Any, cast

from ..limits import MAX_KEYS, MAX_PREFETCHED_TEXT
from ..protocol import ClassInfo, Wire
from .wire import SCALARS, Codec, is_plain_key

_HELD = frozenset("oc")
_SPECIAL_NAMES = """
    init str repr eq hash lt le gt ge len iter next contains getitem setitem delitem call
    int float index neg abs round add radd sub rsub mul rmul truediv enter exit
"""
_SPECIAL = frozenset(f"__{name}__" for name in _SPECIAL_NAMES.split())
_known_members: dict[Any, tuple[str, str, frozenset[str] | None]] = {}


class WorkerCodec(Codec):
    def __init__(self, call_back: Callable[[int, tuple[Any, ...], dict[str, Any]], Any]) -> None:
        super().__init__(first_number=1)
        self._call_back = call_back
        self._objects: dict[int, Any] = {}
        self._index_of: dict[int, int] = {}
        self._classes: dict[int, tuple[int, frozenset[str] | None]] = {}
        self._stand_ins: dict[int, Any] = {}
        self._stand_in_numbers: dict[int, int] = {}
        self.new_classes: list[object] = []
        self.batch_results: dict[int, Any] = {}

    def is_copied(self, container: Any) -> bool:
        # Rebuilding a set of the student's objects would run the student's __hash__.
        return len(container) <= MAX_KEYS and all(map(is_plain_key, container))

    def encode_object(self, value: object, depth: int) -> Wire:
        kind = type(value)
        if issubclass(kind, type):
            return ["c", self.class_index(cast(type, value))]
        if id(value) in self._stand_in_numbers:
            return ["k", self._stand_in_numbers[id(value)]]
        if id(kind) not in self._classes:
            self.class_index(kind)
        class_index, computed = self._classes[id(kind)]
        return ["o", self._index(value), class_index, _attributes(value, computed)]

    def decode_object(self, wire: list[Any], depth: int) -> Any:
        tag, number = wire[0], wire[1]
        if tag in _HELD:
            return self._objects[number]
        if tag == "p":
            return self.batch_results[number]
        if tag == "range":
            return range(*wire[1:])
        if tag == "slice":
            return slice(*wire[1:])
        if tag == "builtin":
            return getattr(builtins, number)
        if number not in self._stand_ins:
            stand_in = self._callback(number) if tag == "k" else _StandIn()
            self._stand_ins[number] = stand_in
            self._stand_in_numbers[id(stand_in)] = number
        if tag == "n":
            vars(self._stand_ins[number]).update({k: self.decode(v) for k, v in wire[2].items()})
        return self._stand_ins[number]

    def decode_call(
        self, arguments: list[Wire], keywords: Mapping[str, Wire]
    ) -> tuple[list[Any], Any]:
        decode, objects = self.decode, self._objects
        values = [
            wire
            if type(wire) is not list
            else objects[wire[1]]
            if wire[0] in _HELD
            else decode(wire)
            for wire in arguments
        ]
        return values, keywords and {key: decode(wire) for key, wire in keywords.items()}

    def _callback(self, number: int) -> Callable[..., Any]:
        def funzione_del_test(*args: Any, **kwargs: Any) -> Any:
            return self._call_back(number, args, kwargs)

        return funzione_del_test

    def _index(self, value: Any) -> int:
        index = self._index_of.get(id(value))
        if index is None:
            index = self._index_of[id(value)] = len(self._objects)
            self._objects[index] = value
        return index

    def class_index(self, cls: type) -> int:
        """Number a class, and queue its description for the next reply."""
        if id(cls) not in self._classes:
            builtin = getattr(builtins, cls.__name__, None) is cls
            bases = [] if builtin else [b for b in cls.__bases__ if b is not object]
            base_indexes = [self.class_index(base) for base in bases]
            methods, others, computed = _members(cls, builtin)
            index = self._index(cls)
            self._classes[id(cls)] = index, computed
            self.new_classes.append(
                ClassInfo(index, cls.__name__, builtin, base_indexes, methods, others)
            )
        return self._classes[id(cls)][0]


class _StandIn(SimpleNamespace):
    """The public face of an object that a test made."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__  # type: ignore[assignment]


def _members(cls: type, builtin: bool) -> tuple[str, str, frozenset[str] | None]:
    """Its methods and its other names, as words, and its computed names.

    Every test defines the same classes again, so the answer is kept.
    """
    key = cls.__name__, *[tuple(vars(base)) for base in cls.__mro__[:-1]]
    if key not in _known_members:
        public = {} if builtin else {k: v for k, v in vars(cls).items() if k[:1] != "_"}
        methods = [k for k, v in public.items() if type(v) is FunctionType]
        others = [k for k, v in public.items() if type(v) is not FunctionType]
        others += _SPECIAL.intersection(dir(cls) if builtin else vars(cls))
        _known_members[key] = " ".join(methods), " ".join(others), _computed_names(cls)
    return _known_members[key]


def _computed_names(cls: type) -> frozenset[str] | None:
    """Names whose value may not be the one in the instance's dict; None if any may not."""
    if cls.__getattribute__ is not object.__getattribute__ or not cls.__dictoffset__:  # type: ignore[comparison-overlap]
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
