"""The teacher's own marks and comments. They live in a file that every grading reads afresh."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from settebello.errors import UserError
from settebello.formats import digest_of
from settebello_docente.grading.results import Override
from settebello_docente.grading.settings import Settings
from settebello_docente.roster import garbled
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.people import WHOLE_NAME
from settebello_docente.roster.table import Sheet, find_table, number_in, read_grids
from settebello_docente.roster.typed_marks import Unclear, level_from, mark_from
from settebello_docente.submissions.names import name_key

OVERRIDES_FILE = "ritocchi.csv"
HEADER = ("Studente", "Voto", "Commento", "Livello")
_STEM = Path(OVERRIDES_FILE).stem
_COLUMNS = {
    "student": (*WHOLE_NAME, "Nome"),
    "mark": ("Voto", "Voti"),
    "comment": ("Commento", "Commenti"),
    "level": ("Livello", "Livelli"),
}
_NEEDED = {"student", "mark", "comment"}
# "Save as" leaves the edits under the same name: even a kind we cannot read must be noticed.
_SUFFIXES = (".csv", ".xlsx", ".xls", ".ods", ".txt", ".tsv")


@dataclass(frozen=True)
class OverrideRow:
    name: str
    override: Override
    place: str

    @property
    def digest(self) -> str:
        """The same until the teacher changes the row."""
        given = self.override
        return digest_of(name_key(self.name), given.mark, given.level, given.comment)[:16]


def overrides_files(folder: Path) -> list[Path]:
    return [
        path
        for path in (sorted(folder.iterdir()) if folder.is_dir() else ())
        if path.name.lower().partition(".")[0] == _STEM and path.suffix.lower() in _SUFFIXES
    ]


def read_overrides(folder: Path, settings: Settings) -> list[OverrideRow]:
    return [row for path in overrides_files(folder) for row in _rows(path, settings)]


def unused_overrides(folder: Path, settings: Settings, ours: Collection[str]) -> list[str]:
    """What looks like overrides under another name. It may be an old copy, so it is not used."""
    used, names = overrides_files(folder), []
    for path in sorted(folder.iterdir()):
        if path in used or path.name in ours or path.name.startswith((".", "~$")):
            continue
        is_named = _STEM in path.name.lower()
        try:
            if (is_named or path.suffix.lower() in _SUFFIXES) and _rows(path, settings):
                names.append(path.name)
        except UserError:
            names += [path.name] * is_named
    return names


def named_by(name: str, students: Sequence[str], lookup: NameLookup) -> list[str]:
    """Only a whole name will do, with its numbers: a mark must never go to the wrong person."""
    # The apostrophe is the one that keeps a leading = as text.
    exact = lookup.exactly(name) | lookup.exactly(name.removeprefix("'"))
    found = [students[index] for index in exact or lookup.same(name)]
    if len(found) == 1 and not exact and _digits(found[0]) != _digits(name):
        return []
    return found


def rows_by_student(rows: list[OverrideRow], students: Sequence[str]) -> dict[str, OverrideRow]:
    lookup = NameLookup(students if rows else ())
    assigned: dict[str, OverrideRow] = {}
    for row in rows:
        found = named_by(row.name, students, lookup)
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
    return assigned


def overrides_sheet(path: Path) -> Sheet | None:
    """None for an empty file."""
    grids = read_grids(path)
    sheet = find_table(path, grids, _COLUMNS, lambda roles: roles >= _NEEDED)
    sheet = sheet or find_table(path, grids, _COLUMNS, lambda roles: roles >= {"student", "level"})
    if sheet is None and any(grid.rows for grid in grids):
        raise UserError(f"In {path} non trovo l'intestazione, con le colonne {', '.join(HEADER)}.")
    return sheet


def _digits(name: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d{1,30}", name)]


def _rows(path: Path, settings: Settings) -> list[OverrideRow]:
    sheet = overrides_sheet(path)
    if sheet is None:
        return []
    rows = []
    for line, cells in sheet.rows:
        try:
            if override := _override(sheet, cells, settings):
                name = sheet.cell(cells, "student")
                rows.append(OverrideRow(name, override, f"{path}, riga {line}"))
        except Unclear as problem:
            raise sheet.error(line, str(problem)) from None
    return rows


def _override(sheet: Sheet, cells: list[str], settings: Settings) -> Override | None:
    name, mark, comment, level = (sheet.cell(cells, role) for role in _COLUMNS)
    unknown = [c for place, c in enumerate(cells) if c and place not in sheet.places.values()]
    if unknown and not sheet.places.keys() >= _NEEDED:
        raise Unclear(f"«{unknown[0]}» non è in una delle colonne {', '.join(HEADER)}")
    if not (mark or comment or level):
        if any(separator in name for separator in ";\t"):
            raise Unclear("le celle non sono separate come nell'intestazione")
        return None
    if sheet.separator == "," and mark.isdigit() and comment.isdigit():
        raise Unclear(f"il voto è {mark},{comment}? Scrivi {mark}.{comment}")
    if not name:
        raise Unclear("manca lo studente")
    if garbled.is_garbled(f"{name} {comment}", prose=True):
        raise Unclear(f"gli accenti sono rovinati; {garbled.ADVICE}")
    return Override(
        mark_from(mark, settings.top) if mark else None,
        comment,
        level_from(level) if level else None,
        typed=mark.removeprefix("'") if number_in(mark) is None else "",
    )
