"""The pytest plugin that takes over once a suite is collected, and examines programs."""

import gc
import sys
import warnings
from collections.abc import Callable, Generator
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

from settebello.errors import UserError
from settebello.exercises.model import Suite
from settebello.judge import test_context
from settebello.judge.allowance import Allowance
from settebello.judge.examiner.asserts import SuiteImporter
from settebello.judge.examiner.collection import Probe, RunnableCheck, probes_of, tests_of
from settebello.judge.examiner.desk import Desk
from settebello.judge.examiner.examination import Examination
from settebello.judge.examiner.heartbeat import Heartbeat
from settebello.judge.examiner.messages import Collected, Examined, RunProgram, TrustedChannel
from settebello.judge.examiner.programs import evaluators, serve_programs
from settebello.judge.examiner.refusals import Refusals
from settebello.judge.examiner.suite_state import SuiteState
from settebello.judge.examiner.surroundings import Surroundings
from settebello.judge.examiner.unittest_cases import word_assertions
from settebello.judge.isolation import Launchers
from settebello.judge.limits import COLLECTION_SECONDS
from settebello.judge.model import JudgeFault, Run, SuiteError
from settebello.judge.process.health import KILLED, fault_from, require_writable_disk
from settebello.judge.process.launchers import Launcher
from settebello.judge.process.running import last_note
from settebello.judge.proxy.confirmation import Confirmation
from settebello.judge.proxy.session import Session
from settebello.judge.refusal import Refusal
from settebello.judge.student_imports import Bindings, modules_in
from settebello.judge.suite_items import parameters_of
from settebello.program.model import Program

