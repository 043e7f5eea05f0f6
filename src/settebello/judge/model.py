"""What comes out of the judge: plain, immutable data."""

from dataclasses import dataclass, field
from enum import StrEnum

from settebello.errors import UserError

DIAGNOSES_FILE = "diagnosi.py"


class JudgeFault(UserError):
    """A fault of ours, of a suite or of the machine. It gives no mark, and is never cached."""


@dataclass(frozen=True, order=True)
class Refused:
    """A line of a suite that the judge cannot run, and a way to write it instead."""

    file: str
    line: int
    what: str
    instead: str = ""

    def __str__(self) -> str:
        where = f"{self.file}, riga {self.line}: " if self.file else ""
        instead = f" Invece: {self.instead.rstrip('.')}." if self.instead else ""
        return f"{where}{self.what.rstrip('.')}.{instead}"


class SuiteError(JudgeFault):
    """The suite is at fault, so no student may be marked with it."""

    refusals: tuple[Refused, ...] = ()

    @classmethod
    def of(cls, refusals: tuple[Refused, ...]) -> "SuiteError":
        error = cls("\n".join(["Le prove vanno sistemate:", *map(str, refusals)]))
        error.refusals = refusals
        return error


@dataclass(frozen=True)
class Check:
    """One test of a suite. `rule` and `hints` are the paragraphs of its docstring."""

    id: str
    level: str
    rule: str
    hints: tuple[str, ...] = ()
    weight: float = 1.0
    depends_on: tuple[str, ...] = ()
    # Marked `aggiunta`: it does not count for a class that is marked by the first rules.
    added: bool = field(default=False, compare=False)


class Cause(StrEnum):
    """Why a test failed."""

    WRONG = "risultato_errato"
    EXCEPTION = "eccezione"
    UNWRITTEN = "da_scrivere"
    MISSING = "nome_mancante"
    SYNTAX = "sintassi"
    TIME = "tempo"
    MEMORY = "memoria"
    INPUT = "input"
    EXIT = "uscita"
    CRASH = "interruzione"
    SKIPPED = "saltata"


@dataclass(frozen=True)
class Place:
    """A line of the student's own code."""

    file: str
    line: int
    function: str = ""
    column: int = 0
    text: str = ""
    # `settebello.feedback` fills these, not the judge. In a notebook, lines count within `cell`.
    cell: int = 0
    code: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True)
class Call:
    """One line of a failure's calls, as data. Objects and values are spelt as in that line."""

    # The class's name; "" for a function, or when it is not known.
    receiver: str = ""
    # "punteggio", "__init__", "__len__", an attribute's name; "" for a line that is no call.
    method: str = ""
    # For each argument, the student's objects in it.
    arguments: tuple[tuple[str, ...], ...] = ()
    # A value or an error's name; "" when the line shows none.
    result: str = ""
    # The object built, or the receiver when the line spells it out and not by a variable.
    subject: str = ""


@dataclass(frozen=True)
class Failure:
    """What a student reads about a failed test. Every string is untrusted text."""

    cause: Cause
    message: str
    calls: tuple[str, ...] = ()
    got: str = ""
    expected: str = ""
    place: Place | None = None
    # Python's own words, such as "NameError" and "name 'x' is not defined".
    error_type: str = ""
    error_text: str = ""
    diagnosis_id: str = ""
    diagnosis: str = ""
    # The id of the failed test that this failure follows from.
    follows_from: str = ""
    # The start of what the student's code printed during this test.
    output: str = ""
    # The class, function or attribute that the test asked for and did not find.
    missing_name: str = ""
    # One for each line of `calls`.
    call_details: tuple[Call, ...] = ()
    # With no `place`: the definitions to look at. `settebello.feedback` fills it, not the judge.
    suspects: tuple[Place, ...] = ()
    # The kind of slip that `settebello.feedback` recognised at `place`.
    slip: str = ""


@dataclass(frozen=True)
class Outcome:
    check: Check
    failure: Failure | None = None
    # The student's functions that the test executed, as `Mano.punteggio`, and the file and first
    # line of each block. Empty when every test passes, and never stored. The worker tells them,
    # so they may rank suspects but never earn points.
    ran: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    blocks: frozenset[tuple[str, int]] = field(default=frozenset(), compare=False, repr=False)
    # The calls that the test made: what running it again would cost, whatever the clock says.
    effort: int = field(default=0, compare=False, repr=False)

    @property
    def passed(self) -> bool:
        return self.failure is None


@dataclass(frozen=True)
class Run:
    """One program against one suite: an outcome for every check, in the suite's order."""

    outcomes: tuple[Outcome, ...]
    notices: tuple[str, ...] = ()
    # Set when the program could not be compiled; every outcome then carries it too.
    load_failure: Failure | None = None
    output: str = ""
    protections: str = ""
    cpu_seconds: float = field(default=0.0, compare=False)
    # Failed tests that earn their points all the same: they fail only for a lower level's mistake.
    followed: tuple[str, ...] = ()
    # Whether the worker met a file, the main one or another, that it could not compile.
    unreadable: bool = field(default=False, compare=False)
