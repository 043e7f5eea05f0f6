"""memoria/storia.json: each student's works so far, and what each one earned.

A step is a work. Grading the same work again corrects its step, since a new weight or an oral is
no progress of the student's.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from settebello.errors import UserError
from settebello.feedback.problems import Problem, problems_of
from settebello.files import cannot_read, write_atomically
from settebello.formats import digest_of, require_known_format
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.memory.recognition import is_anybody
from settebello_docente.reports.overview import kind_of
from settebello_docente.submissions.model import State

FORMAT = 1
_converter = make_converter(omit_if_default=True)


class DamagedHistory(UserError):
    pass


@dataclass(frozen=True)
class Step:
    """The fields of these three classes are the stored keys."""

    # A position in the assignment's `correzioni`.
    correzione: int
    # The work's digest. The first release stored none.
    impronta: str
    punti: float | None
    voto: float
    massimo: float
    insufficiente: bool = False
    provvisorio: bool = False
    livello: str | None = None
    ostacoli: tuple[str, ...] = ()
    # The last final mark that this same work had before.
    era: float | None = None


@dataclass
class Assignment:
    """The exercise as far as one level; "" for all of it."""

    fino_a: str
    # The day of each grading that brought new work.
    correzioni: list[date] = field(default_factory=list)
    # By name, for those who have left the class too.
    percorsi: dict[str, list[Step]] = field(default_factory=dict)


@dataclass
class History:
    compiti: list[Assignment] = field(default_factory=list)

    def rename(self, before: Mapping[str, StudentResult]) -> None:
        """`before` gives each student's earlier result, by their name now."""
        moved = {old.student: name for name, old in before.items() if old.student != name}
        for assignment in self.compiti:
            paths = assignment.percorsi
            leaving = {new: paths.pop(old) for old, new in moved.items() if old in paths}
            for name, steps in leaving.items():
                paths[name] = sorted([*paths.get(name, ()), *steps], key=lambda s: s.correzione)

    def forget(self, name: str) -> None:
        for assignment in self.compiti:
            assignment.percorsi.pop(name, None)

    def record(self, results: Results, day: date) -> None:
        """Recording the same results again changes nothing."""
        steps = {
            student.student: _step(student, student.mark, results)
            for student in results.students
            if student.mark is not None and student.state is not State.FAULT
        }
        assignment = self._assignment(results.settings.up_to, steps, day)
        grading = len(assignment.correzioni)
        for student in results.students:
            name, path = student.student, assignment.percorsi.get(student.student, [])
            if name not in steps:
                if path and not path[-1].impronta and path[-1].punti is None:
                    path.pop()  # a mark without work, which the teacher has taken back
            elif path and _is_same_work(path[-1], steps[name]):
                path[-1] = _corrected(path[-1], steps[name])
            elif not _awaits_regrading(student, results):
                if is_anybody(name, results.exercise):  # the next `compito.py` may be anybody's
                    path = []
                    self.forget(name)
                assignment.percorsi[name] = [*path, replace(steps[name], correzione=grading)]
                assignment.correzioni[grading:] = [max([day, *assignment.correzioni])]

    def _assignment(self, up_to: str, steps: Mapping[str, Step], day: date) -> Assignment:
        last = self.compiti[-1] if self.compiti else None
        if last and last.fino_a != up_to and last.correzioni in ([], [day]):
            paths = last.percorsi
            # Graded again at once, on the same work: --fino-a had been forgotten.
            if all(paths.get(n) and _is_same_work(paths[n][-1], s) for n, s in steps.items()):
                self.compiti.pop()
        if not self.compiti or self.compiti[-1].fino_a != up_to:
            self.compiti.append(Assignment(up_to))
        return self.compiti[-1]


def write_history(path: Path, history: History) -> None:
    stored = {"formato": FORMAT} | _converter.unstructure(history)
    write_atomically(path, json.dumps(stored, sort_keys=True) + "\n")


def read_history(path: Path) -> History:
    """Empty where there is none, as in a folder of the first release."""
    try:
        stored = json.loads(path.read_bytes())
        require_known_format(stored["formato"], FORMAT, path)
        history = _converter.structure(stored, History)
        for assignment in history.compiti:
            gradings = range(len(assignment.correzioni))
            steps = (step for steps in assignment.percorsi.values() for step in steps)
            if not all(s.correzione in gradings and 0 <= s.voto / s.massimo <= 100 for s in steps):
                raise ValueError(assignment)
    except FileNotFoundError:
        return History()
    except OSError as error:
        raise cannot_read(path, error) from error
    except (
        ValueError,
        KeyError,
        TypeError,
        ArithmeticError,
        RecursionError,
        BaseValidationError,
    ) as error:
        raise DamagedHistory(f"{path} è danneggiato") from error
    return history


def obstacle_key(problem: Problem) -> str:
    """Equal for one problem in two works, though its lines have moved."""
    if problem.is_unwritten:
        return digest_of(problem.check.level, problem.unwritten_parts[:1])[:8]
    place = problem.failure.place
    return digest_of(kind_of(problem), place.function if place else "")[:8]


def _step(student: StudentResult, mark: float, results: Results) -> Step:
    return Step(
        correzione=0,
        impronta=student.work_digest,
        punti=float(student.score.points) if student.score else None,
        voto=float(mark),
        massimo=float(results.settings_of(student).top),
        insufficiente=results.is_failing(student),
        provvisorio=bool(student.provisional),
        livello=student.level,
        ostacoli=tuple(map(obstacle_key, problems_of(student.outcomes))),
    )


def _is_same_work(old: Step, new: Step) -> bool:
    if old.impronta and new.impronta:
        return old.impronta == new.impronta
    return old.punti == new.punti


def _corrected(old: Step, new: Step) -> Step:
    was = old.era if old.provvisorio or old.voto == new.voto else old.voto
    is_comparable = old.massimo == new.massimo and was != new.voto
    return replace(new, correzione=old.correzione, era=was if is_comparable else None)


def _awaits_regrading(student: StudentResult, results: Results) -> bool:
    """Work for an earlier, shorter assignment is no answer to this one."""
    tested = {outcome.check.level for outcome in student.outcomes}
    return student.to_regrade and not tested >= results.settings_of(student).points.keys()
