"""The same Judge as `prova`'s, with the examiner in this interpreter."""

import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from settebello.browser import host
from settebello.browser.workers import NestingConnection, PageLauncher, TickedWatchdog
from settebello.exercises.model import Suite
from settebello.judge import Judge, Run, StudentFault, sandbox
from settebello.judge.examiner.messages import Collected, Examined, RunProgram
from settebello.judge.examiner.service import Service
from settebello.judge.isolation import Isolation
from settebello.judge.protocol import Loss
from settebello.judge.proxy import connection, session
from settebello.judge.proxy.faults import failure_for
from settebello.judge.student_imports import modules_in


def take_over() -> None:
    """From now on, every Session and Sandbox uses the page's workers."""
    vars(session).update(Connection=NestingConnection)
    vars(connection).update(Watchdog=TickedWatchdog)
    vars(sandbox).update(launcher_for=PageLauncher)


class _Ready(BaseException):
    pass


class _Service(Service):
    """It is its own channel, heartbeat and launchers, and outlives pytest's main function."""

    collected: Collected
    examine: Callable[[RunProgram], Examined]

    def __init__(self, suite: Suite) -> None:
        stand_in: Any = self
        self._importers = list(sys.meta_path)
        super().__init__(suite, Path(tempfile.mkdtemp()), stand_in, stand_in, stand_in)
        with suppress(_Ready):
            self.serve()

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # Fixtures need their configuration for as long as the page is open.
        vars(session.config).update(_ensure_unconfigure=lambda: None)

    def _take_jobs(self, examine: Callable[[RunProgram], Examined]) -> None:
        self.examine = examine
        self._breakdown = _Ready()  # `serve` raises it, once pytest has returned

    def send(self, message: Collected) -> None:
        self.collected = message

    def begin(self, test: str, cpu_seconds: float) -> None:
        host.host.allow(cpu_seconds if test else 0)

    def of(self, interpreter: Path | None) -> PageLauncher:
        return PageLauncher()

    def unload(self) -> None:
        sys.meta_path[:] = self._importers
        for module in modules_in(str(self._folder)):
            del sys.modules[module.__name__]


class PageJudge(Judge):
    def __init__(self, suite: Suite) -> None:
        self.isolation, self.suite, self.workers = Isolation.PROCESS, suite, 1
        self._allowance = self._model = self._last_job = None
        # In a list, which the copies of `for_submission` share.
        self._services = [_Service(suite)]
        self.checks = self._services[0].collected.checks
        assert sys.platform != "win32"
        signal.signal(signal.SIGALRM, _give_up_test)

    def _run(self, job: RunProgram) -> Run:
        (service,) = self._services
        try:
            examined = service.examine(job._replace(allowance=self._allowance))
        finally:
            host.host.allow(0)
        if self._allowance:
            vars(self._allowance).update(vars(examined.allowance))
        if examined.has_changed_the_suite:
            service.unload()
            self._services[0] = _Service(self.suite)
        return examined.run

    def close(self) -> None:
        pass


def _give_up_test(*signal_details: object) -> None:
    """A student's answer has driven the test's own code into a loop."""
    raise StudentFault(failure_for(Loss.SIZE))
