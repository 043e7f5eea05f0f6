"""The assignments in order, and the way of the class and of each student through them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import fmean, quantiles

from settebello_docente.grading.results import StudentResult
from settebello_docente.memory.history import Assignment, Step
from settebello_docente.progress.folders import Folder
from settebello_docente.progress.pupils import Pupil


@dataclass(frozen=True)
class Standing:
    """The class after one grading: each student's latest step."""

    day: date
    steps: list[Step]

    @cached_property
    def shares(self) -> list[float]:
        """The marks as parts of their own top mark, since scales may differ."""
        return sorted(step.voto / step.massimo for step in self.steps)

    @property
    def mean(self) -> float:
        return fmean(self.shares)

    @property
    def middle_half(self) -> tuple[float, float]:
        if len(self.shares) == 1:
            return self.shares[0], self.shares[0]
        low, _, high = quantiles(self.shares, method="inclusive")
        return low, high

    @property
    def failing(self) -> int:
        return sum(step.insufficiente for step in self.steps)

    @property
    def provisional(self) -> int:
        return sum(step.provvisorio for step in self.steps)


@dataclass(frozen=True)
class Stage:
    """An assignment. A folder holds several if it was graded further and further."""

    number: int
    position: int
    folder: Folder
    assignment: Assignment

    @property
    def is_current(self) -> bool:
        return self.assignment is self.folder.history.compiti[-1]

    def result_of(self, pupil: Pupil) -> StudentResult | None:
        return pupil.results.get(self.position) if self.is_current else None

    def steps_of(self, pupil: Pupil) -> list[Step]:
        student = pupil.results.get(self.position)
        return self._steps(student) if student else []

    def _steps(self, student: StudentResult) -> list[Step]:
        """Whoever has no mark now must not count with an earlier one."""
        is_withdrawn = self.is_current and student.mark is None
        return [] if is_withdrawn else self.assignment.percorsi.get(student.student, [])

    @cached_property
    def standings(self) -> list[Standing]:
        paths = [self._steps(student) for student in self.folder.results.students]
        standings = []
        for grading in sorted({step.correzione for path in paths for step in path}):
            so_far = ([step for step in path if step.correzione <= grading] for path in paths)
            latest = [path[-1] for path in so_far if path]
            standings.append(Standing(self.assignment.correzioni[grading], latest))
        return standings


def stages_of(folders: Sequence[Folder]) -> list[Stage]:
    every = ((n, f, assignment) for n, f in enumerate(folders) for assignment in f.history.compiti)
    return [Stage(number, *each) for number, each in enumerate(every, 1)]
