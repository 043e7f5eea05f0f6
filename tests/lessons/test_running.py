"""Each lesson, run top to bottom in a kit: before any work, and after all of it."""

import base64
import io
import re
import shutil
from functools import cache

import pytest
from PIL import Image

from c64card.render import hand_png
from settebello.exercises import list_exercises
from support.lessons import LESSONS, answer_its_exercise, pictures_of, read, tagged, text_of

# What the explanations say the student has just seen, by lesson number.
PRINTED = {
    1: ["no attribute 'ricordo'", "Album con 3 figurine", "Album con 5 figurine"],
    2: ["Salita: 4 carte", "2 è andata\nAttributeError", "Ricordato: 6 - ricalcolato: 5"],
    3: ["Serie: 2 - stato: fermo", "dopo il rifiuto: 0", "più frequente: 0"],
    4: ["y(3) è alto", "lunatico fa 0", "attenta fa -2", "lunatico: -0.0", "attenta: +0.4"],
    5: ["False\na == b: False\nb in [a]: False", "[[1|1], [3|6], [2|5]]", "Bruno ha: [[6|6]]"],
    6: ["6 coppie", "4 tris", "Senza carte: []", "rimaste in mie: 2"],
    7: ["cuori -> accettata\n7 di fiori -> rifiutata\nBloccata: True", "[['asso'], ['asso']]"],
    8: ["classica, specchio e furba: [7, 21]", "[21, 7]", "Beccato", "vince: specchio"],
}
DRAWN = [
    (1, "c = a", [(1, 1), (15, 0), (1, 1)], False),
    (2, "salita.offri", [(3, 3), (5, 1), (9, 0), (12, 3)], True),
    (3, "[4, 9, 2, 2, 13]", [(4, 1), (9, 2), (2, 3), (2, 0)], False),
    (6, "key=punti", [(13, 0), (3, 3)], False),
    (6, "def solo_buone", [(4, 3), (1, 0)], False),
]
NUMBERS = range(1, len(LESSONS) + 1)
WITH_A_GAME = {3: "Nuova partita", 4: "Raddoppia", 7: "Comincia", 8: "Regole tradizionali"}


@pytest.fixture(scope="module")
def untouched(execute, write_kit):
    folder = write_kit() / "lezioni"
    return cache(lambda number: execute(read(LESSONS[number - 1], folder), folder))


@pytest.fixture(scope="module")
def solved(execute, write_kit):
    kit = write_kit()
    for exercise in list_exercises():
        shutil.copy(exercise.solution, kit / exercise.name)

    @cache
    def run(number):
        notebook = read(LESSONS[number - 1], kit / "lezioni")
        answer_its_exercise(notebook)
        return execute(notebook, kit / "lezioni")

    return run


def cell_with(notebook, code):
    (cell,) = (c for c in notebook.cells if c.cell_type == "code" and code in c.source)
    return cell


def verdict(notebook):
    return text_of(notebook.cells[tagged(notebook, "tocca-a-te") + 1])


def plots(notebook):
    return pictures_of(*notebook.cells, kind="image/svg+xml")


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB").tobytes()


@pytest.mark.parametrize("number", NUMBERS)
def test_with_the_skeleton_a_lesson_runs_draws_and_says_what_to_do(untouched, number):
    notebook = untouched(number)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert pictures_of(*notebook.cells)
    assert verdict(notebook).startswith("❌")
    report = text_of(notebook.cells[-1])
    assert "La prossima cosa da fare" in report and "Carta.__init__" in report


@pytest.mark.parametrize("number", NUMBERS)
def test_with_the_solution_a_lesson_says_well_done(solved, number):
    notebook = solved(number)
    assert verdict(notebook).startswith("✅")
    assert "Hai superato tutte le prove" in text_of(notebook.cells[-1])
    assert "settebello gioca" not in text_of(*notebook.cells)


@pytest.mark.parametrize("number", PRINTED)
def test_a_lesson_prints_what_it_explains(untouched, number):
    printed = text_of(*untouched(number).cells)
    assert [line for line in PRINTED[number] if line not in printed] == []


@pytest.mark.parametrize(("number", "code", "cards", "fan"), DRAWN)
def test_a_lesson_draws_what_it_explains(untouched, number, code, cards, fan):
    (picture,) = pictures_of(cell_with(untouched(number), code))
    assert pixels(base64.b64decode(picture["image/png"])) == pixels(hand_png(cards, fan=fan))


def test_going_first_is_the_handicap_that_lesson_7_says(untouched):
    shown = text_of(cell_with(untouched(7), "percentuali"))
    wins = [int(number) for number in re.findall(r"\d+", shown.partition(":")[2])]
    assert len(wins) == 5 and min(wins) == wins[0] and max(wins) < 50


@pytest.mark.parametrize("number", WITH_A_GAME)
def test_the_game_is_promised_and_then_playable(untouched, solved, number):
    assert "si sblocca con il livello intermedio" in untouched(number).metadata.widget_text
    assert "si sblocca" not in solved(number).metadata.widget_text
    assert WITH_A_GAME[number] in solved(number).metadata.buttons


@pytest.mark.parametrize(
    ("number", "before", "after"), [(3, 1, 1), (4, 1, 2), (7, 1, 1), (8, 1, 2)]
)
def test_the_students_own_plot_appears_when_their_code_is_ready(
    untouched, solved, number, before, after
):
    assert (len(plots(untouched(number))), len(plots(solved(number)))) == (before, after)
    assert ("Qui apparirà il tuo grafico" in text_of(*untouched(number).cells)) == (after > before)


def test_the_simulations_measure_the_students_strategies(solved):
    blackjack = dict(re.findall(r"(\w+): (\S+) a partita", text_of(*solved(4).cells)))
    assert float(blackjack["fifona"]) < float(blackjack["come_il_banco"])
    assert float(blackjack["come_il_banco"]) == pytest.approx(-0.08, abs=0.03)
    assert float(blackjack["come_il_banco"]) < float(blackjack["esperta"]) < 0
    assert float(re.search(r"scegli: (\S+) punti", text_of(*solved(8).cells))[1]) > 0.5
