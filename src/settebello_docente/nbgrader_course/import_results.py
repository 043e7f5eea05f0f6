"""`correggi --nbgrader`: the same gradebook, without nbgrader's commands."""

import logging
import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import chdir, setenv, temp_attrs
from sqlalchemy.exc import DatabaseError
from traitlets.config import Application, Config
from traitlets.config.loader import PyFileConfigLoader

from settebello.errors import UserError
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.nbgrader_course.course import (
    CONFIG_FILE,
    COURSE_FILE,
    SETTINGS_FILE,
    Course,
    CourseAssignment,
    folder,
    our_notebook,
    path_problem,
)
from settebello_docente.nbgrader_course.recording import Recorder
from settebello_docente.nbgrader_course.students import Placement, names_by_account, place
from settebello_docente.nbgrader_course.submitted import submitted_entries
from settebello_docente.nbgrader_course.totals import Totals
from settebello_docente.pipeline import FolderRoute, Graded, Job, Needs, tell
from settebello_docente.reports.wording import number
from settebello_docente.roster.authorship import with_signatures_noticed
from settebello_docente.submissions import Entry, State
from settebello_docente.submissions.collection import Listing, in_register_order
from settebello_docente.submissions.reader import Reader


class CourseRoute:
    """Writes the course's gradebook, and then a folder of results like any grading."""

    def __init__(
        self,
        root: Path,
        name: str,
        source: Path,
        destination: Path,
        exercises: Path | None = None,
        settings: Path | None = None,
    ) -> None:
        self._root = root = root.resolve()
        # Both routes must give the same points, so the course alone says how to grade.
        own_exercises = Course.read(root).exercises
        if exercises and exercises.resolve() != (own_exercises and own_exercises.resolve()):
            raise UserError(f"Con --nbgrader gli esercizi sono quelli di {root / COURSE_FILE}.")
        if settings and settings.resolve() != root / SETTINGS_FILE:
            raise UserError(f"Con --nbgrader le impostazioni vanno in {root / SETTINGS_FILE}.")
        self._app = Application(config=_read_config(root), log_level=logging.ERROR)
        self._coursedir = coursedir = CourseDirectory(parent=self._app, root=str(root))
        known = (n for n in (name, name.lower().removesuffix(".py")) if self._is_in_source(n))
        if (found := next(known, None)) is None:
            raise UserError(f"Nel corso «{root}» non c'è un compito di Settebello «{name}».")
        with self._gradebook() as gradebook:
            if not self._is_generated(gradebook, found):
                self._generate(found)
            self.assignment = CourseAssignment.read(coursedir, found)
            Recorder(self.assignment, gradebook, self._app)
        self._folder = FolderRoute(source, destination, with_exports=False)
        self._submitted = root / coursedir.submitted_directory
        # Work that nbgrader collected is already under its students' ids.
        self._own = source.resolve() in (root, self._submitted.resolve())
        if not self._own and source.resolve().is_relative_to(self._submitted.resolve()):
            raise UserError(f"Per le consegne raccolte nel corso indica tutta «{self._submitted}».")

    def prepare(self, job: Job) -> Needs:
        needs = self._folder.prepare(job)
        if rows := self._folder.records.override_rows:
            raise UserError(f"{rows[0].place}: con --nbgrader i voti si ritoccano nel formgrader.")
        return replace(needs, work=True, answers=True)

    def collect(self, reader: Reader) -> Listing:
        if not self._own:
            return self._folder.collect(reader)
        if entries := submitted_entries(self.assignment):
            return Listing(entries)
        raise UserError(f"In «{self._submitted}» non ci sono consegne di «{self.assignment.name}».")

    def identify(self, entries: list[Entry], reader: Reader) -> list[Entry]:
        if self._own:
            self._placement = Placement({entry.key: entry.key for entry in entries})
            with self._gradebook() as gradebook:
                names = names_by_account(gradebook)
            return in_register_order(with_signatures_noticed(entries, names, reader))
        entries = self._folder.identify(entries, reader)
        with self._gradebook() as gradebook:
            self._placement = place(entries, gradebook.students, reader)
        return entries

    def write(self, graded: Graded) -> None:
        """One that cannot be recorded stops no other."""
        results, placement = graded.results, self._placement
        origin = self.assignment.submitted if self._own else self.assignment.autograded
        standings, problems = dict[str, Totals](), list(placement.doubts)
        with self._gradebook() as gradebook:
            recorder = Recorder(self.assignment, gradebook, self._app)
            placement.enrol(gradebook)
            for work, result in zip(graded.work, results.students, strict=True):
                if (student := placement.ids.get(work.key)) and result.state is not State.FAULT:
                    try:
                        recorder.record(student, work, result, results, origin(student))
                        submission = gradebook.find_submission(self.assignment.name, student)
                        standings[work.key] = Totals.of(submission, self._coursedir)
                    except UserError as error:
                        problems.append(str(error))
        students = tuple(
            replace(result, provisional=_why_provisional(result, standings.get(work.key), results))
            for work, result in zip(graded.work, results.students, strict=True)
        )
        self._folder.write(replace(graded, results=replace(results, students=students)))
        for note in filter(None, [*placement.notes, Course.read(self._root).rules_notice]):
            tell(note)
        done = f"Consegne scritte nel registro di nbgrader: {len(standings)}."
        if problems:
            raise UserError("\n".join([f"{done} Queste invece no:", *problems]))
        tell(
            f"{done}\nI voti qui sopra contano solo le prove: quelli con la domanda e i ritardi "
            "li dà «nbgrader export»."
        )

    @contextmanager
    def _gradebook(self) -> Iterator[Gradebook]:
        coursedir = self._coursedir
        # A new gradebook runs `alembic`, which is on PATH only in an activated environment.
        path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ.get("PATH", "")))
        try:
            with (
                chdir(str(self._root)),
                setenv(PATH=path),
                Gradebook(coursedir.db_url, coursedir.course_id) as gradebook,
            ):
                yield gradebook
        except DatabaseError as error:
            raise UserError(
                f"Non riesco a usare il registro di nbgrader in «{self._root}»: è danneggiato, "
                f"occupato o di un'altra versione ({error.orig})."
            ) from error

    def _is_in_source(self, name: str) -> bool:
        return bool(our_notebook(self._coursedir, self._coursedir.source_directory, name))

    def _is_generated(self, gradebook: Gradebook, name: str) -> bool:
        release = folder(self._coursedir, self._coursedir.release_directory, ".", name)
        try:
            return release.is_dir() and bool(gradebook.find_assignment(name).notebooks)
        except MissingEntry:
            return False

    def _generate(self, name: str) -> None:
        if problem := path_problem(self._root):
            raise UserError(problem)
        with temp_attrs(self._coursedir, assignment_id=name):
            try:
                GenerateAssignment(coursedir=self._coursedir, parent=self._app, force=True).start()
            except NbGraderException as error:
                raise UserError(f"nbgrader non riesce a generare il compito «{name}».") from error


def _why_provisional(result: StudentResult, totals: Totals | None, results: Results) -> str:
    """The folder's marks count only the tests: one is final when the gradebook's is the same."""
    if result.mark is None and not (totals and totals.by_hand):
        return ""
    if totals is None:
        return "conta solo le prove, e non è nel registro di nbgrader"
    if totals.wait:
        return f"conta solo le prove; {totals.wait.value}"
    if (mark := totals.mark(results.settings)) == result.mark:
        return ""
    return f"conta solo le prove; con domanda, ritocchi e ritardi il voto è {number(mark)}"


def _read_config(root: Path) -> Config:
    try:
        with chdir(str(root)):
            config: Config = PyFileConfigLoader(CONFIG_FILE, path=str(root)).load_config()
    except Exception as error:  # the file is the teacher's own Python code
        raise UserError(f"Non riesco a leggere {root / CONFIG_FILE}: {error}") from error
    return config
