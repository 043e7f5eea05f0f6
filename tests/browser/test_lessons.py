"""The lessons in the page: every cell runs, and a student's changes are checked and kept."""

import json

import pytest

from settebello.exercises import find_exercise
from settebello_docente.kit.browser.lessons import described_lessons
from support.lessons import FOLDER, LESSONS, answer_its_exercise, read, tagged
from support.page import ChromiumTab, needs_chromium, solution

ENDLESS = "class Tentativi:\n    def __init__(self, quanti):\n        while True: pass"


def exercise_of(name):
    return "scopa" if "scopa" in name else "blackjack"


def open_lesson(tab, name):
    tab.page.select_option("#exercise", exercise_of(name))
    tab.click("#tab-lessons")
    tab.page.select_option("#view-lessons > select", name)
    return tab.page.locator(".cell").all()


def write(tab, cell, code):
    cell.locator(".cm-content").click()
    tab.press("Control+a")
    tab.type(code)


def run(tab, cell, code=None):
    if code is None:
        cell.get_by_text("Esegui", exact=True).click()
    else:
        write(tab, cell, code)
        tab.press("Shift+Enter")
    output = cell.locator(".output[aria-busy=false]")
    output.wait_for(state="attached")
    return output.inner_text()


@needs_chromium
@pytest.mark.parametrize("name", sorted(LESSONS, key=exercise_of, reverse=True))
def test_every_cell_runs_and_the_folded_answer_is_right(tab, name):
    cells, notebook = open_lesson(tab, name), read(name)
    exercise, is_last = exercise_of(name), "avanzato" in name
    skeleton = find_exercise(exercise).skeleton.read_text("utf-8")
    tab.paste(solution(exercise) if is_last else skeleton)
    answer_its_exercise(notebook)
    answer = notebook.cells[tagged(notebook, "tocca-a-te")]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    write(tab, cells[code.index(answer)], answer.source)
    for cell, given in zip(cells, code, strict=True):
        if any(call in given.source for call in ("verifica(", "tuo_codice(", "gioca(")):
            run(tab, cell)
    report = run(tab, cells[-1])
    assert ("Hai superato tutte" if is_last else "La prossima cosa da fare") in report
    assert "✅ Giusto!" in cells[code.index(answer) + 1].inner_text()
    assert tab.page.locator(".output:empty, .output > .warning").count() == 0
    assert tab.page.locator(".output > .failure:not(.progress)").all_inner_texts() == []
    charts = sum("grafico_a_" in cell.source for cell in code[1:])
    assert tab.page.locator(".output > img[alt^='Grafico: ']").count() == charts
    assert tab.page.locator(".output > canvas[aria-label]").count() > 0
    text = tab.text(".lesson")
    assert [word for word in ("terminale", "Salva ", "consegna.html") if word in text] == []
    assert tab.errors == tab.left_the_page() == []


@needs_chromium
def test_mishaps_are_explained_and_the_lesson_goes_on(tab):
    first, second, *_, answer, check, _ = open_lesson(tab, LESSONS[0])
    run(tab, first)
    assert first.get_by_role("img", name="asso di picche, 7 di quadri").is_visible()
    write(tab, answer, ENDLESS)
    assert "3 |         while True: pass" in run(tab, check)
    for code, wanted in {
        "while True:\n    try: input()\n    except: pass": "chiama input()",
        "for n in range(9_999): print(n)": "ha stampato 9.999 righe",
        "show([(20, CUORI)])": "La carta (20, 3) non esiste",
        "print('<img id=forged>'); raise ValueError('<img id=forged>')": "ValueError",
        "from settebello.practice import *; controlla('scopa')": "in cima alla pagina",
        "from settebello.lessons.c64 import *; C64().run('10 SYS 1234')": "manca un RTS",
    }.items():
        assert wanted in run(tab, second, code)
        assert tab.page.locator("#forged").count() == 0
    second.get_by_text("Ripristina").click()
    assert "Eseguita" in run(tab, second)


@needs_chromium
def test_a_changed_cell_is_kept_and_reaches_another_tab(tab, page_file):
    cell = open_lesson(tab, LESSONS[1])[0]
    write(tab, cell, "mio = 1")
    other = ChromiumTab(tab.page.context).visit(page_file).enter()
    other.click("#tab-lessons")
    assert other.text(".cell .cm-content") == "mio = 1"
    write(other, other.page.locator(".cell").first, "mio = 2")
    tab.wait("document.querySelector('.cell .cm-content').textContent == 'mio = 2'")
    other.page.close()


@needs_chromium
def test_tab_passes_through_a_cell_until_the_student_writes_in_it(tab):
    cell = open_lesson(tab, LESSONS[2])[0]
    tab.page.focus("#view-lessons > select")
    for _ in range(2):
        tab.press("Tab")
    assert tab.js("document.activeElement.ariaLabel") == "Esegui la cella 1"
    write(tab, cell, "x")
    tab.press("Tab")
    assert cell.locator(".cm-content").text_content() == "    x"


@pytest.mark.parametrize("name", LESSONS)
def test_each_rewording_finds_its_passage(name):
    for cell in read(name).cells:
        assert all(old in cell.source for old in cell.metadata.get("nella-pagina", ()))
    (lesson,) = described_lessons({f"{name}.ipynb": (FOLDER / f"{name}.ipynb").read_bytes()})
    assert "&lt;details" not in json.dumps(lesson)


def test_a_teachers_lesson_keeps_its_pictures_and_runs_no_markup():
    text = "<script>x</script>\n\n<details><summary><i>Perché</summary>\n\n![a](attachment:a.png)"
    cell = {"cell_type": "markdown", "source": f"{text}\n\n</details>"}
    cell["attachments"] = {"a.png": {"image/png": "AAAA\n"}}
    notebook = json.dumps({"cells": [cell, {"cell_type": "raw", "source": "nota"}]}).encode()
    (lesson,) = described_lessons({"lezioni/conti.ipynb": notebook})
    (shown,) = (cell["html"] for cell in lesson["cells"])
    assert lesson["title"] == "conti" and 'src="data:image/png;base64,AAAA"' in shown
    assert "<script>" not in shown and "<summary>&lt;i&gt;Perché</summary>" in shown
