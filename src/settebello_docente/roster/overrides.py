"""The teacher's own marks and comments. They live in a file that every grading reads afresh."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from settebello.errors import UserError
from settebello.formats import digest_of
from settebello_docente.grading.results import Override
from settebello_docente.grading.rubric import DESIGN, ORAL
from settebello_docente.grading.settings import Settings
from settebello_docente.roster import garbled
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.people import WHOLE_NAME
from settebello_docente.roster.table import Sheet, find_table, number_in, read_grids
from settebello_docente.roster.typed_marks import Unclear, level_from, mark_from, part_from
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
# Read only where the part has a weight: otherwise such a column holds the teacher's own notes.
_PART_COLUMNS = {
    DESIGN: ("Progettazione", "Progetto", "Design", "Voto progettazione"),
    ORAL: ("Orale", "Voto orale"),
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
        parts = sorted((name, part.step or part.mark) for name, part in given.parts.items())
        return digest_of(name_key(self.name), given.mark, given.level, given.comment, *parts)[:16]


def overrides_files(folder: Path) -> list[Path]:
    return [
        path
        for path in (sorted(folder.iterdir()) if folder.is_dir() else ())
        if path.name.lower().partition(".")[0] == _STEM and path.suffix.lower() in _SUFFIXES
    ]


def read_overrides(
    folder: Path,
    settings: Settings,
    parts: Collection[str] = (),
    settings_of: Callable[[str], Settings] | None = None,
) -> list[OverrideRow]:
    """`parts` are those with a weight; `settings_of` gives the scale that goes with a name."""
    scale = settings_of or (lambda _: settings)
    return [row for path in overrides_files(folder) for row in _rows(path, parts, scale)]


def unused_overrides(folder: Path, settings: Settings, ours: Collection[str]) -> list[str]:
    """What looks like overrides under another name. It may be an old copy, so it is not used."""
    used, names = overrides_files(folder), []
    for path in sorted(folder.iterdir()):
        if path in used or path.name in ours or path.name.startswith((".", "~$")):
            continue
        is_named = _STEM in path.name.lower()
        try:
            is_sheet = is_named or path.suffix.lower() in _SUFFIXES
            if is_sheet and _rows(path, settings.parts, lambda _: settings):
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


def overrides_sheet(path: Path, parts: Collection[str] = ()) -> Sheet | None:
    """None for an empty file."""
    grids, columns = read_grids(path), _COLUMNS | {part: _PART_COLUMNS[part] for part in parts}
    sheet = find_table(path, grids, columns, lambda roles: roles >= _NEEDED) or find_table(
        path, grids, columns, lambda roles: "student" in roles and bool(roles & {"level", *parts})
    )
    if sheet is None and any(grid.rows for grid in grids):
        raise UserError(f"In {path} non trovo l'intestazione, con le colonne {', '.join(HEADER)}.")
    return sheet


def _digits(name: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d{1,30}", name)]


def _rows(
    path: Path, parts: Collection[str], settings_of: Callable[[str], Settings]
) -> list[OverrideRow]:
    sheet = overrides_sheet(path, parts)
    if sheet is None:
        return []
    rows = []
    for line, cells in sheet.rows:
        name = sheet.cell(cells, "student")
        try:
            if override := _override(sheet, cells, settings_of(name)):
                rows.append(OverrideRow(name, override, f"{path}, riga {line}"))
        except Unclear as problem:
            raise sheet.error(line, str(problem)) from None
    return rows


def _override(sheet: Sheet, cells: list[str], settings: Settings) -> Override | None:
    name, mark, comment, level = (sheet.cell(cells, role) for role in _COLUMNS)
    unknown = [c for place, c in enumerate(cells) if c and place not in sheet.places.values()]
    if unknown and not sheet.places.keys() >= _NEEDED:
        raise Unclear(f"«{unknown[0]}» non è in una delle colonne {', '.join(HEADER)}")
    parts = {part: typed for part in settings.parts if (typed := sheet.cell(cells, part))}
    if not (mark or comment or level or parts):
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
        parts={part: part_from(typed, part, settings) for part, typed in parts.items()},
    )
