"""Turning what went wrong in a worker into a Failure that names the cause and the line."""

import errno
import re
from collections.abc import Collection
from functools import cache, lru_cache

from settebello.judge.limits import MEMORY_BYTES, SCRATCH_BYTES, TOTAL_SECONDS, TOTAL_WAIT_SECONDS
from settebello.judge.model import Cause, Failure, Place
from settebello.judge.protocol import Loss, Raised, Statement, Where, WireError, checked
from settebello.judge.proxy.endless_loop import Span, endless_line
from settebello.messages import explain_error, explain_syntax
from settebello.program.model import Program
from settebello.text import shorten

_LOSSES = {
    Loss.TIME: (
        Cause.TIME,
        "Tempo scaduto: il codice non finisce. Cerca un ciclo infinito, "
        "con una condizione che non diventa mai falsa, o un calcolo enorme.",
    ),
    Loss.SLOW: (
        Cause.TIME,
        "Tempo scaduto: le chiamate finiscono, ma tutte insieme sono troppo lente.",
    ),
    Loss.AGAIN: (
        Cause.TIME,
        "Tempo scaduto: in un'altra prova questo codice non finiva, e qui è stato fermato prima. "
        "Cerca un ciclo infinito, o un calcolo enorme.",
    ),
    Loss.WAITED: (
        Cause.TIME,
        "Tempo scaduto: il codice passa troppo tempo in attesa "
        f"(il limite è {TOTAL_WAIT_SECONDS:.0f} secondi per tutta la consegna).",
    ),
    Loss.TOTAL: (
        Cause.TIME,
        "Tempo scaduto: le prove precedenti hanno consumato "
        f"i {TOTAL_SECONDS:.0f} secondi concessi a tutta la consegna.",
    ),
    Loss.DISK: (
        Cause.MEMORY,
        f"Il codice scrive troppo su disco (il limite è {SCRATCH_BYTES >> 20} MB in tutto).",
    ),
    Loss.BLOCKED: (
        Cause.TIME,
        "Tempo scaduto: il codice resta in attesa di qualcosa che non arriva.",
    ),
    Loss.ENDLESS: (
        Cause.TIME,
        "Tempo scaduto: la prova ripete le chiamate, ma non arriva mai lo stato che le conclude.",
    ),
    Loss.MEMORY: (
        Cause.MEMORY,
        f"Memoria esaurita (il limite è {MEMORY_BYTES >> 20} MB): qualcosa cresce senza fermarsi.",
    ),
    Loss.SIZE: (
        Cause.MEMORY,
        "Il risultato è troppo grande, o troppo annidato, per essere esaminato.",
    ),
    Loss.PRINTED: (Cause.MEMORY, "Il codice stampa senza fermarsi: cerca un ciclo infinito."),
    Loss.INPUT: (
        Cause.INPUT,
        "Il codice chiama input(), ma durante le prove nessuno risponde: "
        "ricevi i dati dai parametri.",
    ),
    Loss.EXIT: (
        Cause.EXIT,
        "Il codice chiude il programma (exit, sys.exit o os._exit): "
        "per uscire da un metodo basta return.",
    ),
    Loss.CRASH: (Cause.CRASH, "Python si è interrotto di colpo mentre eseguiva il codice."),
    Loss.GARBLED: (Cause.CRASH, "Il codice ha disturbato la comunicazione con le prove."),
}
_FRAME = re.compile(r'^  File "(.+)", line (\d{1,9})(?:-(\d{1,9}))? in (.+?)\r?$', re.MULTILINE)
# How Python begins the text of an OSError that the machine may have caused.
_MACHINE_ERRORS = tuple(
    f"[Errno {code}]"
    for code in (errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.ENFILE, errno.EIO, errno.EROFS)
)
_STATEMENT = re.compile(r"^@(\d{1,9}) (.+?)\r?$", re.MULTILINE)


