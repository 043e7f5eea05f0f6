"""What a browser is given: where the screen takes clicks, and the screen in words."""

import io
import json
import zipfile
from itertools import combinations
from random import Random

import pytest

from c64card.render import to_text
from settebello.games.board import Board
from settebello_docente.kit.wheel import student_wheel
from support.playing import enabled, press, screen, source, stacked, words

TWO_CAPTURES = "3p 4f 2c 5p  7q 1p 10c  9p 9f 9c"


def cells(area):
    x, y, width, height = map(int, area)
    return {(x + right, y + down) for right in range(width) for down in range(height)}


def click(board, x, y):
    view = board.view()
    (key, *_) = (
        s["key"] for s in view["buttons"] + view["shortcuts"] if (x, y) in cells(s["area"])
    )
    board.press(key, view["turn"])


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("blackjack", "intermedio"),
        ("blackjack", "avanzato"),
        ("scopa", "avanzato"),
        ("scopa", "base"),
    ],
)
def test_every_button_has_a_place_of_its_own_on_every_screen(sit, name, level):
    game, luck = sit(name, source(name, level)), Random(1)
    board = Board(game, "prova")
    if name == "scopa" and not game.stopped:
        press(game, "3")
    for _ in range(1 if game.stopped else 250):
        view = json.loads(json.dumps(board.view()))
        places = [cells(button["area"]) for button in view["buttons"]]
        assert all(place and place <= cells((0, 0, 40, 25)) for place in places)
        assert not any(one & other for one, other in combinations(places, 2))
        assert bool(places) != bool(view["pause"])
        assert view["news"] or view["fault"]
        keys = [spot["key"] for spot in view["buttons"] + view["shortcuts"]]
        board.press(luck.choice(keys or [""]), view["turn"])
    assert level == "base" or not game.stopped


def test_a_blackjack_button_lies_over_its_painted_name(sit):
    game = sit("blackjack", source("blackjack"))
    press(game, "n")
    rows = screen(game).split("\n")
    for button in Board(game, "prova").view()["buttons"]:
        x, y, width, height = button["area"]
        painted = " ".join(row[x : x + width] for row in rows[y : y + height])
        assert (button["label"].upper() if button["key"].isalpha() else button["key"]) in " ".join(
            painted.split()
        )


def test_a_key_for_an_earlier_screen_is_dropped(sit):
    board = Board(sit("scopa", stacked("scopa", TWO_CAPTURES)), "prova")
    for key, turn in (("enter", 0), ("2", 1), ("s", 1)):
        board.press(key, turn)
    assert "LA SCARTI?" in words(board.sitting)


def test_clicks_on_cards_do_what_they_seem_to(sit):
    game = sit("scopa", stacked("scopa", TWO_CAPTURES))
    board = Board(game, "prova")
    press(game, "enter")
    before = game.frame()
    click(board, 3, 8)
    assert "PRIMA SCEGLI UNA DELLE TUE CARTE" in words(game)
    click(board, 3, 18)
    click(board, 3, 8)
    assert enabled(game)[:2] == ["Lascia 3♠", "Prendi 4♣"]
    click(board, 11, 18)  # another card of the hand
    assert enabled(game)[0] == "Sì, scarta A♠"
    click(board, 11, 18)  # the same again puts it back
    assert game.frame() == before


def test_the_table_in_words(sit):
    game = sit("scopa", stacked("scopa", TWO_CAPTURES))
    board = Board(game, "prova")
    press(game, "enter", "1", "1")
    view = board.view()
    assert view["news"][1:] == [
        "Sul piatto: 3 di picche, 4 di fiori, 2 di cuori, 5 di picche.",
        "La tua mano: 7 di quadri, asso di picche, re di cuori.",
        "Giochi 7 di quadri. Presa: 3 di picche.",
        "Prendi 2 carte",
    ]
    assert view["buttons"][0]["label"] == "Lascia 3 di picche"
    press(game, "2")
    assert "Hai preso: 3 di picche, 4 di fiori, 7 di quadri." in board.view()["details"]


def test_the_words_keep_the_hole_card_hidden(sit):
    games = [sit("blackjack", stacked("blackjack", f"{hole} 5p 10p 7p")) for hole in ("Ac", "2f")]
    for game in games:
        press(game, "n", "d")
    one, other = (Board(game, "prova").view() for game in games)
    assert one == other
    assert one["news"][0] == "Banco: una carta coperta, 10 di picche. Punti: 10."


def test_the_students_wheel_has_the_widgets_scripts():
    with zipfile.ZipFile(io.BytesIO(student_wheel({})[1])) as wheel:
        scripts = {name.rpartition("/")[2] for name in wheel.namelist() if name.endswith(".js")}
    assert scripts >= {"screen.js", "board.js", "notebook.js"}


def test_a_fault_gives_the_advice_of_its_place(sit):
    game = sit("scopa", source("scopa", "base"))
    assert Board(game, "premi Prova").view()["fault"].endswith("prossimo passo: premi Prova")
    assert "settebello prova" not in str(game.stopped)
    assert "RILEGGI IL FILE" in to_text(game.frame())
