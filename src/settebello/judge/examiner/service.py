"""The pytest plugin that takes over once a suite is collected, and examines programs."""

import gc
import sys
import traceback
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from settebello.errors import UserError
from settebello.exercises.model import Suite
from settebello.judge import test_context
from settebello.judge.examiner.asserts import SuiteImporter
from settebello.judge.examiner.collection import Probe, RunnableCheck, probes_of, tests_of
from settebello.judge.examiner.examination import Examination
from settebello.judge.examiner.heartbeat import Heartbeat
from settebello.judge.examiner.messages import Collected, RunProgram, TrustedChannel
from settebello.judge.isolation import Launchers
from settebello.judge.limits import COLLECTION_SECONDS
from settebello.judge.model import JudgeFault, Run, SuiteError
from settebello.judge.process.health import KILLED, fault_from, require_writable_disk
from settebello.judge.proxy.confirmation import Confirmation
from settebello.judge.proxy.session import Session
from settebello.judge.student_imports import Bindings, Refusal, modules_in

_UNUSED_PLUGINS = (
    *("cacheprovider", "terminal", "terminalprogress", "faulthandler", "warnings", "doctest"),
    *("junitxml", "pastebin", "stepwise", "unraisableexception", "threadexception", "logging"),
    *("debugging", "setuponly", "setupplan", "legacypath", "subtests"),
)


class Service:
    def __init__(
        self,
        suite: Suite,
        folder: Path,
        launchers: Launchers,
        channel: TrustedChannel,
        heartbeat: Heartbeat,
    ) -> None:
        self._suite = suite
        self._folder = folder
        self._launchers = launchers
        self._channel = channel
        self._bindings = Bindings(suite.module)
        self._problems: list[str] = []
        self._breakdown: BaseException | None = None
        self._heartbeat = heartbeat
        heartbeat.begin("", COLLECTION_SECONDS)

    def serve(self) -> None:
        for name, source in {**self._suite.files, "pytest.ini": ""}.items():
            (self._folder / Path(name).name).write_text(source, encoding="utf-8")
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, SuiteImporter(self._folder, self._suite.files))
        options = [str(self._folder), f"--confcutdir={self._folder}", "--assert=plain", "-s"]
        options += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
        try:
            pytest.main(options, plugins=[self])
        except Refusal as refusal:
            self._problems.append(f"{refusal}.")
        if self._breakdown:
            raise self._breakdown
        require_writable_disk()
        self._channel.send(SuiteError("\n".join(self._problems) or "pytest non riesce a partire."))

    def pytest_configure(self, config: pytest.Config) -> None:
        for marker in test_context.MARKERS:
            config.addinivalue_line("markers", marker)

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and isinstance(call.excinfo.value, MemoryError):
            self._breakdown = call.excinfo.value
        if call.excinfo:
            self._problems.append(self._describe(call.excinfo.value, node.name))

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        if isinstance(excinfo.value, MemoryError | OSError | EOFError):
            self._breakdown = excinfo.value
        else:
            self._problems.append(self._describe(excinfo.value, "le prove"))
        return True

    def pytest_keyboard_interrupt(self) -> None:
        if not self._problems:
            self._breakdown = JudgeFault(KILLED)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not self._problems:
            self._examine_all([item for item in session.items if isinstance(item, pytest.Function)])
        return True

    def _examine_all(self, items: list[pytest.Function]) -> None:
        tests, probes = tests_of(items, self._suite), probes_of(self._suite, items)
        self._bindings.discover(modules_in(str(self._folder)))
        self._channel.send(Collected(tuple(test.check for test in tests)))
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()
        while True:
            self._heartbeat.begin("", COLLECTION_SECONDS)
            job = self._channel.receive(RunProgram)
            try:
                self._channel.send(self._examine(job, tests, probes))
            except Exception as error:
                self._channel.send(fault_from(error))

    def _examine(self, job: RunProgram, tests: list[RunnableCheck], probes: list[Probe]) -> Run:
        confirmation, launcher = Confirmation(), self._launchers.of(job.interpreter)
        while True:
            with closing(Session(job.program, launcher)) as session:
                exam = Examination(job, session, self._bindings, self._heartbeat, self._folder)
                run = exam.run(tests, probes) if job.only is None else exam.verdicts(tests)
            self._heartbeat.begin("", COLLECTION_SECONDS)
            if confirmation.stands(session, launcher):
                return run

    def _describe(self, error: BaseException, where: str) -> str:
        error = error.__cause__ or error
        if isinstance(error, UserError):
            return str(error)
        frames = traceback.extract_tb(error.__traceback__)
        places = [
            (f.filename, f.lineno) for f in frames if f.filename.startswith(str(self._folder))
        ]
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno))
        if places:
            where = f"{Path(places[-1][0]).name}, riga {places[-1][1]}"
        kind = "" if isinstance(error, Refusal) else f"{type(error).__name__}: "
        return f"Non riesco a caricare {where}: {kind}{error}"
