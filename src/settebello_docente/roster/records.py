"""All that a teacher's lists say about one class, read before any grading starts."""

from dataclasses import replace
from pathlib import Path

from settebello.exercises import Exercise
from settebello.program.assignment import Assignment
from settebello_docente.grading.results import Override, Results
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.matching import match_roster
from settebello_docente.roster.moodle_worksheet import read_worksheet
from settebello_docente.roster.overrides import assign, read_overrides
from settebello_docente.roster.people import read_roster
from settebello_docente.submissions import Submissions


class ClassRecords:
    """Without a roster, Moodle's worksheet serves as one."""

    def __init__(
        self, output: Path, settings: Settings, roster: Path | None, worksheet: Path | None
    ) -> None:
        self.worksheet = read_worksheet(worksheet) if worksheet else None
        participants = self.worksheet.people if self.worksheet else []
        self._people = read_roster(roster) if roster else participants
        self.override_rows = read_overrides(output, settings)
        self._overrides: dict[str, Override] = {}
        self._doubts: list[str] = []

    def identify(self, submissions: Submissions, exercise: Exercise) -> Submissions:
        entries = submissions.entries
        if self.worksheet:
            self.worksheet.check_belongs(entries)
        if self._people:
            entries, self._doubts = match_roster(entries, self._people, Assignment(exercise))
            entries = self.worksheet.number(entries) if self.worksheet else entries
            submissions = Submissions(entries, exercise, submissions.ignored)
        self._overrides = assign(self.override_rows, [entry.student for entry in entries])
        return submissions

    def annotate(self, results: Results) -> Results:
        students = tuple(
            replace(student, override=override)
            if (override := self._overrides.get(student.student))
            else student
            for student in results.students
        )
        return replace(results, students=students, doubts=tuple(self._doubts))
