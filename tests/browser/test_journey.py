"""From the skeleton to a mark, in each browser."""

import json
import re

import pytest

from settebello.exercises import find_exercise
from support.classes import settebello
from support.page import (
    ChromiumTab,
    chromium,
    firefox,
    needs_chromium,
    needs_firefox,
    profile,
    solution,
    write_page,
)

RIGHT = solution("blackjack")
WRONG = RIGHT.replace("self.valore = 11", "self.valore = 1")


@pytest.fixture(
    params=[
        pytest.param("chromium", marks=needs_chromium),
        pytest.param("firefox", marks=needs_firefox),
    ]
)
def any_tab(request, tmp_path):
    if request.param == "firefox":
        with firefox(tmp_path / "download") as tab:
            yield tab
    else:
        with chromium() as browser:
            yield ChromiumTab(profile(browser))


def a_round_of_blackjack(tab):
    """What a screen reader says at its end."""
    board = "document.querySelector('#view-game .board').shadowRoot"
    tab.click("#tab-game")
    for key in "nds":
        tab.wait(f"{board}.querySelector(':focus [data-key={key}][aria-disabled=false]')")
        tab.press(key)
    tab.wait(f"{board}.querySelector('[data-key=n][aria-disabled=false]')")
    return tab.js(f"{board}.querySelector('#news').textContent")


@pytest.mark.timeout(900)
def test_from_the_skeleton_to_a_mark(any_tab, page_file, tmp_path):
    tab = any_tab.visit(page_file).enter("D'Amico Nicolò")
    assert tab.code == find_exercise("blackjack").skeleton.read_text(encoding="utf-8")
    tab.checked()
    assert "Carta.__init__ è ancora da scrivere" in tab.js(
        "document.querySelector('.marked').dataset.note"
    )
    skeleton = tab.code
    tab.press("F8")
    tab.type("x")
    tab.wait("!document.querySelector('.marked')")
    assert tab.code == skeleton.replace("raise NotImplementedError", "x", 1)

    tab.check(WRONG)
    assert "ottenuto" in tab.text("#next-step")
    assert "Carta.__init__" in tab.text("#next-step")
    tab.press("F8")
    assert tab.text(".cm-activeLine") == tab.text(".marked")

    tab.check(RIGHT)
    assert "Hai superato tutte le prove" in tab.text("#view-results")
    assert tab.command('Carta("cuori", "A").valore').strip() == "11"
    assert "Ricorsione infinita" in tab.command(
        "str(type('A', (), dict(__str__=lambda a: str(a)))())"
    )
    assert re.search("vinci|perdi|pareggio", a_round_of_blackjack(tab), re.IGNORECASE)
    assert tab.left_the_page() == []

    tab.reload()
    tab.wait("document.querySelector('#editor .cm-content')")
    assert tab.code == RIGHT

    tab.click("#hand-in")
    file = tab.download("#dialog .primary", tmp_path / "consegne")
    assert file.name == "blackjack_D'Amico_Nicolò.py"

    tab.visit(write_page(tmp_path / "copia nuova"))
    if tab.js("document.querySelector('#welcome').open"):
        tab.enter("nicolo d'amico")
    assert tab.code == RIGHT
    assert tab.errors == []
    tab.visit(tmp_path)

    done = settebello("correggi", "blackjack", file.parent, "--uscita", tmp_path / "risultati")
    assert done.returncode == 0, done.stderr
    (result,) = json.loads((tmp_path / "risultati/risultati.json").read_bytes())["consegne"]
    assert (result["studente"], result["voto"]) == ("D'Amico Nicolò", 10)
