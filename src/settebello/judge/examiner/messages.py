"""What the Judge and an examiner say to each other. Both are trusted, so it is pickled.

    examiner                 Judge
    Started              ->
                         <-  Suite
    Collected            ->
                         <-  RunProgram
    Examined             ->        and so on, in turn

An examiner may send a JudgeFault in place of any of its messages.
"""

import pickle
from pathlib import Path
from typing import NamedTuple, TypeVar

from settebello.exercises.model import Suite
from settebello.judge.allowance import Allowance
from settebello.judge.model import Check, JudgeFault, Refused, Run
from settebello.judge.worker.channel import Pipes
from settebello.program.model import Program

_Expected = TypeVar("_Expected")


class Started(NamedTuple):
    pid: int
    main_thread: int
    folder: Path


class Collected(NamedTuple):
    checks: tuple[Check, ...]
    # With any, a program is still examined, but only to find the others.
    refusals: tuple[Refused, ...]


class RunProgram(NamedTuple):
    program: Program
    seed: int
    # The tests on which an earlier examiner of this program got stuck.
    given_up: list[str]
    # Set when only the verdicts of these tests are wanted.
    only: tuple[str, ...] | None = None
    stop_at_failure: bool = False
    hasty: bool = False
    # What the submission has left, and the program that its short limits are scaled from.
    allowance: Allowance | None = None
    model: Program | None = None
    # The compiled interpreter, for a WebAssembly worker.
    interpreter: Path | None = None
    # More tests, after `only`. Each group runs only if no test has failed before it.
    then: tuple[tuple[str, ...], ...] = ()


class Examined(NamedTuple):
    run: Run
    allowance: Allowance
    has_changed_the_suite: bool


class TrustedChannel(Pipes):
    """Never for a worker: reading a pickle can run any code."""

    def send(
        self, message: Started | Suite | Collected | RunProgram | Examined | JudgeFault
    ) -> None:
        self._write_frame(pickle.dumps(message))

    def receive(self, expected: type[_Expected]) -> _Expected:
        message = pickle.loads(self._read_frame())
        if isinstance(message, JudgeFault):
            raise message
        assert isinstance(message, expected)
        return message
