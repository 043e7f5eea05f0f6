"""The calls that a test made, and those that explain its failure as a few lines of Python."""

import json
import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from settebello.judge.model import Call
from settebello.judge.protocol import BatchStep, Wire
from settebello.judge.worker import values as library
from settebello.judge.worker.specials import ARITHMETIC, COMPARISONS
from settebello.text import shorten

_MAX_LINES = 16
_HEAD_LINES = 4
_MAX_ENTRIES = 3000
_MAX_ITEMS = 16
_MAX_WIDTH = 600
_HIDDEN = frozenset(
    {"plain", "hash", "repr", "format", "seed", "bool", "dir", "vars", "index", "probe", "members"}
    | {"signature", "fields", "memory", "subclass", "inherited", "isinstance", "issubclass"}
    | {"read ahead", "raise", "leave"}
)
_READS = ("get", "getitem")
_OPERATORS = {name: sign for name, sign in (COMPARISONS | ARITHMETIC).items() if sign != name}
_SPELT_ALONE = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _OPERATORS.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _OPERATORS.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _OPERATORS.items()},
    **{"__neg__": "-{0}", "__pos__": "+{0}", "__invert__": "~{0}"},
}
_Key = tuple[str, int]


class _Entry(NamedTuple):
    """A request and its result as they crossed, so later mutation cannot change them."""

    verb: str
    name: str
    arguments: list[Wire]
    keywords: Mapping[str, Wire]
    result: Wire


class Line(NamedTuple):
    text: str
    call: Call


class CallLog:
    def __init__(self, classes: Mapping[int, type]) -> None:
        # Plain sequences in the order of _Entry's fields: most logs are never read.
        self.steps: list[tuple[Wire, ...]] = []
        self.shown: slice | None = None
        self.unseen: set[int] = set()
        self.globals: dict[int, str] = {}
        self.classes = classes
        self.promises = 0
        # What each batch asked for, beside what came back.
        self.answers: list[tuple[Wire, Wire]] = []
        # Where each batch begins, and its first promise. Its steps are kept without a result.
        self._batches: list[tuple[int, int]] = []
        self._focus: tuple[list[slice], slice] | None = None

    def add_batch(self, steps: list[BatchStep]) -> None:
        self._batches.append((len(self.steps), self.promises))
        self.steps += steps
        self.promises += len(steps)

    def clear(self) -> None:
        self.steps.clear()
        self._batches.clear()

    def focus(self, cases: list[slice], case: slice) -> None:
        """Hide a batch's other cases, unless the test goes on to make more calls."""
        self._focus = cases, case

    def _other_cases(self) -> list[int]:
        if not self._focus or self._focus[0][-1].stop != len(self.steps):
            return []
        cases, case = self._focus
        return [*range(cases[0].start, case.start), *range(case.stop, cases[-1].stop)]

    def batch_failed(self, cases: list[slice], step: int | None, error: BaseException) -> None:
        for case in cases:
            if step is None:
                return self.focus(cases, case)
            if case.start <= step < case.stop:
                self.steps[step] = (*self.steps[step][:4], ["error", type(error).__name__])
                self.focus(cases, slice(case.start, step + 1))

    def lines(self) -> list[Line]:
        indexes = range(len(self.steps))[self.shown or slice(None)]
        hidden = {*self._other_cases(), *self.unseen}
        chosen = [index for index in indexes if index not in hidden]
        steps = self._resolved(chosen)
        earlier = self._resolved(sorted(set(range(len(self.steps))) - set(chosen)))
        lines = _Speller(self, steps, earlier).lines()
        if len(lines) > _MAX_LINES:
            lines = _Speller(self, _connected_to_last(steps), earlier).lines()
        if len(lines) > _MAX_LINES:
            tail = _MAX_LINES - _HEAD_LINES - 1
            omitted = f"# … altre {len(lines) - _HEAD_LINES - tail} chiamate …"
            lines = [*lines[:_HEAD_LINES], Line(omitted, Call()), *lines[-tail:]]
        return [Line(shorten(text, _MAX_WIDTH), call) for text, call in lines]

    def show(self, wire: Wire) -> str:
        """A value alone, with objects spelt as the calls that made them."""
        earlier = self._resolved(list(range(len(self.steps)))) if type(wire) is list else []
        return shorten(_Speller(self, [], earlier).value(wire), _MAX_WIDTH)

    def entry(self, index: int) -> _Entry:
        step = self.steps[index]
        if len(step) < len(_Entry._fields):
            start, promise = self._batches[bisect(self._batches, index, key=itemgetter(0)) - 1]
            step = *step, ["p", promise + index - start]
        return _Entry(*step)

    def _resolved(self, indexes: list[int]) -> list[_Entry]:
        """The steps, with each promise whose value came back replaced by that value."""
        values: dict[int, Wire] = {}
        for wanted, answer in self.answers:
            _pair_up(wanted, answer, values)
        steps = [self.entry(index) for index in indexes[-_MAX_ENTRIES:]]
        return [
            step._replace(
                arguments=[_fill(wire, values) for wire in step.arguments],
                result=_fill(step.result, values),
            )
            if values
            else step
            for step in steps
            if step.verb not in _HIDDEN or (step.verb == "probe" and _is_error(step.result))
        ]


