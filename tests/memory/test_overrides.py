"""Overrides as teachers type and save them, and whose they stay."""

import re
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from settebello.errors import UserError
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.overrides import read_overrides
from settebello_docente.roster.typed_marks import Unclear, mark_from
from support.classes import write
from support.school import as_csv, as_xlsx

HEADER = ["Studente", "Voto", "Commento"]
OUTPUT = Path("risultati")
MARKS = {"6+": 6.25, "7-": 6.75, "7 –": 6.75, "6½": 6.5, "6 1/2": 6.5, "6 e mezzo": 6.5}
MARKS |= {"6/7": 6.5, "'6/7": 6.5, "6-7": 6.5, "7/10": 7, "7,5/10": 7.5, "10-": 9.75, "1/2": 1.5}


def read(folder, content):
    return read_overrides(write(folder, {"ritocchi.csv": content}), Settings())[0].override


@pytest.mark.parametrize("typed", MARKS)
def test_marks(tmp_path, typed):
    assert read(tmp_path, as_csv([HEADER, ["A", typed, ""]], ";")).mark == MARKS[typed]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((day, "è una data") for day in (datetime(2026, 7, 6), "06-lug", "06/07/26", 46209)),
        ("9/10", "può essere 9 o 9,5"),
        ("10+", "supera il massimo"),
        *((text, "non è un voto") for text in ("6/8", "-7", "7--", "0-")),
    ],
)
def test_unclear_marks(tmp_path, typed, cause):
    with pytest.raises(UserError, match=f"riga 2.*{cause}"):
        read(tmp_path, as_xlsx([HEADER, ["A", typed]]))


BITS = [*"016790+-–/⁄½¼¾,.' \n\xa0²٧e%", "10", "1/2", "e mezzo", "lug", "nan", "9" * 5000]


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS), max_size=5).map("".join))
def test_whatever_is_typed_is_refused_or_a_mark_near_its_first_number(typed):
    try:
        mark = mark_from(typed, 10)
    except Unclear as problem:
        assert typed in str(problem)
    else:
        assert 0 <= mark <= 10
        assert -0.25 <= mark - int(re.search("[0-9]+", typed)[0]) <= 1


@pytest.mark.parametrize("word", ["già", "è", "perché", "così", "però", "più", "abilità", "sarà"])
@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_garbled_comments(tmp_path, word, encoding):
    with pytest.raises(UserError, match="accenti sono rovinati"):
        read(tmp_path, as_csv([HEADER, ["A", "7", f"Bene, {word} detto"]], ";", encoding))


def test_punctuation_is_not_garbled(tmp_path):
    comment = "Bene… ma perché? Il “test”—più o meno—va • rivedi print… e così via"
    assert read(tmp_path, as_csv([HEADER, ["A", "", comment]], ";", "cp1252")).comment == comment


@pytest.fixture
def graded(school):
    school.hand_in("c", {"Finti Anna": 4, "conti (1)": 2, "conti (2)": 10})
    school.grade("c")
    return school


def test_the_level_is_the_teachers_or_follows_their_mark(graded):
    graded.retouch("Finti Anna;6+", "conti (2);;;Intermedio", "conti (1);8;;nessuno")
    assert "«6+»" in graded.grade("c")
    assert [(s.mark, s.level) for s in graded.students.values()] == [
        (8, None),
        (10, "intermedio"),
        (6.25, "base"),
    ]
    graded.retouch("Finti Anna;;;ottimo")
    with pytest.raises(UserError, match="non è un livello"):
        graded.grade("c")


@pytest.mark.parametrize("answer", ["confirm", "change"])
def test_changed_work_is_pointed_out_until_the_teacher_answers(graded, answer):
    graded.retouch("Finti Anna;5")
    graded.grade("c")
    graded.hand_in("c", {"Finti Anna": 10})
    for _ in range(2):
        assert "è cambiato dopo il tuo ritocco" in graded.grade("c")
    assert "itocco da confermare" in (OUTPUT / "classe.html").read_text("utf-8")
    if answer == "change":
        graded.retouch("Finti Anna;9")
    else:
        graded.grade("c", "--conferma", "Finti Anna")
    assert "dopo il tuo ritocco" not in graded.grade("c")


@pytest.mark.parametrize("successor", [False, True])
def test_an_override_does_not_pass_to_the_next_file(graded, successor):
    graded.retouch("conti (1);3;Copiato")
    graded.grade("c")
    before = graded.marks
    Path("c/conti (1).py").rename("c/Fasulli Omar.py")
    if successor:
        Path("c/conti (2).py").rename("c/conti (1).py")
    with pytest.raises(UserError, match=r"riga 2: «conti \(1\)» non è più"):
        graded.grade("c")
    assert graded.marks == before


def test_an_override_does_not_pass_to_a_newcomer_who_is_spelt_like_it(graded):
    graded.retouch("Anna Finti;3")
    graded.grade("c")
    graded.hand_in("c", {"Anna Finti": 8})
    with pytest.raises(UserError, match="era di «Finti Anna»"):
        graded.grade("c")


def test_an_edited_form_gets_new_rows_once_it_is_closed(graded):
    typed = 'Voti 3A\nVoto;Studente;Commento;Mie note\n6+;Finti Anna;"Più\nordine";ok\n'
    write(OUTPUT, {"ritocchi.csv": typed.encode("cp1252"), ".~lock.ritocchi.csv#": ""})
    assert "è aperto" in graded.grade("c")
    (OUTPUT / ".~lock.ritocchi.csv#").unlink()
    for _ in range(2):
        graded.grade("c")
    added = ";conti (1);;\n;conti (2);;\n"
    assert (OUTPUT / "ritocchi.csv").read_text("utf-8-sig") == typed + added


def test_so_does_a_workbook(graded):
    write(OUTPUT, {"ritocchi.xlsx": as_xlsx([HEADER, ["Finti Anna", 6.5], ["conti (1)"]])})
    graded.grade("c")
    rows = list(openpyxl.load_workbook(OUTPUT / "ritocchi.xlsx").worksheets[-1].values)
    assert [row[:2] for row in rows[1:]] == [
        ("Finti Anna", 6.5),
        ("conti (1)", None),
        ("conti (2)", None),
    ]


def test_overrides_under_another_name_are_named(graded):
    names = ["Copia di ritocchi.csv", "ritocchi (1).csv", "ritocchi.numbers", "voti 3A.csv"]
    write(OUTPUT, dict.fromkeys(names, as_csv([HEADER, ["Finti Anna", "7", ""]])))
    printed = graded.grade("c")
    assert printed.count("Non ho usato") == sum(f"«{name}»" in printed for name in names) == 4
