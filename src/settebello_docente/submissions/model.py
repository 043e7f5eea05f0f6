"""What was handed in, before and after it is read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from settebello.program.model import Program


class State(StrEnum):
    """The `stato` of risultati.json. Only GRADED work has points and a mark."""

    GRADED = "corretta"
    MISSING = "non_consegnata"
    EMPTY = "vuota"
    OTHER_EXERCISE = "altro_esercizio"
    WRONG_FORMAT = "formato_errato"
    UNREADABLE = "illeggibile"
    REFUSED = "rifiutata"
    # The judge or the machine failed, so nothing is known of the work.
    FAULT = "guasto"


class Unusable(Exception):
    """A file that cannot be graded; the message is for the student and the teacher."""

    def __init__(self, state: State, message: str) -> None:
        super().__init__(message)
        self.state = state

    def bare(self) -> "Unusable":
        """A copy to keep: a traceback would hold on to the bytes that were being read."""
        return Unusable(self.state, str(self))


@dataclass(frozen=True)
class Item:
    """A file or a folder, on disk or in a zip, not read yet. Both functions raise Unusable."""

    name: str
    size: int = 0
    read: Callable[[], bytes] | None = None
    children: Callable[[], list["Item"]] | None = None
    is_link: bool = False
    # Why the whole submission that holds this item is refused.
    refusal: str = ""


@dataclass(frozen=True)
class Identity:
    """What a roster or a platform adds to a student's name."""

    surname: str = ""
    first_name: str = ""
    # The name is Moodle's, which starts with the first name. It only affects the order.
    surname_last: bool = field(default=False, compare=False)
    # The participant's number, which Moodle gives anew for each assignment.
    moodle_id: str = ""
    # It is not certain whose work this is, or whether this student handed any in.
    in_doubt: bool = False


@dataclass(frozen=True)
class Entry:
    """One student's files. With no items, the student handed nothing in.

    `student` is only for showing: `key` tells one entry from another.
    """

    student: str
    items: tuple[Item, ...] = ()
    notices: tuple[str, ...] = ()
    identity: Identity = Identity()
    # Where the entry comes from, so it stays the same when a roster gives it another name.
    key: str = field(default="", compare=False)
    # The student's name, where `student` has become a label that tells namesakes apart.
    shared_name: str = field(default="", compare=False)
    # The grouping folders above the items, such as `Fila A/`.
    folder: str = ""
    # What the name of the file or folder says, where `student` may come from the signature.
    filed_as: str = field(default="", compare=False)
    # A platform or the teacher has said whose it is.
    is_vouched: bool = field(default=False, compare=False)
    # Where the items hold several people's programs: the path of this one, and those left out.
    part: str = ""
    without: frozenset[str] = frozenset()
    # Questions for the teacher alone, and the names that disagree about whose the work is.
    doubts: tuple[str, ...] = field(default=(), compare=False)
    claimed_by: tuple[str, ...] = field(default=(), compare=False)

    @property
    def name(self) -> str:
        return self.shared_name or self.student

    @property
    def origin(self) -> str:
        paths = [self.part] if self.part else [item.name for item in self.items]
        return ", ".join(self.folder + path for path in paths)

    @property
    def reference(self) -> str:
        """What the teacher calls this entry when its name is not enough."""
        return self.identity.moodle_id or self.origin


@dataclass(frozen=True)
class Cell:
    """A notebook's cell without its outputs. `ids` are nbgrader's and Jupyter's, in that order."""

    text: str
    is_code: bool
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Writing:
    """A file that may hold a written answer: a notebook's cells, or a plain text."""

    name: str
    cells: tuple[Cell, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Submission:
    """A program to grade or, where `program` is None, the state and message that say why not."""

    student: str
    program: Program | None = None
    state: State = State.GRADED
    message: str = ""
    notices: tuple[str, ...] = ()
    # The student's entry among the submissions, and the path of the chosen file.
    origin: str = ""
    file: str = ""
    # What the student wrote in the STUDENTE line.
    declared_name: str = ""
    identity: Identity = Identity()
    key: str = field(default="", compare=False)
    # Only from a reader that was asked for them.
    writings: tuple[Writing, ...] = ()
