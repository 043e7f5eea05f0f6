"""A graded class. Every report and export is derived from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date as Date
from typing import Any

from settebello.exercises import Level
from settebello.judge.model import Check, Failure, Outcome
from settebello.program.model import Program
from settebello_docente.grading.marks import Score
from settebello_docente.grading.settings import Settings
from settebello_docente.submissions.model import Identity, State

NO_LEVEL = "nessuno"


def work_digest(program: Program | None) -> str:
    """Tells one work from any other, whatever its file is called."""
    return replace(program, shown_as="").digest[:16] if program else ""


@dataclass(frozen=True)
class Override:
    """The teacher's own word on a student: a mark, a comment, a level, or several."""

    mark: float | None = None
    comment: str = ""
    # One of the levels, or NO_LEVEL.
    level: str | None = None
    # Where the level follows the mark and the teacher gave only the mark.
    level_of_mark: str | None = None
    # The mark as it was typed, where that is no plain number: `6+`.
    typed: str = field(default="", compare=False)
    # Digests of the teacher's row, and of the work that was there when it was written.
    row: str = field(default="", compare=False)
    judged: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class StudentResult:
    """`score` is None, never a zero, for work that was not handed in or could not be read."""

    student: str
    state: State = State.GRADED
    score: Score | None = None
    message: str = ""
    notices: tuple[str, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    load_failure: Failure | None = None
    origin: str = ""
    file: str = ""
    declared_name: str = ""
    identity: Identity = field(default_factory=Identity)
    override: Override = Override()
    work_digest: str = ""
    # Why the mark is not final, in words that follow "Voto provvisorio: "; "" when it is.
    provisional: str = ""
    # Kept from a grading with other tests, rules or seed.
    to_regrade: bool = False
    # The entry's key. It is not stored.
    key: str = field(default="", compare=False)

    @property
    def mark(self) -> float | None:
        """The mark that counts: the teacher's, or else the tests'."""
        if self.override.mark is not None:
            return self.override.mark
        return self.score.mark if self.score else None

    @property
    def level(self) -> str | None:
        """The level that counts: the teacher's, or else the tests'."""
        if given := self.override.level or self.override.level_of_mark:
            return None if given == NO_LEVEL else given
        return self.score.level if self.score else None

    @property
    def override_is_outdated(self) -> bool:
        return self.override.judged not in (None, self.work_digest)


@dataclass(frozen=True)
class Results:
    exercise: str
    title: str
    protections: str
    settings: Settings
    levels: tuple[Level, ...]
    checks: tuple[Check, ...]
    students: tuple[StudentResult, ...]
    # Files among the submissions that are nobody's work, such as a roster.
    ignored: tuple[str, ...] = ()
    # The manifest's [carte] table: how reports find cards in a test's calls.
    cards: Mapping[str, Any] = field(default_factory=dict)
    # Names that could not be matched. They mention classmates, so only the teacher sees them.
    doubts: tuple[str, ...] = ()
    # The day on which the marks last changed.
    date: Date | None = None

    @property
    def marks(self) -> list[float]:
        return [student.mark for student in self.students if student.mark is not None]