def _pair_up(wanted: Wire, answer: Wire, values: dict[int, Wire]) -> None:
    if type(wanted) is not list:
        return
    if wanted[0] == "p":
        values[wanted[1]] = answer
    elif wanted[0] in ("l", "t", "d") and type(answer) is list and answer[0] == wanted[0]:
        for pair in zip(wanted[-1], answer[-1], strict=False):
            _pair_up(*pair, values)


def _fill(wire: Wire, values: dict[int, Wire]) -> Wire:
    if type(wire) is not list:
        return wire
    if wire[0] == "p":
        return values.get(wire[1], wire)
    if wire[0] in ("l", "t"):
        return [*wire[:-1], [_fill(item, values) for item in wire[-1]]]
    return wire


def _key(wire: Wire) -> _Key | None:
    return (wire[0], wire[1]) if type(wire) is list and wire[0] in ("o", "p") else None


def _objects(wire: Wire) -> Iterator[list[Wire]]:
    if _key(wire):
        yield wire
    elif type(wire) is list and wire[0] in ("l", "t", "s", "d", "f", "m"):
        for item in wire[-1]:
            yield from _objects(item)


def _connected_to_last(steps: list[_Entry]) -> list[_Entry]:
    kept: list[_Entry] = []
    wanted: set[_Key | None] = set()
    for step in reversed(steps):
        wires = [*step.arguments, *step.keywords.values(), step.result]
        keys = {_key(found) for wire in wires for found in _objects(wire)}
        if not kept or keys & wanted:
            kept.append(step)
            wanted |= keys
    return kept[::-1]