class StudentFault(BaseException):
    """Student code failed in a way that no test may catch and forgive."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.failure = failure


def failure_of(error: BaseException) -> Failure | None:
    """The Failure behind an exception that came from student code."""
    return error.failure if isinstance(error, StudentFault) else vars(error).get("student_failure")


def failure_for(loss: Loss, place: Place | None = None) -> Failure:
    cause, message = _LOSSES[loss]
    return Failure(cause, message, place=place)


def unwritten(place: Place | None) -> Failure:
    what = place.function if place and place.function else "Questa parte"
    return Failure(Cause.UNWRITTEN, f"{what} è ancora da scrivere.", place=place)


def missing_name(name: str, because: Failure | None) -> Failure:
    if because:
        message = f"«{name}» non esiste, perché la sua definizione fallisce. {because.message}"
        return Failure(Cause.MISSING, message, place=because.place, missing_name=name)
    message = f"Non trovo «{name}»: controlla nome, maiuscole e rientro."
    return Failure(Cause.MISSING, message, missing_name=name)


def top_level_notice(place: Place, failure: Failure, program: Program) -> str:
    what = {
        Cause.INPUT: "chiama input()",
        Cause.EXIT: "chiude il programma",
        Cause.TIME: "non finisce",
        Cause.MEMORY: "esaurisce la memoria",
    }.get(failure.cause, f"dà un errore ({failure.error_type or 'interruzione'})")
    if failure.error_type == "ModuleNotFoundError" or failure.cause is Cause.SYNTAX:
        inner = failure.place if failure.cause is Cause.SYNTAX else None
        advice = f"{inner.file}, riga {inner.line}: {failure.message}" if inner else failure.message
    elif place.text.startswith(("class ", "def ")) or failure.error_type == "NameError":
        advice = failure.message
    else:
        advice = 'Il codice di prova e di gioco va sotto if __name__ == "__main__":'
    cell = program.cell_of(place.line) if place.file == program.main_name else None
    line = f"cella {cell[0]}, riga {cell[1]}" if cell else f"riga {place.line}"
    return f"{place.file}, {line}: l'istruzione {what} ed è stata saltata. {advice}"


class Reporter:
    """Reads a worker's untrusted accounts of errors against the program that it was given.

    A line of the adapter is never a place: the student did not write it.
    """

    def __init__(self, program: Program, adapter_files: Collection[str] = ()) -> None:
        self._program = program
        self._adapter_files = adapter_files
        # Most errors are those that a test expects, again and again.
        self._explain = lru_cache(maxsize=64)(explain_error)
        self._lines_of = cache(lambda file: program.files[file].split("\n"))
        # The errors read so far that need not be the student's doing.
        self.machine_errors = 0

    def place(self, where: Where) -> Place | None:
        file, line, function, column = where
        if file in self._adapter_files:
            return None
        lines = self._lines_of(file)
        line = min(max(line, 1), len(lines))
        text = shorten(lines[line - 1].rstrip(), 200)
        is_main = file == f"{self._program.module}.py"
        shown = self._program.shown_as if is_main and self._program.shown_as else file
        function = "" if function == "<module>" else shorten(function, 80)
        return Place(shown, line, function, min(max(column, 0), len(text) + 1), text)

    def error(self, raised: Raised) -> Failure:
        where = None if raised.where is None else checked(Where, raised.where)
        kind, place = type(raised.error), self.place(where) if where else None
        if raised.error is None:
            return failure_for(Loss.INPUT, place)
        known = tuple(name for name in raised.known if type(name) is str)
        if not issubclass(kind, BaseException):
            raise WireError("bad error")
        if not issubclass(kind, Exception):
            return failure_for(Loss.EXIT, place)
        if issubclass(kind, MemoryError):
            if where and place:  # any line of a loop may be the one that finds no memory
                span = Span(where.file, where.function, where.line, where.line)
                place = self._loop_place([span])
            return failure_for(Loss.MEMORY, place)
        name, text = kind.__name__, shorten(raised.text, 300)
        self.machine_errors += issubclass(kind, OSError) and text.startswith(_MACHINE_ERRORS)
        if issubclass(kind, NotImplementedError):
            return unwritten(place)
        if issubclass(kind, SyntaxError) and place and not place.function:
            cause, message = Cause.SYNTAX, explain_syntax(name, text, place.text)
        else:
            cause = Cause.EXCEPTION
            file = where.file if where and place else f"{self._program.module}.py"
            source = self._program.files[file]
            message, line = self._explain(name, text, source, place.text if place else "", known)
            if line:
                place = self.place(Where(file, line))
        missing = shorten(raised.missing, 80)
        return Failure(
            cause, message, place=place, error_type=name, error_text=text, missing_name=missing
        )

    def last_place(self, trace: str) -> Place | None:
        """The student's innermost line in the last stack dump of a worker's trace."""
        for span in self._last_dump(trace):
            return self.place(Where(span.file, span.first, span.function))
        return None

    def last_functions(self, trace: str) -> list[str]:
        return [span.function for span in self._last_dump(trace)]

    def known_place(self, where: Where) -> Place | None:
        return self.place(where) if where.file in self._program.files else None

    def endless_place(self, trace: str) -> Place | None:
        return self._loop_place(self._last_dump(trace))

    def _loop_place(self, spans: list[Span]) -> Place | None:
        where = endless_line(spans, self._program.files)
        return self.place(where) if where else None

    def _last_dump(self, trace: str) -> list[Span]:
        _, dumped, dump = trace.rpartition("(most recent call first)")
        return [
            Span(known, _unescape(function), int(first), int(last or first))
            for file, first, last, function in _FRAME.findall(dump if dumped else "")
            if (known := self._known_file(file))
        ]

    def last_statement(self, trace: str) -> Statement | None:
        begun = [(f, int(n)) for n, f in _STATEMENT.findall(trace) if f in self._program.files]
        return begun[-1] if begun else None

    def _known_file(self, dumped: str) -> str | None:
        return name if (name := _unescape(dumped)) in self._program.files else None


def _unescape(dumped: str) -> str:
    """faulthandler spells out every character beyond ASCII."""
    return re.sub(
        r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4}))", lambda m: chr(int(m[1] or m[2], 16)), dumped
    )
