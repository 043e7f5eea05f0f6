import re
import tomllib
from importlib.metadata import EntryPoint

import pytest

from c64card.render.characters import CHARACTERS
from settebello.exercises import bundled_root
from support.playing import enabled, play_deal, press, screen, source, stacked, words

# The table, then the first player's cards, then the second's.
TWO_CAPTURES = "3p 4f 2c 5p  7q 1p 10c  9p 9f 9c"
THEY_DEAL, SHOW_GONE, AT_RANDOM, SINGLE, TRADITIONAL, STRONG = "123456"


def gone(session):
    """The panel's cards, as {(rank, suit): colour}."""
    frame, found = session.frame(), {}
    for cell in (y * 40 + x for y in range(18, 22) for x in range(28, 38)):
        if (sign := CHARACTERS["card"][frame.codes[cell]]) in "♠♣♦♥":
            found["A234567JQK"[cell % 40 - 28] + sign] = frame.colours[cell]
    return found


def test_choosing_between_two_captures(sit):
    game = sit("scopa", stacked("scopa", TWO_CAPTURES))
    press(game, "enter", "1")
    assert "PRENDI 2 CARTE" in words(game)
    press(game, "enter", "1", "3")
    assert "NON E' NELLA PRESA" in words(game)
    assert enabled(game) == ["Lascia 3♠", "Prendi 4♣", "Completa la presa", "Annulla"]
    assert "PRENDI 5+2 CON 7" not in press(game, "1", "4")
    assert "PRENDI 2+5 CON 7" in press(game, "3")
    assert gone(game) == {"7♦": 2, "2♥": 2, "5♠": 0}


def test_cancelling_and_refusing_a_discard_change_nothing(sit):
    game = sit("scopa", stacked("scopa", TWO_CAPTURES))
    press(game, "enter")
    before = game.frame()
    for keys in (["1", "2", "escape"], ["1", "left"], ["2", "n"], ["2", "1", "escape"], "4xs"):
        press(game, *keys)
        assert game.frame() == before
    press(game, "2")
    assert "LA SCARTI? SI NO" in words(game)
    press(game, "s")
    assert enabled(game) == ["Gioca 7♦", "Gioca K♥"]


def test_the_vic_opens_and_its_cards_are_light_blue(sit):
    game = sit("scopa", stacked("scopa", "1p 2f 1c 3p  7q 10p 10c  9p 9f 9c"))
    seen = press(game, THEY_DEAL, "enter")
    assert "IL VIC PRENDE A+2+A+3 CON 7" in seen
    assert "S C O P A !" in seen
    assert "IL VIC HA PRESO A+2+A+3 CON 7" not in seen
    assert gone(game) == dict.fromkeys(["A♠", "2♣", "A♥", "3♠", "7♦"], 14)


def test_the_panel_can_be_hidden(sit):
    game = sit("scopa", stacked("scopa", TWO_CAPTURES))
    press(game, SHOW_GONE, "enter", "1", "1", "2")
    assert gone(game) == {}
    assert "TU PRESE 3" in words(game)


def test_the_traditional_rules_allow_a_longer_capture(sit):
    deck = stacked("scopa", "6p 4f 3c 1p  10q 9q 9p  8p 8f 8c")
    c64_rules, traditional = sit("scopa", deck), sit("scopa", deck)
    press(c64_rules, "enter", "1")
    assert enabled(c64_rules) == ["Prendi 6♠", "Prendi 4♣", "Completa la presa", "Annulla"]
    press(traditional, TRADITIONAL, "enter", "1")
    assert "PRENDI 2-3 CARTE" in words(traditional)
    assert "PRENDI 6+3+A CON K" in press(traditional, "1", "3", "enter")


def test_every_card_of_a_table_of_thirteen_has_its_key(sit):
    deck = "10p 10f 10q 10c  9p 7p 5p  8p 6p 4p  3p 1p 1f  2p 4q 1q"
    game = sit("scopa", stacked("scopa", deck), seed=3)  # the VIC discards the 3, then an ace
    press(game, THEY_DEAL, AT_RANDOM, "enter", *"1s1s1s1s", "1")
    assert screen(game).split("\n")[13].split() == list("1234567890ABC")
    assert screen(game).split("\n")[5][1:26:2] == "KKKKQJ765432A"
    assert [b.key for b in game.buttons() if b.enabled] == ["0", "enter", "escape"]
    press(game, "escape", "2")
    game.press("C")
    assert "PRENDI A CON A" in words(game)