_UNLIMITED = 10**9
_UNUSED_PLUGINS = (
    *("cacheprovider", "terminal", "terminalprogress", "faulthandler", "warnings", "doctest"),
    *("junitxml", "pastebin", "stepwise", "unraisableexception", "threadexception"),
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
        self._folder = folder = folder / "scrivania"
        self._around = Surroundings(Desk(folder, suite), suite)
        self._launchers = launchers
        self._channel = channel
        self._bindings = Bindings(suite.module, folder)
        self._refusals = Refusals(folder)
        self._steps_of_model: dict[str, int] = {}
        self._breakdown: BaseException | None = None
        self._heartbeat = heartbeat
        heartbeat.begin("", COLLECTION_SECONDS)

    def serve(self) -> None:
        around = self._around
        around.desk.lay_out_suite()
        serve_programs(around, any("getsource" in text for text in self._suite.files.values()))
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, SuiteImporter(self._folder, self._suite.files, evaluators(around)))
        options = [str(self._folder), f"--confcutdir={self._folder}", "--assert=plain", "-s"]
        options += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
        options += [] if around.reads_logs else ["-pno:logging"]
        options.append(f"--basetemp={around.desk.temporary / 'pytest'}")
        options.append("--continue-on-collection-errors")
        warnings.simplefilter("ignore")
        try:
            pytest.main(options, plugins=[self])
        except Refusal as refusal:
            self._refusals.add(refusal)
        if self._breakdown:
            raise self._breakdown
        require_writable_disk()
        self._refusals.raise_any()
        raise SuiteError("pytest non riesce a partire.")

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, None, None]:
        try:
            return (yield)
        except Exception as error:
            self._refuse(error)
            raise

    @pytest.fixture
    def subtests(self) -> object:
        """The first subtest that fails ends the test."""
        return SimpleNamespace(test=lambda *message, **parameters: nullcontext())

    @pytest.fixture
    def tmp_path(self, tmp_path_factory: pytest.TempPathFactory) -> Path:
        """Pytest's own reads the test's report, and the judge makes none."""
        return tmp_path_factory.mktemp("cartella")

    @pytest.fixture(scope="session")
    def doctest_namespace(self) -> dict[str, object]:
        return {}

    def pytest_configure(self, config: pytest.Config) -> None:
        for marker in test_context.MARKERS:
            config.addinivalue_line("markers", marker)

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and isinstance(call.excinfo.value, MemoryError):
            self._breakdown = call.excinfo.value
        if call.excinfo:
            self._refuse(call.excinfo.value)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        if isinstance(excinfo.value, MemoryError | OSError | EOFError):
            self._breakdown = excinfo.value
        else:
            self._refuse(excinfo.value)
        return True

    def pytest_keyboard_interrupt(self) -> None:
        if not self._refusals.found:
            self._breakdown = JudgeFault(KILLED)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not self._breakdown:
            self._examine_all([item for item in session.items if isinstance(item, pytest.Function)])
        return True

    def _examine_all(self, items: list[pytest.Function]) -> None:
        suite, bindings = self._suite, self._bindings
        probes = probes_of(suite, items, self._refusals)
        modules = modules_in(str(self._folder))
        parameters = [value for item in items for value in parameters_of(item).values()]
        bindings.discover(modules, suite.files.values(), parameters)
        for refusal in bindings.script.refusals:
            self._refusals.add(refusal)
        tests = tests_of(items, suite, self._refusals, bindings.sharing_files)
        word_assertions()
        self._around.settle(has_fixtures=any(item.fixturenames for item in items))
        state = SuiteState(modules, parameters)
        self._channel.send(Collected(tuple(test.check for test in tests), self._refusals.found))
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()

        def examine(job: RunProgram) -> Examined:
            run, left = self._examine(job, tests, probes)
            bindings.release()
            return Examined(run, left, state.has_changed)

        self._take_jobs(examine)

    def _take_jobs(self, examine: Callable[[RunProgram], Examined]) -> None:
        while True:
            self._heartbeat.begin("", COLLECTION_SECONDS)
            job = self._channel.receive(RunProgram)
            try:
                self._channel.send(examine(job))
            except Exception as error:
                self._channel.send(fault_from(error))

    def _examine(
        self, job: RunProgram, tests: list[RunnableCheck], probes: list[Probe]
    ) -> tuple[Run, Allowance]:
        confirmation, launcher = Confirmation(), self._launchers.of(job.interpreter)
        while True:
            with self._session(job.program, launcher) as session:
                refusals = Refusals(self._folder, self._refusals.found)
                exam = self._examination(
                    job, session, refusals, partial(self._model_steps, job, tests)
                )
                run = exam.run(tests, probes) if job.only is None else exam.verdicts(tests)
            refusals.raise_any()
            self._heartbeat.begin("", COLLECTION_SECONDS)
            if confirmation.stands(session, launcher):
                return run, exam.allowance

    def _session(self, program: Program, launcher: Launcher) -> closing[Session]:
        return closing(Session(program, launcher, data=self._suite.data))

    def _examination(
        self,
        job: RunProgram,
        session: Session,
        refusals: Refusals,
        model_steps: Callable[[str], int],
    ) -> Examination:
        return Examination(
            job, session, self._bindings, self._around, self._heartbeat, refusals, model_steps
        )

    def _model_steps(self, job: RunProgram, tests: list[RunnableCheck], function: str) -> int:
        """The most steps that one call of the model's function takes. No worker may be running."""
        if not job.model or not function:
            return 0
        if function not in self._steps_of_model:
            every = RunProgram(job.model, 0, [], tuple(test.check.id for test in tests))
            with self._session(job.model, self._launchers.of(job.interpreter)) as session:
                exam = self._examination(every, session, Refusals(self._folder), lambda function: 0)
                session.watches = [((f"{job.model.module}.py", function, 0), _UNLIMITED)]
                exam.verdicts(tests)
            self._steps_of_model[function] = last_note(session.connection.trace).most_steps
        return self._steps_of_model[function]

    def _refuse(self, error: BaseException) -> None:
        error = error.__cause__ or error
        self._refusals.add(Refusal(str(error)) if isinstance(error, UserError) else error)
