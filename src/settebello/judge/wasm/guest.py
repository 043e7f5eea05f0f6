"""The worker inside an instance: the same Server, on what WebAssembly has in place of pipes."""

import gc
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from types import CodeType
from typing import NoReturn

from ..protocol import WEBASSEMBLY, Greeting, Load, Loss, Request
from ..worker.channel import Channel
from ..worker.loop_watch import LoopWatch
from ..worker.server import Server

_TRACE_FD = 2
# Addresses have 32 bits here, so Python refuses by size what elsewhere exhausts the memory.
_TOO_LARGE = ("index-sized integer", "C ssize_t", "is too long", "are too long")
_HITS_TOLD = 50
_HITS_OF_A_LOOP = 2000


class _HostChannel(Channel):
    """A reply leaves together with the wait for the next request: one call to the host."""

    def __init__(self, exchange: Callable[[str], str]) -> None:
        self._exchange = exchange
        self._reply = b""

    def _write(self, data: bytes) -> None:
        self._reply = data

    def _read_frame(self) -> bytes:
        reply, self._reply = self._reply, b""
        return self._exchange(reply.decode() or "\n").encode("latin-1")

    def send_last_words(self) -> None:
        if self._reply:
            self._read_frame()


class _AppendingWatch(LoopWatch):
    """The trace is a stream here, so each dump follows the last."""

    def _write_first(self, dump: bytes) -> None:
        os.write(_TRACE_FD, dump)

    _write_again = _write_first


class _Server(Server):
    _channel: _HostChannel

    def __init__(self, channel: _HostChannel) -> None:
        super().__init__(channel, _TRACE_FD)
        self._hits: Counter[tuple[str, int]] = Counter()
        # With one thread nobody can wake a waiter, and WebAssembly would trap.
        threading.Condition.wait = self._wait  # type: ignore[method-assign,assignment]

    def _wait(self, timeout: float | None = None) -> bool:
        if timeout is None:
            self._give_up(Loss.BLOCKED)
        return False

    def _leave(self) -> NoReturn:
        self._channel.send_last_words()
        super()._leave()

    def _answer(self, request: Request) -> None:
        self._hits.clear()
        super()._answer(request)

    def _describe(self, error: BaseException) -> tuple[object, ...]:
        if type(error) is OverflowError and str(error).endswith(_TOO_LARGE):
            error = MemoryError().with_traceback(error.__traceback__)
        return super()._describe(error)

    def _load(self, order: Load) -> tuple[object, ...]:
        loaded = super()._load(order._replace(dump_stack_after=0.0))
        if order.dump_stack_after and sys.version_info >= (3, 12):
            monitoring = sys.monitoring
            if not monitoring.get_tool(monitoring.DEBUGGER_ID):
                monitoring.use_tool_id(monitoring.DEBUGGER_ID, "settebello")
            monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.LINE, self._tell)
            monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.LINE)
        return loaded

    def _tell(self, code: CodeType, line: int) -> object:
        """No timer can interrupt an instance, so it says where it is as it goes."""
        file = code.co_filename
        if file not in self._loader.files:
            return vars(sys)["monitoring"].DISABLE
        hits = self._hits[file, line] = self._hits[file, line] + 1
        if hits <= _HITS_TOLD or hits == _HITS_OF_A_LOOP:
            watch = _AppendingWatch(sys._getframe(1), self._loader.files, _TRACE_FD)
            if hits == _HITS_OF_A_LOOP:
                watch.begin()
        return None


def main(exchange: Callable[[str], str], thread: int) -> None:
    os.environ.clear()
    os.environ.update(HOME="/", TMPDIR="/")
    sys.path.clear()
    sys.argv = [""]
    gc.set_threshold(20_000)
    channel = _HostChannel(exchange)
    server = _Server(channel)
    os.write(_TRACE_FD, b"\n")  # the host starts the trace afresh
    channel.send_reply(Greeting(thread, [WEBASSEMBLY]))
    server.serve()
