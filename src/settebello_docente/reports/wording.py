"""Numbers, states and causes as an Italian reader expects them."""

from datetime import date

from settebello.judge.model import Cause
from settebello_docente.design.remark import Kind
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.grading.rubric import TESTS
from settebello_docente.submissions.model import State

STATES = {
    State.GRADED: "corretta",
    State.MISSING: "non consegnato",
    State.EMPTY: "consegna vuota",
    State.OTHER_EXERCISE: "altro esercizio",
    State.WRONG_FORMAT: "formato sbagliato",
    State.UNREADABLE: "file illeggibile",
    State.REFUSED: "consegna rifiutata",
    State.FAULT: "guasto: da ricorreggere",
}
FAULTS = {
    Cause.SYNTAX: "errore di sintassi",
    Cause.TIME: "tempo scaduto",
    Cause.MEMORY: "memoria esaurita",
    Cause.INPUT: "aspetta input()",
    Cause.EXIT: "chiude il programma",
    Cause.CRASH: "programma interrotto",
}
# Only a wrong result breaks a rule of the game: the others stop the test before it can tell.
SETBACKS = FAULTS | {
    Cause.EXCEPTION: "si ferma con un'eccezione",
    Cause.MISSING: "manca un nome richiesto",
    Cause.UNWRITTEN: "parte non scritta",
    Cause.SKIPPED: "prova saltata",
}
FOLLOWED_NOTE = (
    "Un errore si paga una volta sola: i punti riconosciuti sono quelli delle prove che "
    "falliscono soltanto per un errore di un livello precedente."
)
DESIGN = {
    Kind.REPEATS_PARENT: "Sottoclasse che ripete la superclasse",
    Kind.SKIPS_SUPER: "Manca super()",
    Kind.COPY: "Codice copiato",
    Kind.PRIVATE: "Stato privato di un altro oggetto",
    Kind.TYPE_SWITCH: "Scelta in base al tipo",
    Kind.GLOBAL: "Stato globale",
    Kind.LONG: "Codice molto lungo",
}


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", ",")


def day(when: date) -> str:
    return f"{when.day}/{when.month}/{when.year}"


def count(amount: int, one: str, many: str) -> str:
    return f"{amount} {one if amount == 1 else many}"


def remarks(result: StudentResult) -> list[str]:
    """The flags, and what else a list of marks must say beside this one."""
    notes = flags(result) + ["nome da verificare"] * result.identity.in_doubt
    if result.override.mark is not None:
        tests = f" (dalle prove: {number(result.score.mark)})" if result.score else ""
        typed = f" «{result.override.typed}»" if result.override.typed else ""
        notes.append(f"voto dell'insegnante{typed}{tests}")
    if result.override.level:
        notes.append("livello dell'insegnante")
    if result.override_is_outdated:
        notes.append("ritocco da confermare: il lavoro è cambiato")
    if result.to_regrade:
        notes.append("da ricorreggere: corretto con altre prove o regole")
    if result.provisional:
        notes.append(f"voto provvisorio: {result.provisional}")
    return notes


def flags(result: StudentResult) -> list[str]:
    """A few words on why the teacher should look at this submission."""
    if result.state is not State.GRADED:
        return [STATES[result.state]]
    causes = {outcome.failure.cause for outcome in result.outcomes if outcome.failure}
    return [words for cause, words in FAULTS.items() if cause in causes]


def part_marks(results: Results, student: StudentResult) -> list[float | None]:
    """Under `part_headings`."""
    given = {part: each.mark for part, each in student.override.parts.items()}
    tests = student.score.mark if student.score else None
    return [tests, *map(given.get, names)] if (names := results.part_names) else []


def part_headings(results: Results) -> list[str]:
    return [name.capitalize() for name in (TESTS, *names)] if (names := results.part_names) else []


def followed_sentence(points: float) -> str:
    return f"Punti riconosciuti: {number(points)}. {FOLLOWED_NOTE}"
