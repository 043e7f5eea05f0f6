"""The calls that a test made, and which of them explain its failure."""

from bisect import bisect
from collections.abc import Mapping
from operator import itemgetter

from settebello.judge.model import Call
from settebello.judge.protocol import BatchStep, Wire
from settebello.judge.proxy.spelling import (
    MAX_WIDTH,
    Entry,
    Key,
    Line,
    Speller,
    is_error,
    key_of,
    objects_in,
)
from settebello.text import shorten

_MAX_LINES = 16
_HEAD_LINES = 4
_MAX_ENTRIES = 3000
_HIDDEN = frozenset(
    {"plain", "hash", "repr", "format", "seed", "bool", "dir", "vars", "index", "probe", "members"}
    | {"signature", "fields", "memory", "subclass", "inherited", "isinstance", "issubclass"}
    | {"read ahead", "raise", "leave"}
)


class CallLog:
    def __init__(self, classes: Mapping[int, type]) -> None:
        # Plain sequences in the order of Entry's fields: most logs are never read.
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
        lines = Speller(self.classes, self.globals, steps, earlier).lines()
        if len(lines) > _MAX_LINES:
            lines = Speller(self.classes, self.globals, _connected_to_last(steps), earlier).lines()
        if len(lines) > _MAX_LINES:
            tail = _MAX_LINES - _HEAD_LINES - 1
            omitted = f"# … altre {len(lines) - _HEAD_LINES - tail} chiamate …"
            lines = [*lines[:_HEAD_LINES], Line(omitted, Call()), *lines[-tail:]]
        return [Line(shorten(text, MAX_WIDTH), call) for text, call in lines]

    def show(self, wire: Wire) -> str:
        """A value alone, with objects spelt as the calls that made them."""
        earlier = self._resolved(list(range(len(self.steps)))) if type(wire) is list else []
        return shorten(Speller(self.classes, self.globals, [], earlier).value(wire), MAX_WIDTH)

    def entry(self, index: int) -> Entry:
        step = self.steps[index]
        if len(step) < len(Entry._fields):
            start, promise = self._batches[bisect(self._batches, index, key=itemgetter(0)) - 1]
            step = *step, ["p", promise + index - start]
        return Entry(*step)

    def _resolved(self, indexes: list[int]) -> list[Entry]:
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
            if step.verb not in _HIDDEN or (step.verb == "probe" and is_error(step.result))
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


def _connected_to_last(steps: list[Entry]) -> list[Entry]:
    kept: list[Entry] = []
    wanted: set[Key | None] = set()
    for step in reversed(steps):
        wires = [*step.arguments, *step.keywords.values(), step.result]
        keys = {key_of(found) for wire in wires for found in objects_in(wire)}
        if not kept or keys & wanted:
            kept.append(step)
            wanted |= keys
    return kept[::-1]
