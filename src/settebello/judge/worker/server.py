"""Carrying out the trusted side's requests on the student's objects."""

import builtins
import faulthandler
import itertools
import operator
import os
import random
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, NoReturn

from .console import Console, InputRequested
from .exports import Exports
from .habits import forgive
from .loader import Loader
from .wire import MAX_ITEMS, SCALARS, Channel, WireError

_real_exit = os._exit
_MAX_PROBLEMS = 20
_RECURSION_LIMIT = 1000


def _plain(value: Any) -> Any:
    """The data inside an enum, a named tuple or any other subclass of a built-in type."""
    for kind, copy in ((str, str.__str__), (int, int.__index__), (float, float.__float__)):
        if issubclass(type(value), kind):
            return (copy(value),)
    if type(value).__module__ in ("fractions", "decimal"):
        return (float(value),)
    for container in (tuple, list, set, frozenset):
        if issubclass(type(value), container):
            return (container(container.__iter__(value)),)
    return (dict(dict.items(value)),) if issubclass(type(value), dict) else ()


_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (len, str, repr, bool, hash, int, float, dir, format, next, vars)},
    **{f.__name__: f for f in (abs, round)},
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge", "contains")},
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "truediv", "neg")},
    **{name: getattr(operator, name) for name in ("getitem", "setitem", "delitem", "index")},
    "list": lambda value: list(itertools.islice(value, MAX_ITEMS + 1)),
    "plain": _plain,
    "set": setattr,
    "del": delattr,
    "seed": random.seed,
    "nothing": lambda: None,
}


