"""The surroundings of a lesson's cells: what they may print, show, ask and wait for.

Whoever runs the cells keeps the time: jupyter.py, or the page's console.
"""

import ast
import builtins
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

from settebello.feedback.html import failure_html
from settebello.feedback.text import failure_text
from settebello.judge.model import Cause, Failure, Place
from settebello.judge.protocol import Loss
from settebello.judge.proxy.faults import failure_for
from settebello.judge.worker.guard_syntax import GUARD, insisting
from settebello.lessons.output import Rationed
from settebello.lessons.sources import Source, Sources

SECONDS, SIMULATION_SECONDS = 5.0, 25.0
MOST_PICTURES = 60
_NO_INPUT = "Il codice chiama input(), ma qui nessuno risponde: scrivi il valore nel codice."
_TOO_MANY_PICTURES = f"La cella mostra più di {MOST_PICTURES} immagini: la fermo qui."
_SLEEP, _EXIT = time.sleep, sys.exit


def seconds_for(cell: str) -> float:
    """Of work. A cell that runs the student's own file plays thousands of games."""
    return SIMULATION_SECONDS if "tuo_codice(" in cell else SECONDS


class Stopped(BaseException):
    """Unwinds the student's code, whose handlers `insistent` makes pass it on."""


@dataclass(frozen=True, repr=False)
class Explanation:
    failure: Failure

    def _repr_html_(self) -> str:
        # Or Jupyter would typeset whatever stands between two dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{failure_html(self.failure)}</div>'

    def __repr__(self) -> str:
        return failure_text(self.failure)


def insistent(tree: ast.Module) -> ast.Module:
    vars(builtins)[GUARD] = lesson
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            node.body.insert(0, insisting(node.body[0]))
    return tree


class Lesson:
    def __init__(self) -> None:
        self.sources = Sources()
        self.show: Callable[..., object] = print
        # Why the running code must end.
        self.stop: Failure | None = None
        self._file = ""
        self._streams: tuple[Rationed, ...] = ()
        self._pictures, self._sleep_left = 0, SECONDS

    def begin(self, file: str, cell: Source, names: Mapping[str, object]) -> None:
        self._names, self._names_before = names, dict(names)
        self.sources.files[file], self._file = cell, file
        self.stop, self._pictures, self._sleep_left = None, 0, SECONDS
        self._streams = Rationed(sys.stdout, self.sources), Rationed(sys.stderr, self.sources)
        vars(sys).update(stdout=self._streams[0], stderr=self._streams[1], exit=self.exit)
        vars(builtins).update(input=self._input, display=self._display)
        vars(time).update(sleep=self._sleep)

    def end(self, *, failed: bool) -> None:
        if not (streams := self._streams):
            return
        self._streams = ()
        vars(sys).update(stdout=streams[0].stream, stderr=streams[1].stream, exit=_EXIT)
        vars(time).update(sleep=_SLEEP)
        now, before = self._names, self._names_before
        self.sources.ran(self._file, lambda name: failed and now.get(name) is before.get(name))
        for note in (note for stream in streams for note in stream.notes()):
            print(f"⚠️ {note}")

    def explain(self, error: BaseException) -> Failure:
        stop, self.stop = self.stop, None
        if not self._file:
            raise error  # outside a lesson, Python's own traceback is all there is
        return stop or self.sources.explain(error, self._file)

    def insist(self) -> None:
        if self.stop or isinstance(sys.exception(), KeyboardInterrupt):
            raise Stopped if self.stop else KeyboardInterrupt

    def exit(self, status: object = None) -> NoReturn:
        self._halt(failure_for(Loss.EXIT, self._here()))

    def _input(self, prompt: object = "") -> NoReturn:
        self._halt(Failure(Cause.INPUT, _NO_INPUT, place=self._here()))

    def _display(self, *values: object, **options: object) -> object:
        self._pictures += len(values)
        if self._pictures > MOST_PICTURES:
            self._halt(Failure(Cause.TIME, _TOO_MANY_PICTURES, place=self._here()))
        return self.show(*values, **options)

    def _sleep(self, seconds: float) -> None:
        if sys._getframe(1).f_code.co_filename in self.sources.files:
            self._sleep_left -= seconds
            if self._sleep_left < 0:
                message = f"Il codice resta in pausa per più di {SECONDS:.0f} secondi: lo fermo."
                self._halt(Failure(Cause.TIME, message, place=self._here()))
        _SLEEP(seconds)

    def _here(self) -> Place | None:
        return self.sources.innermost(traceback.walk_stack(sys._getframe()))

    def _halt(self, failure: Failure) -> NoReturn:
        self.stop = failure
        raise Stopped


lesson = Lesson()
