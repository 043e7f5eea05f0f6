"""The second interpreter, where a student's code runs. The script calls `step` for each message.

It cannot wait for one: only a callback reads again, and the script then asks the owner at once.
"""

import gc
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import CodeType, FrameType
from typing import NoReturn

from settebello.judge.worker.channel import Channel
from settebello.judge.worker.server import Server

_OWNER = "/dev/owner"
# It exists when a call is repeated to learn where it stuck: see web/python.ts.
_LINES = "/dev/lines"
_HITS_TOLD = 200
_answer: Callable[[], None] | None = None


class _NoMessage(BaseException):
    pass


class OwnerChannel(Channel):
    """Unbuffered, because a read may be under way further down the stack."""

    frames_left = float("inf")

    def __init__(self) -> None:
        self._write_fd = os.open(_OWNER, os.O_RDWR)

    def _read_frame(self) -> bytes:
        if not self.frames_left:
            raise _NoMessage
        self.frames_left -= 1
        return os.read(self._write_fd, int.from_bytes(os.read(self._write_fd, 4)))

    def hang_up(self) -> NoReturn:
        os.close(self._write_fd)  # the script ends this process here
        raise SystemExit


class _Server(Server):
    _channel: OwnerChannel
    _is_set_up = False

    def answer_one(self) -> None:
        if self._is_set_up:
            return self._answer(self._receive())
        self._channel.frames_left = 1
        with suppress(_NoMessage):
            self.serve()
        self._channel.frames_left, self._is_set_up = float("inf"), True
        return None

    def _leave(self) -> NoReturn:
        if isinstance(sys.exception(), _NoMessage):
            raise _NoMessage
        self._channel.hang_up()


def judged(channel: OwnerChannel, trace_fd: int) -> Callable[[], None]:
    server = _Server(channel, trace_fd)
    on_interrupt(server.watch_loops)
    return server.answer_one


def on_interrupt(handler: Callable[[int, FrameType | None], None]) -> None:
    assert sys.platform != "win32"
    signal.signal(signal.SIGUSR2, handler)


def step() -> None:
    """The first message names a function like `judged`, which gives this process its job."""
    global _answer
    if _answer:
        return _answer()
    gc.set_threshold(20_000)
    channel = OwnerChannel()
    module, function = channel.receive_request()
    trace_fd = os.open(f"{os.getcwd()}.trace", os.O_WRONLY)
    _answer = getattr(import_module(module), function)(channel, trace_fd)
    with suppress(FileNotFoundError):
        _tell_lines(os.open(_LINES, os.O_WRONLY))
    return None


def _tell_lines(fd: int) -> None:
    monitoring, hits = vars(sys)["monitoring"], Counter[tuple[str, int]]()

    def tell(code: CodeType, line: int) -> object:
        hits[code.co_filename, line] += 1
        if code.co_filename.startswith(("/", "<")) or hits[code.co_filename, line] > _HITS_TOLD:
            return monitoring.DISABLE
        return os.write(fd, f"{line} {code.co_filename}".encode())

    monitoring.use_tool_id(monitoring.DEBUGGER_ID, "settebello")
    monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.LINE, tell)
    monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.LINE)
