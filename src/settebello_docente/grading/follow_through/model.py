"""The model solution as plain data, which can travel to a cluster."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from settebello.files import read_text
from settebello.formats import digest_of
from settebello_docente.masters import skeleton_of

if TYPE_CHECKING:
    from settebello.exercises import Exercise
    from settebello.judge import Judge, Program, Run, Suite
    from settebello_docente.grading.follow_through.inquiry import Inquiry
    from settebello_docente.grading.follow_through.solution import Solution
    from settebello_docente.grading.follow_through.spans import Spans

SPANS_FILE = "controfigure.json"
_opening = threading.Lock()


@dataclass(frozen=True)
class Model:
    exercise: Exercise
    master: str
    stored_spans: str = ""

    @classmethod
    def read(cls, exercise: Exercise) -> Model:
        master, spans = read_text(exercise.solution), exercise.solution_dir / SPANS_FILE
        skeleton_of(master)  # raises on bad syntax or markers
        return cls(exercise.whole, master, read_text(spans) if spans.is_file() else "")

    @property
    def digest(self) -> str:
        """With this package's code, which the judge's digest leaves out."""
        code = [read_text(path) for path in sorted(Path(__file__).parent.glob("*.py"))]
        return digest_of(self.master, code)

    def was_verified(self, suite: Suite) -> bool:
        return bool(self.stored_spans) and self._opened(suite)[1].is_stored

    def spans_text(self, isolation: str = "processo") -> str:
        """What SPANS_FILE should hold. Unless it already does, this can take minutes."""
        from settebello.judge import Judge

        suite = self.exercise.hidden_suite()
        if (spans := self._opened(suite)[1]).is_stored:
            return self.stored_spans
        with Judge(suite, workers=1, isolation=isolation) as judge:
            return spans.to_text(judge)

    def inquiry(
        self, judge: Judge, seed: int, written: Program, program: Program, run: Run, *, earn: bool
    ) -> Inquiry:
        # Here, so that right work never waits for it.
        from settebello_docente.grading.follow_through.inquiry import Inquiry

        solution, spans = self._opened(judge.suite)
        return Inquiry(judge, seed, solution, spans if earn else None, written, program, run)

    def _opened(self, suite: Suite) -> tuple[Solution, Spans]:
        with _opening:
            return _open(self, tuple(suite.files.items()))


@lru_cache(maxsize=8)
def _open(model: Model, tests: tuple[tuple[str, str], ...]) -> tuple[Solution, Spans]:
    from settebello_docente.grading.follow_through.solution import Solution
    from settebello_docente.grading.follow_through.spans import Spans

    solution = Solution(model.master, model.exercise, dict(tests))
    return solution, Spans(solution, model.stored_spans)
