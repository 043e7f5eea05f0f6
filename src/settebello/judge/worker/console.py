"""The surroundings that a beginner's program expects: a screen, a keyboard, pauses, exits."""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from ..limits import INPUT_ATTEMPTS, MAX_OUTPUT_PER_TEST
from ..protocol import Loss


class InputRequested(BaseException):
    """Not an Exception, so that `except Exception` around input() lets it through."""


class _Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.room = MAX_OUTPUT_PER_TEST
        self.buffer = _ScreenBytes(self)

    def write(self, text: str) -> int:
        if self.room > 0:
            self.parts.append(text[: self.room])
            self.room -= len(text)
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
        self._screen.write(bytes(data[:MAX_OUTPUT_PER_TEST]).decode("utf-8", "replace"))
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
        self._keyboard = _Keyboard(self._input)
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
        self._screen.room = MAX_OUTPUT_PER_TEST
        vars(sys).update(stdout=self._screen, stderr=self._screen, stdin=self._keyboard)

    def forget_inputs(self) -> None:
        self._inputs = 0

    def take_output(self) -> str:
        parts = self._screen.parts
        text = "".join(parts)
        parts.clear()
        return text

    def _input(self, *prompt: object) -> NoReturn:
        self._inputs += 1
        if self._inputs > INPUT_ATTEMPTS:
            self._give_up(Loss.INPUT)
        raise InputRequested

    def _exit(self, *status: object) -> NoReturn:
        self._give_up(Loss.EXIT)
