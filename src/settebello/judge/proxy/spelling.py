"""Calls and values that crossed to a worker, spelt as a few lines of Python."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from settebello.judge.model import Call
from settebello.judge.protocol import Wire
from settebello.judge.worker import values as library
from settebello.judge.worker.specials import ARITHMETIC, COMPARISONS
from settebello.text import shorten

_MAX_ITEMS = 16
MAX_WIDTH = 600
_READS = ("get", "getitem")
_OPERATORS = {name: sign for name, sign in (COMPARISONS | ARITHMETIC).items() if sign != name}
_SPELT_ALONE = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _OPERATORS.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _OPERATORS.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _OPERATORS.items()},
    **{"__neg__": "-{0}", "__pos__": "+{0}", "__invert__": "~{0}"},
}
Key = tuple[str, int]


class Entry(NamedTuple):
    """A request and its result as they crossed, so later mutation cannot change them."""

    verb: str
    name: str
    arguments: list[Wire]
    keywords: Mapping[str, Wire]
    result: Wire


class Line(NamedTuple):
    text: str
    call: Call


def key_of(wire: Wire) -> Key | None:
    return (wire[0], wire[1]) if type(wire) is list and wire[0] in ("o", "p") else None


def objects_in(wire: Wire) -> Iterator[list[Wire]]:
    if key_of(wire):
        yield wire
    elif type(wire) is list and wire[0] in ("l", "t", "s", "d", "f", "m"):
        for item in wire[-1]:
            yield from objects_in(item)


class Speller:
    """Spells `steps` as Python. `earlier` ones get no line, but say where objects came from."""

    def __init__(
        self,
        classes: Mapping[int, type],
        names: Mapping[int, str],
        steps: list[Entry],
        earlier: list[Entry],
    ) -> None:
        self._classes, self._names = classes, names
        self._steps = steps
        self._spelt: dict[Key | None, str] = {("o", n): name for n, name in names.items()}
        self._paths: dict[Key | None, str] = {}
        self._variables: dict[str, int] = {}
        # For each class, the types of the arguments that built one.
        self._signatures: dict[int, list[type]] = {}
        self._types: dict[Key | None, str] = {}
        self._learn_origins(earlier)

    def _learn_origins(self, steps: list[Entry]) -> None:
        for step in steps:
            if _is_construction(step):
                self._spelt.setdefault(key_of(step.result), self._expression(step))
                self._signatures[step.arguments[0][1]] = list(map(type, step.arguments[1:]))
                self._types[key_of(step.result)] = self._class_name(step.arguments[0][1])
            for wire in objects_in(step.result):
                if wire[0] == "o":
                    self._types[key_of(wire)] = self._class_name(wire[2])
                self._spelt.setdefault(key_of(wire), self.value(wire))

    def _learn_paths(self, step: Entry, expression: str) -> None:
        """An object that shows no data of its own is named by where it is: `mani[1]`."""
        if step.verb == "get" and type(step.result) is list and step.result[0] in ("l", "t"):
            for position, wire in enumerate(step.result[-1]):
                if key_of(wire) and wire[0] == "o" and not wire[3]:
                    self._paths.setdefault(key_of(wire), f"{expression}[{position}]")

    def lines(self) -> list[Line]:
        shown = self._worth_a_line()
        receivers = {
            key_of(step.arguments[0])
            for index, step in enumerate(self._steps)
            if step.arguments and (index in shown or key_of(step.result))
        }
        lines = []
        for index, step in enumerate(self._steps):
            expression, result = self._expression(step), key_of(step.result)
            named = result in self._paths or result in self._spelt
            is_path = step.verb == "global" or (step.verb in _READS and index not in shown)
            if result and is_path:
                self._paths.setdefault(result, expression)
            elif result and result in receivers and not named:
                self._spelt[result] = self.value(step.result)
                self._paths[result] = self._variable(step)
                lines.append(Line(f"{self._paths[result]} = {expression}", self._call(step)))
            elif _is_construction(step) and index != len(self._steps) - 1:
                self._spelt[result] = expression
            elif index in shown:
                outcome = self._outcome(step, last=index == max(shown))
                text = f"{expression}  # → {outcome}" if outcome else expression
                if outcome != expression:  # a class, read by its name
                    lines.append(Line(text, self._call(step, outcome)))
            self._learn_origins([step])
            self._learn_paths(step, expression)
        pairs = zip([None, *lines], lines, strict=False)
        return [line for before, line in pairs if line != before or not line.call.result]

    def _call(self, step: Entry, outcome: str = "") -> Call:
        if step.verb in ("function", "global"):
            return Call("", step.name, self._objects_in(step.arguments), outcome)
        owner, *rest = step.arguments
        arguments = self._objects_in([*rest, *step.keywords.values()])
        is_class = type(owner) is list and owner[0] == "c"
        if step.verb == "call" and is_class:
            built = shorten(self._expression(step), MAX_WIDTH)
            return Call(self._class_name(owner[1]), "__init__", arguments, outcome, built)
        key = key_of(owner)
        if step.verb == "call" and key and key[0] == "o" and key[1] in self._names:
            return Call("", self._names[key[1]], arguments, outcome)
        if step.verb in ("set", "del"):
            method, arguments = str(rest[0]), arguments[1:]
        else:
            method = step.name or f"__{'iter' if step.verb == 'list' else step.verb}__"
        receiver = self._class_name(owner[1]) if is_class else self._types.get(key, "")
        subject = self.value(owner) if key and key not in self._paths else ""
        return Call(receiver, method, arguments, outcome, subject)

    def _objects_in(self, arguments: list[Wire]) -> tuple[tuple[str, ...], ...]:
        return tuple(
            (self._argument(wire),)
            if key_of(wire)
            else tuple(map(self.value, islice(objects_in(wire), _MAX_ITEMS)))
            for wire in arguments
        )

    def _worth_a_line(self) -> set[int]:
        """Every action, but only the last few reads, and none that picks a result apart."""
        actions = [i for i, s in enumerate(self._steps) if s.verb not in _READS]
        in_results = {
            key_of(wire)
            for step in self._steps
            if not _is_construction(step) and not (step.verb == "get" and key_of(step.result))
            for wire in objects_in(step.result)
            if wire[0] == "o" and wire[3]
        }
        followed = {key_of(step.arguments[0]) for step in self._steps if step.arguments} - {None}
        reads = {
            (str(step.arguments), step.name): index
            for index, step in enumerate(self._steps)
            if index > (actions[-1] if actions else -1)
            and key_of(step.result) not in followed
            and (key_of(step.arguments[0]) not in in_results or is_error(step.result))
        }
        return {*actions, *sorted(reads.values())[-3:]}

    def _outcome(self, step: Entry, last: bool) -> str:
        if is_error(step.result):
            return str(step.result[1])
        silent = step.result is None and (not last or step.verb == "set")
        if silent or _is_construction(step) or (key_of(step.result) or "o")[0] == "p":
            return ""
        return self.value(step.result)

    def _variable(self, step: Entry) -> str:
        if step.result[0] == "o":
            stem = self._class_name(step.result[2])
        else:
            stem = self.value(step.arguments[0]) if _is_construction(step) else "risultato"
        # TavoloBlackjack gives `tavolo`.
        stem = re.split(r"(?<=[a-z])(?=[A-Z])", stem)[0].lower()
        self._variables[stem] = self._variables.get(stem, 0) + 1
        return stem if self._variables[stem] == 1 else f"{stem}{self._variables[stem]}"

    def _expression(self, step: Entry) -> str:
        first, *rest = [self._argument(wire) for wire in step.arguments] or [""]
        listed = ", ".join(rest + [f"{k}={self._argument(v)}" for k, v in step.keywords.items()])
        if step.verb in _OPERATORS:
            return f"{first} {_OPERATORS[step.verb]} {listed}"
        match step.verb:
            case "operator" | "probe" if step.name in _SPELT_ALONE:
                return _SPELT_ALONE[step.name].format(first, listed)
            case "contains":
                return f"{listed} in {first}"
            case "iter":
                return f"list({first})"
            case "method" | "operator":
                return f"{first}.{step.name}({listed})"
            case "call":
                return f"{first}({listed})"
            case "get":
                return f"{first}.{step.name}"
            case "global":
                return step.name
            case "getitem":
                return f"{first}[{listed}]"
            case "set":
                return f"{first}.{step.arguments[1]} = {rest[1]}"
        return f"{step.name or step.verb}({first}{listed and ', '}{listed})"

    def _argument(self, wire: Wire) -> str:
        return self._paths.get(key_of(wire)) or self.value(wire)

    def value(self, wire: Wire) -> str:
        if type(wire) is str:
            return json.dumps(shorten(wire, MAX_WIDTH), ensure_ascii=False)
        if type(wire) is not list:
            return repr(wire)
        if (key := key_of(wire)) and (spelling := self._spelt.get(key)):
            return shorten(spelling, MAX_WIDTH)
        match wire:
            case ["o", _, class_index, _, _, data] if data is not None:
                return f"{self._class_name(class_index)}({self.value(data)})"
            case ["o", _, class_index, attributes, *_]:
                signature = self._signatures.get(class_index, [])
                values = list(attributes.values())[: len(signature)]
                if signature and list(map(type, values)) == signature:
                    shown = [self.value(value) for value in values]
                else:
                    shown = [f"{k}={self.value(v)}" for k, v in list(attributes.items())[:4]]
                return f"{self._class_name(class_index)}({', '.join(shown) or '…'})"
            case ["c", index]:
                return self._class_name(index)
            case ["l", _, items]:
                return f"[{self._listed(items)}]"
            case ["t", items]:
                return f"({self._listed(items)}{',' * (len(items) == 1)})"
            case ["s", _, items] | ["f", items]:
                return f"{{{self._listed(sorted(items, key=str))}}}" if items else "set()"
            case ["d", _, items]:
                pairs = zip(items[: 2 * _MAX_ITEMS : 2], items[1::2], strict=False)
                listed = ", ".join(f"{self.value(k)}: {self.value(v)}" for k, v in pairs)
                return f"{{{listed}{', …' * (len(items) > 2 * _MAX_ITEMS)}}}"
            case ["m", number, name, _, items]:
                tag = "d" if library.MUTABLE[name] in library.MAPPINGS else "l"
                return f"{name}({self.value([tag, number, items])})"
            case ["v", name, fields]:
                return self._library_value(name, fields)
            case ["b", digits]:
                return repr(bytes.fromhex(digits)[:MAX_WIDTH])
            case ["zone", key, _]:
                return f"ZoneInfo({self.value(key)})"
            case ["i", ["k", _, _, name, *_], data]:
                return f"{name}({self.value(data)})"
            case ["k", _, "library", _, name]:
                return str(name)
            case ["k", *_]:
                return "<scelto dalla prova>"
            case ["text" | "constant", text]:
                return str(text)
        return "…"

    def _library_value(self, name: str, fields: list[Wire]) -> str:
        if name in ("time", "datetime"):
            *fields, zone, _ = fields
            while len(fields) > (2 if name == "time" else 5) and not fields[-1]:
                fields.pop()
            fields += [["text", f"tzinfo={self.value(zone)}"]] if zone else []
        elif name == "range" and fields[-1] == 1:
            fields = fields[:-1]
        return f"{name}({self._listed(fields)})"

    def _listed(self, items: list[Wire]) -> str:
        shown = [self.value(item) for item in items[:_MAX_ITEMS]]
        more = [f"… altri {len(items) - _MAX_ITEMS}"] if len(items) > _MAX_ITEMS else []
        return shorten(", ".join(shown + more), MAX_WIDTH)

    def _class_name(self, index: int) -> str:
        return self._classes[index].__name__


def _is_construction(step: Entry) -> bool:
    called = step.arguments[0] if step.verb == "call" else None
    return type(called) is list and called[0] == "c" and key_of(step.result) is not None


def is_error(wire: Wire) -> bool:
    return type(wire) is list and wire[0] == "error"
