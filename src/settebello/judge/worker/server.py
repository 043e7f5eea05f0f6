"""Carrying out the trusted side's requests on the student's objects."""

import faulthandler
import os
import random
import sys
from collections.abc import Mapping
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ..limits import MAX_PROBLEMS, RECURSION_LIMIT
from ..protocol import (
    CALLBACK,
    GAVE_UP,
    OK,
    RAISED,
    STOPPED,
    Callback,
    CallbackRaised,
    CallbackReturned,
    FailedStatement,
    GaveUp,
    Load,
    Loaded,
    Loss,
    Operation,
    Raised,
    Reply,
    Request,
    RunBatch,
    Setup,
    Where,
    Wire,
    WireError,
    made,
    request_from,
)
from .channel import Channel
from .codec import WorkerCodec
from .console import Console, InputRequested
from .cpython import compile_dataclass_methods_once
from .errors import drop_frames, text_of
from .footprints import Footprints
from .loader import Loader
from .loop_guard import LoopGuard
from .loop_watch import LoopWatch
from .operations import OPERATIONS, operate
from .project import Project
from .surroundings import Surroundings
from .terminal_stubs import forgive

_real_exit = os._exit


class Server:
    def __init__(self, channel: Channel, trace_fd: int) -> None:
        self._channel = channel
        self._trace_fd = trace_fd
        self._console = Console(self._give_up)
        self._codec = WorkerCodec(self._call_back)
        self._footprints = Footprints()
        self._around: Surroundings
        self._module_name: str
        self._loader: Loader
        self._guard: LoopGuard
        self._ticket = 0
        self._batch_progress = 0
        # For each class, the attributes holding an object or a list that tests have read.
        self._asked: dict[str, list[str]] = {}

    def serve(self) -> NoReturn:
        try:
            setup = Setup(*self._channel.receive_request())
            self._module_name = setup.module
            forgive(source := "".join(setup.files.values()))
            if "dataclass" in source:
                compile_dataclass_methods_once()
            project = Project(setup.files, setup.homes, setup.data)
            self._guard = LoopGuard(setup.watches, project.files, self._trace_fd)
            self._loader = Loader(
                project, setup.skipped, self._console, self._trace_fd, self._guard
            )
            self._around = Surroundings(self._loader, self._console, setup.data)
            while True:
                self._answer(self._receive())
        finally:
            self._leave()

    def _receive(self) -> Request:
        fields = self._channel.receive_request()
        return request_from(self._around.with_my_paths(fields) if self._around.desk else fields)

    def _leave(self) -> NoReturn:
        _real_exit(0)

    def watch_loops(self, signal_number: int, frame: FrameType | None) -> None:
        LoopWatch(frame, self._loader.files, self._trace_fd).begin()

    def _answer(self, request: Request) -> None:
        ticket, order, changes = request
        self._ticket, status, done = ticket, OK, None
        try:
            if type(order) is Operation:
                result = [self._perform(*order, changes)]
                done = order
            elif type(order) is RunBatch:
                result = [self._batch(order, changes)]
            else:
                assert type(order) is Load
                result = [self._load(order)]
        except BaseException as error:
            status, result = RAISED, [self._describe(error)]
        self._ticket = ticket
        if self._guard.stop:
            self._send_stop(*self._guard.stop)
        else:
            self._send(status, result, done)

    def _send_stop(self, loss: Loss, where: Where) -> None:
        self._guard.reset()
        self._console.take_output()  # how much there is depends on how it was stopped
        ran = self._footprints.take_new()
        self._channel.send_reply(Reply(self._ticket, STOPPED, GaveUp(loss, where), [], [], "", ran))

    def _send(self, status: str, result: list[Any], done: Operation | None = None) -> None:
        """`result` is emptied, so that a list which only the reply held is not kept in step."""
        codec = self._codec
        try:
            codec.start_message()
            value = codec.encode(result.pop())
            changes = codec.changes()
            if done and (ahead := self._likely_reads(done, value)):
                changes = changes or [[], []]
                changes[0] += ahead
            classes, codec.new_classes = codec.new_classes, []
            output = self._console.take_output()
            ran = self._footprints.take_new()
            reply = made(Reply, (self._ticket, status, value, changes, classes, output, ran))
            if self._around.desk:
                reply = self._around.with_their_paths(reply)
            self._channel.send_reply(reply)
        except (WireError, MemoryError, RecursionError):
            self._give_up(Loss.SIZE)

    def _likely_reads(self, done: Operation, answer: Wire) -> list[Wire]:
        """A test that reads one attribute tends to read the next."""
        codec = self._codec
        if done.verb == "call" and type(answer) is list and answer[0] == "o":
            return codec.reads_ahead(codec.held[answer[1]], self._asked, deep=False)
        if done.verb != "get" or done.arguments[0][0] != "o":
            return []
        owner = codec.held[done.arguments[0][1]]
        if type(answer) is not list:
            return [codec.encode(owner)]
        names = self._asked.setdefault(type(owner).__name__, [])
        if done.name not in names:
            names.append(done.name)
        return codec.reads_ahead(owner, self._asked, deep=True)

    def _perform(
        self,
        verb: str,
        name: str,
        arguments: list[Wire],
        keywords: Mapping[str, Wire],
        changes: list[Wire] | None = None,
    ) -> object:
        values, named = self._codec.decode_call(arguments, keywords)
        if changes:
            self._codec.apply(changes)
        if verb == "method":
            return getattr(values.pop(0), name)(*values, **named)
        if verb == "get":
            return getattr(values[0], name)
        if verb == "call":
            return values.pop(0)(*values, **named)
        if verb == "global":
            return getattr(self._around.module, name)
        if verb == "function":
            return getattr(self._around.module, name)(*values)
        if verb == "arrange":
            return getattr(self._around, name)(*values)
        if verb in ("set", "del") and type(values[0]) is ModuleType:
            self._around.keep(*values[:2])
        if verb in ("operator", "probe"):
            return operate(name, *values)
        return OPERATIONS[verb](*values)

    def _batch(self, batch: RunBatch, changes: list[Wire]) -> object:
        results: dict[int, Any] = {}
        outer, self._codec.batch_results = self._codec.batch_results, results
        self._codec.apply(changes)
        try:
            for number, (verb, name, arguments, keywords) in enumerate(
                batch.steps, batch.first_promise
            ):
                results[number] = self._perform(verb, name, arguments, keywords)
            return self._codec.decode(batch.wanted)
        finally:
            self._codec.batch_results, self._batch_progress = outer, len(results)

    def _load(self, order: Load) -> tuple[object, ...]:
        names, seed, dump_after, is_program = order
        self._around.reset()
        if dump_after:
            faulthandler.dump_traceback_later(dump_after, repeat=True, file=self._trace_fd)
        self._codec = WorkerCodec(self._call_back)
        self._console.reset()
        self._guard.reset()
        sys.setrecursionlimit(RECURSION_LIMIT)
        random.seed(seed)
        self._around.module = self._loader.load(self._module_name, names, is_program)
        self._console.reset()
        random.seed(seed)
        self._footprints.forget()
        problems = tuple(
            tuple(FailedStatement(file, line, name, self._describe(error)))
            for file, line, name, error in self._loader.problems[:MAX_PROBLEMS]
        )
        self._loader.problems.clear()
        namespace = vars(self._around.module)
        found = {name: namespace[name] for name in names if name in namespace}
        skippable = tuple(self._loader.newly_skipped)
        return tuple(Loaded(" ".join(found), tuple(found.values()), problems, skippable))

    def _call_back(self, number: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        ticket = self._ticket
        self._send(CALLBACK, [tuple(Callback(number, args, tuple(kwargs.items())))])
        while True:
            request = self._receive()
            order = request.order
            if not isinstance(order, CallbackReturned | CallbackRaised):
                self._answer(request)
                continue
            self._ticket = ticket
            value = self._codec.decode(order[0])
            self._codec.apply(request.changes)
            if type(order) is CallbackRaised:
                raise value
            return value

    def _describe(self, error: BaseException) -> tuple[object, ...]:
        frames = []
        entry = error.__traceback__
        while entry:
            frames.append((entry.tb_frame, entry.tb_lineno))
            entry = entry.tb_next
        place = self._innermost(frames[::-1])
        # The frames hold whatever filled the memory.
        del frames
        drop_frames(error)
        text = text_of(error)[:1000]
        if isinstance(error, SyntaxError) and error.filename in self._loader.files:
            text, place = (
                str(error.msg),
                Where(error.filename, error.lineno or 1, "", error.offset or 0),
            )
        told = None if isinstance(error, InputRequested) else error
        owner = getattr(error, "obj", None) if type(error) is AttributeError else None
        known = () if owner is None else tuple(n for n in dir(owner) if n[:2] != "__")[:200]
        missing = getattr(error, "name", "") if owner is not None and place is None else ""
        where = tuple(place) if place else None
        return tuple(Raised(told, text, where, known, str(missing or ""), self._batch_progress))

    def _innermost(self, frames: list[tuple[FrameType, int]]) -> Where | None:
        for frame, line in frames:
            if frame.f_code.co_filename in self._loader.files:
                return Where(frame.f_code.co_filename, line or 1, frame.f_code.co_qualname)
        return None

    def _give_up(self, loss: Loss) -> NoReturn:
        frames = []
        frame: FrameType | None = sys._getframe()
        while frame:
            frames.append((frame, frame.f_lineno))
            frame = frame.f_back
        try:
            last_words = GaveUp(loss, self._innermost(frames))
            self._channel.send_reply(Reply(self._ticket, GAVE_UP, last_words, [], [], "", []))
        finally:
            self._leave()
