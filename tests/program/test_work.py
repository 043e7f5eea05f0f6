"""What is, and is not, the work in a student's folder."""

import json
import shutil
from dataclasses import replace

import pytest

from settebello.errors import UserError
from settebello.games.sitting import open_sitting
from settebello.practice.work import find_folder
from settebello.program.outline import definitions, outline_of
from settebello.program.work import CELLS, work_in
from settebello_docente.masters import cut_off
from support.nbgrader_class import BLACKJACK, fill_file, fill_notebook

SKELETON = BLACKJACK.skeleton.read_text(encoding="utf-8")
DONE = cut_off(BLACKJACK, "base")
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": DONE}]})


@pytest.fixture
def folder(tmp_path):
    shutil.copy(BLACKJACK.skeleton, tmp_path)
    shutil.copy(BLACKJACK.root / "notebooks" / "compiti" / "blackjack.ipynb", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "text", "is_chosen"),
    [
        ("test_rossi.py", DONE, True),
        ("nuova/blackjack.py", DONE, True),
        ("mio.ipynb", NOTEBOOK, True),
        ("test_blackjack_base.py", DONE, False),
        ("conftest.py", DONE, False),
        ("lezioni/01.ipynb", NOTEBOOK, False),
        ("soluzioni/blackjack/stili/breve.py", DONE, False),
        ("copia.py", BLACKJACK.solution.read_text(encoding="utf-8"), False),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_may_take_the_place_of_an_untouched_skeleton(folder, name, text, is_chosen):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    assert work_in(BLACKJACK, folder).path == folder / (name if is_chosen else "blackjack.py")


def test_a_teachers_checkout_is_nobodys_work():
    assert find_folder(BLACKJACK, BLACKJACK.root) is None


def test_a_damaged_notebook_is_reported_and_stops_only_an_untouched_skeleton(folder):
    (folder / "blackjack.ipynb").write_text("{")
    with pytest.raises(UserError, match="danneggiato"):
        work_in(BLACKJACK, folder)
    fill_file(folder, "base")
    assert "danneggiato" in work_in(BLACKJACK, folder).notices[0]


def test_saved_cells_that_have_not_run_yet_count_in_the_choice(folder):
    fill_notebook(folder, "intermedio")
    fill_file(folder, "base")
    program = work_in(BLACKJACK, folder, [f"%%time\n{definitions(DONE)['Carta']}"]).program
    assert list(definitions(program.source_of(CELLS))) == ["Carta"]


def test_the_choice_needs_no_installed_skeleton(folder):
    (folder / "blackjack.py").write_text(SKELETON.replace("raise NotImplementedError", "pass", 1))
    fill_notebook(folder, "iniziale")
    assert work_in(replace(BLACKJACK, root=folder), folder).path.name == "blackjack.ipynb"


def test_only_imported_modules_go_with_the_file(folder):
    fill_file(folder, "base", "\nimport uno\n")
    for name, text in {"uno.py": "import due", "due.py": "", "altro.py": ""}.items():
        (folder / name).write_text(text)
    assert work_in(BLACKJACK, folder).program.files.keys() == {"blackjack.py", "uno.py", "due.py"}


def test_the_game_plays_the_chosen_file_and_says_why(folder, monkeypatch):
    fill_notebook(folder, "intermedio")
    monkeypatch.chdir(folder)
    sitting = open_sitting("blackjack")
    sitting.start()
    assert sitting.stopped is None and sitting.origin.endswith("blackjack.ipynb")
    assert "è diverso dallo scheletro" in sitting.notes[0]
    sitting.close()


def test_definitions_are_found_past_the_outlines_limit_and_an_unclosed_string():
    source = 'def prima():\n    """aperta\n' + "\n" * 900_000 + "class Ultima:\n    pass\n"
    assert list(definitions(source)) == ["prima", "Ultima"]
    assert list(outline_of(source).functions) == ["prima"]
