"""The gradebook is a roster like any other, but for taking in newcomers."""

from types import SimpleNamespace

import nbgrader.apps.api
import pytest
from traitlets.config import Config

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello_docente.nbgrader_course import configure, plugins
from settebello_docente.nbgrader_course.students import place
from settebello_docente.submissions import Entry
from settebello_docente.submissions.reader import Reader

GRADEBOOK = {
    "s01": "Finti Anna",
    "1042": "Finti Luca",
    "omar": "Fasulli Omar",
    "bm": "Bruno Marino",
    "mb": "Marino Bruno",
    "p8": "Pari Ugo [8]",
    "p9": "Pari Ugo [9]",
    "posticci_eva": "",
}


def placed(*entries):
    students = [SimpleNamespace(id=i, last_name=n, first_name=None) for i, n in GRADEBOOK.items()]
    entries = [Entry(e, key=e) if isinstance(e, str) else e for e in entries]
    return place(entries, students, Reader(find_exercise("blackjack")))


@pytest.mark.parametrize(
    ("name", "student"),
    [
        *((name, "s01") for name in ("fintianna", "FintiAnna", "finti_a", "Finti Anna (1)", "S01")),
        ("blackjack finti anna 3A", "s01"),
        ("Finti Anna compito", "s01"),
        ("1042", "1042"),
        ("Marino Bruno", "mb"),
        ("EvaPosticci", "posticci_eva"),
    ],
)
def test_a_spelling_of_a_name_or_an_id_enrols_nobody(name, student):
    placement = placed(name)
    assert (placement.ids, placement.newcomers) == ({name: student}, {})


@pytest.mark.parametrize("name", ["Finti Anna Maria", "Omar Verdi", "Finti Sara", "s02"])
def test_a_newcomer_takes_nobodys_place(name):
    placement = placed(name)
    assert (placement.ids, placement.newcomers) == ({}, {name: name})


def test_a_doubt_enrols_nobody_and_leaves_what_is_certain():
    placement = placed("Finti", "Finti Anna", "fintianna", "Pari Ugo")
    assert (placement.ids, placement.newcomers) == ({"Finti Anna": "s01"}, {})
    assert len(placement.doubts) == 3


def test_namesakes_enrolled_earlier_are_found_by_their_labels():
    assert placed(Entry("Pari Ugo [9]", key="k", shared_name="Pari Ugo")).ids == {"k": "p9"}


def test_an_nbgrader_without_what_we_replace_is_refused(monkeypatch):
    monkeypatch.setattr(nbgrader.apps.autogradeapp, "Autograde", plugins.JudgeAutograde)
    monkeypatch.delattr(nbgrader.apps.api, "Autograde")
    with pytest.raises(UserError, match=r"manca nbgrader\.apps\.api\.Autograde"):
        configure(Config())
