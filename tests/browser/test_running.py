"""Tests and console in the page: the same words as `prova`, and nothing that freezes it."""

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Judge
from support.page import needs_chromium, solution
from support.page_agreement import by_prova, comparable, known_programs

pytestmark = needs_chromium
RIGHT = solution("blackjack")
LAST_LINE = RIGHT.count("\n")


def with_score(*body):
    return "\n        ".join([f"{RIGHT}class Mano(Mano):\n    def punteggio(self):", *body])


def test_the_page_says_what_prova_says(tab, tmp_path):
    """A sample: `benchmarks/browser.py --agreement` tries every known mistake."""
    exercise = find_exercise("blackjack")
    sample = list(known_programs(exercise).values())[::25]
    with Judge(exercise.public_suite(), workers=1) as judge:
        for source in sample:
            expected = by_prova(judge, exercise, source, tmp_path)
            assert comparable(tab.check(source)) == comparable(expected)


@pytest.mark.parametrize(
    ("body", "words", "line"),
    [
        (["n = 0", "while n >= 0:", "    print(n)", "    n += 1"], "Tempo scaduto", 4),
        (["while True:", "    try: input()", "    except: pass"], "chiama input()", 4),
        (["return [0] * 10**8"], "Memoria esaurita", 3),
        (["return sum(self.punteggio() for _ in [0])"], "Ricorsione infinita", 3),
    ],
    ids=["loop", "input", "memory", "recursion"],
)
def test_code_that_never_ends_is_reported_at_its_line(tab, body, words, line):
    verdict = tab.check(with_score(*body))
    assert words in verdict["step"]["message"]
    assert verdict["step"]["lines"] == [LAST_LINE + line]
    assert all(test["passed"] for test in verdict["levels"]["iniziale"])


def test_hints_come_one_at_a_time(tab):
    hints = tab.check(find_exercise("blackjack").skeleton.read_text("utf-8"))["step"]["hints"]
    for shown in range(len(hints)):
        assert tab.page.locator(".hints .hint").count() == shown
        tab.click(".hints button")
    assert tab.page.locator(".hints button").is_hidden()


def test_what_a_student_prints_or_raises_stays_text(tab):
    markup = "<img src=x id=forged>"
    tab.check(with_score(f"print({markup!r})", f"raise ValueError({markup!r})"))
    assert markup in tab.text("#view-results")
    assert markup in tab.command("Mano().punteggio()")
    assert tab.page.locator("#forged").count() == 0


def test_the_console_asks_for_input_and_repeats_nothing(tab):
    tab.paste(RIGHT)
    tab.command("import random; visti = []")
    asked = tab.command(
        "visti.append(random.random()); print(visti, input('Chi? '), input('E poi? '))"
    )
    assert asked.startswith("Chi? ")
    for number, answer in enumerate(["Niccolò", "basta"], 1):
        tab.type(answer)
        tab.press("Enter")
        tab.wait(f"document.querySelectorAll('.typed').length == {number}")
    said = tab.text(".command + .transcript")
    assert said.split() == [
        "Chi?",
        "Niccolò",
        "E",
        "poi?",
        "basta",
        tab.command("visti").strip(),
        "Niccolò",
        "basta",
    ]


def test_the_console_survives_a_flood_and_a_loop(tab):
    tab.paste(
        "def fiume():\n    while True:\n        print('acqua')\n\n"
        "def giro(n):\n    while n:\n        n += 1\n"
    )
    tab.command("ricordo = 7")
    flood = tab.command("fiume()")
    assert "stampa troppo" in flood
    assert "blackjack.py, riga 3" in flood
    assert "blackjack.py, riga 6" in tab.command("giro(1)")
    assert tab.command("ricordo").strip() == "7"
    assert "Volevi scrivere «upper»" in tab.command("'a'.uper()")


def test_a_long_chain_of_elif_is_no_recursion(tab):
    tab.paste(
        "def nome(n):\n    if n < 0: pass\n"
        + "".join(f"    elif n == {n}: return {n}\n" for n in range(104))
    )
    assert tab.command("nome(103)").strip() == "103"


def test_every_control_has_a_name_and_the_keyboard_leaves_the_editor(tab):
    snapshot = tab.page.locator("body").aria_snapshot()
    assert not {"- button", "- textbox", "- combobox", "- tab", "- img"} & {
        line.strip().partition(":")[0] for line in snapshot.split("\n")
    }
    tab.click("#tab-handout")
    tab.click("#editor .cm-content")
    for key in ("Escape", "Tab", "ArrowRight"):
        tab.press(key)
    assert tab.js("document.activeElement.id") == "tab-results"


@pytest.mark.parametrize(
    "size", [(683, 340), (768, 1024), (360, 640)], ids=["zoom", "tablet", "phone"]
)
def test_nothing_needs_scrolling_sideways(tab, size):
    tab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    assert tab.js("document.documentElement.scrollWidth") <= size[0]
    assert tab.js("document.querySelector('#editor').clientHeight") > 150


@pytest.mark.timeout(900)
def test_a_loop_inside_a_built_in_is_stopped_from_outside(tab):
    tab.check(with_score("return sum(range(10**13))"))
    assert f"riga {LAST_LINE + 3}: Tempo scaduto" in tab.text("#notices")
    assert tab.check(RIGHT)["step"] is None
