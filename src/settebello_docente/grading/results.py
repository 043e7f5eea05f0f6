"""A graded class. Every report and export is derived from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date as Date
from functools import cached_property
from typing import Any

from settebello.exercises import Level
from settebello.judge.model import Check, Failure, Outcome
from settebello.program.model import Program
from settebello_docente.design.remark import Remark
from settebello_docente.grading.marks import Score
from settebello_docente.grading.rubric import NO_LEVEL as NO_LEVEL
from settebello_docente.grading.rubric import PARTS
from settebello_docente.grading.settings import Settings
from settebello_docente.submissions.model import Identity, State


def work_digest(program: Program | None) -> str:
    """Tells one work from any other, whatever its file is called."""
    return replace(program, shown_as="").digest[:16] if program else ""


@dataclass(frozen=True)
class PartMark:
    mark: float
    # The rubric's step, where the teacher wrote that in place of a number.
    step: str = ""


@dataclass(frozen=True)
class Combined:
    """What the tests and the teacher's parts make together."""

    mark: float
    level: str | None


@dataclass(frozen=True)
class Terms:
    """What one student is marked on, in place of the class's."""

    settings: Settings
    levels: tuple[Level, ...]
    checks: tuple[Check, ...]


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
    parts: Mapping[str, PartMark] = field(default_factory=dict)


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
    combined: Combined | None = None
    terms: Terms | None = None
    # The class's tests that `terms` leave out. Lists of the class show them like anyone's.
    uncounted: tuple[Outcome, ...] = ()
    # The code that was graded, for the pages. Its data files are not stored.
    program: Program | None = field(default=None, compare=False, repr=False)
    design: tuple[Remark, ...] = ()

    @property
    def mark(self) -> float | None:
        """The mark that counts: the teacher's, or else the parts', or else the tests'."""
        if self.override.mark is not None:
            return self.override.mark
        earned = self.combined or self.score
        return earned.mark if earned else None

    @property
    def level(self) -> str | None:
        """The level that counts: the teacher's, or else the parts', or else the tests'."""
        if given := self.override.level or self.override.level_of_mark:
            return None if given == NO_LEVEL else given
        earned = self.combined or self.score
        return earned.level if earned else None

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

    def settings_of(self, student: StudentResult) -> Settings:
        return student.terms.settings if student.terms else self.settings

    def is_failing(self, student: StudentResult) -> bool:
        return student.mark is not None and student.mark < self.settings_of(student).pass_mark

    def class_outcomes(self, student: StudentResult) -> tuple[Outcome, ...]:
        """On the tests of the class, whichever ones make this student's mark."""
        every = student.outcomes + student.uncounted
        return tuple(o for o in every if o.check.level in self.settings.points)

    def seen_by(self, student: StudentResult) -> "Results":
        """As if the whole class had this student's terms."""
        if not (own := student.terms):
            return self
        return replace(self, settings=own.settings, levels=own.levels, checks=own.checks)

    @cached_property
    def is_uniform(self) -> bool:
        """If not, a list for a platform gives no points or levels: they would single some out."""
        return not any(student.terms for student in self.students)

    @cached_property
    def part_names(self) -> list[str]:
        """The parts that the teacher has to judge, for anybody."""
        every = (self.settings, *(s.terms.settings for s in self.students if s.terms))
        return [part for part in PARTS if any(part in settings.parts for settings in every)]