def test_the_count_of_a_deal_and_the_match_to_eleven(sit):
    game = sit("scopa", source("scopa"), seed=4)
    press(game, AT_RANDOM, "enter")
    totals, openers = [0, 0], []
    while "PROSSIMA" in words(game) or "CONTEGGIO" not in words(game):
        if "PROSSIMA" in words(game):
            assert max(totals) < 11 or totals[0] == totals[1]
            openers.append("VIC" if press(game, "enter") else "tu")
        play_deal(game)
        text = screen(game).replace(" -", " 0")
        rows = re.findall(r"(?m)^   [A-Z].{11} .{7} +(\d+) .{6} +(\d+)$", text)
        *items, deal, match = [(int(mine), int(theirs)) for mine, theirs in rows]
        assert len(items) == 5
        assert deal == tuple(map(sum, zip(*items, strict=True)))
        assert sum(map(int, re.search(r"CARTE +\((\d+)\).*\((\d+)\)", text).groups())) == 40
        totals = [total + points for total, points in zip(totals, deal, strict=True)]
        assert list(match) == totals
    assert max(totals) >= 11
    assert openers[:2] == ["VIC", "tu"]
    assert ("HAI VINTO" if totals[0] > totals[1] else "HA VINTO IL VIC") in words(game)
    press(game, "enter")
    assert "GIOCA A CASO SI" in words(game)


def test_intermedio_plays_the_same_single_deal_as_avanzato(sit):
    plain, full = sit("scopa", source("scopa", "intermedio")), sit("scopa", source("scopa"))
    assert [b.key for b in plain.buttons() if not b.enabled] == [SINGLE, TRADITIONAL]
    assert "Per la partita a 11 serve il livello avanzato" in plain.notes[0]
    press(plain, SINGLE, TRADITIONAL, THEY_DEAL, "enter")
    press(full, SINGLE, THEY_DEAL, "enter")
    for game in (plain, full):
        play_deal(game)
    assert plain.frame() == full.frame()
    assert full.notes == []  # the VIC never fell back on a random move
    assert "NUOVA PARTITA (INVIO)" in words(plain)
    assert "PARTITA A 11" not in words(plain)


def vic_opens(sit, deck, *changes):
    game = sit("scopa", stacked("scopa", deck, "avanzato", *changes))
    return re.search(r"IL VIC ((PRENDE|SCARTA) \S+)", press(game, THEY_DEAL, "enter"))[1]


def test_the_vic_does_not_look_at_hidden_cards(sit):
    """Each hand would call for another discard: the one card that it cannot take."""
    hands = ("2q 3q 6c", "3q 4q 6c", "2q 4q 6c")
    assert len({vic_opens(sit, f"10p 10f 9c 9p  2p 3p 4p  {hand}") for hand in hands}) == 1


def test_the_vic_takes_what_the_students_code_rewards(sit):
    deck = "7q 5c 10p 9f  5p 7f 1c"
    assert vic_opens(sit, deck) == "PRENDE 7"
    fives = ("carte.count(Carta(DENARI, 7))", "3 * carte.count(Carta('cuori', 5))")
    assert vic_opens(sit, deck, fives) == "PRENDE 5"


def test_the_vic_does_not_offer_a_sweep(sit):
    """Taking the king would leave A, 2 and 4, for any 7."""
    assert vic_opens(sit, "10p 1f 2c 4f  10c 4p 9p") == "PRENDE 4"


@pytest.fixture
def teachers_install(monkeypatch):
    """The entry point as pyproject.toml has it today, however old this install is."""
    project = tomllib.loads((bundled_root() / "pyproject.toml").read_text(encoding="utf-8"))
    declared = project["project"]["entry-points"]
    monkeypatch.setattr(
        "settebello.games.scopa.opponents.entry_points",
        lambda group, name: [EntryPoint(name, declared[group][name], group)],
    )


@pytest.mark.usefixtures("teachers_install")
@pytest.mark.parametrize("rules", ["", TRADITIONAL])
def test_the_c64_beats_a_careless_player(sit, rules):
    game = sit("scopa", source("scopa"))
    press(game, AT_RANDOM, STRONG, SINGLE, *rules)
    assert "GIOCA A CASO NO" in words(game)
    press(game, "enter")
    play_deal(game)
    assert "HA VINTO IL C64" in words(game)


def test_the_kit_does_not_offer_the_c64(sit, monkeypatch):
    monkeypatch.setattr("settebello.games.scopa.opponents.entry_points", lambda **_: [])
    game = sit("scopa", source("scopa"))
    press(game, STRONG)
    assert "[6]" not in words(game)
    press(game, "enter")
    assert "VIC PRESE" in words(game)
