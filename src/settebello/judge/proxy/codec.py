"""The trusted half of the wire, for one test. All that it decodes is untrusted input."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from settebello.judge.limits import MAX_CLASSES, MAX_ERROR_TEXT, MAX_KEYS, MAX_MEMBERS
from settebello.judge.protocol import ClassInfo, ErrorState, Wire, WireError, checked, named_values
from settebello.judge.proxy.batch import Promise
from settebello.judge.proxy.handles import Handle, Mirror, Remote, RemoteError, own_attribute
from settebello.judge.proxy.mirrors import Mirrors, seen_as
from settebello.judge.proxy.offers import Offers
from settebello.judge.refusal import Refusal, RefusingName
from settebello.judge.worker import values
from settebello.judge.worker.errors import is_field, new_error, set_on_error
from settebello.judge.worker.wire import KEYED, SCALARS, Codec

_CONSTANTS = {"NotImplemented": NotImplemented, "Ellipsis": Ellipsis}
# The judge keeps its own notes on an exception under these names.
_RESERVED = ("__", "_sb_", "student_failure", "batch_step")
_set_slot = object.__setattr__


class ProxyCodec(Codec):
    def __init__(self, mirrors: Mirrors) -> None:
        super().__init__(first_number=2)
        self.classes: dict[int, type] = {}
        self.prefetched: dict[int, dict[str, Any]] = {}
        # For an object and a name, the value and its wire. Like `prefetched`, until a request.
        self.unasked: dict[tuple[int, str], tuple[Any, Wire]] = {}
        # The objects that the test made itself, and the classes that it names: see operators.py.
        self.built: set[int] = set()
        self.named: set[type] = set()
        # While a set or dict is rebuilt, its keys answer with the hashes that came with them.
        self.is_filling = False
        self.hashes: dict[int, int] = {}
        self.items_taken: Counter[int] = Counter()
        self.read_ahead: dict[int, Any] = {}
        self._mirrors = mirrors
        self._handles: dict[int, Any] = {}
        self._given: dict[int, Wire] = {}
        self._error_numbers: dict[int, int] = {}
        self._undo: list[Callable[[], Any]] = []
        self._changed: set[int] = set()
        self.offers = Offers(self.encode, self._undo)

    def encode_call(
        self, args: tuple[object, ...], kwargs: Mapping[str, object] | None
    ) -> tuple[list[Wire], dict[str, Wire]]:
        encode = self.encode
        arguments = []
        for value in args:
            arguments.append(value if type(value) in SCALARS else encode(value))
        return arguments, {key: encode(value) for key, value in kwargs.items()} if kwargs else {}

    def forget_reads(self) -> None:
        self.prefetched.clear()
        self.unasked.clear()

    def encode(self, value: Any, depth: int = 0) -> Wire:
        kind = type(value)
        if type(kind) is Mirror:
            if value._sb_codec is not self:
                raise Refusal("un oggetto dello studente è stato conservato da una prova all'altra")
            return ["o", value._sb_number]
        if kind is Mirror:
            self.named.add(value)
            return ["c", own_attribute(value, "_sb_index")]
        return value._sb_wire() if kind is Promise else Codec.encode(self, value, depth)

    def encode_object(self, value: Any, depth: int) -> Wire:
        kind = type(value)
        if isinstance(value, RefusingName):
            value._refuse()
        if id(value) in self._error_numbers:
            return ["o", self._error_numbers[id(value)]]
        if name := values.kind_of_class(kind):
            return self._encode_library_value(name, value, depth)
        data = values.data_base(kind)
        is_special = hasattr(kind, "_fields") or hasattr(kind, "__members__")
        if data and not is_special and self.offers.is_plain_subclass(kind):
            return self.encode_data(data, value, depth)
        return self.offers.wire(value, depth)

    def _encode_library_value(self, name: str, value: Any, depth: int) -> Wire:
        if name == "ZoneInfo":
            return ["zone", value.key, self.encode(values.zone_rules(value.key))]
        if name in ("time", "datetime") and not values.fits(name, values.fields_of(name, value)):
            raise Refusal("un fuso orario su misura non arriva allo studente: usa timezone")
        return self.encode_value(name, values.fields_of(name, value), depth)

    def pass_on_origin(self, source: Remote, result: Any) -> None:
        if type(result) is type(source) and source._sb_number in self.built:
            self.built.add(result._sb_number)

    def before_change(self, kind: type, container: Any) -> None:
        if id(container) not in self._changed and not isinstance(container, Remote):
            self._changed.add(id(container))
            self._undo.append(
                partial(values.fill, kind, container, values.items_of(kind, container))
            )

    def undo_changes(self) -> None:
        """A suite's own lists outlive the test, and the next student must find them intact."""
        self.is_filling = True
        while self._undo:
            with suppress(Exception):  # what holds the student's objects ends with the test
                self._undo.pop()()
        self._changed.clear()
        self.is_filling = False

    def fill(self, kind: type, container: Any, items: list[Any]) -> None:
        if kind in KEYED and len(items) > MAX_KEYS * (1 if kind is set else 2):
            raise WireError("too many keys")
        self.is_filling = True
        try:
            values.fill(kind, container, items)
        finally:
            self.is_filling = False

    def apply(self, changes: list[Wire]) -> None:
        """An object that only brings its attributes along is no answer."""
        wires, dropped = changes
        riders = [w[1] for w in wires if type(w) is list and w[0] == "o" and w[1] in self.built]
        for wire in wires:
            if type(wire) is list and wire[0] == "a":
                _, number, name, value = wire
                self.unasked[number, name] = self.decode(value), value
            else:
                self.decode(wire)
        self.forget(dropped)
        self.built.update(riders)

    def decode_object(self, wire: list[Wire], depth: int) -> Any:
        tag = wire[0]
        if tag == "o":
            number, attributes = wire[1], wire[3]
            if type(number) is not int or not SCALARS.issuperset(map(type, attributes.values())):
                raise WireError("bad object")
            self.prefetched[number] = attributes
            self.built.discard(number)
            if len(wire) > 4:
                return self._with_hash_or_data(wire, depth)
            self._given[number] = wire
            if number not in self._handles:
                return self._without_data(number, self.classes[wire[2]])
            return self._handles[number]
        if tag == "=":
            wire[:] = self._given[wire[1]]  # the log of calls keeps this wire
            self.built.discard(wire[1])
            return self._handles[wire[1]]
        if tag == "c":
            return seen_as(self.classes[wire[1]])
        if tag == "k":
            return self.offers.get(wire[1])
        if tag == "v":
            if not values.fits(wire[1], fields := self._decode_all(wire[2], depth)):
                raise WireError("bad value")
            try:
                return values.built(wire[1], fields)
            except OSError as error:  # of a zone's name, not of the machine
                raise WireError("bad value") from error
        if tag == "e":
            return self._error(wire, depth)
        if tag == "i":
            return self.offers.instance(*self._decode_all(wire[1:], depth))
        if tag == "constant":
            return _CONSTANTS[wire[1]]
        raise WireError("unknown tag")

    def _adopt(self, number: int, handle: Any) -> Any:
        _set_slot(handle, "_sb_codec", self)
        _set_slot(handle, "_sb_number", number)
        return self._handles.setdefault(number, handle)

    def _without_data(self, number: int, cls: Any) -> Any:
        if type(cls) is not Mirror or not issubclass(cls, Handle) or own_attribute(cls, "_sb_data"):
            cls = self._mirrors.opaque(cls)
        return self._adopt(number, object.__new__(cls))

    def _with_hash_or_data(self, wire: list[Wire], depth: int) -> Any:
        _, number, class_index, _, key, data = wire
        cls: Any = self.classes[class_index]
        if type(key) is int:
            self.hashes[number] = key
        handle = self._handles.get(number)
        if data is None:
            return self._without_data(number, cls) if handle is None else handle
        kind = cls._sb_data
        if kind in values.FROZEN.values():
            content = self.decode(data, depth + 1)
            if type(content) is not kind:
                raise WireError("data of another type")
            return self._adopt(number, kind.__new__(cls, content)) if handle is None else handle
        if data[0] != "r":
            told, setting = self.shared_kind(data, depth + 1)
            if told is not kind:
                raise WireError("data of another type")
            if handle is None:
                handle = self._adopt(number, values.emptied(kind, cls, setting))
            self.decode_shared(data, depth + 1, handle if handle._sb_data is kind else None)
        return self._handles[number]

    def _error(self, wire: list[Wire], depth: int) -> Any:
        _, number, class_wire, state_wire = wire
        cls = self.decode(class_wire, depth + 1)
        if type(number) is not int or not issubclass(cls, BaseException):
            raise WireError("bad error")
        if state_wire is None:
            return self._handles.get(number)
        if number not in self._handles and not issubclass(cls, BaseExceptionGroup):
            self._new_error(number, cls, ())  # first, since its state may lead back to it
        state = checked(ErrorState, self.decode(state_wire, depth + 1))
        if number not in self._handles:
            self._new_error(number, cls, state.args)
        error = self._handles[number]
        for name, value in named_values(state.attributes[:MAX_MEMBERS]).items():
            if _is_base_field(cls, name):
                with suppress(TypeError, AttributeError):
                    set_on_error(error, name, value)
            elif not name.startswith(_RESERVED) and not hasattr(BaseException, name):
                vars(error)[name] = value
        set_on_error(error, "args", state.args)
        error.__cause__, error.__context__ = state.cause, state.context
        error.__suppress_context__ = state.hides_context
        if isinstance(error, RemoteError):
            error._sb_text = state.text[:MAX_ERROR_TEXT]
        return error

    def _new_error(self, number: int, cls: Any, args: tuple[object, ...]) -> None:
        error = self._handles[number] = new_error(cls, args)
        self._error_numbers[id(error)] = number
        if isinstance(error, RemoteError):
            self._adopt(number, error)

    def learn_classes(self, descriptions: list[object]) -> None:
        is_first, (told, classes) = not self.classes, self._mirrors.last_loaded
        if is_first and descriptions == told:
            self.classes.update(classes)
            return
        for description in descriptions:
            index, name, module, base_indexes, methods, others = checked(ClassInfo, description)
            if len(self.classes) >= MAX_CLASSES:
                raise WireError("too many classes")
            bases = tuple(self.classes[base] for base in base_indexes[:20])
            self.classes[index] = self._mirrors.of(
                index, name[:80], module[:80], bases, methods, others
            )
        if is_first:
            self._mirrors.last_loaded = descriptions, dict(self.classes)


def _is_base_field(cls: type, name: str) -> bool:
    """Looking a name up on a mirror would be a request."""
    return any(is_field(base, name) for base in type.mro(cls) if type(base) is not Mirror)
