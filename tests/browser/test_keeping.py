"""Work is never lost, and never reaches the next student by accident."""

import pytest

from support.page import ChromiumTab, needs_chromium, profile, write_page
from support.small_course import RIGHT, SKELETON, write_course

pytestmark = needs_chromium
WORK = "# il mio lavoro, perché sì\n"
# These tests are about the page alone, and Python takes seconds to start.
NO_PYTHON = "window.Worker = class { postMessage() {} terminate() {} }"
PYTEST_FEATURES = """
import unittest
from conti import doppio

VISTI = []

def test_stato():
    VISTI.append(doppio(1))
    assert VISTI == [2]

def test_fixture(capsys, tmp_path):
    print(doppio(2))
    assert capsys.readouterr().out == "4\\n" and tmp_path.is_dir()

class TestDoppio(unittest.TestCase):
    def test_tre(self):
        self.assertEqual(doppio(3), 6)
"""


@pytest.fixture
def new_tab(browser, page_file):
    with profile(browser) as context:

        def opened(script=""):
            tab = ChromiumTab(context)
            tab.page.add_init_script(f"{NO_PYTHON}; {script}")
            return tab.visit(page_file)

        yield opened


def test_two_tabs_follow_each_other_and_a_crash_loses_no_key(new_tab):
    first, second = new_tab().enter(), new_tab().enter("anna  FINTI")
    first.paste(WORK)
    second.wait("document.querySelector('.cm-content').innerText.includes('perché')")
    second.click("#editor .cm-content")
    second.type("x")
    with second.page.expect_event("crash"), pytest.raises(Exception, match=r"crash|ABORTED"):
        second.page.goto("chrome://crash")
    assert new_tab().enter().code == f"{WORK}x"


def test_a_tab_that_missed_the_news_keeps_the_others_text_as_a_version(new_tab):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    asleep, awake = new_tab(deaf).enter(), new_tab().enter()
    awake.paste(WORK)
    asleep.wait("JSON.stringify(localStorage).includes('perché')")
    asleep.paste("altro")
    asleep.click("#versions")
    asleep.click("text=scritta in un'altra scheda")
    asleep.click("text=Torna a questa versione")
    assert asleep.code == WORK


def test_the_next_student_starts_from_the_skeleton(new_tab):
    tab = new_tab().enter()
    skeleton = tab.code
    tab.paste(WORK)
    tab.click("#leave")
    with tab.page.expect_navigation():
        tab.click("#dialog .primary")
    assert tab.enter("Inventati Bruno").code == skeleton
    again = new_tab().enter()
    assert again.code == WORK
    again.click("#leave")
    again.click("text=Esci e cancella")
    with again.page.expect_navigation():
        again.click("text=Sì, cancella")
    assert "finti" not in again.js("JSON.stringify(localStorage)").lower()


def test_a_page_left_open_asks_who_is_there(new_tab):
    tab = new_tab().enter()
    tab.js("(Date.now = ((later) => () => later)(Date.now() + 3600_000))")
    tab.press("Shift")
    assert "Sei ancora Finti Anna?" in tab.text("#dialog")


def test_a_browser_that_keeps_nothing_is_plainly_told_and_can_still_hand_in(new_tab, tmp_path):
    refusing = "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })"
    tab = new_tab(refusing).enter('Finti "Anna"')
    assert "non conserva il tuo lavoro" in tab.text("#notices")
    tab.paste(WORK)
    assert "Non salvato" in tab.text("#saved")
    tab.click("#hand-in")
    file = tab.download("#dialog .primary", tmp_path)
    assert file.read_text(encoding="utf-8") == f'{WORK}\nSTUDENTE = "Finti \\"Anna\\""\n'


def test_a_teachers_exercise_grows_by_a_level_and_opens_files(browser, tmp_path):
    course = write_course(tmp_path / "corso")
    (course / "esercizi/conti/test_altre_avanzato.py").write_text(PYTEST_FEATURES)
    short = write_page(tmp_path / "a", course=course, only=("conti",), up_to="base")
    tab = ChromiumTab(profile(browser)).visit(short).enter()
    assert list(tab.checked()["levels"]) == ["iniziale", "base"]
    begun = tab.code.replace("raise NotImplementedError", "return 2 * n", 1)
    assert tab.check(begun)["step"]["level"] == "base"

    tab.visit(write_page(tmp_path / "b", course=course, only=("conti",)))
    tab.click("text=Aggiungile al mio file")
    tab.wait("!document.querySelector('#notice-parts')")
    assert tab.code == SKELETON.replace("raise NotImplementedError", "return 2 * n", 1)

    def opened(name, content):
        tab.js("document.querySelector('#notices').replaceChildren()")
        (tmp_path / name).write_bytes(content)
        tab.page.set_input_files("#chosen-file", tmp_path / name)
        return tab.page.inner_text("#notice-file")

    assert "un PDF" in opened("conti.py", b"%PDF-1.4")
    assert "vuoto" in opened("vuoto.py", b"")
    for encoding in ("cp1252", "utf-16"):
        source = f"{WORK}{RIGHT}# {encoding}\n"
        assert "Ho aperto" in opened("mio.py", source.replace("\n", "\r\n").encode(encoding))
        assert tab.code == source
    assert tab.checked()["step"] is None
    assert tab.check()["step"] is None
    assert "Hai superato" in tab.text("#announcer")
