"""Two ways to start a worker: forking a clean process, or, without fork, a new Python."""

import atexit
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from settebello.judge import worker as worker_package
from settebello.judge.limits import (
    LOOP_WATCH_SECONDS,
    MEMORY_BYTES,
    RECENT_TRACE_BYTES,
    SCRATCH_BYTES,
    TRACE_TAIL_BYTES,
)
from settebello.judge.model import JudgeFault
from settebello.judge.process.health import KILLED, require_writable_disk
from settebello.judge.process.meter import Meter
from settebello.judge.protocol import Greeting, checked
from settebello.judge.worker.channel import Channel
from settebello.judge.worker.cpython import real_python
from settebello.judge.worker.scratch import empty_folder, holds_more_than, remove_folder

START_VARIABLE = "SETTEBELLO_AVVIO"
# On Windows, wasmtime finds its library by the processor that the environment names.
_KEPT_VARIABLES = ("SYSTEMROOT", "PROCESSOR_ARCHITECTURE", "PATH", "LD_LIBRARY_PATH", "PYTHONHOME")


class Worker:
    """A confined process that has not yet seen any student's code."""

    # How many seconds of its own count as one of the limits'.
    slowness = 1.0

    def __init__(self, pid: int, channel: Channel, folder: Path, end: Callable[[], None]) -> None:
        self.pid = pid
        self.channel = channel
        self._folder = folder
        self._scratch = str(folder / "scratch")
        self._end = end
        try:
            greeting = checked(Greeting, channel.receive_reply())
        except EOFError:
            raise _cannot_start(self.close()) from None
        self.protections = greeting.protections
        self.meter = self._new_meter(greeting.main_thread)

    def _new_meter(self, main_thread: int) -> Meter:
        return Meter(self.pid, main_thread)

    def interrupt(self) -> None:
        """Kill the worker, first asking where it is. Safe to call from another thread."""
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(self.pid, signal.SIGTERM)
                return
            size = (self._folder / "trace").stat().st_size
            os.kill(self.pid, signal.SIGUSR1)
            for _ in range(200):
                time.sleep(0.005)
                if b" in serve\n" in self._trace(size) or b"  ...\n" in self._trace(size):
                    break
            os.kill(self.pid, signal.SIGUSR2)
            enough = self.meter.cpu_seconds() + LOOP_WATCH_SECONDS
            for _ in range(400):
                time.sleep(0.005)
                if not 0 < self.meter.cpu_seconds() < enough or self.meter.is_blocked():
                    break
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self.pid, signal.SIGKILL)

    def wrote_too_much(self, *, look_at_open_files: bool = False) -> bool:
        return holds_more_than(self._scratch, SCRATCH_BYTES, self.pid if look_at_open_files else 0)

    def empty_scratch(self) -> None:
        empty_folder(self._scratch)

    def close(self) -> str:
        """End the process. Returns its trace: statements begun, then any stack dumps."""
        try:
            self._end()
        finally:
            self.channel.close()
            self.empty_scratch()
        return self._trace().decode("utf-8", "replace")

    def recent_trace(self) -> str:
        with suppress(OSError):
            return self._trace(size=RECENT_TRACE_BYTES).decode("utf-8", "replace")
        return ""

    def _trace(self, start: int = 0, size: int = TRACE_TAIL_BYTES) -> bytes:
        with (self._folder / "trace").open("rb") as trace:
            trace.seek(max(start, trace.seek(0, os.SEEK_END) - size))
            return trace.read(size)


def _cannot_start(last_words: str) -> JudgeFault:
    require_writable_disk()
    if lines := last_words.strip().splitlines():
        return JudgeFault(f"Non riesco ad avviare Python per le prove: {lines[-1]}")
    return JudgeFault(KILLED)