class _Speller:
    """Spells `steps` as Python. `earlier` ones get no line, but say where objects came from."""

    def __init__(self, log: CallLog, steps: list[_Entry], earlier: list[_Entry]) -> None:
        self._log = log
        self._steps = steps
        self._spelt: dict[_Key | None, str] = {("o", n): name for n, name in log.globals.items()}
        self._paths: dict[_Key | None, str] = {}
        self._variables: dict[str, int] = {}
        # For each class, the types of the arguments that built one.
        self._signatures: dict[int, list[type]] = {}
        self._types: dict[_Key | None, str] = {}
        self._learn_origins(earlier)

    def _learn_origins(self, steps: list[_Entry]) -> None:
        for step in steps:
            if _is_construction(step):
                self._spelt.setdefault(_key(step.result), self._expression(step))
                self._signatures[step.arguments[0][1]] = list(map(type, step.arguments[1:]))
                self._types[_key(step.result)] = self._class_name(step.arguments[0][1])
            for wire in _objects(step.result):
                if wire[0] == "o":
                    self._types[_key(wire)] = self._class_name(wire[2])
                self._spelt.setdefault(_key(wire), self.value(wire))

    def _learn_paths(self, step: _Entry, expression: str) -> None:
        """An object that shows no data of its own is named by where it is: `mani[1]`."""
        if step.verb == "get" and type(step.result) is list and step.result[0] in ("l", "t"):
            for position, wire in enumerate(step.result[-1]):
                if _key(wire) and wire[0] == "o" and not wire[3]:
                    self._paths.setdefault(_key(wire), f"{expression}[{position}]")

    def lines(self) -> list[Line]:
        shown = self._worth_a_line()
        receivers = {
            _key(step.arguments[0])
            for index, step in enumerate(self._steps)
            if step.arguments and (index in shown or _key(step.result))
        }
        lines = []
        for index, step in enumerate(self._steps):
            expression, result = self._expression(step), _key(step.result)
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

    def _call(self, step: _Entry, outcome: str = "") -> Call:
        if step.verb in ("function", "global"):
            return Call("", step.name, self._objects_in(step.arguments), outcome)
        owner, *rest = step.arguments
        arguments = self._objects_in([*rest, *step.keywords.values()])
        is_class = type(owner) is list and owner[0] == "c"
        if step.verb == "call" and is_class:
            built = shorten(self._expression(step), _MAX_WIDTH)
            return Call(self._class_name(owner[1]), "__init__", arguments, outcome, built)
        key = _key(owner)
        if step.verb == "call" and key and key[0] == "o" and key[1] in self._log.globals:
            return Call("", self._log.globals[key[1]], arguments, outcome)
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
            if _key(wire)
            else tuple(map(self.value, islice(_objects(wire), _MAX_ITEMS)))
            for wire in arguments
        )

    def _worth_a_line(self) -> set[int]:
        """Every action, but only the last few reads, and none that picks a result apart."""
        actions = [i for i, s in enumerate(self._steps) if s.verb not in _READS]
        in_results = {
            _key(wire)
            for step in self._steps
            if not _is_construction(step) and not (step.verb == "get" and _key(step.result))
            for wire in _objects(step.result)
            if wire[0] == "o" and wire[3]
        }
        followed = {_key(step.arguments[0]) for step in self._steps if step.arguments} - {None}
        reads = {
            (str(step.arguments), step.name): index
            for index, step in enumerate(self._steps)
            if index > (actions[-1] if actions else -1)
            and _key(step.result) not in followed
            and (_key(step.arguments[0]) not in in_results or _is_error(step.result))
        }
        return {*actions, *sorted(reads.values())[-3:]}

    def _outcome(self, step: _Entry, last: bool) -> str:
        if _is_error(step.result):
            return str(step.result[1])
        silent = step.result is None and (not last or step.verb == "set")
        if silent or _is_construction(step) or (_key(step.result) or "o")[0] == "p":
            return ""
        return self.value(step.result)

    def _variable(self, step: _Entry) -> str:
        if step.result[0] == "o":
            stem = self._class_name(step.result[2])
        else:
            stem = self.value(step.arguments[0]) if _is_construction(step) else "risultato"
        # TavoloBlackjack gives `tavolo`.
        stem = re.split(r"(?<=[a-z])(?=[A-Z])", stem)[0].lower()
        self._variables[stem] = self._variables.get(stem, 0) + 1
        return stem if self._variables[stem] == 1 else f"{stem}{self._variables[stem]}"

    def _expression(self, step: _Entry) -> str:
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
        return self._paths.get(_key(wire)) or self.value(wire)

    def value(self, wire: Wire) -> str:
        if type(wire) is str:
            return json.dumps(shorten(wire, _MAX_WIDTH), ensure_ascii=False)
        if type(wire) is not list:
            return repr(wire)
        if (key := _key(wire)) and (spelling := self._spelt.get(key)):
            return shorten(spelling, _MAX_WIDTH)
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
                return repr(bytes.fromhex(digits)[:_MAX_WIDTH])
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
        return shorten(", ".join(shown + more), _MAX_WIDTH)

    def _class_name(self, index: int) -> str:
        return self._log.classes[index].__name__


def _is_construction(step: _Entry) -> bool:
    called = step.arguments[0] if step.verb == "call" else None
    return type(called) is list and called[0] == "c" and _key(step.result) is not None


def _is_error(wire: Wire) -> bool:
    return type(wire) is list and wire[0] == "error"
