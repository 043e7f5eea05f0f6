"""The judge's worker, watchdog and connection, for a process that works only when it is called."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

from settebello.browser import guest, host
from settebello.judge.limits import MAX_MESSAGE_BYTES, TRACE_TAIL_BYTES
from settebello.judge.process.launchers import Launcher, Worker
from settebello.judge.process.watchdog import Watchdog
from settebello.judge.protocol import CallbackRaised, CallbackReturned, Order
from settebello.judge.proxy.connection import Connection
from settebello.judge.worker.channel import Channel

_ANSWERS = (CallbackReturned.__name__, CallbackRaised.__name__)
_CALLED_BACK: Any = object()


class _Answered(BaseException):
    """Carries the answer to a callback out to the read that waits for it."""


class ProcessChannel(Channel):
    """The process does its work while a request is being sent."""

    def __init__(self, job: Callable[[guest.OwnerChannel, int], object]) -> None:
        self.process = host.host.spawn()
        self.on_tick: Callable[[], None] = lambda: None
        self.on_callback: Callable[[object], None] = lambda reply: None
        self._errors: list[BaseException] = []
        self.send_request((job.__module__, job.__name__))

    def send_request(self, message: tuple[Any, ...]) -> None:
        self._is_answer = message[1] in _ANSWERS
        super().send_request(message)

    def _write(self, data: bytes) -> None:
        if self._is_answer:
            raise _Answered(data)
        question = partial(self._question, self.on_callback)
        self._take(self.process.send(data.decode("latin-1"), self.on_tick, question))
        if self._errors:
            raise self._errors.pop()

    def _take(self, written: str) -> None:
        self._reader = io.BytesIO(written.encode())

    def _question(self, on_callback: Callable[[object], None], written: str) -> str:
        try:
            self._take(written)
            on_callback(self.receive_reply(MAX_MESSAGE_BYTES))
        except _Answered as answer:
            return bytes(answer.args[0]).decode("latin-1")
        except BaseException as error:
            self._errors.append(error)
        self.process.kill()
        return ""

    def close(self) -> None:
        self.process.close()


class _Meter:
    def __init__(self, process: host.Process) -> None:
        self.cpu_seconds = process.seconds

    def is_blocked(self) -> bool:
        return False

    def memory_bytes(self) -> int:
        return 0  # the script caps it


class PageWorker(Worker):
    channel: ProcessChannel

    def __init__(self) -> None:
        self.pid, self.protections = 0, []
        self.channel = ProcessChannel(guest.judged)
        self._process = self.channel.process
        self.meter = _Meter(self._process)  # type: ignore[assignment]

    def interrupt(self) -> None:
        self._process.interrupt()

    def wrote_too_much(self, *, look_at_open_files: bool = False) -> bool:
        return False

    def empty_scratch(self) -> None:
        self._process.emptyFolder()

    def close(self) -> str:
        trace = self.recent_trace()
        self.channel.close()
        return trace

    def recent_trace(self) -> str:
        return self._process.trace()[-TRACE_TAIL_BYTES:]


class PageLauncher(Launcher):
    is_closed = False

    def __init__(self, *kind: object) -> None:
        pass

    def start(self) -> Worker:
        return PageWorker()

    def close(self) -> None:
        self.is_closed = True


class TickedWatchdog(Watchdog):
    """The running process gives the ticks, in place of a thread."""

    def _start(self) -> None:
        assert isinstance(self._worker, PageWorker)
        self._worker.channel.on_tick = self._tick

    def stop(self) -> None:
        pass


class NestingConnection(Connection):
    """A callback is served while the request that caused it is still being sent."""

    _callback: object

    def _exchange(self, ticket: int, order: Order, steps: int) -> object:
        if order is _CALLED_BACK:
            return self._callback
        if isinstance(self._worker, PageWorker):
            self._worker.channel.on_callback = partial(self._serve, ticket, steps)
        return super()._exchange(ticket, order, steps)

    def _serve(self, ticket: int, steps: int, reply: object) -> None:
        watchdog, pending = self._watchdog, self._watchdog.call
        self._callback, self._ticket = reply, ticket - 1
        try:
            self._ask(_CALLED_BACK, steps)
        finally:
            watchdog.call = pending
