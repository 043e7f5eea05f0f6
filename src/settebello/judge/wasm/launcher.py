"""Workers that are WebAssembly instances, one after another in the same host process."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from settebello.judge.limits import (
    MAX_MESSAGE_BYTES,
    WASM_HOST_MEMORY_BYTES,
    WASM_SLOWNESS,
)
from settebello.judge.process.launchers import Launcher, Worker
from settebello.judge.process.meter import Meter
from settebello.judge.protocol import NEXT_WORKER
from settebello.judge.worker.channel import Channel


class _HostChannel(Channel):
    """It outlives each worker. While `is_idle`, the host waits for us and the instance is still."""

    is_idle = False

    def send_request(self, message: tuple[Any, ...]) -> None:
        self.is_idle = False
        super().send_request(message)

    def receive_reply(self, limit: int = MAX_MESSAGE_BYTES) -> object:
        reply = super().receive_reply(limit)
        self.is_idle = True
        return reply

    def ask_for_next_worker(self) -> None:
        self.is_idle = False
        self._write_frame(NEXT_WORKER)

    def close(self) -> None:
        pass


class _InstanceMeter(Meter):
    """In the seconds that a native worker would have taken, so that the same limits apply."""

    def __init__(self, pid: int, main_thread: int) -> None:
        super().__init__(pid, main_thread)
        self._before = super().cpu_seconds()

    def cpu_seconds(self) -> float:
        return max(0.0, super().cpu_seconds() - self._before) / WASM_SLOWNESS

    def memory_bytes(self) -> int:
        return 0  # wasmtime caps it


class _Host:
    def __init__(
        self, process: "subprocess.Popen[bytes]", channel: _HostChannel, ending: ExitStack
    ) -> None:
        self.process = process
        self.channel = channel
        self.is_sound = True
        self.end = ending.close

    def kill(self) -> None:
        self.is_sound = False
        self.process.kill()

    def end_instance(self) -> None:
        if self.is_sound and self.channel.is_idle:
            with suppress(OSError):
                return self.channel.ask_for_next_worker()
        self.kill()
        self.process.wait()
        return None


class _Instance(Worker):
    slowness = WASM_SLOWNESS

    def __init__(self, host: _Host, folder: Path) -> None:
        self._host = host
        super().__init__(host.process.pid, host.channel, folder, host.end_instance)
        self.empty_scratch()  # Windows kept whatever the last instance had open

    def _new_meter(self, main_thread: int) -> Meter:
        return _InstanceMeter(self.pid, main_thread)

    def interrupt(self) -> None:
        self._host.kill()

    def close(self) -> str:
        trace = self._trace().decode("utf-8", "replace")  # before the next instance clears it
        after = super().close()
        return trace if self._host.is_sound else after


class WasmLauncher(Launcher):
    is_worth_keeping = True
    _script = Path(__file__).with_name("__main__.py")

    def __init__(self, interpreter: Path) -> None:
        super().__init__()
        self._interpreter = interpreter
        self._host = self._new_host()

    def _new_worker(self) -> Worker:
        if not self._host.is_sound or self._host.process.poll() is not None:
            self._host.end()
            self._host = self._new_host()
        return _Instance(self._host, self._folder)

    def _new_host(self) -> _Host:
        spec = find_spec("wasmtime")
        assert spec and spec.origin
        arguments = [str(self._interpreter), str(Path(spec.origin).parents[1])]
        with ExitStack() as ending, ExitStack() as theirs:
            requests_in, requests = os.pipe()
            replies, replies_out = os.pipe()
            channel = _HostChannel(replies, requests)
            ending.callback(Channel.close, channel)
            trace = os.open(self._folder / "trace", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
            streams: dict[str, Any] = {"stdin": requests_in, "stdout": replies_out, "stderr": trace}
            for fd in streams.values():
                theirs.callback(os.close, fd)
            if sys.platform != "win32":
                lifeline, held = os.pipe()
                theirs.callback(os.close, lifeline)
                ending.callback(os.close, held)
                arguments.append(str(lifeline))
                streams["pass_fds"] = [lifeline]
            process = self._python(*arguments, **streams)
            ending.callback(process.wait)
            ending.callback(process.kill)
            if sys.platform == "win32":
                from settebello.judge.process.windows import Job

                ending.callback(Job(process.pid, WASM_HOST_MEMORY_BYTES).close)
            host = _Host(process, channel, ending.pop_all())
        self._end_last = host.end
        return host
