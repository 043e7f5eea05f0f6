"""What a teacher wants to know about the whole class."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

from settebello.feedback.problems import Problem
from settebello.judge.model import Check
from settebello_docente.grading.results import Results

_MOST_MISTAKES = 10


@dataclass
class CommonMistake:
    check: Check
    diagnosis: str
    students: list[int] = field(default_factory=list)


class Overview:
    """Students are told by their index in `results.students`."""

    def __init__(self, results: Results) -> None:
        marks = results.marks
        self.graded = sum(student.score is not None for student in results.students)
        self.mean = fmean(marks) if marks else None
        self.sufficient = sum(mark >= results.settings.pass_mark for mark in marks)
        self.levels = Counter(s.score.level for s in results.students if s.score)
        self.passes = Counter(o.check.id for s in results.students for o in s.outcomes if o.passed)
        self._results = results

    def common_mistakes(self, problems: list[list[Problem]]) -> list[CommonMistake]:
        """Root causes only: a part not written, or a file that does not start, is no lesson."""
        found: dict[str, CommonMistake] = {}
        for index, student in enumerate(self._results.students):
            for problem in [] if student.load_failure else problems[index]:
                if not problem.is_unwritten:
                    key = problem.failure.diagnosis_id or problem.check.id
                    mistake = CommonMistake(problem.check, problem.failure.diagnosis)
                    found.setdefault(key, mistake).students.append(index)
        ranked = sorted(found.values(), key=lambda m: (-len(m.students), not m.diagnosis))
        return ranked[:_MOST_MISTAKES]
