"""The student's code, run in the judge's sandbox, and its faults put into words.

The sandbox forgives top-level input() and loops, stops endless methods, swallows prints and
always compiles from source. The modules of `inside` travel there as text and call the classes.
"""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.feedback.syntax_errors import SyntaxErrors
from settebello.feedback.text import failure_text, located
from settebello.games.inside.reading import Unexpected
from settebello.judge import Cause, Failure, Program, Sandbox, StudentFault
from settebello.judge.model import JudgeFault
from settebello.program.work import program_at
from settebello.text import printable

_INSIDE = "_settebello_gioco"
_ENTRY = f"{_INSIDE}_avvio"
_CPU_SECONDS = 3.0


class GameStopped(UserError):
    """The student's code cannot go on. `line` is 0 when no line of theirs is to blame."""

    def __init__(
        self, message: str, line: int = 0, *, unwritten: bool = False, tests_help: bool = False
    ) -> None:
        super().__init__(printable(message))
        self.line = line
        self.unwritten = unwritten
        self._tests_help = tests_help

    def advised(self, next_step: str) -> str:
        """The message, and how to run the tests in the place where it is read."""
        return f"{self}\n\nPer il prossimo passo: {next_step}" if self._tests_help else str(self)


class StudentCode:
    def __init__(self, exercise: Exercise, path: Path, seed: int) -> None:
        self._exercise = exercise
        self._seed = seed
        try:
            self._program = program_at(exercise, path)
        except UserError as error:
            raise GameStopped(str(error)) from None
        self._errors = SyntaxErrors(self._program)
        self._box = Sandbox(self._errors.runnable, adapter=_adapter(exercise.name))
        self._remarks: list[str] = []
        self._fresh = False

    @property
    def notes(self) -> list[str]:
        """What the player should know: statements skipped, and parts of the game still locked."""
        return [
            printable(note) for note in (*self._errors.notices, *self._box.notices, *self._remarks)
        ]

    def remark(self, note: str) -> None:
        if note not in self._remarks:
            self._remarks.append(note)

    def call(self, function: str, *args: Any, cpu_seconds: float = _CPU_SECONDS) -> Any:
        try:
            return self._call(function, args, cpu_seconds)
        except StudentFault as fault:
            raise self._stopped(self._told(fault)) from None

    def unlocks(self, what: str, rehearsal: str) -> bool:
        """Whether an optional part of the game works; if not, a note says why. Resets the code."""
        try:
            self._call(rehearsal, (), _CPU_SECONDS)
        except StudentFault as fault:
            failure = self._told(fault)
            reason = failure.message if failure.cause is Cause.UNWRITTEN else located(failure)
            self.remark(f"Per {what} serve il livello avanzato. {reason}")
            return False
        finally:
            self._fresh = False
        return True

    def close(self) -> None:
        self._box.close()

    def _call(self, function: str, args: tuple[Any, ...], cpu_seconds: float) -> Any:
        try:
            if not self._fresh:
                self._box.reset(self._seed)
                self._fresh = True
            return self._box.call(function, *args, cpu_seconds=cpu_seconds)
        except JudgeFault as fault:
            raise GameStopped(f"{fault}\nNon dipende dal tuo codice.") from None

    def _told(self, fault: StudentFault) -> Failure:
        return _in_a_game(self._errors.behind(fault.failure))

    def _stopped(self, failure: Failure) -> GameStopped:
        place, unwritten = failure.place, failure.cause is Cause.UNWRITTEN
        lines = [failure_text(failure)]
        if unwritten:
            level = self._exercise.level_of(place.function) if place else None
            lines += [f"Fa parte del livello {level}."] if level else []
            needed = level if level == "avanzato" else self._exercise.game_level
            lines.append(f"Il gioco si sblocca con il livello {needed}.")
        lines += ["", *self.notes] if self.notes else []
        line = place.line if place else 0
        return GameStopped("\n".join(lines), line, unwritten=unwritten, tests_help=True)


def _in_a_game(failure: Failure) -> Failure:
    failure = replace(failure, calls=(), call_details=())  # they are the adapter's
    if failure.error_type == Unexpected.__name__:
        return Failure(Cause.WRONG, failure.error_text)
    if failure.cause is Cause.INPUT:
        message = "Il codice chiama input(), ma i tasti li legge il gioco: usa i parametri."
        return replace(failure, message=message)
    return failure


def _adapter(game: str) -> Program:
    inside = {
        f"{_INSIDE}/{file.name}": file.read_text(encoding="utf-8")
        for file in files("settebello.games.inside").iterdir()
        if file.name.endswith(".py")
    }
    return Program(_ENTRY, {**inside, f"{_ENTRY}.py": f"from {_INSIDE}.{game} import *"})
