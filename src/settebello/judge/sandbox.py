"""Calling a student's function under the judge's limits and confinement, with no suite."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, Self

from settebello.judge.limits import CALLS_PER_TEST, LOADING, Limits
from settebello.judge.model import Cause, Failure
from settebello.judge.process.launchers import borrowed_launcher
from settebello.judge.protections import describe
from settebello.judge.proxy.faults import StudentFault, failure_of
from settebello.judge.proxy.handles import Handle, Mirror
from settebello.judge.proxy.session import Session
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
    ) -> None:
        self._closing = ExitStack()
        launcher = self._closing.enter_context(borrowed_launcher())
        self._session = Session(program, launcher, skipped, adapter)
        self._closing.callback(self._session.close)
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
        self._seed, self._loaded = seed, False
        self._session.begin([], seed, LOADING)
        self._loaded = True

    def call(self, function: str, *args: Any, cpu_seconds: float = 1.0) -> Any:
        """Call a top-level function, with plain data in and out."""
        if not self._loaded or self._session.connection.fault:
            self.reset(self._seed)
        self._session.connection.allow(Limits(cpu_seconds, cpu_seconds, CALLS_PER_TEST))
        self._session.log.steps.clear()
        try:
            result = self._session.request("function", function, args)
        except Exception as error:
            if failure := failure_of(error):
                raise StudentFault(failure) from None
            raise
        if not _is_plain(result):
            message = f"{function} deve restituire dati semplici: numeri, testi, liste."
            raise StudentFault(Failure(Cause.WRONG, message))
        return result

    def close(self) -> None:
        self._closing.close()


def _is_plain(value: Any) -> bool:
    pending, seen = [value], set()
    while pending:
        item = pending.pop()
        if isinstance(item, Handle | Mirror):
            return False
        if type(item) in (list, tuple, dict) and id(item) not in seen:
            seen.add(id(item))
            pending += item.values() if type(item) is dict else item
    return True
