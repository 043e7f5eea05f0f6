"""The results folder and its file, on made-up results: nothing is graded here."""

import hashlib
import json
from dataclasses import replace

import pytest

from settebello.errors import UserError
from settebello.exercises import LEVELS, Level
from settebello.judge.model import Cause, Check, Failure, Outcome, Place
from settebello_docente import managed_folder
from settebello_docente.grading.marks import Score
from settebello_docente.grading.results import Override, Results, StudentResult
from settebello_docente.grading.results_file import read_results, write_results
from settebello_docente.grading.settings import Settings
from settebello_docente.reports.folder import OutputFolder
from settebello_docente.submissions import State

LEDGER = ".scritti-da-settebello.json"
CHECKS = tuple(Check(f"test_{level}", level, "Regola.", ("Aiuto.",), 2) for level in LEVELS)
FAILURE = Failure(Cause.WRONG, "No.", ("f()",), got="1", place=Place("conti.py", 3))
GRADED = StudentResult(
    "Finti",
    score=Score(75.0, 8.0, None, dict.fromkeys(LEVELS, 25.0)),
    outcomes=(Outcome(CHECKS[0], FAILURE), *map(Outcome, CHECKS[1:])),
    override=Override(7, "Orale."),
)
RESULTS = Results(
    "conti",
    "Conti",
    "",
    Settings(),
    tuple(Level(level, level, (), ()) for level in LEVELS),
    CHECKS,
    (GRADED, StudentResult("Assenti", State.MISSING)),
)


def write(folder, register=b"uno\r\n", results=RESULTS):
    exports = {"registro.csv": register, "registro.xlsx": register}
    return OutputFolder(folder, "conti").write(results, exports)


def backups(folder):
    return {path.name: path.read_bytes() for path in folder.glob("risultati-precedenti/*")}


def test_results_come_back_whole(tmp_path):
    write_results(tmp_path / "r.json", RESULTS)
    assert read_results(tmp_path / "r.json") == RESULTS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"studente": "Finti"', '"studente": null'),
        ('"voto_docente": 7', '"voto_docente": "7"'),
        ('"voto_docente": 7, ', ""),
        ('"da_verificare": false', '"da_verificare": "false"'),
        ('"stato": "corretta"', '"stato": "boh"'),
        ('"riga": 3', '"riga": [3]'),
    ],
)
def test_a_damaged_value_is_never_guessed(tmp_path, old, new):
    write_results(path := tmp_path / "r.json", RESULTS)
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(UserError, match="danneggiato"):
        read_results(path)


def test_damaged_results_are_set_aside(tmp_path):
    write(tmp_path)
    (tmp_path / "risultati.json").write_bytes(b'{"formato": 1, "eserc')
    write(tmp_path)
    assert backups(tmp_path) == {"risultati-1.json": b'{"formato": 1, "eserc'}


def test_a_new_student_sets_nothing_aside(tmp_path):
    write(tmp_path, results=replace(RESULTS, students=(GRADED,)))
    assert (write(tmp_path, b"due"), backups(tmp_path)) == ([], {})


def test_a_ledger_of_exact_digests_is_read(tmp_path):
    write(tmp_path)
    names = "registro.csv", "registro.xlsx"
    digests = dict.fromkeys(names, (hashlib.sha256(b"uno\r\n").hexdigest(),))
    (tmp_path / LEDGER).write_text(json.dumps({"formato": 1, "file": digests}))
    assert (write(tmp_path, b"due"), backups(tmp_path)) == ([], {})


def test_a_copy_without_the_ledger_loses_nothing(tmp_path):
    write(tmp_path)
    (tmp_path / LEDGER).unlink()
    write(tmp_path, b"due")
    assert backups(tmp_path) == dict.fromkeys(["registro-1.csv", "registro-1.xlsx"], b"uno\r\n")
    assert (tmp_path / "registro.csv").read_bytes() == b"due"


def test_a_locked_register_matters_only_if_it_changes_and_confuses_nothing(tmp_path, monkeypatch):
    def locked(path, content, write_atomically=managed_folder.write_atomically):
        if path.suffix == ".xlsx":
            raise UserError("aperto in Excel")
        write_atomically(path, content)

    write(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(managed_folder, "write_atomically", locked)
        write(tmp_path)
        for register in (b"due", b"tre"):
            with pytest.raises(UserError, match="Excel"):
                write(tmp_path, register)
    assert (write(tmp_path, b"quattro"), backups(tmp_path)) == ([], {})
    assert (tmp_path / "registro.xlsx").read_bytes() == b"quattro"
