import pytest

from support.playing import enabled, press, screen, source, stacked, words


def plaque(session, name):
    rows = [row[:7].strip() for row in screen(session).split("\n")]
    return rows[rows.index(name) + 2]


def test_the_five_buttons_follow_the_round(sit):
    game = sit("blackjack", stacked("blackjack", "Kp 5p 9p 7p 2p 7f"))
    assert enabled(game) == ["Nuova partita"]
    press(game, "n")
    assert enabled(game) == ["Dai carte", "Punta meno", "Punta di più"]
    press(game, "d")
    assert enabled(game) == ["Carta", "Stai", "Raddoppia"]
    press(game, "c")
    assert enabled(game) == ["Carta", "Stai"]
    press(game, "c")
    assert (plaque(game, "TU"), enabled(game)) == ("21", ["Stai"])
    press(game, "S")
    assert enabled(game) == ["Nuova partita"]
    assert "VINCI! +10" in words(game)
    assert plaque(game, "FICHES") == "110"


def test_a_disabled_button_does_nothing(sit):
    game = sit("blackjack", source("blackjack"))
    for allowed, others in (("n", "dcsr+"), ("d", "ncsr"), ("s", ["n", "d", "+", "enter", "è"])):
        before = game.frame()
        press(game, *others)
        assert game.frame() == before
        press(game, allowed)


def test_the_hole_card_leaves_no_trace_on_the_screen(sit):
    games = [sit("blackjack", stacked("blackjack", f"{hole} 5p 9p 7p")) for hole in ("Ac", "2f")]
    for game in games:
        press(game, "n", "d")
    assert games[0].frame() == games[1].frame()
    assert plaque(games[0], "BANCO") == "9+?"


def test_the_dealer_draws_one_card_at_a_time_and_pays_at_the_end(sit):
    game = sit("blackjack", stacked("blackjack", "2p 6p 3p 5p 9f 10p Kp"))
    press(game, "n", "+", "+", "-", "d")
    game.press("r")
    stills = []
    while game.pause:
        stills.append((plaque(game, "BANCO"), plaque(game, "FICHES"), enabled(game)))
        game.press("")
    assert stills == [("5", "70", []), ("15", "70", [])]
    assert "IL BANCO SBALLA: VINCI! +30" in words(game)
    assert (plaque(game, "PUNTATA"), plaque(game, "FICHES")) == ("30", "130")


def test_the_outcome_covers_no_card_and_has_no_double_negative(sit):
    game = sit("blackjack", stacked("blackjack", "Kp Qp 9p 7p"))
    press(game, *"nds")
    assert "PERDI 10 FICHES" in words(game)
    assert [screen(game).count(corner) for corner in "┌┐└┘"] == [4] * 4


def test_all_in_cannot_double_and_a_broke_player_starts_again(sit):
    game = sit("blackjack", stacked("blackjack", "Kp Qp 9p 7p Jp"))
    press(game, "n", *["+"] * 30)
    assert "HAI 100 FICHES E NE PUNTI 100" in words(game)
    press(game, "d")
    assert enabled(game) == ["Carta", "Stai"]
    press(game, "c")
    assert "FICHES FINITE" in words(game)
    press(game, "n")
    assert "HAI 100 FICHES E NE PUNTI 10 " in words(game)


def test_intermedio_plays_without_bets(sit):
    game = sit("blackjack", stacked("blackjack", "Kp 5p 9p 6p Qp", "intermedio"))
    assert "Per puntare e raddoppiare serve il livello avanzato" in game.notes[0]
    assert "TavoloBlackjack.azioni è ancora da scrivere" in game.notes[0]
    offered = [enabled(game)]
    for key in "ndcs":
        press(game, key)
        offered.append(enabled(game))
    assert offered == [
        ["Nuova partita"],
        ["Dai carte"],
        ["Carta", "Stai"],
        ["Stai"],
        ["Nuova partita"],
    ]
    assert "VINCI!" in words(game)
    assert "FICHES" not in words(game)


@pytest.mark.parametrize("level", ["intermedio", "avanzato"])
def test_a_seed_gives_the_same_cards(sit, level):
    def rounds(seed):
        game = sit("blackjack", source("blackjack", level), seed)
        return [press(game, *"nds") + screen(game) for _ in range(3)]

    assert rounds(5) == rounds(5) != rounds(6)
    assert len(set(rounds(5))) == 3
