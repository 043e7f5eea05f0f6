"""The surroundings that a beginner's program expects: a screen, a keyboard, pauses, exits."""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from ..limits import INPUT_ATTEMPTS, MAX_HEARD_OUTPUT, MAX_OUTPUT_PER_TEST
from ..protocol import Loss


class InputRequested(BaseException):
    """Not an Exception, so that `except Exception` around input() lets it through."""


class _Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.room = MAX_OUTPUT_PER_TEST
        self.buffer = _ScreenBytes(self)
        # While a test listens, nothing may be dropped in silence.
        self.overflow: Callable[[], object] | None = None

    def write(self, text: str) -> int:
        if self.room > 0:
            self.parts.append(text[: self.room])
            self.room -= len(text)
        if self.overflow and self.room <= 0:
            self.overflow()
        return len(text)

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **settings: object) -> None:
        pass

    def detach(self) -> Any:
        return self.buffer

    def close(self) -> None:
        pass


class _ScreenBytes(io.BufferedIOBase):
    def __init__(self, screen: _Screen) -> None:
        self._screen = screen

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = bytes(data[:MAX_HEARD_OUTPUT]).decode("utf-8", "replace")
        self._screen.write(text.replace(os.linesep, "\n"))  # as a reader of text would get it
        return len(data)

    def close(self) -> None:
        pass


class _Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[..., NoReturn]) -> None:
        vars(self).update(read=ask, readline=ask, reconfigure=lambda **settings: None)


class Console:
    def __init__(self, give_up: Callable[[Loss], NoReturn]) -> None:
        self._give_up = give_up
        self._screen = _Screen()
        self._keyboard = _Keyboard(self._nobody_types)
        self._inputs = 0
        vars(builtins).update(input=self._input, exit=sys.exit, quit=sys.exit)
        vars(time).update(sleep=lambda seconds: None)
        # os.system is how beginners clear the screen.
        vars(os).update(system=lambda command: 0, _exit=self._exit, abort=self._exit)

    @property
    def room(self) -> int:
        return self._screen.room

    def reset(self) -> None:
        self.forget_inputs()
        self._screen.room, self._screen.overflow = MAX_OUTPUT_PER_TEST, None
        vars(sys).update(stdout=self._screen, stderr=self._screen, stdin=self._keyboard)

    def listen(self, to_stderr: Callable[[str], object]) -> None:
        """The test reads what is printed, and tells the two streams apart."""
        self._screen.room = MAX_HEARD_OUTPUT
        self._screen.overflow = lambda: self._give_up(Loss.PRINTED)
        errors = _Screen()
        vars(errors)["write"] = to_stderr
        vars(sys)["stderr"] = errors

    def forget_inputs(self) -> None:
        self._inputs = 0

    def take_output(self) -> str:
        if not (parts := self._screen.parts):
            return ""
        text = "".join(parts)
        parts.clear()
        return text

    def _input(self, prompt: object = "", /) -> str:
        if sys.stdin is self._keyboard:
            self._nobody_types()
        sys.stdout.write(str(prompt))
        if not (line := sys.stdin.readline()):
            raise EOFError("EOF when reading a line")
        return str(line).removesuffix("\n")

    def _nobody_types(self, *size: object) -> NoReturn:
        self._inputs += 1
        if self._inputs > INPUT_ATTEMPTS:
            self._give_up(Loss.INPUT)
        raise InputRequested

    def _exit(self, *status: object) -> NoReturn:
        self._give_up(Loss.EXIT)
