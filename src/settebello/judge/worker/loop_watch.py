"""Showing which loop a call stays in: where a signal lands is luck, what runs after it is not."""

import os
import sys
from collections.abc import Container
from types import FrameType
from typing import Any

_MOST_FRAMES = 50
_ROOM_TO_GROW = 16


class LoopWatch:
    """Keeps a stack dump up to date: the frames that have not returned, and the lines they span."""

    def __init__(self, frame: FrameType | None, files: Container[str], trace_fd: int) -> None:
        stack = []
        while frame:
            if frame.f_code.co_filename in files:
                stack.append(frame)
            frame = frame.f_back
        self._spans = {f: (f.f_lineno or 1, f.f_lineno or 1) for f in stack[-_MOST_FRAMES:]}
        self._fd = trace_fd
        self._write_first(self._dump())

    def _write_first(self, dump: bytes) -> None:
        self._start = os.lseek(self._fd, 0, os.SEEK_CUR)
        self._size = os.write(self._fd, dump.ljust(len(dump) + _ROOM_TO_GROW * len(self._spans)))

    def _write_again(self, dump: bytes) -> None:
        os.pwrite(self._fd, dump.ljust(self._size), self._start)

    def begin(self) -> None:
        for frame in self._spans:
            frame.f_trace = self._on_event
        sys.settrace(lambda *call: None)  # later frames run untraced

    def _on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame not in self._spans:
            return None
        (first, last), line = self._spans[frame], frame.f_lineno
        if event == "return":
            del self._spans[frame]
        elif line and not first <= line <= last:
            self._spans[frame] = min(first, line), max(last, line)
        else:
            return self._on_event
        self._write_again(self._dump())
        return self._on_event

    def _dump(self) -> bytes:
        lines = (
            f'  File "{f.f_code.co_filename}", line {first}-{last} in {f.f_code.co_name}\n'
            for f, (first, last) in self._spans.items()
        )
        return f"Watched (most recent call first):\n{''.join(lines)}".encode("utf-8", "replace")
