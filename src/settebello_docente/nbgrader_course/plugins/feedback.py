"""`nbgrader generate_feedback`: Settebello's own page, with the teacher's points and comments."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from nbconvert.exporters import HTMLExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree

from settebello.files import write_atomically
from settebello.text import printable
from settebello_docente.grading.marks import Score, level_for
from settebello_docente.grading.results import Override, Results
from settebello_docente.grading.results_file import read_results
from settebello_docente.nbgrader_course.cells import OPENING
from settebello_docente.nbgrader_course.course import folder
from settebello_docente.nbgrader_course.notebooks import (
    ANSWER,
    CODE_PREFIX,
    GRADE_PREFIX,
    exercise_of,
    role_of,
)
from settebello_docente.nbgrader_course.recording import RESULT
from settebello_docente.nbgrader_course.students import full_name
from settebello_docente.nbgrader_course.totals import Totals
from settebello_docente.reports.pages import Pages

_MOST_COPIES = 20
# A comment's HTML stays text, and the page fetches no picture.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


@dataclass(frozen=True)
class Remark:
    """What the teacher did with one cell. `points` is None until an answer has been read."""

    title: str
    comment: str = ""
    points: float | None = None
    most: float | None = None

    @property
    def html(self) -> Markup:
        return Markup(_MARKDOWN.render(printable(self.comment.replace("\r\n", "\n"))))


class FeedbackExporter(HTMLExporter):
    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: Any = None, **options: Any
    ) -> tuple[str, Any]:
        if exercise_of(nb) is None:
            return super().from_notebook_node(nb, resources, **options)
        coursedir: CourseDirectory = self.parent.coursedir  # type: ignore[union-attr]
        student, assignment = (resources["nbgrader"][key] for key in ("student", "assignment"))
        submitted, autograded, feedback = (
            folder(coursedir, getattr(coursedir, f"{step}_directory"), student, assignment)
            for step in ("submitted", "autograded", "feedback")
        )
        # The gradebook does not know when its points last changed.
        results = replace(read_results(autograded / RESULT), date=date.today())
        with Gradebook(coursedir.db_url, coursedir.course_id) as gradebook:
            submission = gradebook.find_submission(assignment, student)
            page = _page(results, submission, Totals.of(submission, coursedir), nb)
        if (copied := (feedback / RESULT).parent).exists():
            rmtree(str(copied))
        # fetch_feedback asks for a page under the name of each notebook that the student sent.
        for notebook in sorted(submitted.glob("*.ipynb"))[:_MOST_COPIES]:
            write_atomically(feedback / f"{notebook.stem}.html", page)
        return page, dict(resources) | {"output_extension": ".html"}


def _page(results: Results, submission: Any, totals: Totals, notebook: NotebookNode) -> str:
    (result,) = results.students
    grades = {grade.name: grade for n in submission.notebooks for grade in n.grades}
    comments = {c.name: c.manual_comment for n in submission.notebooks for c in n.comments}
    mark, score = totals.mark(results.settings), None
    if result.score:
        by_level = {name: grades[GRADE_PREFIX + name].score for name in result.score.level_points}
        settings, automatic = results.settings, result.score
        level = level_for(mark, settings) if settings.level_follows_mark else automatic.level
        # A level that the teacher has marked by hand is no longer made of these points.
        followed = {
            name: points
            for name, points in automatic.followed_points.items()
            if by_level[name] == automatic.level_points[name]
        }
        score = Score(totals.points, mark, level, by_level, followed)
    elif totals.by_hand:
        result = replace(result, override=Override(mark))
    if totals.wait and (score or totals.by_hand):
        result = replace(result, provisional=totals.wait.value)
    name = full_name(submission.student) or submission.student.id
    remarks = (
        _remark(role, grades.get(role), comments.get(role) or "")
        for role in map(role_of, notebook.cells)
    )
    return Pages(results, Path(__file__).parent.parent / "templates").student_page(
        replace(result, student=name, score=score),
        template="nbgrader_feedback.html",
        max_points=totals.most,
        totals=totals,
        remarks=[remark for remark in remarks if remark],
    )


def _remark(role: str, grade: Any, comment: str) -> Remark | None:
    if role.startswith(CODE_PREFIX):
        part = role.removeprefix(CODE_PREFIX)
        title = "Il tuo codice" if part == OPENING else f"Il tuo codice del livello {part}"
        return Remark(title, comment) if comment else None
    if grade is None:
        return Remark(role, comment) if comment else None
    if role.startswith(GRADE_PREFIX):
        if grade.score == grade.auto_score:
            return None
        title = f"Livello {role.removeprefix(GRADE_PREFIX)}, rivisto dall'insegnante"
        return Remark(title, "", grade.score, grade.max_score)
    unread = grade.manual_score is None and grade.auto_score is None
    if grade.manual_score is None and grade.auto_score == 0:
        comment = comment or "Non ho trovato la tua risposta."
    title = "Domanda di progetto" if role == ANSWER else role
    return Remark(title, comment, None if unread else grade.score, grade.max_score)
