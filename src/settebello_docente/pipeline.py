"""The way of a class from what it handed in to its marks. Every command that grades takes it.

Imports wait inside the functions, so that the judge's processes start up in the meantime.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from settebello.console import console, progress_bar
from settebello.errors import UserError
from settebello.exercises import bundled_root
from settebello.judge.isolation import Isolation, choose_isolation, confines, isolation_key
from settebello.judge.model import JudgeFault
from settebello.text import one_line, printable
from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.follow_through.model import Model
from settebello_docente.grading.runners import Runner, local_runner
from settebello_docente.memory.requests import Requests

if TYPE_CHECKING:
    from settebello.exercises.model import Exercise, Suite
    from settebello.program.model import Program
    from settebello_docente.grading.cache import RunCache
    from settebello_docente.grading.grader import Meanwhile
    from settebello_docente.grading.profiles import TermsOf
    from settebello_docente.grading.results import Results
    from settebello_docente.grading.settings import Settings
    from settebello_docente.memory.folder_memory import FolderMemory
    from settebello_docente.roster.profiles import Profiles
    from settebello_docente.submissions.collection import Listing
    from settebello_docente.submissions.model import Entry, Submission
    from settebello_docente.submissions.reader import Reader


@dataclass(frozen=True)
class Job:
    """What to grade against, and where to run it. With `reuse` off no earlier run counts."""

    exercise: Exercise
    settings: Settings
    workers: int | None = None
    cluster: str | None = None
    reuse: bool = True
    # "wasm" or "processo"; None takes the one that protects this machine.
    isolation: str | None = None
    # A CI bundle that holds the model runs nobody's code in a worker that could read it.
    needs_confinement: bool = False

    def as_assigned(self) -> Job:
        exercise = self.exercise.up_to(self.settings.up_to)
        return replace(self, exercise=exercise, settings=self.settings.fitted(exercise))


@dataclass(frozen=True)
class Needs:
    """What a route asks of the pipeline."""

    cache_folder: Path
    # The submissions themselves beside the results, and their written answers.
    work: bool = False
    answers: bool = False
    # Who has which profile, once the entries are identified.
    profiles: Callable[[], Profiles] | None = None
    # What `write` will need, if a core is free to do it sooner.
    meanwhile: Meanwhile | None = None


@dataclass(frozen=True)
class Graded:
    """`work` is in the order of `results.students`, and empty unless the route needs it."""

    results: Results
    work: list[Submission]
    cache: RunCache
    terms_of: TermsOf


class Route(Protocol):
    """Where a class's work comes from, and where its marks go."""

    def prepare(self, job: Job) -> Needs:
        """Refuse, before anything is graded, whatever would stop the writing."""

    def collect(self, reader: Reader) -> Listing: ...

    def identify(self, entries: list[Entry], reader: Reader) -> list[Entry]: ...

    def write(self, graded: Graded) -> None: ...


