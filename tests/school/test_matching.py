"""Whose each submission is, according to a roster."""

import pytest

from settebello.errors import UserError
from settebello_docente.demo.editing import signed
from settebello_docente.grading.results import Override
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.overrides import OverrideRow, rows_by_student
from settebello_docente.roster.records import ClassRecords
from settebello_docente.submissions.collection import list_class
from settebello_docente.submissions.reader import Reader
from support.classes import RIGHT, write

ROSTER = "Cognome;Nome;Consegna\nD'Esempio;Nicolò Maria\nFinti;Anna\nFinti;Luca\nFasulli;Omar\n"


@pytest.fixture
def matched(tmp_path, conti):
    """By student: the entry given to them, and whether it is in doubt."""

    def match(files, roster=ROSTER):
        write(tmp_path, {"elenco.csv": roster})
        folder = write(tmp_path / "consegne", files | {"Omar Fasulli.py": RIGHT})
        records = ClassRecords(tmp_path / "uscita", Settings(), tmp_path / "elenco.csv", None)
        reader = Reader(conti)
        entries = records.identify(list_class(folder, reader).entries, reader)
        return {entry.student: (entry.origin, entry.identity.in_doubt) for entry in entries}

    return match


@pytest.mark.parametrize(
    "name",
    [
        *("NICOLO' MARIA D’ESEMPIO", "desempionicolomaria", "d_esempio_nicolo\u0300_maria"),
        *("DEsempioNicolòMaria", "conti_desempio_3A", "desempio_n", "Nicolò D'Esempio"),
    ],
)
def test_spellings_of_one_name(matched, name):
    found = matched({f"{name}.py": RIGHT})
    assert list(found) == ["D'Esempio Nicolò Maria", "Fasulli Omar", "Finti Anna", "Finti Luca"]
    assert found["D'Esempio Nicolò Maria"][0].endswith(".py")
    assert found["Finti Anna"] == ("", False)


def test_a_shared_surname_is_not_guessed_even_by_elimination(matched):
    found = matched({"Finti.py": RIGHT, "Finti Luca.py": RIGHT})
    assert found["Finti"] == ("Finti.py", True)
    assert found["Finti Anna"] == ("", True)
    assert found["Finti Luca"] == ("Finti Luca.py", False)


def test_names_that_mirror_each_other_are_not_guessed(matched):
    found = matched({"Bruno Marino.py": RIGHT}, ROSTER + "Bruno;Marino\nMarino;Bruno\n")
    assert found["Bruno Marino"] == found["Marino Bruno"] == ("", True)
    assert found["Bruno Marino [Bruno Marino.py]"] == ("Bruno Marino.py", True)


def test_the_student_line_settles_a_doubt_and_a_contradiction_raises_one(matched):
    anna = signed(RIGHT, "anna finti")
    found = matched({"Finti.py": anna, "desempio.py": anna})
    assert found["Finti Anna"] == ("Finti.py", False)
    assert found["D'Esempio Nicolò Maria"] == ("", True)
    assert found["desempio"] == ("desempio.py", True)


def test_two_claims_to_one_name_wait_for_the_teacher(matched):
    files = {name: signed(RIGHT, "Finti Anna") for name in ("conti.py", "conti (1).py")}
    assert matched(files)["Finti Anna"] == ("", True)
    found = matched(files, ROSTER.replace("Luca", "Luca;conti.py"))
    assert found["Finti Anna"] == ("conti (1).py", False)
    assert found["Finti Luca"] == ("conti.py", False)
    with pytest.raises(UserError, match=r"«altro\.py», che non trovo"):
        matched(files, ROSTER.replace("Luca", "Luca;altro.py"))


def test_a_misspelt_name_is_only_a_hint(matched):
    found = matched({"Fnti Anna.py": RIGHT})
    assert (found["Fnti Anna"], found["Finti Anna"]) == (("Fnti Anna.py", True), ("", True))


def test_numbers_tell_namesakes_apart_but_a_second_downloads_does_not(matched):
    files = dict.fromkeys(("pc01.py", "pc7.py", "Ugo Pari (1).py"), RIGHT)
    found = matched(files, "Studente\nPC 1\nPC 2\nPari Ugo 1\nPari Ugo 2\nFasulli Omar\n")
    assert (found["PC 1"], found["PC 2"][0]) == (("pc01.py", False), "")
    assert found["Pari Ugo 1"] == found["Pari Ugo 2"] == ("", True)


def test_an_override_needs_one_whole_name():
    students, seven = ["Finti Anna", "Finti Luca [7]", "Finti Luca [8]", "=1+1"], Override(7)

    def assigned(*names):
        rows = [OverrideRow(name, Override(7 + i), f"riga {i}") for i, name in enumerate(names)]
        return {name: row.override for name, row in rows_by_student(rows, students).items()}

    assert assigned("anna FINTI") == {"Finti Anna": seven}
    assert assigned("Finti Luca [8]") == {"Finti Luca [8]": seven}
    assert assigned("'=1+1") == {"=1+1": seven}
    for names, words in (
        (["Anna"], "Forse è «Finti Anna»"),
        (["Finti Luca"], "più di uno"),
        (["Finti Anna (2)"], "non è tra gli studenti"),
        (["Finti Anna", "Anna Finti"], "già un altro ritocco"),
    ):
        with pytest.raises(UserError, match=words):
            assigned(*names)
