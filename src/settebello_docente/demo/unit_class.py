"""A small made-up class halfway through a unit: part of the exercise, the oral, and a profile."""

from pathlib import Path

from settebello.exercises import Exercise
from settebello.files import write_atomically
from settebello_docente.demo.editing import signed, unmarked
from settebello_docente.masters import cut_off
from settebello_docente.reports.register import italian_csv
from settebello_docente.roster.overrides import HEADER, OVERRIDES_FILE, overrides_files

FOLDER, EXERCISE = "unita", "blackjack"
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
# The level reached, the profile, and the teacher's marks for design and the oral.
_STUDENTS = {
    "Fasulli Omar": ("base", "personalizzato", "base", "7,5"),
    "Finti Anna": ("intermedio", "", "avanzato", "9"),
    "Posticci Mei": ("base", "", "intermedio", ""),
}


def write_unit(exercise: Exercise, folder: Path) -> None:
    """Overrides that someone has tried out stay as they are."""
    roster, overrides = [["Studente", "Profilo"]], [[*HEADER, "Progettazione", "Orale"]]
    for student, (level, profile, *parts) in _STUDENTS.items():
        source = signed(unmarked(cut_off(exercise, level)), student)
        write_atomically(folder / "consegne" / student / f"{exercise.name}.py", source)
        roster.append([student, profile])
        overrides.append([student, "", "", "", *parts])
    write_atomically(folder / SETTINGS, _SETTINGS)
    write_atomically(folder / ROSTER, italian_csv(roster))
    if not overrides_files(folder):
        write_atomically(folder / OVERRIDES_FILE, italian_csv(overrides))
