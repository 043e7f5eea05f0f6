"""`nbgrader autograde` and the formgrader's button, through the judge."""

from dataclasses import dataclass
from logging import Logger
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.utils import chdir, temp_attrs
from traitlets import Enum

from settebello.errors import UserError
from settebello.judge.pool import available_cores
from settebello.text import printable
from settebello_docente.grading.marks import max_points
from settebello_docente.nbgrader_course.course import Course, CourseAssignment, is_ours
from settebello_docente.nbgrader_course.recording import Recorder, read_timestamp
from settebello_docente.nbgrader_course.students import names_by_account
from settebello_docente.nbgrader_course.submitted import matching_folders, submitted_entries
from settebello_docente.pipeline import Graded, Job, Needs, grade_class
from settebello_docente.reports.wording import STATES, number
from settebello_docente.roster.authorship import with_signatures_noticed
from settebello_docente.submissions import Entry
from settebello_docente.submissions.collection import Listing, in_register_order
from settebello_docente.submissions.reader import Reader


class JudgeAutograde(Autograde):  # type: ignore[misc]
    isolamento = Enum(
        ["wasm", "processo"],
        default_value=None,
        allow_none=True,
        help="Dove gira il codice degli studenti, come --isolamento per settebello correggi.",
    ).tag(config=True)

    def start(self) -> None:
        coursedir = self.coursedir
        step, pattern = coursedir.source_directory, coursedir.assignment_id
        names = [name for _, name in matching_folders(coursedir, step, ".", pattern)] or [pattern]
        try:
            for name in names:
                if is_ours(coursedir, name):
                    with chdir(coursedir.root):
                        self._judge(CourseAssignment.read(coursedir, name))
                else:
                    with temp_attrs(coursedir, assignment_id=name):
                        super().start()
        except UserError as error:
            self.log.error("%s", printable(str(error)))
            raise NbGraderException(str(error)) from None

    def _judge(self, assignment: CourseAssignment) -> None:
        entries = submitted_entries(assignment)
        if not entries:
            raise UserError(f"Non ci sono consegne di «{assignment.name}» da correggere.")
        with Gradebook(self.coursedir.db_url, self.coursedir.course_id) as gradebook:
            recorder = Recorder(assignment, gradebook, self)
            enrolled = {student.id for student in gradebook.students}
            due, problems = [], []
            for entry in entries:
                try:
                    if not self.create_student and entry.student not in enrolled:
                        raise UserError(f"«{entry.student}» non è nel registro di nbgrader.")
                    if self._is_due(assignment, entry.student):
                        due.append(entry)
                except UserError as error:
                    problems.append(str(error))
            if due:
                job = Job(
                    assignment.exercise,
                    assignment.settings,
                    min(len(due), available_cores()),
                    isolation=self.isolamento,
                )
                grade_class(
                    job,
                    _AutogradeRoute(
                        assignment, due, recorder, self.log, names_by_account(gradebook)
                    ),
                )
                if notice := Course.read(Path(self.coursedir.root)).rules_notice:
                    self.log.warning(notice)
        if problems:
            raise UserError("\n".join(["Alcune consegne non sono state corrette.", *problems]))

    def _is_due(self, assignment: CourseAssignment, student: str) -> bool:
        done: Path = assignment.autograded(student)
        new = read_timestamp(assignment.submitted(student))
        if self.force or not (done / f"{assignment.notebook_id}.ipynb").exists():
            return True
        if new and new != read_timestamp(done):
            return True
        self.log.info("%s: già corretta (per ricorreggere: --force)", printable(student))
        return False


@dataclass
class _AutogradeRoute:
    """From the course's submitted/ folder straight to its gradebook."""

    assignment: CourseAssignment
    due: list[Entry]
    recorder: Recorder
    log: Logger
    names: dict[str, str]

    def prepare(self, job: Job) -> Needs:
        return Needs(self.assignment.cache, work=True, answers=True)

    def collect(self, reader: Reader) -> Listing:
        return Listing(self.due)

    def identify(self, entries: list[Entry], reader: Reader) -> list[Entry]:
        entries = with_signatures_noticed(entries, self.names, reader)
        for doubt in (doubt for entry in entries for doubt in entry.doubts):
            self.log.warning("%s", printable(doubt))
        return in_register_order(entries)

    def write(self, graded: Graded) -> None:
        """The cache is not pruned: it also has the runs of those who were not due."""
        assignment, results = self.assignment, graded.results
        for work, result in zip(graded.work, results.students, strict=True):
            student = work.key
            self.recorder.record(student, work, result, results, assignment.submitted(student))
            if result.score:
                points, most = number(result.score.points), number(max_points(results.settings))
                self.log.info("%s: %s punti su %s", printable(student), points, most)
            else:
                why = f"{student}: {STATES[result.state]}. {result.message}"
                self.log.warning("%s", printable(why))
