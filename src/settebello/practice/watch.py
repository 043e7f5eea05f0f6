"""`prova --continua`: run the tests at each save, and unfold hints at a key."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from c64card.keyboard import Keyboard
from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.judge import Judge
from settebello.practice.progress import Progress
from settebello.practice.terminal import show
from settebello.practice.work import run_work
from settebello.program.folder import files_in
from settebello.program.work import work_in
from settebello.text import printable

# Polling a few files costs nothing, and unlike notifications it works on a lab's network drive.
_POLL_SECONDS = 0.03
_Stamps = list[tuple[Path, int, int]]


class Watch:
    def __init__(self, exercise: Exercise, folder: Path, judge: Judge, console: Console) -> None:
        self._exercise = exercise
        self._folder = folder
        self._file_name = f"{exercise.name}.py"
        self._judge = judge
        self._console = console
        self._progress: Progress | None = None
        self._problem = ""
        self._hints = 0
        self._has_keys = sys.stdin is not None and sys.stdin.isatty()

    def run(self, hints: int = 0) -> bool:
        """Go on until the student quits. Returns whether the last run passed every test."""
        self._hints = hints
        with suppress(KeyboardInterrupt, EOFError), Keyboard() as keyboard:
            checked: _Stamps | None = None
            before = self._stamps()
            while True:
                now = self._stamps()
                # An editor saves in several steps: wait for the files to be still.
                if now == before != checked:
                    checked = now
                    self._check()
                    self._draw()
                before, key = now, self._key(keyboard)
                if key in ("q", "escape"):
                    break
                if key == "enter":
                    checked = None
                elif key == "s":
                    self._hints += 1
                    self._draw()
        return self._progress is not None and not self._problem and self._progress.all_passed

    def _key(self, keyboard: Keyboard) -> str:
        if self._has_keys:
            return (keyboard.read(_POLL_SECONDS) or "").lower()
        time.sleep(_POLL_SECONDS)
        return ""

    def _stamps(self) -> _Stamps:
        stamps = []
        for file in files_in(self._folder):
            with suppress(OSError):
                status = file.stat()
                stamps.append((file, status.st_mtime_ns, status.st_size))
        return stamps

    def _check(self) -> None:
        try:
            work = work_in(self._exercise, self._folder)
        except UserError as error:
            self._problem = str(error)
            return
        self._file_name = printable(work.path.name)
        if self._console.is_terminal:  # an endless loop takes some seconds to give up on
            self._console.print(Text("Sto provando...", "dim"))
        previous, self._problem = self._progress, ""
        self._progress = Progress.of(
            self._exercise, work.program, run_work(self._judge, self._exercise, work)
        )
        if previous and _hints_of(previous) != _hints_of(self._progress):
            self._hints = 0

    def _draw(self) -> None:
        console = self._console
        keys = "Invio: riprova, Q: esci" if self._has_keys else "Ctrl+C: esci"
        with console:  # one write, so the screen does not flicker
            console.clear()
            if self._problem or not self._progress:
                console.print(Text(printable(self._problem), "yellow"))
            else:
                show(console, self._progress, self._hints, "premi S" if self._has_keys else "")
            waiting = f"\n[{time.strftime('%H:%M:%S')}] Salva {self._file_name} e riprovo. {keys}."
            console.print(Text(waiting, "dim"))


def _hints_of(progress: Progress) -> tuple[str, ...]:
    return progress.next_step.hints if progress.next_step else ()
