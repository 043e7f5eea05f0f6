"""The demo's class. Nobody in it exists, and their surnames say so."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from settebello.exercises import LEVELS, Exercise, find_exercise
from settebello.files import read_text, write_atomically
from settebello_docente.archives import zipped
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.demo.editing import signed, unmarked, with_body
from settebello_docente.masters import cut_off

EXERCISES = ("blackjack", "scopa")
_SURNAMES = ("D'Esempio", "Fasulli", "Finti", "Fittizi", "Immaginari", "Inventati", "Posticci")
_FIRST_NAMES = ("Anna", "Niccolò", "Giulia", "Omar", "Sofia", "Luca", "Mei", "Pietro", "Noemi")
_MISTAKES = 6

# The index is never increased.
_ENDLESS = {
    "blackjack": (
        "Mano.e_blackjack",
        "totale, i = 0, 0\nwhile i < len(self.carte):\n    totale = self.carte[i].valore\n"
        "return len(self.carte) == 2 and totale == LIMITE",
    ),
    "scopa": (
        "Carta.__str__",
        "nome, i = self.valore, 1\nwhile i <= self.valore:\n    nome = LETTERE.get(i, i)\n"
        'return f"{nome} di {self.seme}"',
    ),
}
_EXITS_IN = {"blackjack": "Giocatore.punta", "scopa": "scegli"}
_GAME_LOOP = '\nwhile input("Vuoi giocare? ") != "no":\n    print("Si gioca!")\n'


@dataclass(frozen=True)
class Sample:
    """One made-up student's entry. `source` is set where plain pytest can safely run it."""

    kind: str
    student: str
    path: str
    content: bytes
    source: str | None = None


def write_class(exercise: Exercise, folder: Path) -> list[Sample]:
    samples = sample_class(exercise)
    for sample in samples:
        write_atomically(folder / sample.path, sample.content)
    return samples


def sample_class(exercise: Exercise) -> list[Sample]:
    names = _names()
    samples = []
    for kind, text in _ordinary_work(exercise):
        student = next(names)
        source = signed(unmarked(text), student)
        path = f"{student}/{exercise.name}.py"
        samples.append(Sample(kind, student, path, source.encode(), source))
    return samples + list(_odd_work(exercise, names))


def _names() -> Iterator[str]:
    for index in range(len(_SURNAMES) * len(_FIRST_NAMES)):
        yield f"{_SURNAMES[index % len(_SURNAMES)]} {_FIRST_NAMES[index % len(_FIRST_NAMES)]}"


def _ordinary_work(exercise: Exercise) -> Iterator[tuple[str, str]]:
    yield "scheletro", read_text(exercise.skeleton)
    stages = [cut_off(exercise, level) for level in LEVELS]
    yield from zip(LEVELS, stages, strict=True)
    for style in sorted(exercise.solution_dir.glob("stili/*.py"))[:2]:
        yield f"stile:{style.stem}", read_text(style)
    mistakes = known_mistakes(exercise)
    chosen = mistakes[len(mistakes) // 12 :: max(1, len(mistakes) // _MISTAKES)][:_MISTAKES]
    for mistake in chosen:
        unfinished = next(filter(None, map(mistake.made_in, stages[1:])), mistake.source)
        yield f"incompleto:{mistake.name}", unfinished
    # As in any class, some mistakes are made more than once.
    for mistake in (*chosen[1:3], *chosen[1:2]):
        yield f"errore:{mistake.name}", mistake.source


def _odd_work(exercise: Exercise, names: Iterator[str]) -> Iterator[Sample]:
    module = exercise.name
    master = unmarked(read_text(exercise.solution))
    halfway = unmarked(cut_off(exercise, "intermedio"))
    other = find_exercise(next(name for name in EXERCISES if name != module))
    function, endless = _ENDLESS[module]
    exits = with_body(master, _EXITS_IN[module], "import os\nos._exit(0)")
    for kind, path, content in (
        ("ciclo_infinito", f"/{module}.py", with_body(master, function, endless).encode()),
        ("sintassi", f"/{module}.py", master.replace("mescola(self):", "mescola(self)").encode()),
        ("os_exit", f"/{module}.py", exits.encode()),
        ("input", f"/{module} (1).py", (master + _GAME_LOOP).encode()),
        ("utf16", f"/{module.title()}.py.txt", halfway.replace("\n", "\r\n").encode("utf-16")),
        ("zip", ".zip", _two_versions(exercise, halfway)),
        ("pdf", ".pdf", b"%PDF-1.4\n% Un documento finto, al posto del programma.\n%%EOF\n"),
        ("vuoto", f"/{module}.py", b""),
        ("altro_esercizio", f"/{other.name}.py", other.skeleton.read_bytes()),
    ):
        student = next(names)
        safe = halfway if kind in ("utf16", "zip") else None
        yield Sample(kind, student, student + path, content, safe)


def _two_versions(exercise: Exercise, work: str) -> bytes:
    return zipped(
        {
            f"compito/{exercise.name}.py": exercise.skeleton.read_bytes(),
            f"compito/{exercise.name}_finale.py": work.encode("cp1252", "replace"),
            f"__MACOSX/compito/._{exercise.name}.py": b"\0\5\26\7",
        }
    )
