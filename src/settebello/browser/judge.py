"""The same Judge as `prova`'s, with the examiner in this interpreter."""

import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from settebello.browser import host
from settebello.browser.workers import NestingConnection, PageLauncher, TickedWatchdog
from settebello.exercises.model import Suite
from settebello.judge import Judge, Run, Sandbox, StudentFault
from settebello.judge.examiner.messages import Collected, RunProgram
from settebello.judge.examiner.service import Service
from settebello.judge.isolation import Isolation
from settebello.judge.protocol import Loss
from settebello.judge.proxy.faults import failure_for
from settebello.judge.proxy.session import Session


def take_over() -> None:
    """From now on, every Session and Sandbox uses the page's workers."""
    vars(sys.modules[Session.__module__]).update(Connection=NestingConnection)
    vars(sys.modules[NestingConnection.__mro__[1].__module__]).update(Watchdog=TickedWatchdog)
    vars(sys.modules[Sandbox.__module__]).update(launcher_for=PageLauncher)


class _Collected(BaseException):
    pass


class _Service(Service):
    """It is its own channel, heartbeat and launchers, and outlives pytest's main function."""

    def __init__(self, suite: Suite) -> None:
        stand_in: Any = self
        super().__init__(suite, Path(tempfile.mkdtemp()), stand_in, stand_in, stand_in)
        self.collected: Collected
        self._arguments: tuple[Any, ...] = ()
        with suppress(_Collected):
            self.serve()

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # Fixtures need their configuration for as long as the page is open.
        vars(session.config).update(_ensure_unconfigure=lambda: None)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        self._breakdown = excinfo.value
        return True

    def send(self, message: Collected) -> None:
        self.collected = message

    def receive(self, expected: type) -> None:
        return None

    def _examine(self, job: Any, *arguments: Any) -> Any:
        self._arguments = arguments
        raise _Collected

    def examine(self, job: RunProgram) -> Any:
        try:
            return super()._examine(job, *self._arguments)
        finally:
            host.host.allow(0)

    def begin(self, test: str, cpu_seconds: float) -> None:
        host.host.allow(cpu_seconds if test else 0)

    def of(self, interpreter: Path | None) -> PageLauncher:
        return PageLauncher()


class PageJudge(Judge):
    def __init__(self, suite: Suite) -> None:
        self.isolation, self.suite, self.workers = Isolation.PROCESS, suite, 1
        self._allowance, self._model = None, None
        self._service = _Service(suite)
        self.checks = self._service.collected.checks
        assert sys.platform != "win32"
        signal.signal(signal.SIGALRM, _give_up_test)

    def _run(self, job: RunProgram) -> Run:
        examined = self._service.examine(job._replace(allowance=self._allowance))
        if self._allowance:
            vars(self._allowance).update(vars(examined.allowance))
        return examined.run  # type: ignore[no-any-return]

    def close(self) -> None:
        pass


def _give_up_test(*signal_details: object) -> None:
    """A student's answer has driven the test's own code into a loop."""
    raise StudentFault(failure_for(Loss.SIZE))
