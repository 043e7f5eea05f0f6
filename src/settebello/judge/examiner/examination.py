"""Running every test of a suite on one program, then explaining the failures."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

import pytest

from settebello.errors import UserError
from settebello.judge import stage
from settebello.judge.binding import Bindings, Refusal, Unusable
from settebello.judge.boundary.conversation import MAX_KEPT_OUTPUT
from settebello.judge.boundary.faults import StudentFault, failure_for, missing_name
from settebello.judge.boundary.session import Session
from settebello.judge.examiner.causes import trace_to_root_causes
from settebello.judge.examiner.collection import Probe, Test
from settebello.judge.examiner.verdicts import failure_from
from settebello.judge.model import Cause, Failure, Outcome, Run, SuiteError
from settebello.judge.process.watchdog import Limits
from settebello.judge.protections import describe

TEST_SECONDS = 2.0
# After a few timeouts a loop is plainly endless. Waiting less for each later call keeps a
# submission that hangs everywhere cheap, and a call that works is far quicker than this.
TIMEOUTS_BEFORE_HASTE = 3
HASTY_CALL_SECONDS = 0.2
HASTY_CALLS = 5_000
# The least CPU time that a test's own code gets before the Judge stops it.
_OWN_SECONDS = 1.5
_LOCATING = Limits(test=TEST_SECONDS, call=0.4, calls=HASTY_CALLS)
_MAX_PROBE_TIMEOUTS = 6
_seed_own_random, _raises = random.seed, pytest.raises
_public_parts = attrgetter(*random.__all__)
_KEYBOARD = input, sys.stdin


class _BoundaryStage(stage.Stage):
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
        self._session.confirm_predictions()  # the answer may be kept beyond this test
        log.unseen.update(range(steps, len(log.steps)))

    def calls_made(self) -> int:
        return len(self._session.log.steps)

    def show_calls(self, calls: slice | None) -> None:
        self._session.log.shown = calls


class Examination:
    def __init__(
        self,
        session: Session,
        bindings: Bindings,
        seed: int,
        announce: Callable[[str, float], None],
        given_up: list[str],
    ) -> None:
        self._session = session
        self._bindings = bindings
        self._names = bindings.names
        self._seed = seed
        self._announce = announce
        self._given_up = given_up
        self._findings: dict[object, Any] = {}
        self._timeouts = TIMEOUTS_BEFORE_HASTE if given_up else 0
        vars(random)["seed"] = self._seed_both_sides
        self._unpatched_random = _public_parts(random)
        vars(pytest).update(raises=self._raises, warns=_refuse_warns)
        session.before_crossing = self._refuse_patches
        session.conversation.echo = True

    def run(self, tests: list[Test], probes: list[Probe]) -> Run:
        session, conversation = self._session, self._session.conversation
        failures, output = {}, ""
        for test in tests:
            if error := self._attempt(test.check.id, test.run, test.time_factor):
                failure = failure_from(error, session.log, conversation.output)
                failures[test.check.id] = session.load_failure or failure
                error = None  # its traceback holds every handle of the test
            output += conversation.output[: MAX_KEPT_OUTPUT - len(output)]
        notices = tuple(session.notices[key] for key in sorted(session.notices))
        if sys.platform == "win32":
            self._locate(failures, tests)
        self._diagnose(failures, probes)
        trace_to_root_causes(failures, {test.check.id: test.check.depends_on for test in tests})
        session.close()
        return Run(
            outcomes=tuple(Outcome(test.check, failures.get(test.check.id)) for test in tests),
            notices=notices,
            load_failure=session.load_failure if len(failures) == len(tests) else None,
            output=output,
            protections=describe(session.protections),
            cpu_seconds=conversation.cpu_seconds,
        )

    def _attempt(self, name: str, run: Callable[[], object], factor: float) -> BaseException | None:
        """None is the only way to earn points: the test returned, and the worker had no fault."""
        if name in self._given_up:
            return StudentFault(failure_for("size"))
        session, limits = self._session, self._limits(factor)
        self._announce(name, max(_OWN_SECONDS * factor, 2 * limits.call))
        error = self._run_once(name, run, limits, predict=not self._timeouts)
        if session.lookahead.unconfirmed:
            error = self._run_once(name, run, limits, predict=False)
        if isinstance(error, Refusal):
            raise SuiteError(f"La prova {name} non può girare nel giudice: {error}.")
        if isinstance(error, UserError):
            raise error
        if fault := session.conversation.fault:
            self._timeouts += fault.cause in (Cause.TIME, Cause.MEMORY)
            return StudentFault(fault)
        return error

    def _run_once(
        self, name: str, run: Callable[[], object], limits: Limits, predict: bool
    ) -> BaseException | None:
        session = self._session
        stage.current = _BoundaryStage(self._seed, name, self._findings, session)
        seed = stage.current.student_seed
        _seed_own_random(seed + 1)
        try:
            found = session.begin(self._names, seed, limits, predict)
            self._bindings.rebind(partial(self._resolve, found))
            try:
                run()
            finally:
                session.confirm_predictions()
        except BaseException as error:
            return error
        return None

    def _limits(self, factor: float) -> Limits:
        seconds = TEST_SECONDS * factor
        if self._timeouts < TIMEOUTS_BEFORE_HASTE:
            return Limits(seconds, seconds, int(Limits.calls * factor))
        return Limits(seconds, HASTY_CALL_SECONDS * factor, int(HASTY_CALLS * factor))

    def _resolve(self, found: dict[str, Any], name: str) -> Any:
        if name in found:
            return found[name]
        if name not in self._names:  # reached as `modulo.nome`, so not known in advance
            return self._session.request("global", name, ())
        because = self._session.broken_definitions.get(name)
        return Unusable(lambda: StudentFault(missing_name(name, because)))

    def _seed_both_sides(self, seed: Any = None) -> None:
        _seed_own_random(seed)
        self._session.request("seed", "", (seed,))

    def _raises(self, *args: Any, **kwargs: Any) -> Any:
        if args and args[0] in (SystemExit, KeyboardInterrupt):
            raise Refusal("chiudere il programma fa sempre fallire una prova")
        self._session.expects_error = True
        return _raises(*args, **kwargs)

    def _refuse_patches(self) -> None:
        if _public_parts(random) != self._unpatched_random:
            raise Refusal("modificare random non ha effetto sullo studente: usa random.seed")
        if (input, sys.stdin) != _KEYBOARD or self._bindings.is_patched:
            raise Refusal("monkeypatch non ha effetto sullo studente: passagli una funzione")

    def _locate(self, failures: dict[str, Failure], tests: list[Test]) -> None:
        """Windows has no signal that asks a worker where it is, so a timer dumps its stack.

        That can crash a busy Python, so it is done in a second run, which decides no verdict.
        """
        session = self._session
        hung = [t for t in tests if (f := failures.get(t.check.id)) and f.cause is Cause.TIME]
        session.dump_stack_after = _LOCATING.call / 2
        for test in hung[:TIMEOUTS_BEFORE_HASTE] * 2:
            name = test.check.id
            if not failures[name].place:
                self._announce(name, 2 * _LOCATING.test)
                self._run_once(name, test.run, _LOCATING, predict=False)
                fault = session.conversation.fault
                failures[name] = replace(failures[name], place=fault.place if fault else None)
                session.close()  # and its timer with it
        session.dump_stack_after = 0.0

    def _diagnose(self, failures: dict[str, Failure], probes: list[Probe]) -> None:
        open_cases = {
            name
            for name, failure in failures.items()
            if failure.cause not in (Cause.UNWRITTEN, Cause.MISSING, Cause.SYNTAX)
        }
        self._timeouts = timeouts_before = TIMEOUTS_BEFORE_HASTE
        for probe in probes:
            explained = open_cases.intersection(probe.explains)
            if self._timeouts - timeouts_before >= _MAX_PROBE_TIMEOUTS:
                break
            if explained and not self._attempt(probe.id, probe.run, factor=2):
                open_cases -= explained
                for name in explained:
                    diagnosis = {"diagnosis_id": probe.id, "diagnosis": probe.message}
                    failures[name] = replace(failures[name], **diagnosis)  # type: ignore[arg-type]


def _refuse_warns(*args: object, **kwargs: object) -> None:
    raise Refusal("i warning dello studente non arrivano alle prove")
