"""`in_blocco`: operations are queued against promises, and cross together."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

from settebello.judge.protocol import BatchStep, Wire
from settebello.judge.proxy.call_log import CallLog
from settebello.judge.proxy.handles import is_dunder
from settebello.judge.refusal import Refusal

_Keywords = Mapping[str, object] | None
_Encoder = Callable[[tuple[object, ...], _Keywords], tuple[list[Wire], dict[str, Wire]]]
_new = object.__new__


def refuse_to_look(*args: object) -> NoReturn:
    raise Refusal("dentro in_blocco non si può guardare un risultato (if, ==, len, for, str)")


class Batch:
    def __init__(self, encode_call: _Encoder, first_number: int) -> None:
        self.steps: list[BatchStep] = []
        self.first_number = first_number
        self._encode_call = encode_call

    def add(self, verb: str, name: str, args: tuple[object, ...], kwargs: _Keywords) -> "Promise":
        wires, keywords = self._encode_call(args, kwargs)
        return self.promise((verb, name, wires, keywords), args[0] if verb == "get" else None)

    def promise(self, step: BatchStep, owner: object = None) -> "Promise":
        """`owner` is that of the attribute which the step reads."""
        promise = _new(Promise)
        _set_state(promise, [self, len(self.steps), owner, step[1]])
        self.steps.append(step)
        return promise


class Promise:
    __slots__ = ("_sb_state",)
    _sb_state: list[Any]

    def _sb_wire(self) -> list[Any]:
        batch, step, owner, name = self._sb_state
        if step is None:
            return batch.add("get", name, (owner,), None)._sb_wire()  # type: ignore[no-any-return]
        return ["p", batch.first_number + step]

    def __getattr__(self, name: str) -> Any:
        if name[:1] == "_" and is_dunder(name):
            raise AttributeError(name)
        return self._sb_state[0].promise(("get", name, [self._sb_wire()], {}), self)

    def __setattr__(self, name: str, value: object) -> None:
        self._sb_state[0].add("set", "", (self, name, value), None)

    def __getitem__(self, key: object) -> Any:
        return self._sb_state[0].add("getitem", "", (self, key), None)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        batch, step, owner, name = self._sb_state
        if owner is None:
            return batch.add("call", "", (self, *args), kwargs)
        if step == len(batch.steps) - 1:  # the look-up and the call become one step
            batch.steps.pop()
            self._sb_state[1] = None
        if type(owner) is Promise and not (args or kwargs):
            return batch.promise(("method", name, [owner._sb_wire()], {}))
        return batch.add("method", name, (owner, *args), kwargs)

    __bool__ = __len__ = __iter__ = __eq__ = __lt__ = __gt__ = __le__ = __ge__ = refuse_to_look
    __str__ = __repr__ = __hash__ = __index__ = __add__ = __sub__ = refuse_to_look


_set_state = vars(Promise)["_sb_state"].__set__


class BatchAnswers(list[Any]):
    """Tells the call log which case the test is looking at, so that a failure shows that one."""

    def __init__(self, values: list[Any], log: CallLog, cases: list[slice]) -> None:
        super().__init__(values)
        self._log = log
        self._cases = cases
        if cases:
            self.look_at(0)

    def look_at(self, index: int) -> None:
        self._log.focus(self._cases, self._cases[index])

    def __iter__(self) -> Iterator[Any]:
        focus, cases = self._log.focus, self._cases
        for index, value in enumerate(super().__iter__()):
            focus(cases, cases[index])
            yield value
        if self:
            self.look_at(0)
