"""All that a teacher's lists say about one class, read before any grading starts."""

from dataclasses import replace
from pathlib import Path

from settebello_docente.grading.results import Override, Results
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.matching import match_roster
from settebello_docente.roster.moodle_worksheet import read_worksheet
from settebello_docente.roster.overrides import assign, read_overrides
from settebello_docente.roster.people import read_roster
from settebello_docente.submissions.collection import in_register_order
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.namesakes import told_apart
from settebello_docente.submissions.reader import Reader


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

    def identify(self, entries: list[Entry], reader: Reader) -> list[Entry]:
        """The whole class, in register order and under the names that the results will show."""
        if self.worksheet:
            self.worksheet.check_belongs(entries)
        entries, self._doubts = match_roster(entries, self._people, reader)
        entries = told_apart(entries)
        if self.worksheet:
            entries = self.worksheet.number(entries)
        chosen = assign(self.override_rows, [entry.student for entry in entries])
        self._overrides = {e.key: chosen[e.student] for e in entries if e.student in chosen}
        return in_register_order(entries)

    def annotate(self, results: Results) -> Results:
        students = tuple(
            replace(student, override=override)
            if (override := self._overrides.get(student.key))
            else student
            for student in results.students
        )
        return replace(results, students=students, doubts=tuple(self._doubts))
