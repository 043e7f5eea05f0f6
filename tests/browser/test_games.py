"""The games in the one-file page, opened from disk with the network off."""

from contextlib import closing

import pytest

from settebello.games.sitting import open_sitting
from support.board import Player
from support.page import ChromiumTab, needs_chromium, profile
from support.playing import press, source, stacked

pytestmark = needs_chromium
CARDS = "2p 6p 3p 5p 9f 10p Kp"


@pytest.fixture(scope="module")
def tab(browser, page_file):
    tab = ChromiumTab(profile(browser, has_touch=True)).visit(page_file).enter()
    tab.checked()
    yield tab
    assert (tab.errors, tab.left_the_page()) == ([], [])


@pytest.fixture(scope="module")
def last_screen(tmp_path_factory):
    """Of the same round, played outside the browser."""
    path = tmp_path_factory.mktemp("twin") / "blackjack.py"
    path.write_text(stacked("blackjack", CARDS), encoding="utf-8")
    with closing(open_sitting("blackjack", path)) as twin:
        twin.start()
        press(twin, *"n+dr")
        return twin.frame()


def start_game(tab, text, using):
    tab.paste(text)
    tab.click("#tab-game")
    panel = tab.page.locator("#view-game")
    panel.get_by_role("button", name="Ricomincia da capo").click()
    panel.locator("#game:focus").wait_for()
    return panel, Player(panel, using)


def test_the_game_unlocks_with_the_code_in_the_editor(tab):
    panel, player = start_game(tab, source("blackjack", "base"), "mouse")
    told = panel.get_by_role("alert").inner_text()
    assert "Il gioco si sblocca con il livello intermedio" in told
    assert told.endswith("premi «Prova».")
    tab.paste(source("blackjack", "intermedio"))
    player.choose("Rileggi il file")
    assert player.offered == ["Nuova partita"]
    assert (
        "Per puntare e raddoppiare serve il livello avanzato"
        in panel.locator("#notes").inner_text()
    )


@pytest.mark.parametrize("using", ["mouse", "finger", "keys"])
def test_a_round_of_blackjack(tab, last_screen, using):
    _, player = start_game(tab, stacked("blackjack", CARDS), using)
    player.choose("Nuova partita", "Punta di più", "Dai carte")
    assert player.news.startswith("Banco: una carta coperta, 3 di picche. Punti: 3. Tu: 6 di")
    player.choose("Raddoppia")
    assert player.sees(last_screen)


def test_tab_and_enter_reach_a_button_and_tab_leaves_the_game(tab):
    panel, player = start_game(tab, stacked("blackjack", CARDS), "keys")
    player.choose("Nuova partita", "Dai carte")
    player.look()
    for key in ("Tab", "Tab", "Enter"):  # Carta, Stai
        tab.press(key)
    assert player.offered == ["Nuova partita"]
    tab.press("Tab")
    tab.press("Tab")
    assert panel.locator(":focus").inner_text() == "Ricomincia da capo"


@pytest.mark.parametrize(
    ("mistake", "told"),
    [("while self.puntata == 15: pass", "ciclo infinito"), ("self.puntata == 15 and due", "«due»")],
)
def test_a_fault_in_mid_game_is_told_with_its_line(tab, mistake, told):
    doubling = "self.puntata *= 2"
    text = stacked("blackjack", CARDS, "avanzato", (doubling, f"{mistake}\n        {doubling}"))
    line = text[: text.index(mistake)].count("\n") + 1
    panel, player = start_game(tab, text, "keys")
    player.choose("Nuova partita", "Punta di più", "Dai carte", "Raddoppia")
    assert player.offered == ["Rileggi il file"]
    fault = panel.get_by_role("alert").inner_text()
    assert fault.startswith(f"blackjack.py, riga {line},") and told in fault
    panel.get_by_role("button", name=f"Vai alla riga {line}").click()
    assert mistake in tab.text("#editor .cm-activeLine")


def test_a_game_under_way_outlives_an_edit_and_a_run_of_the_tests(tab):
    panel, player = start_game(tab, stacked("blackjack", CARDS), "mouse")
    player.choose("Nuova partita", "Dai carte")
    tab.check(source("blackjack", "iniziale"))
    tab.click("#tab-game")
    assert "questa partita usa ancora quello di prima" in panel.inner_text()
    player.choose("Carta")
    assert "9 di fiori. Punti: 20." in player.news


def test_a_deal_of_scopa_against_the_vic(tab):
    tab.page.select_option("header select", "scopa")
    tab.page.wait_for_selector("#file:text-is('scopa.py')")
    panel, player = start_game(tab, source("scopa"), "mouse")
    player.choose("Smazzata singola", "Comincia")
    player.play_deal()
    assert player.offered == ["Nuova partita"]
    assert "Settebello: tu " in player.news
    assert panel.locator("#notes").inner_text() == ""  # the VIC never fell back on a random move
