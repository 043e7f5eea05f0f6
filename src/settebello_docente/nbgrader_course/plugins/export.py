"""`nbgrader export`: the stock columns, safely quoted, then the state and the mark."""

import csv
import io
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins import CsvExportPlugin

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello.text import printable
from settebello_docente.grading.results_file import read_results
from settebello_docente.nbgrader_course.course import folder
from settebello_docente.nbgrader_course.recording import RESULT
from settebello_docente.nbgrader_course.totals import Totals, Wait
from settebello_docente.reports.register import inert
from settebello_docente.submissions import State

_COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "stato", "voto"),
)
_PENDING, _NOT_GRADED_YET = "da_valutare", "da_correggere"
_STATES = {
    None: State.GRADED,
    Wait.UNREAD: _PENDING,
    Wait.REVIEW: _PENDING,
    Wait.NEWER_WORK: _NOT_GRADED_YET,
    Wait.LATENESS: _NOT_GRADED_YET,
}


class QuotedCsvExport(CsvExportPlugin):  # type: ignore[misc]
    def export(self, gradebook: Gradebook) -> None:
        text = io.StringIO()
        writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
        writer.writeheader()
        path = Path(self.to or "grades.csv")
        try:
            writer.writerows(
                self._row(gradebook, assignment, student)
                for assignment in gradebook.assignments
                if _is_wanted(assignment.name, self.assignment)
                for student in gradebook.students
                if _is_wanted(student.id, self.student)
            )
            write_atomically(path, text.getvalue())
        except UserError as error:
            self.parent.fail("%s", printable(str(error)))
        self.log.info("Voti scritti in %s", path)

    def _row(self, gradebook: Gradebook, assignment: Any, student: Any) -> dict[str, Any]:
        coursedir = self.parent.coursedir
        row = {
            "assignment": assignment.name,
            "duedate": assignment.duedate,
            "student_id": inert(student.id),
            **{
                key: inert(getattr(student, key) or "")
                for key in ("last_name", "first_name", "email")
            },
            **dict.fromkeys(("raw_score", "late_submission_penalty", "score"), 0.0),
            "max_score": assignment.max_score,
        }
        try:
            submission = gradebook.find_submission(assignment.name, student.id)
        except MissingEntry:
            collected = folder(
                coursedir, coursedir.submitted_directory, student.id, assignment.name
            )
            return row | {"stato": _NOT_GRADED_YET if collected.exists() else State.MISSING}
        totals = Totals.of(submission, coursedir)
        row |= {
            "timestamp": submission.timestamp,
            "raw_score": round(submission.score, 2),
            "late_submission_penalty": round(float(totals.penalty), 2),
            "score": totals.points,
            "stato": _STATES[totals.wait],
        }
        graded = folder(coursedir, coursedir.autograded_directory, student.id, assignment.name)
        if (graded / RESULT).exists() and totals.wait is not Wait.NEWER_WORK:
            results = read_results(graded / RESULT)
            if results.students[0].score is None and not totals.by_hand:
                row["stato"] = results.students[0].state
            elif not totals.wait:
                row["voto"] = totals.mark(results.settings)
        return row


def _is_wanted(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)
