"""The games in the one-file page, opened from disk with the network off."""

import shutil
import subprocess
import sys

import pytest

from support.board import Player
from support.playing import press, source, stacked

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

CARDS = "2p 6p 3p 5p 9f 10p Kp"


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    kit = tmp_path_factory.mktemp("page") / "kit"
    subprocess.run(
        [sys.executable, "-m", "settebello_docente", "kit", kit, "--browser"], check=True
    )
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        size = {"width": 1366, "height": 680}
        page = browser.new_page(
            viewport=size, offline=True, has_touch=True, reduced_motion="reduce"
        )
        page.set_default_timeout(240_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((kit / "Settebello.html").as_uri())
        page.fill("#student", "Finti Anna")
        page.keyboard.press("Enter")
        page.wait_for_selector("[data-state=checked]")
        yield page
        browser.close()
        assert errors == []


def write(page, text):
    page.click("#editor .cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def start_game(page, text, using):
    write(page, text)
    page.get_by_role("tab", name="Gioca").click()
    panel = page.locator("#view-game")
    panel.get_by_role("button", name="Ricomincia da capo").click()
    panel.locator("#game:focus").wait_for()
    return panel, Player(panel, using)


def test_the_game_unlocks_with_the_code_in_the_editor(page):
    panel, player = start_game(page, source("blackjack", "base"), "mouse")
    told = panel.get_by_role("alert").inner_text()
    assert "Il gioco si sblocca con il livello intermedio" in told
    assert told.endswith("premi «Prova».")
    write(page, source("blackjack", "intermedio"))
    player.choose("Rileggi il file")
    assert player.offered == ["Nuova partita"]
    assert (
        "Per puntare e raddoppiare serve il livello avanzato"
        in panel.locator("#notes").inner_text()
    )


@pytest.mark.parametrize("using", ["mouse", "finger", "keys"])
def test_a_round_of_blackjack(page, sit, using):
    text = stacked("blackjack", CARDS)
    (_, player), twin = start_game(page, text, using), sit("blackjack", text)
    player.choose("Nuova partita", "Punta di più", "Dai carte")
    assert player.news.startswith("Banco: una carta coperta, 3 di picche. Punti: 3. Tu: 6 di")
    player.choose("Raddoppia")
    press(twin, *"n+dr")
    assert player.sees(twin.frame())


def test_tab_and_enter_reach_a_button_and_tab_leaves_the_game(page):
    panel, player = start_game(page, stacked("blackjack", CARDS), "keys")
    player.choose("Nuova partita", "Dai carte")
    player.look()
    for key in ("Tab", "Tab", "Enter"):  # Carta, Stai
        page.keyboard.press(key)
    assert player.offered == ["Nuova partita"]
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    assert panel.locator(":focus").inner_text() == "Ricomincia da capo"


@pytest.mark.parametrize(
    ("mistake", "told"),
    [("while self.puntata == 15: pass", "ciclo infinito"), ("self.puntata == 15 and due", "«due»")],
)
def test_a_fault_in_mid_game_is_told_with_its_line(page, mistake, told):
    doubling = "self.puntata *= 2"
    text = stacked("blackjack", CARDS, "avanzato", (doubling, f"{mistake}\n        {doubling}"))
    line = text[: text.index(mistake)].count("\n") + 1
    panel, player = start_game(page, text, "keys")
    player.choose("Nuova partita", "Punta di più", "Dai carte", "Raddoppia")
    assert player.offered == ["Rileggi il file"]
    fault = panel.get_by_role("alert").inner_text()
    assert fault.startswith(f"blackjack.py, riga {line},") and told in fault
    panel.get_by_role("button", name=f"Vai alla riga {line}").click()
    assert mistake in page.inner_text("#editor .cm-activeLine")


def test_a_game_under_way_outlives_an_edit_and_a_run_of_the_tests(page):
    panel, player = start_game(page, stacked("blackjack", CARDS), "mouse")
    player.choose("Nuova partita", "Dai carte")
    write(page, source("blackjack", "iniziale"))
    page.click("#check")
    page.wait_for_selector("[data-state=checked]")
    page.get_by_role("tab", name="Gioca").click()
    assert "questa partita usa ancora quello di prima" in panel.inner_text()
    player.choose("Carta")
    assert "9 di fiori. Punti: 20." in player.news


def test_a_deal_of_scopa_against_the_vic(page):
    page.select_option("header select", "scopa")
    page.wait_for_selector("#file:text-is('scopa.py')")
    panel, player = start_game(page, source("scopa"), "mouse")
    player.choose("Smazzata singola", "Comincia")
    player.play_deal()
    assert player.offered == ["Nuova partita"]
    assert "Settebello: tu " in player.news
    assert panel.locator("#notes").inner_text() == ""  # the VIC never fell back on a random move
