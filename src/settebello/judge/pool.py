"""The Judge: a pool of examiner processes, each holding the collected suite."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self, TypeVar

from settebello.exercises.model import Suite
from settebello.judge.allowance import Allowance
from settebello.judge.examiner.heartbeat import Beat
from settebello.judge.examiner.messages import RunProgram
from settebello.judge.examiner_process import ExaminerProcess
from settebello.judge.isolation import Isolation, confines, interpreter_for, newer_python_notices
from settebello.judge.limits import ATTEMPT_PAUSES
from settebello.judge.model import Check, JudgeFault, Run, SuiteError
from settebello.judge.process.health import fault_from
from settebello.program.model import Program

_Answer = TypeVar("_Answer")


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
    """Examines programs against one suite. `run` may be called from several threads.

    `isolation` is "processo" or "wasm". Work that needs a newer Python gets "wasm" either way.
    """

    def __init__(
        self, suite: Suite, workers: int | None = None, *, isolation: str = Isolation.PROCESS
    ) -> None:
        self.isolation = Isolation(isolation)
        self.suite = suite
        self._allowance: Allowance | None = None
        self._model: Program | None = None
        # A submission's last full run. Its reruns keep that Python.
        self._last_job: RunProgram | None = None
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

    @property
    def is_confined(self) -> bool:
        """Whether no student's code can reach files or the network, however clever."""
        return confines(self.isolation)

    def for_submission(self, model: Program | None = None) -> Self:
        """The same examiners, for one thread: all its runs share one total limit, and remember
        what has overrun. Short limits are scaled from `model`."""
        if self._allowance:
            return self
        judge = copy(self)
        judge._allowance, judge._model = Allowance(), model
        return judge

    def for_nobody(self) -> Self:
        """The same examiners, for runs that no submission's total limit pays for or cuts short."""
        judge = copy(self)
        judge._allowance = judge._model = judge._last_job = None
        return judge

    def run(self, program: Program, seed: int = 0) -> Run:
        run = self._run(RunProgram(program, seed, []))
        return replace(run, notices=(*newer_python_notices(program), *run.notices))

    def passes(
        self,
        program: Program,
        tests: Iterable[str],
        seed: int = 0,
        *,
        stop_at_failure: bool = False,
        hasty: bool = False,
        then: Iterable[Iterable[str]] = (),
    ) -> frozenset[str]:
        """Which of these tests pass, run in this order. Nothing else is learnt of the run.

        With `hasty` each call has little time, so no point may depend on the answer.
        Each group of `then` is run to its end, in the same worker, if no test has failed before it.
        """
        job = RunProgram(program, seed, [], tuple(tests), stop_at_failure, hasty)
        run = self._run(job._replace(then=tuple(map(tuple, then))))
        return frozenset(outcome.check.id for outcome in run.outcomes if outcome.passed)

    def _run(self, job: RunProgram) -> Run:
        if job.only is not None and self._last_job:
            interpreter = self._last_job.interpreter
        else:
            interpreter = interpreter_for(job.program, self.isolation)
        job = job._replace(interpreter=interpreter, allowance=self._allowance, model=self._model)
        if job.only is None and self._allowance:
            self._last_job = job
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
    """One place in the pool. After a fault it tries again, on fresh processes."""

    def __init__(self, suite: Suite, core: int | None) -> None:
        self._suite = suite
        self._core = core
        self._dismissed = False
        self._busy = threading.Lock()
        self._process: ExaminerProcess | None = None
        with suppress(Exception):  # the first use tries again, and reports
            self._process = ExaminerProcess(suite, core)

    def checks(self) -> tuple[Check, ...]:
        return self._persist(ExaminerProcess.checks, [])

    def run(self, job: RunProgram) -> Run:
        return self._persist(lambda process: process.examine(job), job.given_up)

    def _persist(self, ask: Callable[[ExaminerProcess], _Answer], given_up: list[str]) -> _Answer:
        pauses = list(ATTEMPT_PAUSES[1:])
        with self._busy:
            while not self._dismissed:
                try:
                    if self._process and self._process.is_used_up:
                        self._discard()
                    self._process = self._process or ExaminerProcess(self._suite, self._core)
                    if not self._dismissed:
                        return ask(self._process)
                except SuiteError:
                    raise
                except Exception as error:
                    stuck = self._discard()
                    if stuck and stuck.test and stuck.test not in given_up:
                        # A student's answer can drive a test's own code into a loop. That test
                        # fails, and the others run again.
                        given_up.append(stuck.test)
                    elif stuck:
                        raise SuiteError("Il codice delle prove non finisce.") from None
                    elif pauses:
                        time.sleep(pauses.pop(0))
                    else:
                        raise fault_from(error) from error
        raise JudgeFault("Le prove sono state interrotte.")

    def _discard(self) -> Beat | None:
        """Returns the test on which the process was stuck, if that is why it ended."""
        process, self._process = self._process, None
        if not process:
            return None
        process.hang_up()
        process.wait()
        return process.stuck_at

    def stop_if_stuck(self) -> None:
        if process := self._process:
            process.stop_if_stuck()

    def dismiss(self) -> None:
        if self._dismissed:
            return
        self._dismissed = True
        if self._busy.locked() and (process := self._process):
            process.interrupt()
        with self._busy:
            if self._process:
                self._process.hang_up()

    def wait(self) -> None:
        if self._process:
            self._process.wait()