class Server:
    def __init__(self, channel: Channel, trace_fd: int) -> None:
        self._channel = channel
        self._trace_fd = trace_fd
        self._console = Console(self._give_up)
        self._exports = Exports(self._call_back)
        self._module = ModuleType("")
        self._module_name: str
        self._loader: Loader
        self._ticket = 0
        self._batch_progress = 0
        self._also_send: list[Any] = []
        self._may_call_back, self._called_back = True, False

    def serve(self) -> NoReturn:
        try:
            setup = self._channel.receive_request()
            self._module_name = setup["module"]
            forgive("".join(setup["files"].values()))
            self._loader = Loader(setup["files"], setup["skipped"], self._console, self._trace_fd)
            while True:
                self._answer(self._channel.receive_request())
        finally:
            _real_exit(0)

    def _answer(self, request: list[Any]) -> None:
        ticket, predicted, operation, name, arguments, keywords, changes = request
        self._ticket = ticket
        if predicted and (wrong := self._first_misprediction(predicted)) is not None:
            return self._send("mispredicted", [wrong])
        try:
            if operation == "load":
                result = [self._load(*arguments)]
            elif operation == "batch":
                result = [self._batch(name, arguments, keywords, changes)]
            else:
                result = [self._perform(operation, name, arguments, keywords, changes)]
            status = "ok"
            if operation == "get" and type(result[0]) in SCALARS and arguments[0][0] == "o":
                self._also_send = [self._exports.decode(arguments[0])]
        except BaseException as error:
            status, result = "raised", [self._describe(error)]
        self._ticket = ticket
        self._send(status, result)

    def _first_misprediction(self, steps: list[Any]) -> int | None:
        """Its position; -1 when the answers were right but a step had effects on the test."""
        exports = self._exports
        self._may_call_back, self._called_back = False, False
        room = self._console.room
        try:
            for position, step in enumerate(steps):
                try:
                    value = self._perform(*step[:5])
                except BaseException:
                    return position
                if self._called_back or exports.has_changes():
                    return -1
                if room != self._console.room:  # a test may be listening to what is printed
                    return position
                if not (exports.adopt(value, *step[5]) if step[5] else value is None):
                    return position
            return None
        finally:
            self._may_call_back = True

    def _send(self, status: str, result: list[Any]) -> None:
        """`result` is emptied, so that a list which only the reply held is not kept in step."""
        exports = self._exports
        try:
            exports.start_message()
            value = exports.encode(result.pop())
            changes = exports.changes()
            if self._also_send:  # a test that reads one attribute tends to read the next
                changes = changes or [[], []]
                changes[0].append(exports.encode(self._also_send.pop()))
            classes, exports.new_classes = exports.new_classes, []
            output = self._console.take_output()
            self._channel.send([self._ticket, status, value, changes, classes, output])
        except (WireError, MemoryError, RecursionError):
            self._give_up("size")

    def _perform(
        self, operation: str, name: str, arguments: Any, keywords: Any, changes: Any = ()
    ) -> Any:
        values, named = self._exports.decode_call(arguments, keywords)
        if changes:
            self._exports.apply(changes)
        if operation == "method":
            return getattr(values[0], name)(*values[1:], **named)
        if operation == "get":
            return getattr(values[0], name)
        if operation == "call":
            return values[0](*values[1:], **named)
        if operation == "global":
            return getattr(self._module, name)
        if operation == "function":
            return getattr(self._module, name)(*values)
        return _OPERATIONS[operation](*values)

    def _batch(self, first_number: int, steps: list[Any], wanted: Any, changes: Any) -> Any:
        results: dict[int, Any] = {}
        outer, self._exports.batch_results = self._exports.batch_results, results
        self._exports.apply(changes)
        try:
            for number, step in enumerate(steps, first_number):
                results[number] = self._perform(*step)
            return self._exports.decode(wanted)
        finally:
            self._exports.batch_results, self._batch_progress = outer, len(results)

    def _load(self, names: list[str], seed: int, trace_after: float) -> Any:
        if trace_after:
            faulthandler.dump_traceback_later(trace_after, repeat=True, file=self._trace_fd)
        self._exports = Exports(self._call_back)
        self._console.reset()
        sys.setrecursionlimit(_RECURSION_LIMIT)
        random.seed(seed)
        self._module = self._loader.load(self._module_name, names)
        self._console.reset()
        random.seed(seed)
        problems = tuple(
            (file, line, name, self._describe(error))
            for file, line, name, error in self._loader.problems[:_MAX_PROBLEMS]
        )
        self._loader.problems.clear()
        namespace = vars(self._module)
        found = tuple((name, namespace[name]) for name in names if name in namespace)
        return found, problems, tuple(self._loader.newly_skipped)

    def _call_back(self, number: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not self._may_call_back:
            self._called_back = True
            raise InputRequested
        ticket = self._ticket
        self._send("callback", [(number, args, tuple(kwargs.items()))])
        while True:
            message = self._channel.receive_request()
            _, _, operation, name, arguments, _, changes = message
            if operation not in ("return", "throw"):
                self._answer(message)
                continue
            self._ticket = ticket
            value = self._exports.decode(arguments[0])
            self._exports.apply(changes)
            if operation == "return":
                return value
            error = getattr(builtins, name)()
            error.from_test = value
            raise error

    def _describe(self, error: BaseException) -> tuple[Any, ...]:
        frames = []
        entry = error.__traceback__
        while entry:
            frames.append((entry.tb_frame, entry.tb_lineno))
            entry = entry.tb_next
        place = self._innermost(frames[::-1])
        # The frames hold whatever filled the memory.
        del frames
        error.__traceback__ = error.__context__ = None
        try:
            text = str(error)[:1000]
        except BaseException:
            text = ""
        if isinstance(error, SyntaxError) and error.filename in self._loader.files:
            text, place = str(error.msg), (error.filename, error.lineno or 1, "", error.offset or 0)
        kind = "input" if isinstance(error, InputRequested) else type(error)
        owner = getattr(error, "obj", None) if type(error) is AttributeError else None
        known = () if owner is None else tuple(n for n in dir(owner) if n[:2] != "__")[:200]
        own = tuple((k, v) for k, v in vars(error).items() if type(v) in (bool, int, float, str))
        missing = getattr(error, "name", "") if owner is not None and place is None else ""
        return kind, text, place, known, own, str(missing or ""), self._batch_progress

    def _innermost(self, frames: list[tuple[FrameType, int]]) -> tuple[Any, ...] | None:
        for frame, line in frames:
            if frame.f_code.co_filename in self._loader.files:
                return frame.f_code.co_filename, line or 1, frame.f_code.co_qualname, 0
        return None

    def _give_up(self, reason: str) -> NoReturn:
        frames = []
        frame: FrameType | None = sys._getframe()
        while frame:
            frames.append((frame, frame.f_lineno))
            frame = frame.f_back
        try:
            self._channel.send(
                [self._ticket, "fatal", [reason, self._innermost(frames)], [], [], ""]
            )
        finally:
            _real_exit(0)
