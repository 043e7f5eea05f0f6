"""How both sides write a value in a message.

    None, bool, int, float, str      as they are
    ["t", items]  ["f", items]       tuple, frozenset
    ["l"|"s"|"d", number, items]     list, set, dict (keys and values in turn)
    ["r", number]                    a container that this message has already given
    ["b", hex]                       bytes
    any other tag                    an object that stays on its own side

A list, set or dict that both sides hold is kept in step: whoever changed it sends it again
with the next message. So `mano.carte.append(c)` works, and so does a student's function that
mutates its argument.
"""

from itertools import chain, count
from operator import is_
from typing import Any

from ..limits import MAX_DEPTH, MAX_ITEMS
from ..protocol import Wire, WireError
from .cpython import HELD_BY_NOTHING_ELSE, references_to_first

SCALARS = frozenset({type(None), bool, int, float, str})
_MUTABLE: dict[type, str] = {list: "l", set: "s", dict: "d"}
_CONTAINERS = frozenset({*_MUTABLE, tuple, frozenset, bytes})
_MUTABLE_TYPES = {tag: kind for kind, tag in _MUTABLE.items()}


def is_plain_key(value: object) -> bool:
    kind = type(value)
    if kind in SCALARS or kind is bytes:
        return True
    return kind in (tuple, frozenset) and all(map(is_plain_key, value))  # type: ignore[call-overload]


def _items(container: Any) -> list[Any]:
    return list(chain.from_iterable(container.items()) if type(container) is dict else container)


def _differs(container: Any, agreed: list[Any]) -> bool:
    now = container if type(container) is list else _items(container)
    return len(now) != len(agreed) or not all(map(is_, now, agreed))


class Codec:
    """One side's encoder and decoder. Subclasses handle the objects that do not cross."""

    def __init__(self, first_number: int) -> None:
        # One side numbers with odd numbers and the other with even ones.
        self._numbers = count(first_number, 2)
        self._shared: dict[int, list[Any]] = {}  # number -> [container, its items as last agreed]
        self._number_of: dict[int, int] = {}
        self._in_message: set[int] = set()
        self._room = MAX_ITEMS

    def encode_object(self, value: Any, depth: int) -> Wire:
        raise NotImplementedError

    def decode_object(self, wire: list[Wire], depth: int) -> Any:
        raise NotImplementedError

    def is_copied(self, container: Any) -> bool:
        """Whether a set or dict crosses as data."""
        return True

    def start_message(self) -> None:
        self._in_message.clear()
        self._room = MAX_ITEMS

    def encode(self, value: Any, depth: int = 0) -> Wire:
        kind = type(value)
        if kind in SCALARS:
            return value
        if kind not in _CONTAINERS:
            return self.encode_object(value, depth)
        if kind is tuple:
            return ["t", self._encode_all(value, depth)]
        if kind is list or (kind in _MUTABLE and self.is_copied(value)):
            return self._encode_shared(value, depth)
        if kind is frozenset and self.is_copied(value):
            return ["f", self._encode_all(value, depth)]
        if kind is bytes:
            return ["b", value.hex()]
        return self.encode_object(value, depth)

    def _encode_all(self, items: Any, depth: int) -> list[Wire]:
        self._room -= len(items)
        if depth > MAX_DEPTH or self._room < 0:
            raise WireError("value too large")
        return [v if type(v) in SCALARS else self.encode(v, depth + 1) for v in items]

    def _encode_shared(self, container: Any, depth: int) -> Wire:
        number = self._number_of.get(id(container)) or next(self._numbers)
        if number in self._in_message:
            return ["r", number]
        self._in_message.add(number)
        items = _items(container)
        self._share(number, container, items)
        return [_MUTABLE[type(container)], number, self._encode_all(items, depth)]

    def _share(self, number: int, container: Any, items: list[Any]) -> None:
        self._shared[number] = [container, items]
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
            if stale and (type(entry[0]) is list or self.is_copied(entry[0])):
                changed.append(self._encode_shared(entry[0], 0))
            if references_to_first(entry) <= HELD_BY_NOTHING_ELSE:
                dropped.append(number)
                self.forget([number])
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
        if tag == "o":
            return self.decode_object(wire, depth)
        if tag == "t":
            return tuple(self._decode_all(wire[1], depth))
        if tag in _MUTABLE_TYPES:
            return self._decode_shared(_MUTABLE_TYPES[tag], wire[1], wire[2], depth)
        if tag == "r":
            return self._shared[wire[1]][0]
        if tag == "f":
            return frozenset(self.checked_keys(self._decode_all(wire[1], depth)))
        if tag == "b":
            return bytes.fromhex(wire[1])
        return self.decode_object(wire, depth)

    def checked_keys(self, keys: list[Any]) -> list[Any]:
        return keys

    def _decode_all(self, wires: list[Wire], depth: int) -> list[Any]:
        if type(wires) is not list:
            raise WireError("items are not a list")
        return [w if type(w) in SCALARS else self.decode(w, depth + 1) for w in wires]

    def before_change(self, container: Any) -> None:
        """The other side is about to overwrite a container that this side holds."""

    def _decode_shared(self, kind: type, number: int, wires: list[Wire], depth: int) -> Any:
        if number in self._shared:
            self.before_change(self._shared[number][0])
        else:
            self._share(number, kind(), [])
        entry = self._shared[number]
        container, items = entry[0], self._decode_all(wires, depth)
        if type(entry[0]) is not kind:
            raise WireError("a container changed type")
        if kind is list:
            container[:] = items
        elif kind is set:
            container.clear()
            container.update(self.checked_keys(items))
        else:
            container.clear()
            container.update(zip(self.checked_keys(items[::2]), items[1::2], strict=True))
        entry[1] = items if kind is list else _items(container)
        return container
