"""One examiner process, as the Judge sees it from outside."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from settebello.exercises.model import Suite
from settebello.judge.examiner.heartbeat import Beat, last_beat
from settebello.judge.examiner.messages import (
    Collected,
    Examined,
    RunProgram,
    Started,
    TrustedChannel,
)
from settebello.judge.model import Check, Outcome, Run, SuiteError
from settebello.judge.process.launchers import DETACHED
from settebello.judge.process.meter import Meter
from settebello.judge.worker.scratch import remove_folder


class ExaminerProcess:
    def __init__(self, suite: Suite, core: int | None) -> None:
        # Set when it was killed for using too much CPU on one test.
        self.stuck_at: Beat | None = None
        # Its tests have changed their own suite, so it must examine nobody else.
        self.is_used_up = False
        self._collected: Collected | None = None
        self._error: Exception | None = None
        self._folder: Path | None = None
        self._last_seen: tuple[Beat | None, float] = None, 0.0
        self._meter: Meter | None = None
        with ExitStack() as theirs, ExitStack() as on_failure:
            requests_in, requests = os.pipe()
            theirs.callback(os.close, requests_in)
            replies, replies_out = os.pipe()
            theirs.callback(os.close, replies_out)
            self._channel = TrustedChannel(replies, requests)
            on_failure.callback(self._channel.close)
            self._process = _start(core, requests_in, replies_out)
            # A suite is larger than a pipe's buffer, and the caller has other things to do.
            self._briefing = threading.Thread(target=self._brief, args=[suite], daemon=True)
            self._briefing.start()
            on_failure.pop_all()

    def _brief(self, suite: Suite) -> None:
        try:
            pid, main_thread, self._folder = self._channel.receive(Started)
            self._meter = Meter(pid, main_thread)
            self._channel.send(replace(suite, files=dict(suite.files)))
        except Exception as error:
            self._error = error

    def checks(self) -> tuple[Check, ...]:
        collected = self._collect()
        if collected.refusals:
            raise SuiteError.of(collected.refusals)
        return collected.checks

    def _collect(self) -> Collected:
        if self._collected is None:
            self._briefing.join()
            if self._error:
                raise self._error
            try:
                self._collected = self._channel.receive(Collected)
            except Exception as error:
                self._error = error
                raise
        return self._collected

    def examine(self, job: RunProgram) -> Run:
        checks = self._collect().checks
        self._channel.send(job)
        run, left, self.is_used_up = self._channel.receive(Examined)
        if job.allowance:
            vars(job.allowance).update(vars(left))
        # The runs of a large class share one copy of each check.
        pairs = zip(checks, run.outcomes, strict=True)
        outcomes = tuple(Outcome(check, o.failure, o.ran, o.blocks) for check, o in pairs)
        return replace(run, outcomes=outcomes)

    def stop_if_stuck(self) -> None:
        if self._folder and self._meter and (beat := last_beat(self._folder)):
            cpu = self._meter.cpu_seconds()
            if beat != self._last_seen[0]:
                self._last_seen = beat, cpu
            elif cpu - self._last_seen[1] > beat.cpu_seconds:
                self.stuck_at = beat
                self._process.kill()

    def interrupt(self) -> None:
        self._process.terminate()

    def hang_up(self) -> None:
        """An examiner ends when nobody is left to ask it anything."""
        self._briefing.join()
        with suppress(OSError):
            self._channel.close()

    def wait(self) -> None:
        self._process.wait()
        if self._folder:  # a killed examiner has not removed it
            remove_folder(str(self._folder))


def _start(core: int | None, requests: int, replies: int) -> "subprocess.Popen[bytes]":
    source_root = Path(__file__).parents[2]
    environment = os.environ | {
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "1",  # or each of a test's threads reserves 64 MB
        "PYTEST_ADDOPTS": "",
        "PYTEST_PLUGINS": "",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    # -P keeps the current folder, which may be full of students' files, off sys.path.
    start = (
        f"import sys; sys.path.append({str(source_root)!r}); "
        f"from {__package__}.examiner.start import main; main({os.getpid()}, {core})"
    )
    return subprocess.Popen(  # type: ignore[call-overload,no-any-return]
        [sys.executable, "-P", "-c", start],
        stdin=requests,
        stdout=replies,
        env=environment,
        **DETACHED,
    )
