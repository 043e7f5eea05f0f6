"""The trusted half of the wire, for one test. All that it decodes is untrusted input."""

import builtins
import inspect
from collections.abc import Mapping
from typing import Any

from settebello.judge.limits import MAX_CLASSES, MAX_KEYS, MAX_MEMBERS
from settebello.judge.protocol import ClassInfo, Wire, WireError, checked
from settebello.judge.proxy.batch import Promise
from settebello.judge.proxy.handles import (
    Attribute,
    Handle,
    Method,
    Mirror,
    Requester,
    special_methods,
)
from settebello.judge.student_imports import Refusal, RefusingName
from settebello.judge.worker.wire import SCALARS, Codec, is_plain_key

_EXCEPTIONS = {
    name: value
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
}
_PLAIN_TYPES = {t.__name__: t for t in (int, float, str, tuple, list, set, frozenset, dict)}
_set_slot = object.__setattr__


class ProxyCodec(Codec):
    def __init__(self, session: Requester, mirrors: dict[object, type]) -> None:
        super().__init__(first_number=2)
        self.classes: dict[int, type] = {}
        self.prefetched: dict[int, dict[str, Any]] = {}
        self.offered: list[Any] = []
        self._session = session
        self._mirrors = mirrors
        self._handles: dict[int, Handle] = {}
        self._offer_numbers: dict[int, int] = {}
        self._originals: dict[int, tuple[Any, Any]] = {}

    def encode_call(
        self, args: tuple[object, ...], kwargs: Mapping[str, object] | None
    ) -> tuple[list[Wire], dict[str, Wire]]:
        encode = self.encode
        arguments = [v if type(v) in SCALARS else encode(v) for v in args]
        return arguments, {key: encode(value) for key, value in kwargs.items()} if kwargs else {}

    def encode_object(self, value: Any, depth: int) -> Wire:
        if isinstance(value, Handle):
            if value._sb_codec is not self:
                raise Refusal("un oggetto dello studente è stato conservato da una prova all'altra")
            return ["o", value._sb_number]
        if type(value) is Mirror:
            return ["c", value._sb_index]
        if type(value) is Promise:
            return value._sb_wire()
        if isinstance(value, RefusingName):
            value._refuse()
        for plain in (list, tuple, dict, set):
            if isinstance(value, plain):
                return self.encode(plain(value), depth)
        if type(value) in (range, slice):
            return [type(value).__name__, value.start, value.stop, value.step]
        if vars(builtins).get(name := getattr(value, "__name__", "")) is value:
            return ["builtin", name]
        for index, cls in self.classes.items():
            if cls is value:  # one of the student's exception classes
                return ["c", index]
        if not isinstance(value, type):
            if callable(value):
                return ["k", self._offer(value)]
            if hasattr(value, "__dict__") and not inspect.ismodule(value):
                return ["n", self._offer(value), self._public_face(value, depth)]
        raise Refusal(f"un valore di tipo {type(value).__name__} non può arrivare allo studente")

    def _offer(self, value: Any) -> int:
        if id(value) not in self._offer_numbers:
            self._offer_numbers[id(value)] = len(self.offered)
            self.offered.append(value)
        return self._offer_numbers[id(value)]

    def _public_face(self, value: Any, depth: int) -> dict[str, Any]:
        """A copy of the public attributes. The worker can never ask for any other."""
        names = [name for name in dir(value) if not name.startswith("_")]
        return dict(
            zip(names, self._encode_all([getattr(value, n) for n in names], depth), strict=True)
        )

    def offer(self, number: object) -> Any:
        if type(number) is not int or not 0 <= number < len(self.offered):
            raise WireError("no such callback")
        return self.offered[number]

    def before_change(self, container: Any) -> None:
        if id(container) not in self._originals:
            self._originals[id(container)] = container, container.copy()

    def undo_changes(self) -> None:
        """A suite's own lists outlive the test, and the next student must find them intact."""
        while self._originals:
            container, original = self._originals.popitem()[1]
            container.clear()
            (container.extend if type(container) is list else container.update)(original)

    def checked_keys(self, keys: list[Any]) -> list[Any]:
        if len(keys) > MAX_KEYS or not all(map(is_plain_key, keys)):
            raise WireError("bad keys")
        return keys

    def decode_object(self, wire: list[Wire], depth: int) -> Any:
        if wire[0] == "o":
            _, number, class_index, attributes = wire
            if type(number) is not int or not SCALARS.issuperset(map(type, attributes.values())):
                raise WireError("bad object")
            self.prefetched[number] = attributes
            if number not in self._handles:
                self._handles[number] = self._new_handle(number, self.classes[class_index])
            return self._handles[number]
        if wire[0] == "c":
            return self.classes[wire[1]]
        if wire[0] == "k":
            return self.offer(wire[1])
        raise WireError("unknown tag")

    def _new_handle(self, number: int, cls: type) -> Handle:
        if type(cls) is not Mirror:  # an exception that was returned, not raised
            cls = self._mirror(-1, cls.__name__, (), "", "")
        handle: Handle = object.__new__(cls)
        _set_slot(handle, "_sb_codec", self)
        _set_slot(handle, "_sb_number", number)
        return handle

    def learn_classes(self, descriptions: list[object]) -> None:
        for description in descriptions:
            index, name, builtin, base_indexes, methods, others = checked(ClassInfo, description)
            if len(self.classes) >= MAX_CLASSES:
                raise WireError("too many classes")
            if builtin and name in _EXCEPTIONS:
                self.classes[index] = _EXCEPTIONS[name]
            elif builtin and name in _PLAIN_TYPES:
                self.classes[index] = self._mirror(index, name, (), "", others, _PLAIN_TYPES[name])
            else:
                bases = tuple(self.classes[base] for base in base_indexes[:20])
                self.classes[index] = self._mirror(index, name[:80], bases, methods, others)

    def _mirror(
        self,
        index: int,
        name: str,
        bases: tuple[type, ...],
        methods: str,
        others: str,
        plain: type | None = None,
    ) -> type:
        """Each test defines the same classes again, so their mirrors are kept."""
        key = index, name, bases, methods, others, plain
        if key not in self._mirrors:
            if errors := tuple(base for base in bases if type(base) is not Mirror):
                self._mirrors[key] = type(name, errors, {})
            else:
                names = others.split()[:MAX_MEMBERS]
                members = {n: Attribute(n) for n in names}
                members |= {n: Method(n) for n in methods.split()[:MAX_MEMBERS]}
                namespace: dict[str, Any] = {n: m for n, m in members.items() if n[:1] != "_"}
                namespace |= special_methods(names)
                namespace |= {"__slots__": (), "_sb_session": self._session, "_sb_index": index}
                if plain:  # isinstance() consults it, so a named tuple counts as a tuple
                    namespace["__class__"] = property(lambda handle: plain)
                self._mirrors[key] = Mirror(name, bases or (Handle,), namespace)
        return self._mirrors[key]
