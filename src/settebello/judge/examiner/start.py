"""The examiner's process: collect the suite once, then answer jobs from the Judge."""

import gc
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from time import sleep

from settebello.exercises.model import Suite
from settebello.judge.examiner.heartbeat import Heartbeat
from settebello.judge.examiner.messages import Started, TrustedChannel
from settebello.judge.isolation import Launchers
from settebello.judge.limits import EXAMINER_MEMORY_BYTES, EXAMINER_STACK_BYTES
from settebello.judge.process.health import fault_from
from settebello.judge.worker.scratch import remove_folder


def main(judge_pid: int, core: int | None) -> None:
    gc.disable()
    if sys.platform == "linux" and core is not None:
        os.sched_setaffinity(0, [core])
    channel = TrustedChannel(os.dup(0), os.dup(1))
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    tidying, leaving = ExitStack(), threading.RLock()

    def leave(*signal_details: object) -> None:
        with leaving:
            os.dup2(null, 2)  # the work in hand is about to lose its files
            with suppress(Exception):
                tidying.close()
            os._exit(0)  # tearing down pytest's objects would only cost time

    try:
        folder = tempfile.mkdtemp(prefix="settebello-")
        tidying.callback(remove_folder, folder, step_out=True)
        # Early, so that it starts up while pytest is being imported.
        launchers = tidying.enter_context(closing(Launchers()))
        heartbeat = tidying.enter_context(closing(Heartbeat(Path(folder))))
        # The caller's folder may be deleted, or on Windows need deleting, while this process lives.
        os.chdir(tempfile.gettempdir())
        signal.signal(signal.SIGTERM, leave)
        threading.Thread(target=_end_with, args=(judge_pid, leave), daemon=True).start()
        _limit_memory()
        channel.send(Started(os.getpid(), threading.get_native_id(), Path(folder)))
        suite = channel.receive(Suite)

        from settebello.judge.examiner.service import Service

        Service(suite, Path(folder).resolve(), launchers, channel, heartbeat).serve()
    except BaseException as error:
        with suppress(OSError):
            channel.send(fault_from(error))
    leave()


def _end_with(judge_pid: int, leave: Callable[[], None]) -> None:
    """However the Judge ends, this process and its worker follow."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            psutil.Process(judge_pid).wait()
    else:
        while os.getppid() == judge_pid:
            sleep(0.1)  # bound early: a test may replace time.sleep
    leave()


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        threading.stack_size(EXAMINER_STACK_BYTES)
        with suppress(ValueError):
            # The soft limit alone, which a WebAssembly host has to lift.
            hard = resource.getrlimit(resource.RLIMIT_AS)[1]
            resource.setrlimit(resource.RLIMIT_AS, (EXAMINER_MEMORY_BYTES, hard))
