"""A lesson in a kernel: IPython's hooks, from `inizia()` on."""

import ast
from functools import cache
from types import FrameType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from settebello.lessons.lesson import Explanation, insistent, lesson, seconds_for
from settebello.lessons.sources import Source
from settebello.lessons.stopwatch import Stopwatch


class _Hooks:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._stopwatch: Stopwatch | None = None
        lesson.show = display
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        shell.ast_transformers.append(self)
        shell.set_custom_exc((BaseException,), self._explain)

    def join(self, file: str) -> None:
        """For the cell that is already running."""
        if not self._stopwatch:
            history = self._shell.history_manager.input_hist_raw
            self._begin(file, history[-1], len(history) - 1)

    def visit(self, tree: ast.Module) -> ast.Module:
        return insistent(tree)

    def _before(self, info: Any) -> None:
        number = len(self._shell.history_manager.input_hist_raw)
        # A kernel names a cell after its text alone.
        file = self._shell.compile.get_code_name(info.raw_cell, info.raw_cell, number)
        if not self._stopwatch:
            self._begin(file, info.raw_cell, number)

    def _begin(self, file: str, text: str, number: int) -> None:
        # IPython drops the blank lines on top before it counts.
        cell = Source(f"cella [{number}]", text.lstrip("\r\n"))
        lesson.begin(file, cell, self._shell.user_ns)
        # IPython's own would close the kernel.
        self._shell.user_ns.update(exit=lesson.exit, quit=lesson.exit)
        self._stopwatch = Stopwatch(seconds_for(text))
        self._stopwatch.start()

    def _after(self, result: Any) -> None:
        if self._stopwatch:
            self._stopwatch.done.set()
        self._stopwatch = None
        lesson.end(failed=not (result and result.success))

    def _explain(self, shell: Any, kind: type, error: BaseException, *_: Any, **__: Any) -> None:
        if self._stopwatch:
            self._stopwatch.done.set()
        lesson.show(Explanation(lesson.explain(error)))


@cache
def _hooks() -> _Hooks:
    return _Hooks(get_ipython())


def take_over(cell: FrameType) -> None:
    _hooks().join(cell.f_code.co_filename)
