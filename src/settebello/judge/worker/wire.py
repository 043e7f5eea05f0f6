"""How both sides write a value in a message.

    None, bool, int, float, str      as they are
    ["t", items]  ["f", items]       tuple, frozenset
    ["l"|"s"|"d", number, items]     list, set, dict (keys and values in turn)
    ["m", number, name, setting, items]    deque, bytearray, Counter...: see values.py
    ["v", name, fields]              date, Decimal, Path, range...: see values.py
    ["r", number]                    a container that this message has already given
    ["b", hex]                       bytes
    any other tag                    an object that stays on its own side

A mutable container that both sides hold is kept in step: whoever changed it sends it again
with the next message. So `mano.carte.append(c)` works, and so does a student's function that
mutates its argument.
"""

from itertools import count
from operator import is_
from typing import Any

from ..limits import MAX_DEPTH, MAX_ITEMS
from ..protocol import Wire, WireError
from . import values
from .cpython import HELD_BY_NOTHING_ELSE, references_to_first

SCALARS = frozenset({type(None), bool, int, float, str})
_TAGS: dict[type, str] = {list: "l", set: "s", dict: "d"}
_TAGGED = {tag: kind for kind, tag in _TAGS.items()}
_MUTABLE = frozenset(values.MUTABLE.values())
_CONTAINERS = frozenset({*_MUTABLE, tuple, frozenset, bytes})
KEYED = frozenset({set, frozenset, *values.MAPPINGS})


def _differs(container: Any, agreed: list[Any], kind: type) -> bool:
    now = container if type(container) is list else values.items_of(kind, container)
    return len(now) != len(agreed) or not all(map(is_, now, agreed))


