"""Reading the list of a class."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from settebello.errors import UserError
from settebello_docente.roster import garbled
from settebello_docente.roster.table import Grid, Sheet, find_table, read_grids
from settebello_docente.submissions import namesakes
from settebello_docente.submissions.model import Identity
from settebello_docente.submissions.names import letters, name_key, words

WHOLE_NAME = (
    *("Studente", "Studenti", "Studente/ssa", "Alunno", "Alunna", "Alunni", "Alunno/a", "Allievo"),
    *("Allievi", "Nominativo", "Nominativi", "Cognome e nome", "Cognome nome", "Nome e cognome"),
    *("Nome cognome", "Nome completo", "Student", "Student name", "Full name"),
)
_COLUMNS = {
    "surname": ("Cognome", "Cognomi", "Cognome alunno", "Cognome studente", "Last name", "Surname"),
    "first": ("Nome", "Nomi", "Nome alunno", "Nome studente", "First name", "Name"),
    "whole": WHOLE_NAME,
    "work": ("Consegna",),
    "profile": ("Profilo", "Profili"),
    "id": ("Identificativo", "Identifier"),
}
_SURNAME_LAST = {"nomeecognome", "nomecognome", "nomecompleto", "fullname"}
_PARTICIPANT = re.compile(r"(?:partecipante|participant) ?(\d{1,18})", re.I)
# Totals, and the rows that Canvas adds to its list.
_NOBODY = re.compile(
    r"(totale|total|tot|points possible)\b[^a-z]*(\w+[ :]+\d+)?|student, test", re.I
)
_TITLE_WORDS = {"elenco", "classe", "alunni", "studenti", "registro", "anno", "istituto", "liceo"}


@dataclass(frozen=True)
class Person:
    name: str
    identity: Identity
    # The submission that the teacher says is theirs.
    work: str = ""
    # What tells them from a namesake in the same list.
    reference: str = ""
    # Their id in an nbgrader course, which a file may be named after.
    account: str = ""
    # As typed, or None in a list without that column; and the row that says so.
    profile: str | None = None
    line: int = field(default=0, compare=False)

    @property
    def label(self) -> str:
        return namesakes.label(self.name, self.reference) if self.reference else self.name


def read_roster(path: Path) -> list[Person]:
    grids = read_grids(path)
    sheet = find_table(path, grids, _COLUMNS, lambda roles: bool(roles - {"work", "profile", "id"}))
    return people_in(sheet or _bare_list(path, grids))


def people_in(sheet: Sheet) -> list[Person]:
    lines: dict[str, int] = {}
    people = []
    for line, cells in sheet.rows:
        if person := _person(sheet, line, cells):
            key = person.identity.moodle_id or name_key(person.name)
            if (earlier := lines.setdefault(key, line)) != line:
                raise sheet.error(
                    line,
                    f"«{person.name}» c'è già alla riga {earlier}. Se sono due persone, "
                    "distinguile con un numero dopo il nome",
                )
            people.append(person)
    if not people:
        raise UserError(f"In {sheet.path} non c'è nessuno studente.")
    uses = Counter(name_key(person.name) for person in people)
    return [
        replace(p, reference=p.identity.moodle_id) if uses[name_key(p.name)] > 1 else p
        for p in people
    ]


def participant_id(text: str) -> str:
    return match[1] if (match := _PARTICIPANT.fullmatch(text)) else ""


def _person(sheet: Sheet, line: int, cells: list[str]) -> Person | None:
    surname, first, whole = (_neat(sheet.cell(cells, r)) for r in ("surname", "first", "whole"))
    moodle_id = participant_id(sheet.cell(cells, "id"))
    is_split = {"surname", "first"} <= sheet.places.keys()
    name = f"{surname} {first}".strip() if is_split else whole or surname or first
    name = re.sub(r"^\d+[.)]? +", "", name) or (sheet.cell(cells, "id") if moodle_id else "")
    if not name or _NOBODY.fullmatch(name):
        return None
    if garbled.is_garbled(name):
        raise sheet.error(line, f"in «{name}» gli accenti sono rovinati; {garbled.ADVICE}")
    if not moodle_id and (not letters(name) or ":" in name):
        raise sheet.error(line, f"«{name}» non sembra uno studente: togli la riga")
    if is_split and not (surname and first):
        raise sheet.error(line, f"a «{name}» manca il nome o il cognome: completa o togli la riga")
    if not is_split:
        surname, comma, first = (part.strip() for part in name.partition(","))
        surname, name = (surname, f"{surname} {first}") if comma else ("", name)
    heading = sheet.header[sheet.places["whole"]] if "whole" in sheet.places else ""
    surname_last = bool(moodle_id) or letters(heading) in _SURNAME_LAST
    identity = Identity(surname, first, surname_last, moodle_id)
    profile = sheet.cell(cells, "profile") if "profile" in sheet.places else None
    return Person(name, identity, sheet.cell(cells, "work"), profile=profile, line=line)


def _neat(text: str) -> str:
    return " ".join(text.replace("’", "'").split()).strip(",;| ")


def _bare_list(path: Path, grids: list[Grid]) -> Sheet:
    """With no header, only a plain column of full names, perhaps numbered, is unmistakable."""
    filled = [grid for grid in grids if grid.rows]
    if not filled:
        raise UserError(f"{path} è vuoto.")
    for grid in filled if len({grid.tab for grid in filled}) == 1 else ():
        rows = [(line, [c for c in cells if letters(c)]) for line, cells in grid.rows]
        if not grid.broken_at and all(len(c) == 1 and _is_a_name(c[0]) for _, c in rows):
            return Sheet(path, [""], {"whole": 0}, rows)
    raise UserError(
        f"In {path} non trovo l'intestazione: sopra i nomi serve una riga con «Cognome» e «Nome», "
        "oppure con «Studente»."
    )


def _is_a_name(text: str) -> bool:
    shape = re.fullmatch(r"(\d+[.)]? +)?[^\d,;|\t@:]+", text)
    return bool(shape) and len(words(text)) > 1 and not _TITLE_WORDS & set(words(text))
