"""Watching the student's loops from inside, with no thread, signal or clock.

A loop counts its first turns. One that outlasts them is written to the trace until it ends, so
that the owner knows what overran. It is stopped here if it is proved endless, or if it uses up
the steps that the owner has set for it. Who gets which limit is decided in allowance.py.
"""

import _thread
import ast
import builtins
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from types import FrameType
from typing import Any

from ..protocol import EVERY_FUNCTION, RUNNING, Loss, Site, Watch, Where
from .cpython import to_json
from .guard_syntax import GUARD, OPEN, TURNS, guard_function, guarded_loop, insisting, yields
from .repeated_state import LoopState

_FIRST_TURNS = {ast.While: 12, ast.For: 64}
# Turns between looks at a `while`: two early ones, and two that find any period up to eight.
_LOOKS = (2, 2, 1000, 840, 840, 0)
_LOOKS_THAT_BEGIN = (0, 3)
# A site that has ended so many times in a test is left alone for the rest of it.
_LOOP_ENDINGS = 8
_WATCHED_ENDINGS = 200
# Each guard is a block, and Python allows twenty inside one another.
_DEEPEST = 4
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Stopped(BaseException):
    """Unwinds the student's code. Its handlers are compiled to pass it on."""


class _Place:
    def __init__(self, site: Site, node: ast.stmt, steps: int) -> None:
        self.site, self.node, self.steps = site, node, steps
        self.first_turns = _FIRST_TURNS.get(type(node), 1)
        self.state: LoopState | None = None


class _Run:
    """One activation of a loop or function, from when it is first noticed."""

    def __init__(self, serial: int, frame: FrameType) -> None:
        self.serial, self.frame = serial, frame
        self.looks = 0
        self.glance: object = None
        self.snapshot: object = None