def grade_class(job: Job, route: Route) -> None:
    job = job.as_assigned()
    exercise, suite = job.exercise, job.exercise.hidden_suite()
    # Runs are of the whole exercise, so they serve however far it is assigned.
    assessor = Assessor(exercise.whole, job.settings.rules, _model(job))
    if job.cluster is None:  # a cluster's machines each choose their own
        job = replace(job, isolation=choose_isolation(job.isolation))
    if job.needs_confinement and not (job.isolation and confines(Isolation(job.isolation))):
        raise JudgeFault(
            "Su questa macchina il codice di uno studente potrebbe leggere la soluzione, quindi "
            "non correggo. Ripeti «settebello ci» con --isolamento wasm, oppure con "
            "«conseguenze = false» nelle [regole], che lascia fuori la soluzione."
        )
    with _runner(job, suite, assessor) as runner:
        from settebello_docente.grading.cache import RunCache
        from settebello_docente.grading.grader import judge_all, mark_all, require_no_fault
        from settebello_docente.submissions.reader import Reader

        needs = route.prepare(job)
        _check_model(job, assessor.model, suite)
        context = f"{assessor.context} {isolation_key(job.isolation)}"
        cache = RunCache(needs.cache_folder, suite, job.settings.seed, context, reuse=job.reuse)
        reader = Reader(exercise, with_writings=needs.answers)

        listing = route.collect(reader)
        entries = route.identify(listing.entries, reader)
        # Unless the route needs them later, few submissions are in memory at a time.
        work = [reader.read(entry) for entry in entries] if needs.work else []
        submissions = work or map(reader.read, entries)
        terms_of = _terms_of(job, needs, runner)
        with progress_bar(f"Correggo {exercise.title}", len(entries)) as advance:
            judged = judge_all(
                submissions, job.settings.seed, runner, cache, advance, needs.meanwhile
            )
            results = mark_all(judged, exercise, job.settings, runner, terms_of)
    route.write(Graded(replace(results, ignored=listing.ignored), work, cache, terms_of))
    require_no_fault(results)


def _terms_of(job: Job, needs: Needs, runner: Runner) -> TermsOf:
    """It still answers once the runner has closed."""
    from settebello_docente.grading.profiles import terms_for

    profiles = needs.profiles() if needs.profiles else None
    terms = {
        profile: terms_for(profile, job.settings, job.exercise, runner.checks())
        for profile in (profiles.used if profiles else ())
    }
    return lambda student: terms.get(profiles.of(student)) if profiles else None


def _check_model(job: Job, model: Model | None, suite: Suite) -> None:
    is_ours = job.exercise.root == bundled_root()
    if model and not is_ours and not model.was_verified(suite):
        from settebello_docente.grading.model_check import require_pytests_verdicts

        require_pytests_verdicts(model, suite, job.settings.seed, job.isolation or "processo")


def _model(job: Job) -> Model | None:
    """Where no points depend on it, a class is graded without one too."""
    exercise, is_wanted = job.exercise, job.settings.rules.follow_through
    if not exercise.solution.is_file():
        if is_wanted:
            tell(f"Manca {exercise.solution}: un errore costa punti anche nei livelli successivi.")
        return None
    try:
        return Model.read(exercise)
    except UserError as error:
        if is_wanted:
            raise UserError(f"{exercise.solution}: {error}") from error
        return None


def _runner(job: Job, suite: Suite, assessor: Assessor) -> AbstractContextManager[Runner]:
    if job.cluster is None:
        return local_runner(suite, assessor, job.workers, job.isolation)
    from settebello_docente.grading.cluster import cluster_runner

    return cluster_runner(suite, assessor, job.cluster, job.isolation)


