"""Telling two rows of one class test apart, and work under names of the student's own."""

import pytest

from settebello.exercises import find_exercise
from settebello_docente.submissions import State, collect
from support.classes import RIGHT, write, write_course

ROW_A, ROW_B = "# Fila A: arrotonda per difetto.\n", "# Fila B: arrotonda per eccesso.\n"


@pytest.fixture(scope="module")
def row_a(tmp_path_factory):
    course = write_course(tmp_path_factory.mktemp("corso"))
    skeleton = (course / "esercizi/conti/conti.py").read_text()
    manifest = (course / "esercizi/conti/esercizio.toml").read_text()
    files = {"conti/conti.py": ROW_A + skeleton, "conti_b/conti_b.py": ROW_B + skeleton}
    write(course / "esercizi", files | {"conti_b/esercizio.toml": manifest})
    return find_exercise("conti", course)


def read(folder, exercise, name, text):
    [submission] = collect(write(folder, {name: text}), exercise, student="Finti")
    return submission


@pytest.mark.parametrize(
    ("name", "wording", "state", "is_told"),
    [
        ("conti_b.py", ROW_B, State.OTHER_EXERCISE, True),
        ("Finti_conti_b.py", "", State.OTHER_EXERCISE, True),
        ("conti.py", ROW_B, State.OTHER_EXERCISE, True),
        ("conti_b.py", ROW_A, State.GRADED, True),
        ("Finti.py", "", State.GRADED, True),
        ("Finti.py", ROW_A, State.GRADED, False),
        ("conti.py", "", State.GRADED, False),
    ],
)
def test_the_other_rows_file(tmp_path, row_a, name, wording, state, is_told):
    submission = read(tmp_path, row_a, name, wording + RIGHT)
    said = " ".join((submission.message, *submission.notices))
    assert (submission.state, "Conti (conti_b)" in said) == (state, is_told)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("blackjack.py", "class Card:\n    pass\n\nclass Deck:\n    pass\n"),
        ("Finti.py", "class Partita:\n    def gioca(self, mazzo, banco):\n        pass\n"),
        ("Finti.py", "# Il mio Blackjack\nclass Game:\n    pass\n"),
    ],
)
def test_the_right_game_under_other_names_is_graded(tmp_path, name, text):
    submission = read(tmp_path, find_exercise("blackjack"), name, text)
    assert submission.state is State.GRADED
    assert "Carta, Mazzo, Mano" in submission.notices[0]
