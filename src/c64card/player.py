"""Playing in a terminal, at the C64's own pace."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from c64card import petscii
from c64card.console import Console
from c64card.display import Display
from c64card.errors import C64Error
from c64card.frame import Frame
from c64card.hardware import Hardware
from c64card.keyboard import Keyboard

_LONGEST_LAG = 0.25  # seconds; past this the lost time is forgiven, not made up in a rush


@contextmanager
def terminal_console(hardware: Hardware, keys: str, speed: float) -> Iterator[Console]:
    """Take over the terminal. Esc and Ctrl+C raise KeyboardInterrupt."""
    with Keyboard() as keyboard, Display() as display:
        yield _Player(hardware, keyboard, display, keys, speed)


class _Player(Console):
    def __init__(
        self, hardware: Hardware, keyboard: Keyboard, display: Display, keys: str, speed: float
    ) -> None:
        super().__init__(keys)
        self._hardware = hardware
        self._keyboard = keyboard
        self._display = display
        self._speed = speed
        self._start = time.monotonic()
        self._next_drawing = 0.0

    def exhausted(self) -> bool:
        return False

    def tick(self) -> None:
        if time.monotonic() >= self._next_drawing:
            self._next_drawing = time.monotonic() + 1 / 30
            self._draw(self._hardware.memory.frame())
        self._start -= min(self._lead() + _LONGEST_LAG, 0)
        while True:
            key = self._read(max(self._lead(), 0))
            if key is not None:
                self._hardware.controls.press(key)
            elif self._lead() <= 0:
                return

    def wait(self) -> int | None:
        key, blink = self.poll(), True
        while key is None:
            self._draw(self._with_cursor() if blink else self._hardware.memory.frame())
            key, blink = self._read(1 / 3), not blink
        # The C64's clock goes on while its user thinks.
        self._hardware.memory.microseconds -= int(min(self._lead(), 0) * self._speed * 1e6)
        return key

    def _lead(self) -> float:
        """How many seconds the program is ahead of the wall clock."""
        due = self._start + self._hardware.memory.microseconds / 1e6 / self._speed
        return due - time.monotonic()

    def _read(self, timeout: float) -> int | None:
        try:
            key = self._keyboard.read(timeout)
        except EOFError:
            raise KeyboardInterrupt from None
        if key == "escape":
            raise KeyboardInterrupt
        if key is None or len(key) > 1:
            return petscii.NAMED.get(key or "")
        with suppress(C64Error):  # a key that the C64 does not have
            return next(iter(petscii.encode(key)), None)
        return None

    def _with_cursor(self) -> Frame:
        frame, editor = self._hardware.memory.frame(), self._hardware.editor
        codes, colours = bytearray(frame.codes), bytearray(frame.colours)
        if editor.cursor < len(codes):
            codes[editor.cursor] ^= 128
            colours[editor.cursor] = editor.colour & 15
        return replace(frame, codes=bytes(codes), colours=bytes(colours))

    def _draw(self, frame: Frame) -> None:
        self._display.draw(frame, ["Esc per uscire"])
