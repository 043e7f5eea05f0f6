"""The games in JupyterLab in headless Chromium. Screenshots stay in pytest's folder."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest

from support.board import Player
from support.playing import play_deal, press, source, stacked

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

BLACKJACK = stacked("blackjack", "2p 6p 3p 5p 9f 10p Kp")
CELLS = [
    "from settebello.games import gioca",
    'gioca("blackjack")',
    'gioca("scopa", seed=3)',
    "# the last cell",
]
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
# None of these draws a notebook, and each costs time to load.
UNUSED = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"] + [
    f"@jupyterlab/{name}-extension"
    for name in ("debugger", "lsp", "toc", "extensionmanager", "mathjax", "terminal", "help")
]
UNUSED_ON_SERVER = [
    "jupyter_lsp",
    "jupyter_server_terminals",
    "notebook",
] + [
    f"nbgrader.server_extensions.{name}"
    for name in ("formgrader", "validate_assignment", "course_list", "assignment_list")
]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    for name, text in (("blackjack", source("blackjack", "base")), ("scopa", source("scopa"))):
        (folder / name).mkdir()
        (folder / name / f"{name}.py").write_text(text, encoding="utf-8")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (folder / "lezioni").mkdir()
    nbformat.write(notebook, folder / "lezioni" / "gioca.ipynb")
    return folder


@pytest.fixture(scope="module")
def address(kit, tmp_path_factory):
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *(f"--ServerApp.jpserver_extensions={name}=False" for name in UNUSED_ON_SERVER),
    ]
    (home / "labconfig").mkdir()
    settings = {"disabledExtensions": dict.fromkeys(UNUSED, True), "buildCheck": False}
    (home / "labconfig" / "page_config.json").write_text(json.dumps(settings), encoding="utf-8")
    with (home / "log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=kit,
            env=os.environ | dict.fromkeys(folders, str(home)),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 120
        while not (info := [p for p in home.glob("jpserver-*.json") if p.stat().st_size]):
            assert server.poll() is None and time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.1)
        port = json.loads(info[0].read_text(encoding="utf-8"))["port"]
        yield f"http://127.0.0.1:{port}/doc/tree/lezioni/gioca.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="module")
def page(address):
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 860, "height": 1800}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.goto(address)
        wait_for_kernel(page)
        run_cell(page, 0)
        yield page
        browser.close()


def wait_for_kernel(page):
    status = f"{NOTEBOOK}?.sessionContext?.kernelDisplayStatus"
    page.wait_for_function(f"{status} == 'idle'", polling=250)


def run_cell(page, number):
    """As a student does: a click in the cell, and Shift+Enter."""
    cell = page.locator(".jp-CodeCell").nth(number)
    cell.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    return cell


def start_game(page, number, using):
    """No click follows: a game that has just appeared has the keys."""
    cell = page.locator(".jp-CodeCell").nth(number)
    cell.evaluate("cell => cell.querySelector('.jp-OutputArea-child')?.classList.add('old')")
    run_cell(page, number).locator(
        ".jp-OutputArea-child:not(.old) .jp-RenderedHTML #game:focus"
    ).wait_for()
    return cell, Player(cell, using)


def cells_of(page):
    return page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")


def test_a_locked_game_is_unlocked(page, kit, tmp_path):
    cell, player = start_game(page, 1, "mouse")
    told = cell.get_by_role("alert").inner_text()
    assert "Il gioco si sblocca con il livello intermedio" in told
    assert told.endswith('controlla("blackjack")')
    cell.screenshot(path=tmp_path / "locked.png")
    (kit / "blackjack" / "blackjack.py").write_text(BLACKJACK, encoding="utf-8")
    player.choose("Rileggi il file")
    assert player.offered == ["Nuova partita"]


@pytest.mark.parametrize("using", ["mouse", "keys"])
def test_a_round_of_blackjack(page, kit, sit, tmp_path, using):
    (kit / "blackjack" / "blackjack.py").write_text(BLACKJACK, encoding="utf-8")
    cell, player = start_game(page, 1, using)
    before, twin = cells_of(page), sit("blackjack", BLACKJACK)
    player.choose("Nuova partita", "Punta di più", "Dai carte")
    assert player.offered == ["Carta", "Stai", "Raddoppia"]
    cell.screenshot(path=tmp_path / "blackjack.png")
    if using == "keys":
        page.keyboard.type("ddxamb00", delay=20)  # each is a command of JupyterLab
        cell.locator(".jp-InputPrompt").click()  # the cell itself has the focus
    player.choose("Raddoppia")
    press(twin, *"n+dr")
    assert player.sees(twin.frame())
    assert "Il banco sballa: vinci! +30" in player.news
    assert cells_of(page) == before


@pytest.mark.parametrize("using", ["mouse", "keys"])
def test_a_deal_of_scopa(page, sit, tmp_path, using):
    cell, player = start_game(page, 2, using)
    before, twin = cells_of(page), sit("scopa", source("scopa"), seed=3)
    player.choose("L'avversario gioca a caso", "Smazzata singola", "Comincia", "Gioca", "Annulla")
    player.play_deal()
    press(twin, "3", "4", "enter")
    play_deal(twin)
    assert player.sees(twin.frame())
    assert player.offered == ["Nuova partita"]
    cell.screenshot(path=tmp_path / "count.png")
    assert cells_of(page) == before


def test_a_double_click_answers_one_question(page, kit):
    """Even if the first click is answered before the second comes."""

    def double_click(label):
        page.mouse.move(*player.middle_of(label))
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            player.look()

    discards = stacked("scopa", "10p 10f 9p 9f  1p 2p 3p")
    (kit / "scopa" / "scopa.py").write_text(discards, encoding="utf-8")
    try:
        _, player = start_game(page, 2, "mouse")
    finally:
        (kit / "scopa" / "scopa.py").write_text(source("scopa"), encoding="utf-8")
    player.choose("Comincia")
    double_click("Gioca asso")
    assert player.offered[0] == "Sì, scarta asso di picche"
    (kit / "blackjack" / "blackjack.py").write_text(BLACKJACK, encoding="utf-8")
    _, player = start_game(page, 1, "mouse")
    player.choose("Nuova partita")
    double_click("Punta di più")
    assert "ne punti 20" in player.news
    player.choose("Dai carte")
    double_click("Carta")
    assert "Tu: 6 di picche, 5 di picche, 9 di fiori. " in player.news


def test_a_saved_lesson_reopens_with_a_picture(page, kit, tmp_path):
    start_game(page, 2, "mouse")
    page.evaluate(f"{NOTEBOOK}.context.save()")
    saved = (kit / "lezioni" / "gioca.ipynb").read_text(encoding="utf-8")
    assert "widget-view" not in saved
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.reload()
    wait_for_kernel(page)
    cell = page.locator(".jp-CodeCell").nth(2)
    cell.get_by_text("Per giocare, esegui questa cella.").wait_for()
    assert cell.get_by_alt_text("Lo schermo del gioco").evaluate("img => img.naturalWidth") == 768
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    page.screenshot(path=tmp_path / "reopened.png")
