"""What a teacher wants to know about the whole class."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from statistics import fmean

from settebello.exercises import LEVELS
from settebello.feedback.problems import Problem
from settebello.judge.model import Cause, Check, Failure, Place
from settebello.messages.slips.model import LESSONS
from settebello_docente.grading.results import Results

_MOST_MISTAKES = 10


@dataclass
class CommonMistake:
    check: Check
    # As the first of the students met it.
    failure: Failure
    students: list[int] = field(default_factory=list)
    # Where they made it.
    functions: list[str] = field(default_factory=list)

    @property
    def lesson(self) -> str:
        return self.failure.diagnosis or LESSONS.get(self.failure.slip, "")

    def add(self, student: int, place: Place | None) -> None:
        if student not in self.students:
            self.students.append(student)
        if place and place.function and place.function not in self.functions:
            self.functions.append(place.function)


class Overview:
    """Students are told by their index in `results.students`."""

    def __init__(self, results: Results) -> None:
        top = results.settings.top
        marks = [
            student.mark * (top / results.settings_of(student).top)
            for student in results.students
            if student.mark is not None
        ]
        self.graded = sum(student.score is not None for student in results.students)
        self.mean = fmean(marks) if marks else None
        self.failing = sum(map(results.is_failing, results.students))
        self.sufficient = len(marks) - self.failing
        self.provisional = sum(bool(student.provisional) for student in results.students)
        self.levels = Counter(s.level for s in results.students if s.score or s.level)
        # A level that follows the mark, or that the teacher gave, may not be one of the exercise.
        self.level_names = [n for n in LEVELS if self.levels[n] or n in results.settings.points]
        self.passes = Counter(
            o.check.id for s in results.students for o in results.class_outcomes(s) if o.passed
        )
        self._results = results

    def common_mistakes(self, problems: list[list[Problem]]) -> list[CommonMistake]:
        """Root causes only: a part not written, or a file that does not start, is no lesson."""
        found: dict[Hashable, CommonMistake] = {}
        for index, student in enumerate(self._results.students):
            for problem in [] if student.load_failure else problems[index]:
                if not problem.is_unwritten:
                    first = CommonMistake(problem.check, problem.failure)
                    found.setdefault(kind_of(problem), first).add(index, problem.failure.place)
        ranked = sorted(found.values(), key=lambda m: (-len(m.students), not m.lesson))
        # Every mistake that two students share is listed.
        return [m for n, m in enumerate(ranked) if n < _MOST_MISTAKES or len(m.students) > 1]


def kind_of(problem: Problem) -> Hashable:
    """Equal for the problems that one explanation to the class would cure."""
    failure = problem.failure
    if failure.diagnosis_id:
        return "diagnosis", failure.diagnosis_id
    if failure.slip:
        return "slip", failure.slip
    if failure.cause is Cause.WRONG:
        return problem.check.id, failure.place.function if failure.place else ""
    return failure.cause, failure.error_type, failure.missing_name
