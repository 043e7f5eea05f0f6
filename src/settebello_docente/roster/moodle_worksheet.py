"""Reading the grading worksheet that the teacher downloaded from a Moodle assignment."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from settebello.errors import UserError
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.matching import is_anonymous
from settebello_docente.roster.people import Person, participant_id, people_in
from settebello_docente.roster.table import Sheet, find_table, number_in, read_grids
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.names import letters

# As Moodle spells them, in Italian and in English.
COLUMNS = {
    "id": ("Identificativo", "Identifier"),
    "whole": ("Nome", "Nome completo", "Full name"),
    "grade": ("Valutazione", "Voto", "Grade"),
    "highest": ("Valutazione massima", "Voto massimo", "Maximum grade"),
    "modified": ("Ultima modifica (valutazione)", "Last modified (grade)"),
    "open": ("La valutazione può essere cambiata", "Grade can be changed"),
    "comment": ("Commenti", "Commenti di feedback", "Feedback comments"),
}
_NEEDED = ("grade", "highest", "modified")


@dataclass(frozen=True)
class Worksheet:
    sheet: Sheet
    people: list[Person]
    highest: float

    def check_belongs(self, entries: list[Entry]) -> None:
        """Participants have other numbers in each assignment, so a mix-up would misplace marks."""
        by_id = {person.identity.moodle_id: index for index, person in enumerate(self.people)}
        lookup = NameLookup(person.label for person in self.people)
        numbered = [entry for entry in entries if entry.identity.moodle_id]
        known = [
            (e, by_id[e.identity.moodle_id]) for e in numbered if e.identity.moodle_id in by_id
        ]
        strangers = [
            entry
            for entry, index in known
            if index not in (lookup.same(entry.student) or lookup.related(entry.student))
            and not (is_anonymous(entry.student) or is_anonymous(self.people[index].name))
        ]
        if strangers := strangers if known else numbered:
            raise UserError(
                f"{self.sheet.path} non corrisponde alla consegna «{strangers[0].origin}»: è il "
                "foglio di un altro compito, oppure le consegne sono di gruppo."
            )

    def number(self, entries: list[Entry]) -> list[Entry]:
        """Give a participant's number to those who have none, where the whole name is certain."""
        lookup = NameLookup(person.label for person in self.people)
        others = NameLookup(entry.student for entry in entries)
        taken = {entry.identity.moodle_id for entry in entries}
        numbered = []
        for entry in entries:
            found = [self.people[index] for index in lookup.same(entry.student)]
            if len(found) == 1 and not (entry.identity.moodle_id or entry.identity.in_doubt):
                number = found[0].identity.moodle_id
                if number not in taken and len(others.same(found[0].label)) == 1:
                    entry = replace(entry, identity=replace(entry.identity, moodle_id=number))
            numbered.append(entry)
        return numbered


def points_in(text: str, sheet: Sheet) -> float | None:
    """Moodle writes up to five decimals in the sheet's language, and never groups thousands."""
    is_italian = letters(sheet.header[sheet.places["id"]]) == letters(COLUMNS["id"][0])
    # Only a spreadsheet can have written an Italian «1.000», and no grade exceeds 10.000.
    if re.fullmatch(rf"([1-9]|10)[{'.' if is_italian else ','}]\d{{3}}", text):
        return None
    if re.fullmatch(r"\d{1,5}[.,]\d{3}", text, re.ASCII):
        return float(text.replace(",", "."))
    return number_in(text)


def read_worksheet(path: Path) -> Worksheet:
    sheet = find_table(path, read_grids(path), COLUMNS, lambda roles: "id" in roles)
    if sheet is None:
        raise UserError(
            f"{path} non sembra il foglio di valutazione di Moodle, in italiano o in inglese: "
            "manca la colonna «Identificativo»."
        )
    for role in _NEEDED:
        if role not in sheet.places:
            scale = " Le scale di giudizi non sono previste." if role == "highest" else ""
            raise UserError(f"In {path} manca la colonna «{COLUMNS[role][0]}».{scale}")
    highest = None
    for line, cells in sheet.rows:
        if not participant_id(text := sheet.cell(cells, "id")):
            raise sheet.error(line, f"«{text}» non è un identificativo come «Partecipante12»")
        stated = points_in(text := sheet.cell(cells, "highest"), sheet)
        if not stated or highest not in (None, stated):
            raise sheet.error(line, f"«{text}» non è la valutazione massima del compito")
        highest = stated
    return Worksheet(sheet, people_in(sheet), highest or 0)
