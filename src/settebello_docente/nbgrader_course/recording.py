"""Writing results into the gradebook and autograded/. Both routes end here."""

import hashlib
import secrets
import warnings
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc, remove, rmtree
from sqlalchemy.exc import SAWarning
from traitlets.config import Configurable

from settebello.errors import UserError
from settebello.files import read_text, write_atomically
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.grading.results_file import RESULTS_FILE, write_results
from settebello_docente.nbgrader_course.answers import written_answers
from settebello_docente.nbgrader_course.course import CourseAssignment
from settebello_docente.nbgrader_course.marked_notebook import Marked, mark_notebook
from settebello_docente.nbgrader_course.notebooks import as_text, read_notebook, role_of
from settebello_docente.submissions import State, Submission

TIMESTAMP, SECRET = "timestamp.txt", "submission_secret.txt"
# Feedback copies every other file of autograded/, and this one holds more than a student may see.
RESULT = f".settebello/{RESULTS_FILE}"


def read_timestamp(folder: Path) -> datetime | None:
    path = folder / TIMESTAMP
    text = read_text(path).strip() if path.is_file() else ""
    try:
        return parse_utc(text) if text else None
    except (ValueError, OverflowError) as error:
        raise UserError(f"{path} non contiene una data come 2027-03-15 18:30:00 UTC.") from error


class Recorder:
    """The one writer. Manual points, extra credit and comments are never touched."""

    def __init__(self, assignment: CourseAssignment, gradebook: Gradebook, parent: Configurable):
        self._assignment, self._gradebook, self._parent = assignment, gradebook, parent
        self._released = {role_of(c): c.source for c in assignment.template.cells if role_of(c)}
        try:
            known = gradebook.find_notebook(assignment.notebook_id, assignment.name).source_cells
        except MissingEntry:
            known = []
        if {cell.name for cell in known} != self._released.keys():
            raise UserError(
                f"Il registro di nbgrader non ha le celle di «{assignment.name}»: "
                f"esegui «nbgrader generate_assignment {assignment.name} --force»."
            )

    def record(
        self,
        student_id: str,
        submitted: Submission,
        result: StudentResult,
        results: Results,
        origin: Path,
    ) -> None:
        """`origin` is the folder that has the submission's timestamp and secret, if any."""
        if result.state is State.FAULT:
            return  # nothing is known of this work, so the gradebook keeps what it has
        assignment = self._assignment
        folder = assignment.autograded(student_id)
        path = folder / f"{assignment.notebook_id}.ipynb"
        timestamp = read_timestamp(origin)
        program, answers = submitted.program, written_answers(submitted, self._released)
        marked = mark_notebook(assignment, result, program, answers)
        work = {role: _digest(answer) for role, answer in marked.answers.items()}
        work[""] = program.digest if program else _digest(result.message)
        marked.notebook.metadata.settebello["lavoro"] = work
        earlier = _earlier_work(path)

        self._gradebook.update_or_create_student(student_id)
        with warnings.catch_warnings(action="ignore", category=SAWarning):  # nbgrader's own
            submission = self._gradebook.update_or_create_submission(
                assignment.name, student_id, timestamp=timestamp
            )
        (notebook,) = (n for n in submission.notebooks if n.name == assignment.notebook_id)
        changed = {role for role in work if work[role] != earlier.get(role)}
        _save_points(notebook, marked, changed, unread=result.score is None)
        is_late = submission.total_seconds_late > 0
        if not is_late:
            notebook.late_submission_penalty = None
        self._gradebook.db.commit()
        if is_late:
            self._apply_late_penalty(student_id, marked)

        # release_feedback stops at the first student who lacks one of these two.
        receipts = {
            name: (origin / name).read_bytes() if (origin / name).is_file() else otherwise
            for name, otherwise in ((TIMESTAMP, b""), (SECRET, secrets.token_hex(64).encode()))
        }
        write_results(folder / RESULT, replace(results, students=(result,), ignored=()))
        write_atomically(path, as_text(marked.notebook))
        # The timestamp goes last: until then, an interrupted recording is still due.
        for name in (SECRET, TIMESTAMP):
            write_atomically(folder / name, receipts[name])
        for stale in folder.iterdir():
            if stale.name not in (*receipts, path.name, Path(RESULT).parts[0]):
                (rmtree if stale.is_dir() else remove)(str(stale))

    def _apply_late_penalty(self, student_id: str, marked: Marked) -> None:
        """Through nbgrader's own step, so that the teacher's plugin and extensions count."""
        about = {
            "notebook": self._assignment.notebook_id,
            "assignment": self._assignment.name,
            "student": student_id,
            "db_url": self._assignment.coursedir.db_url,
        }
        AssignLatePenalties(parent=self._parent).preprocess(marked.notebook, {"nbgrader": about})
        self._gradebook.db.expire_all()


def _save_points(notebook: Any, marked: Marked, changed: set[str], *, unread: bool) -> None:
    """A grade asks for the teacher's eye again only if the work behind it has changed."""
    for grade in notebook.grades:
        if grade.name not in marked.points:
            continue
        points, is_answer = marked.points[grade.name], grade.name in marked.answers
        if (grade.name if is_answer else "") in changed or grade.auto_score != points:
            by_hand = points is None or grade.manual_score is not None or bool(grade.extra_credit)
            grade.needs_manual_grade = by_hand or (unread and not is_answer)
        grade.auto_score = points


def _earlier_work(path: Path) -> dict[str, str]:
    try:
        return dict(read_notebook(path).metadata["settebello"]["lavoro"])
    except (OSError, KeyError, UserError):
        return {}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()