class Codec:
    """One side's encoder and decoder. Subclasses handle the objects that do not cross."""

    def __init__(self, first_number: int) -> None:
        # One side numbers with odd numbers and the other with even ones.
        self._numbers = count(first_number, 2)
        self._shared: dict[int, list[Any]] = {}  # [container, its items as last agreed, its kind]
        self._number_of: dict[int, int] = {}
        self._in_message: set[int] = set()
        self._room = MAX_ITEMS

    def encode_object(self, value: Any, depth: int) -> Wire:
        raise NotImplementedError

    def decode_object(self, wire: list[Wire], depth: int) -> Any:
        raise NotImplementedError

    def is_copied(self, kind: Any, container: Any) -> bool:
        """Whether a set or a mapping crosses as data."""
        return True

    def fill(self, kind: type, container: Any, items: list[Any]) -> None:
        values.fill(kind, container, items)

    def start_message(self) -> None:
        self._in_message.clear()
        self._room = MAX_ITEMS

    def encode(self, value: Any, depth: int = 0) -> Wire:
        kind = type(value)
        if kind in SCALARS:
            return value
        if kind not in _CONTAINERS:
            return self.encode_object(value, depth)
        if kind is list:
            return self._encode_shared(list, value, depth)
        if kind is tuple:
            return ["t", self._encode_all(value, depth)]
        if kind in KEYED and not self.is_copied(kind, value):
            return self.encode_object(value, depth)
        return self.encode_data(kind, value, depth)

    def encode_data(self, kind: Any, value: Any, depth: int) -> Wire:
        """The data of a built-in type, which may lie in an instance of a subclass."""
        if kind in _MUTABLE:
            return self._encode_shared(kind, value, depth)
        if kind is tuple or kind is frozenset:
            items = self._encode_all(values.items_of(kind, value), depth)
            return ["t" if kind is tuple else "f", items]
        [bare] = kind.__getnewargs__(value)
        return ["b", bare.hex()] if kind is bytes else bare

    def encode_value(self, name: str, fields: tuple[Any, ...], depth: int) -> Wire:
        return ["v", name, self._encode_all(fields, depth)]

    def _encode_all(self, items: Any, depth: int) -> list[Wire]:
        self._room -= len(items)
        if depth > MAX_DEPTH or self._room < 0:
            raise WireError("value too large")
        return [v if type(v) in SCALARS else self.encode(v, depth + 1) for v in items]

    def _encode_shared(self, kind: type, container: Any, depth: int) -> Wire:
        number = self._number_of.get(id(container)) or next(self._numbers)
        if number in self._in_message:
            return ["r", number]
        self._in_message.add(number)
        items = container[:] if type(container) is list else values.items_of(kind, container)
        self._share(number, container, items, kind)
        if kind in _TAGS:
            return [_TAGS[kind], number, self._encode_all(items, depth)]
        setting = self.encode(values.setting_of(kind, container), depth + 1)
        return ["m", number, kind.__name__, setting, self._encode_all(items, depth)]

    def _share(self, number: int, container: Any, items: list[Any], kind: type) -> None:
        self._shared[number] = [container, items, kind]
        self._number_of[id(container)] = number

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            if entry := self._shared.pop(number, None):
                del self._number_of[id(entry[0])]

    def changes(self) -> list[Any]:
        """[containers changed here, numbers of those dropped here]; empty when neither.

        Dropping what this side no longer holds keeps the cost of a call constant.
        """
        if not self._shared:
            return []
        changed, dropped = [], []
        for number in list(self._shared):
            entry = self._shared[number]
            stale = number not in self._in_message and _differs(*entry)
            if stale and (entry[2] not in KEYED or self.is_copied(entry[2], entry[0])):
                changed.append(self._encode_shared(entry[2], entry[0], 0))
            if references_to_first(entry) <= HELD_BY_NOTHING_ELSE:
                dropped.append(number)
                del self._shared[number], self._number_of[id(entry[0])]
        return [changed, dropped] if changed or dropped else []

    def apply(self, changes: list[Wire]) -> None:
        if changes:
            changed, dropped = changes
            for wire in changed:
                self.decode(wire)
            self.forget(dropped)

    def decode(self, wire: Wire, depth: int = 0) -> Any:
        if type(wire) is not list:
            if type(wire) is dict:
                raise WireError("untagged value")
            return wire
        if depth > MAX_DEPTH + 2:
            raise WireError("value too deep")
        tag = wire[0]
        if tag == "o" or tag == "=":  # the commonest
            return self.decode_object(wire, depth)
        if tag == "t":
            return tuple(self._decode_all(wire[1], depth))
        if tag in _TAGGED or tag == "m":
            return self.decode_shared(wire, depth)
        if tag == "r":
            return self._shared[wire[1]][0]
        if tag == "f":
            keys: set[Any] = set()
            self.fill(set, keys, self._decode_all(wire[1], depth))
            return frozenset(keys)
        if tag == "b":
            return bytes.fromhex(wire[1])
        return self.decode_object(wire, depth)

    def _decode_all(self, wires: list[Wire], depth: int) -> list[Any]:
        if type(wires) is not list:
            raise WireError("items are not a list")
        return [w if type(w) in SCALARS else self.decode(w, depth + 1) for w in wires]

    def before_change(self, kind: type, container: Any) -> None:
        """The other side is about to overwrite a container that this side holds."""

    def shared_kind(self, wire: list[Wire], depth: int) -> tuple[Any, Any]:
        """A mutable container's type, and its setting."""
        if wire[0] == "m":
            _, _, name, setting, _ = wire
            return values.MUTABLE[name], self.decode(setting, depth + 1)
        tag, _, _ = wire
        return _TAGGED[tag], None

    def decode_shared(self, wire: list[Wire], depth: int, into: Any = None) -> Any:
        number = wire[1]
        if wire[0] == "l" and into is None and number not in self._shared:  # the commonest
            _, _, wires = wire
            fresh: list[Any] = []
            entry = self._shared[number] = [fresh, [], list]
            self._number_of[id(fresh)] = number
            fresh[:] = entry[1] = self._decode_all(wires, depth)
            return fresh
        kind, setting = self.shared_kind(wire, depth)
        if number in self._shared:
            if self._shared[number][2] is not kind:
                raise WireError("a container changed type")
            self.before_change(kind, self._shared[number][0])
        else:
            new = values.emptied(kind, kind, setting) if into is None else into
            self._share(number, new, [], kind)
        entry = self._shared[number]
        container, items = entry[0], self._decode_all(wire[-1], depth)
        if type(container) is list:
            container[:] = entry[1] = items
        else:
            self.fill(kind, container, items)
            entry[1] = values.items_of(kind, container)
        return container
