"""What every grading shares: each file is opened once, and each entry has its own key."""

import json
from collections import Counter

import pytest

from settebello_docente.archives import zipped
from settebello_docente.demo.editing import signed
from settebello_docente.grading.settings import Settings
from settebello_docente.pipeline import FolderRoute, Job, grade_class
from settebello_docente.slugs import slug
from settebello_docente.submissions import Entry, collect, disk
from settebello_docente.submissions.collection import list_class
from settebello_docente.submissions.reader import Reader
from support.classes import RIGHT, write


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]})


ANNA, LUCA = signed(RIGHT, "Finti Anna"), signed(RIGHT, "Finti Luca")
CLASSES = {
    "classroom": {"conti.py": ANNA, "conti (1).ipynb": notebook(LUCA)},
    "one name": {"compito.py": ANNA, "Compito.ipynb": notebook(ANNA), "Finti Luca.py": RIGHT},
    "surname": {"Finti.zip": zipped({"conti.py": ANNA.encode()}), "Finti Luca/conti.py": RIGHT},
    "canvas": {"fintianna_1_10_conti.py": ANNA, "fintiluca_2_20_conti.py": LUCA},
}


@pytest.fixture
def reads(monkeypatch):
    counts, read = Counter(), disk._read

    def counted(path, size):
        counts[path] += 1
        return read(path, size)

    monkeypatch.setattr(disk, "_read", counted)
    return counts


@pytest.mark.parametrize("files", CLASSES.values(), ids=CLASSES)
def test_each_file_is_read_once(tmp_path, conti, reads, files):
    pytest.importorskip("copydetect")
    source = write(tmp_path / "consegne", files)
    write(tmp_path, {"elenco.csv": "Cognome;Nome\nFinti;Anna\nFinti;Luca\n"})
    route = FolderRoute(source, tmp_path / "uscita", tmp_path / "elenco.csv", compare=True)
    grade_class(Job(conti, Settings(), workers=1), route)
    assert reads == {source.resolve() / name: 1 for name in files}
    students = json.loads((tmp_path / "uscita/risultati.json").read_bytes())["consegne"]
    assert {s["studente"]: s["voto"] for s in students} == {"Finti Anna": 10, "Finti Luca": 10}


def test_written_answers_come_from_the_same_opening(tmp_path, conti, reads):
    reader = Reader(conti, with_writings=True)
    entries = list_class(write(tmp_path, CLASSES["classroom"]), reader).entries
    (writing,) = reader.read(entries[1]).writings
    assert [cell.text for cell in writing.cells] == [LUCA]
    assert list(reads.values()) == [1, 1]


def test_namesakes_have_labels_to_show_and_keys_that_do_not_depend_on_them(tmp_path, conti):
    write(tmp_path, {"Finti Anna.py": RIGHT, "Pari [Ugo].py": RIGHT})
    alone = collect(tmp_path, conti).entries[0]
    entries = collect(write(tmp_path, {"conti (1).py": ANNA}), conti).entries
    by_key = {entry.key: (entry.name, entry.student) for entry in entries}
    assert by_key[alone.key] == ("Finti Anna", "Finti Anna [Finti Anna.py]")
    assert len(by_key) == 3
    assert entries[2].name == Entry("Pari [Ugo]").name == "Pari [Ugo]"


def test_slugs():
    assert slug("D'Esempio Nicolò_2") == "d-esempio-nicolo-2"
    assert slug("Quarta B_2 (città)", as_typed=True) == "Quarta-B_2-citta"
    assert slug("x " * 50, "_") == "x_" * 30
