"""A process's side of the console: it runs commands as Python's own prompt would."""

import ast
import builtins
import io
import random
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

from settebello.browser.guest import OwnerChannel, on_interrupt
from settebello.exercises.locator import exercise_names, find_exercise
from settebello.judge.protocol import Where
from settebello.judge.worker.loop_watch import LoopWatch
from settebello.judge.worker.terminal_stubs import forgive

MAX_CHARACTERS, MAX_LINES = 200_000, 5_000
DONE, FAILED, ASKS, FLOOD, STOPPED = "done", "failed", "asks", "flood", "stopped"


class Command(NamedTuple):
    code: str
    # Its name in messages. A `.py` runs as that module; anything else shows its last value.
    file: str
    is_main: bool
    # What was typed for each input() so far.
    answers: list[str]


class Ending(NamedTuple):
    status: str
    # Each is "printed", "typed" or "value", and its text.
    output: list[list[str]]
    where: Where | None = None
    error_type: str = ""
    error_text: str = ""
    # The attributes of the object that lacks the one asked for.
    known: tuple[str, ...] = ()


class _Terminal(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, answers: list[str], end: Callable[[str], NoReturn]) -> None:
        self.output: list[list[str]] = []
        self._answers, self._end = answers, end
        self._characters, self._lines = MAX_CHARACTERS, MAX_LINES

    def write(self, text: str, kind: str = "printed") -> int:
        if not self.output or self.output[-1][0] != kind:
            self.output.append([kind, ""])
        self.output[-1][1] += "\n".join(text[: self._characters].split("\n")[: self._lines + 1])
        self._characters -= len(text)
        self._lines -= text.count("\n")
        if min(self._characters, self._lines) < 0:
            self._end(FLOOD)
        return len(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if not self._answers:
            self._end(ASKS)
        self.write(line := f"{self._answers.pop(0)}\n", "typed")
        return line

    def input(self, prompt: object = "") -> str:
        self.write(str(prompt))
        return self.readline()[:-1]

    def reconfigure(self, **settings: object) -> None:
        pass


class Shell:
    def __init__(self, channel: OwnerChannel, trace_fd: int) -> None:
        self._channel, self._trace_fd = channel, trace_fd
        self._names: dict[str, Any] = {"__name__": "__main__"}
        self._files: set[str] = set()
        self._terminal = _Terminal([], self._end)
        random.seed()
        vars(time).update(sleep=lambda seconds: None)
        on_interrupt(self._watch)

    def answer(self) -> None:
        command = Command(*self._channel.receive_request())
        terminal = self._terminal = _Terminal(command.answers, self._end)
        vars(sys).update(stdout=terminal, stderr=terminal, stdin=terminal)
        vars(builtins).update(input=terminal.input, exit=sys.exit, quit=sys.exit)
        self._files.add(command.file)
        forgive(command.code)
        try:
            (self._run_file if command.file.endswith(".py") else self._run_typed)(command)
            ending = Ending(DONE, terminal.output)
        except SystemExit:
            ending = Ending(DONE, terminal.output)
        except BaseException as error:
            ending = self._failure(error)
        self._channel.send_reply(ending)

    def _run_file(self, command: Command) -> None:
        name = command.file.removesuffix(".py")
        module = ModuleType("__main__" if command.is_main else name)
        sys.modules[name] = sys.modules[module.__name__] = module
        module.__file__ = command.file
        _lay_out_data(name)
        try:
            exec(compile(command.code, command.file, "exec"), vars(module))
        finally:
            self._names |= {k: v for k, v in vars(module).items() if not k.startswith("__")}

    def _run_typed(self, command: Command) -> None:
        tree = ast.parse(command.code, command.file)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, command.file, "exec"), self._names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), command.file, "eval"), self._names)
            if value is not None:
                self._terminal.write(f"{value!r}\n", "value")

    def _failure(self, error: BaseException) -> Ending:
        where = self._innermost([*traceback.walk_tb(error.__traceback__)][::-1])
        error.__traceback__ = None
        text = traceback.format_exception_only(error)[-1].partition(": ")[2].strip()
        if isinstance(error, SyntaxError) and error.filename in self._files:
            where, text = Where(error.filename, error.lineno or 1, "", error.offset or 0), error.msg
        known = tuple(dir(error.obj)) if isinstance(error, AttributeError) else ()
        return Ending(FAILED, self._terminal.output, where, type(error).__name__, text, known)

    def _innermost(self, frames: list[tuple[FrameType, int]]) -> Where | None:
        for frame, line in frames:
            if frame.f_code.co_filename in self._files:
                return Where(frame.f_code.co_filename, line or 1, frame.f_code.co_qualname)
        return None

    def _end(self, status: str) -> NoReturn:
        """No `except` can catch this."""
        where = self._innermost([*traceback.walk_stack(sys._getframe())])
        self._channel.send_reply(Ending(status, self._terminal.output, where))
        self._channel.hang_up()

    def _watch(self, signal_number: int, frame: FrameType | None) -> None:
        self._channel.send_reply(Ending(STOPPED, self._terminal.output))
        LoopWatch(frame, self._files, self._trace_fd).begin()


def _lay_out_data(exercise: str) -> None:
    if exercise in exercise_names():
        for name, content in find_exercise(exercise).public_suite().data.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)


def shell(channel: OwnerChannel, trace_fd: int) -> Callable[[], None]:
    return Shell(channel, trace_fd).answer