@dataclass
class FolderRoute:
    """From a folder or a zip of submissions to a folder of results."""

    source: Path
    destination: Path
    roster: Path | None = None
    worksheet: Path | None = None
    # All of `source` is this student's work.
    student: str | None = None
    compare: bool = False
    oral: bool = False
    title: str = ""
    # Off where the register is somewhere else, as in an nbgrader course.
    with_exports: bool = True
    requests: Requests = field(default_factory=Requests)
    _memory: FolderMemory | None = field(default=None, init=False)

    def settings(self, exercise: Exercise, path: Path | None) -> Settings:
        """Those of the file, or else those that the folder remembers."""
        return self._recall(exercise).settings(path, exercise)

    def _recall(self, exercise: Exercise) -> FolderMemory:
        from settebello_docente.memory.folder_memory import FolderMemory
        from settebello_docente.reports.folder import OutputFolder

        if self._memory is None:
            if self.destination.resolve() == self.source.resolve():
                raise UserError("I risultati non possono stare tra le consegne: cambia --uscita.")
            self._folder = OutputFolder(
                self.destination, exercise.name, with_exports=self.with_exports
            )
            self._memory = FolderMemory(self._folder, self.requests)
        return self._memory

    def prepare(self, job: Job) -> Needs:
        from settebello_docente.roster.records import ClassRecords

        self._job, memory = job, self._recall(job.exercise)
        if self.compare:
            from settebello_docente.similarity import similarity_page

            self._similarity_page = partial(similarity_page, exercise=job.exercise)
        if self.with_exports:
            try:
                self.records = memory.records(job.settings, self.roster, self.worksheet)
            except UserError:
                memory.tell()
                raise
        else:
            self.records = ClassRecords(self.destination, job.settings, self.roster, self.worksheet)
            memory.compare_only()
        return Needs(
            self._folder.cache,
            work=self.compare,
            profiles=lambda: self.records.profiles,
            meanwhile=_prepare_pages,
        )

    def collect(self, reader: Reader) -> Listing:
        from settebello_docente.submissions.collection import list_class

        return list_class(self.source, reader, self.destination, self.student)

    def identify(self, entries: list[Entry], reader: Reader) -> list[Entry]:
        if not self.with_exports:
            return self.records.identify(entries, reader)
        memory = self._recall(self._job.exercise)
        if memory.is_another_class(entries, reader, self.records):
            self.records = memory.records(self._job.settings, self.roster, self.worksheet)
        memory.tell()
        return memory.admit(entries, self.source, reader, self.records)

    def write(self, graded: Graded) -> None:
        from settebello_docente.memory.changes import earlier_marks
        from settebello_docente.platforms.files import exported_files
        from settebello_docente.reports.folder import ORAL_PAGE
        from settebello_docente.reports.terminal import print_results

        memory = self._recall(self._job.exercise)
        results, changes = memory.merge(self.records.annotate(graded.results), graded.terms_of)
        results = replace(results, title=self.title or results.title)
        exports, lines = None, list[str]()
        if self.with_exports:
            page = self._similarity_page(_all_work(results, graded.work)) if self.compare else None
            exports, lines = exported_files(results, self.destination, self.records.worksheet, page)
            if self.oral:
                exports = {**exports, ORAL_PAGE: self._oral_page(results)}
                lines.append(f"Domande per l'orale: {self.destination.resolve() / ORAL_PAGE}")
            memory.save(results)
        earlier = self._folder.earlier
        loses = earlier and any(change.loses_something for change in changes)
        try:
            marks = earlier_marks(earlier, changes) if earlier and loses else b""
            lines += self._folder.write(results, exports, marks)
            print_results(results)
        finally:
            # Even if a register could not be written: the next run will find nothing changed.
            memory.tell()
            if changes:
                tell("Voti cambiati:", *(f"  {one_line(str(change))}" for change in changes))
            elif earlier and memory.continues:
                tell("Nessun voto è cambiato.")
        if not memory.keeps_others:
            graded.cache.prune()
        if graded.cache.hits:
            tell(f"Consegne già corrette e non cambiate: {graded.cache.hits}.")
        tell(f"Pagina della classe: {self._folder.class_page.resolve()}", *lines)

    def _oral_page(self, results: Results) -> bytes:
        from settebello_docente.oral.page import oral_page, sheets_for

        job = self._job
        sheets = sheets_for(results, job.exercise, choose_isolation(job.isolation), job.workers)
        return oral_page(results, sheets).encode("utf-8", "backslashreplace")


def _all_work(results: Results, fresh: list[Submission]) -> list[Submission]:
    """A latecomer is compared with the class, whose code the results keep."""
    from settebello_docente.submissions.model import Submission

    at_hand = {work.student: work for work in fresh}
    return [at_hand.get(s.student) or Submission(s.student, s.program) for s in results.students]


def _prepare_pages(programs: list[Program]) -> None:
    from settebello_docente.reports.pages import prepare_pages

    prepare_pages(programs)


def tell(*lines: str) -> None:
    console().print(printable("\n".join(lines)), soft_wrap=True)
