"""Calling a student's function under the judge's limits and confinement, with no suite."""

import marshal
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Self

from settebello.judge.isolation import Isolation, interpreter_for, launcher_for
from settebello.judge.limits import ATTEMPT_PAUSES, CALLS_PER_TEST, LOADING, Limits
from settebello.judge.model import Cause, Failure, JudgeFault
from settebello.judge.process.health import fault_from
from settebello.judge.process.launchers import borrowed_launcher
from settebello.judge.protections import describe
from settebello.judge.protocol import WireError
from settebello.judge.proxy.confirmation import Confirmation
from settebello.judge.proxy.faults import StudentFault, failure_of
from settebello.judge.proxy.session import Session
from settebello.judge.worker.wire import SCALARS
from settebello.program.model import Program


class Sandbox:
    """For one thread. After a fault the next call starts from fresh modules.

    An `adapter` is our own code, loaded beside the program: calls then go to its module, and
    failures and notices still speak of the student's files alone.
    """

    def __init__(
        self,
        program: Program,
        skipped: Iterable[tuple[str, int]] = (),
        *,
        adapter: Program | None = None,
        isolation: str = Isolation.PROCESS,
    ) -> None:
        interpreter = interpreter_for(program, Isolation(isolation))
        self._borrow = partial(borrowed_launcher, partial(launcher_for, interpreter), interpreter)
        self._closing = ExitStack()
        self._program, self._adapter = program, adapter
        self._history: list[Callable[[], Any]] = []
        try:
            self._open(skipped)
        except OSError as error:
            raise fault_from(error) from error
        self._seed = 0
        self._loaded = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(self._session.notices.values())

    @property
    def skipped(self) -> tuple[tuple[str, int], ...]:
        """Top-level statements that hang. Given to a later Sandbox, they cost it no time."""
        return tuple(self._session.skipped)

    @property
    def protections(self) -> str:
        return describe(self._session.connection.protections)

    def reset(self, seed: int = 0) -> None:
        """Fresh modules, and a seeded `random`."""
        self._seed, self._loaded, self._history = seed, False, []

        def load() -> None:
            self._session.begin([], seed, LOADING)

        self._confirmed(load, load)
        self._loaded = True

    def call(self, function: str, *args: Any, cpu_seconds: float = 1.0) -> Any:
        """Call a top-level function, with plain data in and out."""
        if not self._loaded or self._session.connection.fault:
            self.reset(self._seed)
        call = partial(self._call, function, cpu_seconds)
        as_given = _copied(args)
        result = self._confirmed(lambda: call(args), lambda: call(_copied(as_given)))
        if not _is_plain(result):
            message = f"{function} deve restituire dati semplici: numeri, testi, liste."
            raise StudentFault(Failure(Cause.WRONG, message))
        return result

    def close(self) -> None:
        self._closing.close()

    def _open(self, skipped: Iterable[tuple[str, int]]) -> None:
        # Outermost, so that the lender sees a fault at closing and does not keep that launcher.
        self._closing.enter_context(suppress(JudgeFault))
        self._launcher = self._closing.enter_context(self._borrow())
        self._session = Session(self._program, self._launcher, skipped, self._adapter)
        self._closing.callback(self._session.close)

    def _call(self, function: str, cpu_seconds: float, args: tuple[Any, ...]) -> Any:
        if not self._session.connection.fault:
            self._session.connection.allow(Limits(cpu_seconds, cpu_seconds, CALLS_PER_TEST))
        self._session.log.clear()
        try:
            return self._session.request("function", function, args)
        except Exception as error:
            if failure := failure_of(error):
                raise StudentFault(failure) from None
            raise

    def _stands(self, confirmation: Confirmation) -> bool:
        """The check has a launcher of its own, so that a worker that is still sound lives on."""
        with self._borrow() as launcher:
            return confirmation.stands(self._session, launcher)

    def _confirmed(self, step: Callable[[], Any], again: Callable[[], Any]) -> Any:
        """A step that the machine may have spoilt is repeated, after all those since the reset."""
        confirmation, pauses = Confirmation(), list(ATTEMPT_PAUSES[1:])
        skipped, notices = self.skipped, dict(self._session.notices)
        known, repeating = self._session.doubts, self._launcher.is_closed
        while True:
            try:
                if repeating:
                    self.close()
                    self._open(skipped)
                    self._session.notices.update(notices)
                    known = ()
                    for earlier in self._history:
                        _outcome(earlier)
                result, fault = _outcome(step)
                session = self._session
                session.connection.review(failed=fault is not None)
                if session.connection.fault and not fault:
                    fault = StudentFault(session.connection.fault)
                in_doubt = session.doubts != known or session.load_failure
                if not in_doubt or self._stands(confirmation):
                    break
            except Exception as error:
                if isinstance(error, WireError) or error in self._session.connection.thrown:
                    raise  # the caller's own arguments are the cause
                with suppress(JudgeFault):
                    self._session.close()
                self._launcher.close()
                if not pauses:
                    self._loaded = False
                    raise fault_from(error) from error
                time.sleep(pauses.pop(0))
            repeating = True
        self._history.append(again)
        if fault:
            raise fault
        return result


def _outcome(step: Callable[[], Any]) -> tuple[Any, StudentFault | None]:
    try:
        return step(), None
    except StudentFault as fault:
        return None, fault


def _copied(value: Any) -> Any:
    """The student's code may change the containers that it is given."""
    try:
        return marshal.loads(marshal.dumps(value))
    except ValueError:
        return value


def _is_plain(value: Any) -> bool:
    pending, seen = [value], set()
    while pending:
        item = pending.pop()
        if type(item) in (list, tuple, dict, set, frozenset):
            if id(item) not in seen:
                seen.add(id(item))
                pending += [*item, *item.values()] if type(item) is dict else item
        elif type(item) not in SCALARS and type(item) is not bytes:
            return False
    return True
