"""The Judge: a pool of examiner processes, each holding the collected suite."""

import os
import queue
import subprocess
import sys
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from settebello.exercises.model import Suite
from settebello.judge.examiner.heartbeat import Beat, last_beat
from settebello.judge.examiner.messages import Collected, RunProgram, Started, TrustedChannel
from settebello.judge.model import Check, Outcome, Run, SuiteError
from settebello.judge.process.launchers import DETACHED
from settebello.judge.process.meter import Meter
from settebello.judge.worker.scratch import remove_folder
from settebello.program.model import Program

_Expected = TypeVar("_Expected")


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _cores_for(workers: int) -> list[int | None]:
    """An examiner and its worker take turns, so they are quickest sharing one core.

    Cores are assigned only when all are in use: otherwise the system knows best which is free.
    """
    if sys.platform == "linux" and workers == available_cores():
        return [*sorted(os.sched_getaffinity(0))]
    return [None] * workers


class Judge:
    """Examines programs against one suite. `run` may be called from several threads."""

    def __init__(self, suite: Suite, workers: int | None = None) -> None:
        self.suite = suite
        self.workers = workers or available_cores()
        self._examiners = [_Examiner(suite, core) for core in _cores_for(self.workers)]
        self._idle: queue.SimpleQueue[_Examiner] = queue.SimpleQueue()
        for examiner in self._examiners:
            self._idle.put(examiner)
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        examiner = self._idle.get()
        try:
            return examiner.checks()
        finally:
            self._idle.put(examiner)

    def run(self, program: Program, seed: int = 0) -> Run:
        return self._run(RunProgram(program, seed, []))

    def passes(
        self,
        program: Program,
        tests: Iterable[str],
        seed: int = 0,
        *,
        stop_at_failure: bool = False,
    ) -> frozenset[str]:
        """Which of these tests pass, run in this order. Nothing else is learnt of the run."""
        run = self._run(RunProgram(program, seed, [], tuple(tests), stop_at_failure))
        return frozenset(outcome.check.id for outcome in run.outcomes if outcome.passed)

    def _run(self, job: RunProgram) -> Run:
        examiner = self._idle.get()
        try:
            return examiner.run(
                job._replace(program=replace(job.program, files=dict(job.program.files)))
            )
        finally:
            self._idle.put(examiner)

    def close(self) -> None:
        self._closed.set()
        for examiner in self._examiners:
            examiner.dismiss()
        for examiner in self._examiners:
            examiner.wait()

    def _watch(self) -> None:
        while not self._closed.wait(0.25):
            for examiner in self._examiners:
                examiner.stop_if_stuck()


class _Examiner:
    def __init__(self, suite: Suite, core: int | None) -> None:
        self._suite = suite
        self._core = core
        self._dismissed = False
        self._busy = threading.Lock()
        self._start()

    def _start(self) -> None:
        requests_in, requests = os.pipe()
        replies, replies_out = os.pipe()
        source_root = Path(__file__).parents[2]
        environment = os.environ | {
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "PYTEST_ADDOPTS": "",
            "PYTEST_PLUGINS": "",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        # -P keeps the current folder, which may be full of students' files, off sys.path.
        start = (
            f"import sys; sys.path.append({str(source_root)!r}); "
            f"from {__package__}.examiner.start import main; main({os.getpid()}, {self._core})"
        )
        self._process = subprocess.Popen(  # type: ignore[call-overload]
            [sys.executable, "-P", "-c", start],
            stdin=requests_in,
            stdout=replies_out,
            env=environment,
            **DETACHED,
        )
        os.close(requests_in)
        os.close(replies_out)
        self._channel = TrustedChannel(replies, requests)
        self._checks: tuple[Check, ...] | None = None
        self._error: SuiteError | None = None
        self._folder: Path | None = None
        self._last_seen: tuple[Beat | None, float] = None, 0.0
        self._meter: Meter | None = None
        # A suite is larger than a pipe's buffer, and the caller has other things to do.
        self._briefing = threading.Thread(target=self._brief, daemon=True)
        self._briefing.start()

    def _brief(self) -> None:
        try:
            pid, main_thread, folder = self._channel.receive(Started)
            self._meter, self._folder = Meter(pid, main_thread), folder
            self._channel.send(replace(self._suite, files=dict(self._suite.files)))
        except Exception:
            self._process.terminate()  # whoever waits for the checks then hears of it

    def checks(self) -> tuple[Check, ...]:
        if self._checks is None:
            self._briefing.join()
            try:
                self._checks = self._receive(Collected).checks
            except EOFError:
                raise SuiteError("Il caricamento delle prove si è interrotto.") from None
        return self._checks

    def run(self, job: RunProgram) -> Run:
        with self._busy:
            while True:
                checks = self.checks()
                try:
                    return self._examine(checks, job)
                except (EOFError, OSError):
                    # A student's answer can drive a test's own code into a loop, or out of
                    # memory. That test fails, and the others run again on a new examiner.
                    stuck = beat.test if (beat := self._beat()) else ""
                    if self._dismissed or job.given_up.count(stuck) > 1:
                        raise SuiteError("Il processo delle prove si è interrotto.") from None
                    job.given_up.append(stuck)
                    self._channel.close()
                    self.wait()
                    self._start()

    def _examine(self, checks: tuple[Check, ...], job: RunProgram) -> Run:
        if self._error:
            raise self._error
        self._channel.send(job)
        run = self._receive(Run)
        # The runs of a large class share one copy of each check.
        pairs = zip(checks, run.outcomes, strict=True)
        outcomes = tuple(Outcome(check, o.failure, o.ran, o.blocks) for check, o in pairs)
        return replace(run, outcomes=outcomes)

    def _receive(self, expected: type[_Expected]) -> _Expected:
        if self._error:
            raise self._error
        try:
            return self._channel.receive(expected)
        except SuiteError as error:
            self._error = error
            raise

    def _beat(self) -> Beat | None:
        return last_beat(self._folder) if self._folder else None

    def stop_if_stuck(self) -> None:
        if (beat := self._beat()) and self._meter:
            cpu = self._meter.cpu_seconds()
            if beat != self._last_seen[0]:
                self._last_seen = beat, cpu
            elif cpu - self._last_seen[1] > beat.cpu_seconds:
                self._process.kill()

    def dismiss(self) -> None:
        if self._dismissed:
            return
        self._dismissed = True
        if self._busy.locked():
            self._process.terminate()
        self._briefing.join()
        with self._busy:
            self._channel.close()

    def wait(self) -> None:
        self._process.wait()
        if self._folder:  # a killed examiner has not removed it
            remove_folder(str(self._folder))