class Launcher:
    """Starts one worker at a time, each as a new Python."""

    is_worth_keeping = False
    _script = Path(worker_package.__file__).with_name("__main__.py")

    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="settebello-")).resolve()
        (self._folder / "scratch").mkdir()
        self.is_closed = False
        self._end_last: Callable[[], None] = lambda: None
        # `close` may come from another thread, when the grader is killed.
        self._lock = threading.RLock()

    def start(self) -> Worker:
        with self._lock:
            return self._new_worker()

    def _new_worker(self) -> Worker:
        requests_in, requests = os.pipe()
        replies, replies_out = os.pipe()
        trace = os.open(self._folder / "trace", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        try:
            pid, end, protections = self._start([requests_in, replies_out, trace])
        finally:
            for fd in (requests_in, replies_out, trace):
                os.close(fd)
        worker = Worker(pid, Channel(replies, requests), self._folder, end)
        worker.protections = protections + worker.protections
        return worker

    def close(self) -> None:
        with self._lock:
            self.is_closed = True
            self._end_last()  # Windows cannot remove a folder that a process is in
            remove_folder(str(self._folder))

    def _start(self, fds: list[int]) -> tuple[int, Callable[[], None], list[str]]:
        process = self._python("spawn", stdin=fds[0], stdout=fds[1], stderr=fds[2])
        ending, protections = ExitStack(), list[str]()
        ending.callback(process.wait)
        ending.callback(process.kill)
        if sys.platform == "win32":
            from settebello.judge.process.windows import Job

            job = Job(process.pid, MEMORY_BYTES)
            ending.callback(job.close)
            protections += ["Job Object"] if job.in_force else []
        else:
            ending.enter_context(suppress(OSError))
            ending.callback(os.killpg, process.pid, signal.SIGKILL)
        self._end_last = ending.close
        return process.pid, ending.close, protections

    def _python(self, mode: str, *extra: str, **streams: object) -> "subprocess.Popen[bytes]":
        scratch = str(self._folder / "scratch")
        environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch)
        # A fixed hash seed makes the order of a student's set the same in every run.
        environment |= {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}
        script = str(self._script)
        return subprocess.Popen(  # type: ignore[call-overload,no-any-return]
            [real_python(), "-S", "-s", "-P", "-X", "utf8", script, mode, scratch, *extra],
            env=environment,
            **DETACHED,
            **streams,
        )


class ForkLauncher(Launcher):
    """Forks each worker from a process that has seen nothing: about five times quicker."""

    is_worth_keeping = True

    def __init__(self) -> None:
        super().__init__()
        self._control, theirs = socket.socketpair()
        with theirs:
            self._server = self._python(
                "fork",
                str(theirs.fileno()),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )

    def close(self) -> None:
        with suppress(OSError):  # wakes a thread that is waiting on it, as close() would not
            self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        self._server.wait()
        if self._server.stderr:
            self._server.stderr.close()
        super().close()

    def start(self) -> Worker:
        try:
            return super().start()
        except OSError as error:
            if isinstance(error, ConnectionError) or self._server.poll() is not None:
                raise self._stopped() from error
            raise

    def _stopped(self) -> JudgeFault:
        self._server.wait()
        stream = self._server.stderr
        return _cannot_start(stream.read().decode("utf-8", "replace") if stream else "")

    def _start(self, fds: list[int]) -> tuple[int, Callable[[], None], list[str]]:
        if sys.platform != "win32":
            socket.send_fds(self._control, [b"+"], fds)
        pid = int.from_bytes(self._control.recv(4))
        if not pid:
            raise self._stopped()
        return pid, self._end_worker, []

    def _end_worker(self) -> None:
        self._control.sendall(b"-")
        if not self._control.recv(1):
            raise JudgeFault(KILLED)


# Out of reach of the terminal's Ctrl-C: these processes end, and tidy up, when their owner does.
DETACHED: dict[str, int] = {"start_new_session": True}
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def _can_fork() -> bool:
    return hasattr(os, "fork") and os.environ.get(START_VARIABLE) != "spawn"


def new_launcher() -> Launcher:
    return ForkLauncher() if _can_fork() else Launcher()


# A fork server costs ten workers to start, holds nothing of a student's, and ends with us.
_spares: dict[int, dict[object, list[Launcher]]] = {}


@contextmanager
def borrowed_launcher(
    new: Callable[[], Launcher] = new_launcher, kind: object = None
) -> Iterator[Launcher]:
    spares = _spares.setdefault(os.getpid(), {}).setdefault((kind, _can_fork()), [])
    try:
        launcher = spares.pop()
    except IndexError:
        launcher = new()
    try:
        yield launcher
    except BaseException:
        launcher.close()
        raise
    if launcher.is_worth_keeping and not launcher.is_closed:
        spares.append(launcher)
    else:
        launcher.close()


@atexit.register
def _close_spares() -> None:
    for spares in _spares.pop(os.getpid(), {}).values():
        for launcher in spares:
            launcher.close()
