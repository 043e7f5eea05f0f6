"""In a kernel, a thread interrupts the cell that works too long or fills the memory."""

import _thread
import sys
import threading
import time
import traceback
from types import FrameType

import psutil

from settebello.judge.model import Cause, Failure, Place
from settebello.judge.protocol import Loss
from settebello.judge.proxy.endless_loop import Span, endless_line
from settebello.judge.proxy.faults import failure_for
from settebello.lessons.lesson import lesson

MOST_BYTES = 600 << 20
_TICK, _LOOKS, _SECONDS_PER_LOOK = 0.05, 12, 0.005
# Their work is not the student's, and a first import can be very slow.
_PATIENCE, _OURS = 20, ("settebello.practice", "settebello.games", "importlib")
_GROWS = "La memoria si sta esaurendo: qualcosa cresce senza fermarsi. Cerca un ciclo infinito."


class Stopwatch(threading.Thread):
    """It counts processor time, so a busy computer stops nothing that an idle one would finish."""

    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self._seconds, self._watched = seconds, threading.get_ident()
        self.done = threading.Event()

    def run(self) -> None:
        process = psutil.Process()
        spent, before, base = 0.0, time.process_time(), process.memory_info().rss
        while not self.done.wait(_TICK):
            now, memory = time.process_time(), process.memory_info().rss
            modules = (str(frame.f_globals.get("__name__")) for frame in self._stack())
            spent += (now - before) / (
                _PATIENCE if any(m.startswith(_OURS) for m in modules) else 1
            )
            before = now
            if memory - base > MOST_BYTES:
                self._interrupt(Failure(Cause.MEMORY, _GROWS, place=self._endless_place()))
            elif spent > self._seconds:
                self._interrupt(failure_for(Loss.TIME, self._endless_place()))
            else:
                continue
            spent, base = 0.0, memory

    def _interrupt(self, failure: Failure) -> None:
        if not self.done.is_set():
            lesson.stop = failure
            _thread.interrupt_main()

    def _endless_place(self) -> Place | None:
        """The loop that is never left, and not the line that happens to be running."""
        files = lesson.sources.files
        lines = {f: {f.f_lineno or 1} for f in self._stack() if f.f_code.co_filename in files}
        for _ in range(_LOOKS):
            self.done.wait(_SECONDS_PER_LOOK)
            stack = set(self._stack())
            lines = {f: seen | {f.f_lineno or min(seen)} for f, seen in lines.items() if f in stack}
        spans = [
            Span(frame.f_code.co_filename, frame.f_code.co_qualname, min(seen), max(seen))
            for frame, seen in lines.items()
        ]
        found = endless_line(spans, {span.file: files[span.file].text for span in spans})
        return lesson.sources.place(found.file, found.line, found.function) if found else None

    def _stack(self) -> list[FrameType]:
        return [frame for frame, _ in traceback.walk_stack(sys._current_frames()[self._watched])]
