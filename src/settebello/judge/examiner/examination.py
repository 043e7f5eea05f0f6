"""Running every test of a suite on one program, then explaining the failures."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from settebello.errors import UserError
from settebello.judge import test_context
from settebello.judge.allowance import Allowance
from settebello.judge.examiner.causes import trace_to_root_causes
from settebello.judge.examiner.collection import Probe, RunnableCheck
from settebello.judge.examiner.heartbeat import Heartbeat
from settebello.judge.examiner.messages import RunProgram
from settebello.judge.examiner.pytest_internals import end_fixtures
from settebello.judge.examiner.refusals import Refusals, refusal_behind
from settebello.judge.examiner.steady_text import steadied
from settebello.judge.examiner.suite_bugs import is_ours, is_suite_bug
from settebello.judge.examiner.surroundings import Surroundings
from settebello.judge.examiner.verdicts import failure_from, outcome_of
from settebello.judge.limits import (
    HASTY_CALL_SECONDS,
    HASTY_CALLS,
    LOCATED_TESTS,
    LOCATING,
    MAX_KEPT_OUTPUT,
    MAX_PROBE_TIMEOUTS,
    OWN_SECONDS,
    Limits,
)
from settebello.judge.model import Cause, Failure, Outcome, Run
from settebello.judge.process.health import fault_from
from settebello.judge.protections import describe
from settebello.judge.protocol import WEBASSEMBLY, Loss
from settebello.judge.proxy.faults import StudentFault, failure_for, missing_name
from settebello.judge.proxy.session import Session
from settebello.judge.refusal import RefusingName
from settebello.judge.student_imports import Bindings

_seed_own_random = random.seed


class _JudgedTest(test_context.TestContext):
    def __init__(
        self, seed: int, test_name: str, findings: dict[object, Any], session: Session
    ) -> None:
        super().__init__(seed, test_name, findings)
        self._session = session

    def batch(self, function: Callable[[Any], Any], cases: list[Any]) -> list[Any]:
        return self._session.batch(function, cases)

    @contextmanager
    def unseen(self) -> Iterator[None]:
        log = self._session.log
        steps = len(log.steps)
        yield
        log.unseen.update(range(steps, len(log.steps)))

    def calls_made(self) -> int:
        return len(self._session.log.steps)

    def show_calls(self, calls: slice | None) -> None:
        self._session.log.shown = calls

    def show_no_later_calls(self) -> None:
        log = self._session.log
        log.shown = log.shown or slice(len(log.steps))


class Examination:
    def __init__(
        self,
        job: RunProgram,
        session: Session,
        bindings: Bindings,
        around: Surroundings,
        heartbeat: Heartbeat,
        refusals: Refusals,
        model_steps: Callable[[str], int],
    ) -> None:
        self._session = session
        self._bindings = bindings
        self._around = around
        self._names = bindings.names
        self._job = job
        self._heartbeat = heartbeat
        self._refusals = refusals
        self._suite_folder = refusals.suite_folder
        self._tests: dict[str, RunnableCheck] = {}
        self._last_run = ""
        self._findings: dict[object, Any] = {}
        self.allowance = deepcopy(job.allowance) or Allowance()
        self._model_steps = model_steps
        self._spent_before = self.allowance.cpu_seconds, self.allowance.waited_seconds
        self._hasty = job.hasty
        self._timeouts = 0
        session.watches = self.allowance.watches()
        self._take_over()

    def _take_over(self) -> None:
        session = self._session
        vars(random)["seed"] = self._seed_both_sides
        self._around.attend(session)
        session.is_program = self._bindings.runs_programs
        session.connection.echo = True

    def run(self, tests: list[RunnableCheck], probes: list[Probe]) -> Run:
        session, connection = self._session, self._session.connection
        self._tests = {test.check.id: test for test in tests}
        failures, footprints, efforts, output = {}, {}, {}, ""
        for test in tests:
            if error := self._attempt(test.check.id, test.run, test.time_factor):
                failure = failure_from(error, session.log, connection.output)
                if connection.cut_short:
                    failure = replace(failure, calls=(), call_details=(), output="")
                failures[test.check.id] = steadied(session.load_failure or failure)
                error = None  # its traceback holds every handle of the test
            footprints[test.check.id] = connection.footprints
            efforts[test.check.id] = len(session.log.steps)
            output += connection.output[: MAX_KEPT_OUTPUT - len(output)]
        notices = steadied(tuple(session.notices[key] for key in sorted(session.notices)))
        if sys.platform == "win32" or WEBASSEMBLY in connection.protections:
            self._locate(failures, tests)
        self._diagnose(failures, probes)
        trace_to_root_causes(failures, {test.check.id: test.check.depends_on for test in tests})
        end_fixtures()
        session.close()
        return Run(
            outcomes=tuple(
                outcome_of(
                    t.check,
                    failures.get(t.check.id),
                    footprints[t.check.id] if failures else [],
                    efforts[t.check.id],
                )
                for t in tests
            ),
            notices=notices,
            load_failure=steadied(session.load_failure) if len(failures) == len(tests) else None,
            output=output,
            protections=describe(connection.protections),
            cpu_seconds=connection.cpu_seconds,
            unreadable=session.unreadable
            or any(f.cause is Cause.SYNTAX for f in failures.values()),
        )

    def verdicts(self, tests: list[RunnableCheck]) -> Run:
        """Pass or fail alone: no message, value or printed text leaves such a run."""
        self._tests, passed = {test.check.id: test for test in tests}, set()
        for number, group in enumerate((self._job.only or (), *self._job.then)):
            for name in group:
                if self._passes_in_its_turn(self._tests[name]):
                    passed.add(name)
                elif self._job.stop_at_failure and not number:
                    break
            if not passed.issuperset(group):
                break
        end_fixtures()
        untold = Failure(Cause.SKIPPED, "")
        return Run(tuple(Outcome(t.check, None if t.check.id in passed else untold) for t in tests))

    def _passes_in_its_turn(self, test: RunnableCheck) -> bool:
        turns = [test]
        while (
            earlier := self._tests.get(turns[-1].follows)
        ) and earlier.check.id != self._last_run:
            turns.append(earlier)
        errors = [bool(self._attempt(t.check.id, t.run, t.time_factor)) for t in reversed(turns)]
        return not errors[-1]

    def _attempt(self, name: str, run: Callable[[], object], factor: float) -> BaseException | None:
        """None is the only way to earn points: the test returned, and the worker had no fault."""
        if name in self._job.given_up:
            return StudentFault(failure_for(Loss.SIZE))
        session, limits = self._session, self._limits(factor)
        if self.allowance.is_spent:
            session.forget_test()
            return StudentFault(failure_for(Loss.TOTAL))
        own_seconds = OWN_SECONDS * factor if self._job.given_up else 2 * limits.test
        self._heartbeat.begin(name, own_seconds)
        error = self._run_once(name, run, limits)
        is_thrown = any(error is thrown for thrown in session.connection.thrown)
        if error and not is_thrown and is_ours(error, self._suite_folder):
            raise fault_from(error)
        session.connection.review(failed=error is not None)
        for raised in filter(None, [error, *session.connection.thrown]):
            if is_suite_bug(raised, self._suite_folder, self._bindings.module_name):
                self._refusals.add(raised)
        if refusal := refusal_behind(error):
            self._refusals.add(refusal, self._tests[name].function if name in self._tests else run)
        if isinstance(error, UserError):
            raise error
        self._charge()
        if fault := session.connection.fault:
            self._timeouts += fault.cause in (Cause.TIME, Cause.MEMORY)
            return StudentFault(fault)
        return error

    def _run_once(
        self, name: str, run: Callable[[], object], limits: Limits
    ) -> BaseException | None:
        session = self._session
        test_context.current = _JudgedTest(self._job.seed, name, self._findings, session)
        seed = test_context.current.student_seed
        _seed_own_random(seed + 1)
        previous, self._last_run = self._last_run, name
        inherits = name in self._tests and self._tests[name].follows == previous != ""
        test, around = self._tests.get(name), self._around
        try:
            found = None
            if not (inherits and session.resume(limits)):
                end_fixtures()
                around.tidy()
                found = session.begin(self._names, seed, limits)
            with around.testing():
                if found is not None:
                    file = test.file if test else ""
                    self._bindings.rebind(around, partial(self._resolve, found), file)
                run()
        except BaseException as error:
            return around.explained(error)
        return None

    def _limits(self, factor: float) -> Limits:
        limits = self.allowance.limits(factor)
        if not self._hasty:
            return limits
        return limits._replace(call=HASTY_CALL_SECONDS * factor, calls=int(HASTY_CALLS * factor))

    def _charge(self) -> None:
        allowance, connection = self.allowance, self._session.connection
        allowance.cpu_seconds = self._spent_before[0] + connection.cpu_seconds
        allowance.waited_seconds = self._spent_before[1] + connection.waited_seconds
        if (connection.overruns or connection.stalls) and not self._hasty:
            connection.hang_up()  # the next worker gets the new watches
            for functions in connection.stalls:
                allowance.saw_stall(functions)
            for site in connection.overruns:
                allowance.saw_overrun(site, self._model_steps)
            self._session.watches = allowance.watches()
            self._take_over()  # the model may have been examined meanwhile
        connection.overruns, connection.stalls = [], []

    def _resolve(self, found: dict[str, object], name: str) -> object:
        if name in found:
            return found[name]
        if name not in self._names:
            return self._session.look_up(name)
        because = self._session.broken_definitions.get(name)
        return RefusingName(lambda: StudentFault(missing_name(name, because)))

    def _seed_both_sides(self, seed: Any = None) -> None:
        _seed_own_random(seed)
        self._session.request("seed", "", (seed,))

    def _locate(self, failures: dict[str, Failure], tests: list[RunnableCheck]) -> None:
        """Windows has no signal that asks a worker where it is, so a timer dumps its stack.

        That can crash a busy Python, so it is done in a second run, which decides no verdict.
        Nor can WebAssembly be asked: there the second run reports its lines as it goes.
        """
        session = self._session
        hung = [t for t in tests if (f := failures.get(t.check.id)) and f.cause is Cause.TIME]
        session.dump_stack_after, deaths = LOCATING.call / 2, len(session.connection.deaths)
        for test in hung[:LOCATED_TESTS] * 2:
            name = test.check.id
            if not failures[name].place and not self.allowance.is_spent:
                self._heartbeat.begin(name, 2 * LOCATING.test)
                self._run_once(name, test.run, LOCATING)
                fault = session.connection.fault
                failures[name] = replace(failures[name], place=fault.place if fault else None)
                session.close()  # and its timer with it
        session.dump_stack_after = 0.0
        del session.connection.deaths[deaths:]  # the timer's crashes cast no doubt on the machine

    def _diagnose(self, failures: dict[str, Failure], probes: list[Probe]) -> None:
        open_cases = {
            name
            for name, failure in failures.items()
            if failure.cause not in (Cause.UNWRITTEN, Cause.MISSING, Cause.SYNTAX)
        }
        self._hasty, self._timeouts = True, 0
        for probe in probes:
            explained = open_cases.intersection(probe.explains)
            if self._timeouts >= MAX_PROBE_TIMEOUTS:
                break
            if explained and not self._attempt(probe.id, probe.run, factor=2):
                open_cases -= explained
                for name in explained:
                    failures[name] = replace(
                        failures[name], diagnosis_id=probe.id, diagnosis=probe.message
                    )
