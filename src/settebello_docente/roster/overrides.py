"""The teacher's own marks and comments. They live in a file that every grading reads afresh."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from settebello.errors import UserError
from settebello_docente.grading.results import Override
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.people import WHOLE_NAME
from settebello_docente.roster.table import Sheet, find_table, number_in, read_grids

OVERRIDES_FILE = "ritocchi.csv"
HEADER = ("Studente", "Voto", "Commento")
_COLUMNS = {
    "student": (*WHOLE_NAME, "Nome"),
    "mark": ("Voto", "Voti"),
    "comment": ("Commento", "Commenti"),
}
# "Save as" leaves the edits under the same name: even a kind we cannot read must be noticed.
_SUFFIXES = (".csv", ".xlsx", ".xls", ".ods", ".txt", ".tsv")


@dataclass(frozen=True)
class OverrideRow:
    name: str
    override: Override
    place: str


def read_overrides(folder: Path, settings: Settings) -> list[OverrideRow]:
    stem = Path(OVERRIDES_FILE).stem
    return [
        row
        for path in (sorted(folder.iterdir()) if folder.is_dir() else ())
        if path.name.lower().partition(".")[0] == stem and path.suffix.lower() in _SUFFIXES
        for row in _rows(path, settings)
    ]


def assign(rows: list[OverrideRow], students: Sequence[str]) -> dict[str, Override]:
    """By student. Only a whole name will do: a mark must never go to the wrong person."""
    if not rows:
        return {}
    lookup = NameLookup(students)
    assigned: dict[str, OverrideRow] = {}
    for row in rows:
        # The apostrophe is the one that keeps a leading = as text.
        exact = lookup.exactly(row.name) | lookup.exactly(row.name.removeprefix("'"))
        found = [students[index] for index in exact or lookup.same(row.name)]
        if len(found) != 1:
            near = sorted(found or (students[i] for i in lookup.related(row.name)))[:5]
            problem = "può essere più di uno studente" if found else "non è tra gli studenti"
            advice = f"Forse è «{'» o «'.join(near)}»? " if near else ""
            raise UserError(
                f"{row.place}: «{row.name}» {problem}. {advice}Scrivi il nome come nel registro; "
                "per chi non ha consegnato serve --elenco."
            )
        earlier = assigned.setdefault(found[0], row)
        if earlier.override != row.override:
            raise UserError(f"{row.place}: «{row.name}» ha già un altro ritocco ({earlier.place}).")
    return {student: row.override for student, row in assigned.items()}


def _rows(path: Path, settings: Settings) -> list[OverrideRow]:
    grids = read_grids(path)
    sheet = find_table(path, grids, _COLUMNS, lambda roles: roles == _COLUMNS.keys())
    if sheet is None:
        if not any(grid.rows for grid in grids):
            return []
        raise UserError(f"In {path} non trovo l'intestazione, con le colonne {', '.join(HEADER)}.")
    rows = []
    for line, cells in sheet.rows:
        name, mark, comment = (sheet.cell(cells, role) for role in _COLUMNS)
        if sheet.separator == "," and mark.isdigit() and comment.isdigit():
            raise sheet.error(line, f"il voto è {mark},{comment}? Scrivi {mark}.{comment}")
        if mark or comment:
            if not name:
                raise sheet.error(line, "manca lo studente")
            override = Override(_mark(sheet, line, mark, settings) if mark else None, comment)
            rows.append(OverrideRow(name, override, f"{path}, riga {line}"))
        elif any(separator in name for separator in ";\t"):
            raise sheet.error(line, "le celle non sono separate come nell'intestazione")
    return rows


def _mark(sheet: Sheet, line: int, text: str, settings: Settings) -> float:
    mark = number_in(text)
    if mark is None:
        raise sheet.error(line, f"«{text}» non è un voto: scrivi un numero, come 6 o 6,25")
    if mark > settings.top:
        raise sheet.error(line, f"il voto {text} supera il massimo, che è {settings.top:g}")
    return round(mark, 2)
