"""The roster, the worksheet and the overrides, however people save them."""

import csv
import unicodedata

import pytest

from settebello.errors import UserError
from settebello_docente.grading.results import Override
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.moodle_worksheet import read_worksheet
from settebello_docente.roster.overrides import read_overrides
from settebello_docente.roster.people import read_roster
from support.classes import write
from support.school import as_csv, as_xlsx, worksheet_rows

TITLE = [["Classe 3A, anno 2026/27"], [], ["Stampato il 14/12"]]


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


SAVINGS = {
    "plain": as_csv,
    "Italian Excel": lambda rows: as_csv(rows, ";", "cp1252"),
    "BOM": lambda rows: as_csv(rows, ";", "utf-8-sig", quoting=csv.QUOTE_ALL),
    "Unicode text": lambda rows: as_csv(rows, "\t", "utf-16"),
    "sep line": lambda rows: b"sep=;\r\n" + as_csv(rows, ";", lineterminator="\r"),
    "title": lambda rows: as_csv(TITLE + rows),
    "empty rows": lambda rows: as_csv([part for row in rows for part in (["", ""], row, [])]),
    "upper case": lambda rows: as_csv([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "padded": lambda rows: as_csv(each_cell(rows, " {}\xa0".format), ";"),
    "decomposed": lambda rows: as_csv(each_cell(rows, lambda c: unicodedata.normalize("NFD", c))),
    "xlsx": lambda rows: as_xlsx([["Note"]], TITLE + [["", *row] for row in rows]),
}


@pytest.fixture
def saved(tmp_path):
    return lambda content, name="file.csv": write(tmp_path, {name: content}) / name


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same(saved, saving):
    save = SAVINGS[saving]
    roster = [["N.", "Cognome", "Nome"], ["1", "D’Esempio", "Nicolò"], ["2", "De Finti", "Anna"]]
    people = read_roster(saved(save(roster)))
    assert [(p.identity.surname, p.name) for p in people] == [
        ("D'Esempio", "D'Esempio Nicolò"),
        ("De Finti", "De Finti Anna"),
    ]
    worksheet = read_worksheet(saved(save(worksheet_rows({7: "Nicolò Finti"}))))
    assert worksheet.highest == 100
    assert [(p.identity.moodle_id, p.name) for p in worksheet.people] == [("7", "Nicolò Finti")]
    overrides = [["Studente", "Voto", "Commento"], ["A", "7,5", 'Più "ordine"; sì'], ["B", "", ""]]
    rows = read_overrides(saved(save(overrides), "ritocchi.csv").parent, Settings())
    assert [(row.name, row.override) for row in rows] == [("A", Override(7.5, 'Più "ordine"; sì'))]


@pytest.mark.parametrize(
    "text",
    [
        "Finti Anna\nFasulli Omar\n",
        "1;Finti Anna\n2;Fasulli Omar\n",
        "Alunno\n1. Finti Anna\n2. Fasulli Omar\nTotale alunni: 2\n",
        "Studente\nFinti, Anna\nFasulli, Omar,\n",
        'Student,ID\n    Points Possible,\n"Finti, Anna",1\n"Fasulli, Omar",2\n"Student, Test",3\n',
    ],
)
def test_rosters_with_one_column_of_names(saved, text):
    assert [person.name for person in read_roster(saved(text))] == ["Finti Anna", "Fasulli Omar"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "è vuoto"),
        ("Cognome;Nome\n", "nessuno studente"),
        ("Finti;Anna\nFasulli;Omar\n", "intestazione"),
        ("Elenco della classe\nFinti Anna\n", "intestazione"),
        ("Cognome;Nome\nFinti;Anna\n\nFINTI;anna\n", "riga 4.*già alla riga 2"),
        ("Cognome;Nome\nFinti,Anna\n", "riga 2.*manca il nome"),
        ("Cognome;Nome;Nome\nFinti;Anna;Ada\n", "riga 1.*colonne"),
        ('Cognome;Nome\n"Finti;Anna\nFasulli;Omar\n', "riga 2.*virgolette"),
        ("Cognome;Nome\nFinti;Nicolò\n".encode("cp850"), "accenti"),
        ("Cognome;Nome\nFinti;Nicolò\n".encode("mac_roman"), "accenti"),
        (b"\xd0\xcf\x11\xe0", "salvalo come xlsx"),
        (b"PK\x03\x04rotto", "danneggiato"),
        (as_xlsx([["Studente"], ["Finti Anna"]], [["Studente"], ["Fasulli Omar"]]), "più fogli"),
        (as_xlsx([["Studente"], ["=B1"]]), "riga 2.*formula"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_doubtful_roster_is_refused_with_its_cause(saved, content, words):
    with pytest.raises(UserError, match=words):
        read_roster(saved(content))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Finti,7,5", "7.5"),
        ("Finti,7,5,bene", "più celle"),
        ("Finti;7;bene", "separate"),
        ("Finti,6++,", "non è un voto"),
        ("Finti,nan,", "non è un voto"),
        ("Finti,75,", "supera il massimo"),
        (",7,", "manca lo studente"),
    ],
)
def test_a_doubtful_override_is_refused(saved, row, words):
    path = saved(f"Studente,Voto,Commento\n{row}\n", "ritocchi.csv")
    with pytest.raises(UserError, match=f"riga 2.*{words}"):
        read_overrides(path.parent, Settings())


def test_overrides_saved_in_another_format_are_never_ignored(saved):
    path = saved(as_xlsx([["Studente", "Voto", "Commento"], ["Finti", 6.25]]), "Ritocchi.xlsx")
    assert read_overrides(path.parent, Settings())[0].override == Override(6.25)
    saved(b"PK\x03\x04", "ritocchi.ods")
    with pytest.raises(UserError, match=r"ritocchi\.ods"):
        read_overrides(path.parent, Settings())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Identificativo", "Kennung", "non sembra il foglio"),
        ("Valutazione massima", "Scala", "scale"),
        ("Partecipante7", "7", "riga 2.*identificativo"),
        ("100,00", "1.000", "riga 2.*massima"),
    ],
)
def test_a_doubtful_worksheet_is_refused(saved, old, new, words):
    text = as_csv(worksheet_rows({7: "Anna Finti"})).decode().replace(old, new)
    with pytest.raises(UserError, match=words):
        read_worksheet(saved(text))