class LoopGuard:
    def __init__(self, watches: list[Watch], files: Mapping[str, str], trace_fd: int) -> None:
        self.stop: tuple[Loss, Where] | None = None
        self._steps = {Site(*site): steps for site, steps in watches}
        self._files, self._trace_fd = files, trace_fd
        self._thread = _thread.get_ident()
        self._places: list[_Place] = []
        self._loops_in: Counter[tuple[str, str]] = Counter()
        self._turns: list[int] = []
        self._open: list[_Run | None] = []
        self._endings: Counter[int] = Counter()
        self._counted: int | None = None
        self._serial = self._most_steps = 0
        self._steps_taken: Callable[[], int] = int
        vars(builtins).update({GUARD: self, TURNS: self._turns, OPEN: self._open})

    def reset(self) -> None:
        if self._serial:
            self._stop_counting()
            self.stop = None
            self._endings.clear()
            self._turns[:] = [place.first_turns for place in self._places]
            if any(self._open):
                self._open[:] = [None] * len(self._open)
                self._tell()

    def look(self, number: int) -> int:
        """The turns until the next look; 0 for none."""
        frame, place, run = sys._getframe(1), self._places[number], self._open[number]
        if _thread.get_ident() != self._thread or (run and run.frame is not frame):
            return 0
        if not run:
            self._serial += 1
            run = self._open[number] = _Run(self._serial, frame)
            self._tell()
        if place.steps and self._counted is None:
            self._count_steps(number, frame)
        if place.steps or not isinstance(place.node, ast.While):
            return 0
        place.state = place.state or LoopState(place.node, self._files)
        with suppress(Exception):  # such as no room left on the stack
            if self._repeats(place.state, run):
                self._halt(Loss.TIME, place)
        run.looks += 1
        return _LOOKS[run.looks - 1]

    def leave(self, number: int) -> None:
        place, run = self._places[number], self._open[number]
        if run and run.frame is sys._getframe(1):
            if self._counted == number:
                self._stop_counting()
            self._endings[number] += 1
            is_watched = place.steps or not place.site.loop
            if self._endings[number] >= (_WATCHED_ENDINGS if is_watched else _LOOP_ENDINGS):
                self._turns[number] = 0
            if isinstance(sys.exception(), MemoryError):
                return  # the trace goes on saying what filled the memory
            self._open[number] = None
            self._tell()
        self.insist()

    def insist(self) -> None:
        if self.stop:
            raise Stopped

    def _repeats(self, state: LoopState, run: _Run) -> bool:
        glance, run.glance = run.glance, state.glance(run.frame)
        before, run.snapshot = run.snapshot, None
        if glance == run.glance and run.looks not in _LOOKS_THAT_BEGIN:
            run.snapshot = state.snapshot(run.frame)
        return before is not None and before == run.snapshot

    def _halt(self, loss: Loss, place: _Place) -> None:
        self.stop = loss, Where(place.site.file, place.node.lineno, place.site.function)
        raise Stopped

    def _count_steps(self, number: int, frame: FrameType) -> None:
        """A step is a line of Python, a call or a return, in the libraries too."""
        place, files = self._places[number], self._files
        taken, most = 0, place.steps

        def step(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal taken
            taken += 1
            if taken > most and frame.f_code.co_filename in files:
                self._halt(Loss.AGAIN, place)
            return step

        self._counted, self._steps_taken = number, lambda: taken
        frame.f_trace = step
        sys.settrace(step)

    def _stop_counting(self) -> None:
        if self._counted is not None:
            sys.settrace(None)
            self._counted, self._most_steps = None, max(self._most_steps, self._steps_taken())

    def _tell(self) -> None:
        runs = sorted(
            (run.serial, *place.site, place.node.lineno)
            for run, place in zip(self._open, self._places, strict=True)
            if run
        )
        os.write(self._trace_fd, f"{RUNNING}{to_json((self._most_steps, runs))}\n".encode())

    def instrument(self, statement: ast.stmt, file: str) -> list[ast.stmt]:
        """After footprints.instrument, whose store at the head of a loop it makes cheaper."""
        return list(self._guarded([statement], file, "", "", 0))

    def _guarded(
        self, block: list[ast.stmt], file: str, owner: str, function: str, depth: int
    ) -> Iterator[ast.stmt]:
        for node in block:
            if not hasattr(node, "body") and not isinstance(node, ast.Match):
                yield node
                continue
            inside = owner, function, depth + 1
            if isinstance(node, ast.ClassDef):
                inside = f"{owner}{node.name}.", function, _DEEPEST + 1
            elif isinstance(node, _FUNCTIONS):
                inside = owner, function or owner + node.name, 0
            elif isinstance(node, ast.If):
                inside = owner, function, depth
            for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                for field in ("body", "orelse", "finalbody"):
                    if inner := getattr(part, field, None):
                        inner[:] = self._guarded(inner, file, *inside)
                if isinstance(part, ast.ExceptHandler):
                    part.body.insert(0, insisting(part.body[0]))
            if (
                isinstance(node, ast.While | ast.For)
                and depth <= _DEEPEST
                and not self._yields(node, file)
            ):
                self._loops_in[file, function] += 1
                site = Site(file, function, self._loops_in[file, function])
                yield from guarded_loop(node, self._add(site, node), depth)
                continue
            if isinstance(node, ast.FunctionDef) and not function:
                site = Site(file, inside[1], 0)
                if self._is_watched(site) and not self._yields(node, file):
                    guard_function(node, self._add(site, node))
            yield node

    def _yields(self, node: ast.stmt, file: str) -> bool:
        """Searching the text first spares most loops a walk through their syntax."""
        source = self._files.get(file, "")
        return ("yield" in source or "await" in source) and yields(node)

    def _is_watched(self, site: Site) -> bool:
        by_name = Site("", site.function.rpartition(".")[2], 0)
        return not self._steps.keys().isdisjoint((site, by_name, EVERY_FUNCTION))

    def _add(self, site: Site, node: ast.stmt) -> int:
        self._places.append(_Place(site, node, self._steps.get(site, 0)))
        self._turns.append(self._places[-1].first_turns)
        self._open.append(None)
        return len(self._places) - 1
