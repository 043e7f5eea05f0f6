"""`controlla_compito`: which code the notebook's check cells look at."""

import shutil

import pytest

from settebello.practice import assignment, controlla_compito
from settebello_docente.masters import cut_off
from settebello_docente.nbgrader_course.cells import split_by_level
from support.nbgrader_class import BLACKJACK, fill_file

SKELETON = split_by_level(BLACKJACK.skeleton.read_text(encoding="utf-8"), BLACKJACK)
DONE = split_by_level(cut_off(BLACKJACK, "iniziale"), BLACKJACK)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    shutil.copytree(BLACKJACK.public_dir, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(*cells):
        monkeypatch.setattr(assignment, "_executed_cells", lambda: [SKELETON["inizio"], *cells])
        controlla_compito("blackjack", "iniziale")
        return capsys.readouterr()

    return run


def test_the_latest_run_of_a_cell_counts_and_scratch_cells_do_not(check):
    broken = DONE["iniziale"].replace("class Mazzo:", "class Mazzo")
    said = check(SKELETON["iniziale"], "while True: pass", "x = input()", broken, DONE["iniziale"])
    assert said.err == "" and "celle del notebook" in said.out and "Attenzione" not in said.out


def test_an_untouched_notebook_fails_on_stderr_where_nbgrader_looks(check):
    said = check(SKELETON["iniziale"])
    # With nothing written the file wins the tie, as it does in the marking.
    assert said.out == "" and "(blackjack.py)" in said.err and "Carta.__init__" in said.err


def test_a_cell_that_does_not_compile_is_reported(check):
    broken = DONE["iniziale"].replace("def pesca(self)", "def pesca(self")
    said = check(DONE["iniziale"], broken)
    assert "cella 3" in said.err and "Errore di sintassi" in said.err


def test_a_class_without_its_colon_costs_only_a_notice(check):
    said = check(DONE["iniziale"], DONE["iniziale"].replace("class Mazzo:", "class Mazzo"))
    assert said.err == "" and "cella 3" in said.out and "Errore di sintassi" in said.out


def test_work_in_a_file_of_any_name_is_checked_in_place_of_the_cells(check, tmp_path):
    fill_file(tmp_path, "iniziale")
    (tmp_path / "blackjack.py").rename(tmp_path / "gioco (1).py")
    said = check(SKELETON["iniziale"])
    assert said.err == "" and "gioco (1).py" in said.out
