"""The console: a student's own commands, in a process that keeps its variables.

A page cannot make Python wait for a key. So a command that calls input() is stopped there, and
run again with the answer from the memory as it was before: even its random numbers are the same.
"""

from collections.abc import Callable
from typing import Any

from settebello.browser import shell
from settebello.browser.guest import OwnerChannel
from settebello.browser.shell import Command, Ending
from settebello.browser.workers import ProcessChannel
from settebello.feedback.html import failure_html
from settebello.feedback.text import located
from settebello.judge import Cause, Failure, Place, Program
from settebello.judge.protocol import Loss, Where
from settebello.judge.proxy.faults import Reporter, failure_for, unwritten
from settebello.messages import explain_error, explain_syntax

_SECONDS = 3.0
_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
_FLOOD = "Il codice stampa troppo, e l'ho fermato. Cerca un print dentro un ciclo che non finisce."


class Console:
    def __init__(self, job: Callable[[OwnerChannel, int], object] = shell.shell) -> None:
        self.channel = ProcessChannel(job)
        self._files: dict[str, str] = {}

    def run(self, command: Command, seconds: float = _SECONDS) -> dict[str, Any]:
        """A `Reply` of web/views/console.ts."""
        process = self.channel.process
        self._files[command.file] = command.code
        process.remember()
        ending = self._ending(command, seconds)
        failure = self._failure(ending)
        if ending.status not in (shell.DONE, shell.FAILED) or ending.error_type == "MemoryError":
            process.rewind()
        place = failure and failure.place
        return {
            "output": ending.output,
            "asks": ending.status == shell.ASKS,
            "failure": failure
            and {
                "html": failure_html(failure),
                "summary": located(failure),
                "message": failure.message,
                "file": place.file if place else "",
                "lines": [place.line] if place else [],
            },
        }

    def _ending(self, command: Command, seconds: float) -> Ending:
        channel, process = self.channel, self.channel.process
        deadline = process.seconds() + seconds

        def tick() -> None:
            nonlocal deadline
            if process.seconds() > deadline:
                deadline = float("inf")
                process.interrupt()

        channel.on_tick = tick
        channel.send_request(tuple(command))
        try:
            fields: Any = channel.receive_reply()
        except EOFError:
            return Ending("", [])
        return Ending(*fields)

    def _failure(self, ending: Ending) -> Failure | None:
        reporter = Reporter(Program("", self._files))
        place = reporter.place(Where(*ending.where)) if ending.where else None
        match ending.status:
            case shell.DONE | shell.ASKS:
                return None
            case shell.FLOOD:
                return Failure(Cause.TIME, _FLOOD, place=place)
            case shell.STOPPED:
                return failure_for(Loss.TIME, reporter.endless_place(self.channel.process.trace()))
            case shell.FAILED:
                return self._error(ending, place)
        return failure_for(Loss.CRASH)

    def _error(self, ending: Ending, place: Place | None) -> Failure:
        name, text, line = ending.error_type, ending.error_text[:300], place.text if place else ""
        if name == "MemoryError":
            return failure_for(Loss.MEMORY, place)
        if name == "NotImplementedError":
            return unwritten(place)
        if name in _SYNTAX_ERRORS:
            message = explain_syntax(name, text, line)
        else:
            source = "\n".join(code for file, code in self._files.items() if file.endswith(".py"))
            message, _ = explain_error(name, text, source, line, ending.known)
        return Failure(Cause.EXCEPTION, message, place=place, error_type=name, error_text=text)


_consoles: dict[str, Console] = {}


def run(
    console: str, code: str, file: str, answers: list[str], is_main: bool = False
) -> dict[str, object]:
    if console not in _consoles:
        _consoles[console] = Console()
    return _consoles[console].run(Command(code, file, is_main, answers))


def forget(console: str) -> None:
    if console in _consoles:
        _consoles.pop(console).channel.close()
