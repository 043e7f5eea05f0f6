"""A small made-up class halfway through a unit: a checkpoint, then homework with an oral."""

from pathlib import Path
from typing import NamedTuple

from settebello.exercises import Exercise
from settebello.files import write_atomically
from settebello_docente.demo.editing import signed, unmarked, with_body
from settebello_docente.masters import cut_off
from settebello_docente.reports.register import italian_csv
from settebello_docente.roster.overrides import HEADER, OVERRIDES_FILE, overrides_files

FOLDER, EXERCISE = "unita", "blackjack"
CHECKPOINT, CHECKPOINT_LEVEL = "controllo", "base"
SETTINGS, ROSTER = "voti.toml", "elenco.csv"
_SETTINGS = """\
fino_a = "intermedio"

[parti]
progettazione = 20
orale = 20

[profili.personalizzato]
fino_a = "base"
parti = { orale = 40 }
"""
_ACE_IS_ALWAYS_11 = "Mano.punteggio", "return sum(carta.valore for carta in self.carte)"
_SKIPS_SUPER = "Banco.__init__", 'self.nome = "Banco"\nself.mano = Mano()'


class _Student(NamedTuple):
    name: str
    # The levels reached at the checkpoint and in the homework.
    levels: tuple[str, str]
    # The teacher's marks for design and the oral.
    parts: tuple[str, str]
    profile: str = ""
    # A function and its body, the same both times.
    habit: tuple[str, str] | None = None


_STUDENTS = (
    _Student("Fasulli Omar", ("iniziale", "base"), ("base", "7,5"), profile="personalizzato"),
    _Student("Finti Anna", ("base", "intermedio"), ("intermedio", "9"), habit=_SKIPS_SUPER),
    _Student("Posticci Mei", ("base", "base"), ("intermedio", ""), habit=_ACE_IS_ALWAYS_11),
)


def write_unit(exercise: Exercise, folder: Path) -> None:
    """Overrides that someone has tried out stay as they are."""
    for student in _STUDENTS:
        for place, level in zip((folder / CHECKPOINT, folder), student.levels, strict=True):
            source = signed(unmarked(cut_off(exercise, level)), student.name)
            source = with_body(source, *student.habit) if student.habit else source
            write_atomically(place / "consegne" / student.name / f"{exercise.name}.py", source)
    write_atomically(folder / SETTINGS, _SETTINGS)
    roster = [[student.name, student.profile] for student in _STUDENTS]
    write_atomically(folder / ROSTER, italian_csv([["Studente", "Profilo"], *roster]))
    if not overrides_files(folder):
        rows = [[student.name, "", "", "", *student.parts] for student in _STUDENTS]
        header = [*HEADER, "Progettazione", "Orale"]
        write_atomically(folder / OVERRIDES_FILE, italian_csv([header, *rows]))
