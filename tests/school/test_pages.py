"""What the pages say of a made-up class."""

import shutil
import subprocess
from dataclasses import replace
from datetime import date
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from settebello.exercises import LEVELS, Level
from settebello.judge.model import Cause, Check, Failure, Outcome
from settebello_docente.grading.marks import score
from settebello_docente.grading.results import Override, Results, StudentResult
from settebello_docente.grading.results_file import read_results, write_results
from settebello_docente.grading.settings import Settings
from settebello_docente.reports.folder import SIMILARITY_PAGE, OutputFolder
from settebello_docente.reports.page_files import page_names
from settebello_docente.reports.pages import Pages
from settebello_docente.reports.register import register_csv
from settebello_docente.reports.terminal import print_results

DAY = date(2027, 3, 15)
CHECKS = tuple(
    Check(f"{level}{n}", level, f"Regola {level} {n}.") for level in LEVELS for n in range(25)
)


def student(name="Anna Finti", cause=None, failing=1, **more):
    failure = cause and Failure(cause, "Qualcosa non va.")
    outcomes = tuple(Outcome(c, failure if n < failing else None) for n, c in enumerate(CHECKS))
    return StudentResult(name, score=score(outcomes, Settings()), outcomes=outcomes, **more)


def results(*students):
    levels = tuple(Level(name, name, (), ()) for name in LEVELS)
    return Results("conti", "Conti", "", Settings(), levels, CHECKS, students, date=DAY)


def page_of(one):
    return Pages(results(one)).student_page(one)


def class_page(*students):
    return BeautifulSoup(Pages(results(*students)).class_page(), "html.parser")


@pytest.mark.parametrize("cause", Cause)
def test_only_a_wrong_result_is_called_a_broken_rule(cause):
    assert ("Regola non rispettata" in class_page(student(cause=cause)).text) == (
        cause is Cause.WRONG
    )


def test_a_loop_and_a_wrong_result_in_one_test_are_different_mistakes():
    page = class_page(*(student(str(n), c) for n, c in enumerate([Cause.TIME] * 2 + [Cause.WRONG])))
    loop, wrong = (" ".join(item.text.split()) for item in page.select(".mistakes li"))
    assert loop.startswith("2 studenti. Tempo scaduto.")
    assert wrong.startswith("1 studente. Regola non rispettata")


def test_failing_marks_are_named_and_counted(capsys):
    students = [student(str(mark), override=Override(mark)) for mark in (4, 5.75, 6)]
    page = class_page(*students)
    assert ["insufficiente" in row.text for row in page.select(".marks tbody tr")] == [1, 1, 0]
    assert "2insufficienti" in page.select_one(".tiles").text
    assert ["insufficiente" in page_of(one) for one in students] == [1, 1, 0]
    print_results(results(*students))
    assert "Voti insufficienti: 2." in capsys.readouterr().out


def test_praise_is_for_a_final_top_mark():
    assert "Ottimo lavoro" in page_of(student())
    assert "Ottimo lavoro" not in page_of(student(override=Override(7)))
    assert "Ottimo lavoro" not in page_of(student(override=Override(level="base")))
    assert "Ottimo lavoro" not in page_of(student(provisional="manca la domanda"))


def test_a_provisional_mark_says_so_wherever_it_shows(tmp_path, capsys):
    write_results(tmp_path / "r.json", results(student(provisional="manca X")))
    stored = read_results(tmp_path / "r.json")
    print_results(stored)
    pages = [BeautifulSoup(page, "html.parser").text for _, page in Pages(stored)]
    for text in (*pages, register_csv(stored).decode(), capsys.readouterr().out):
        assert "oto provvisorio: manca X" in " ".join(text.split())


def test_the_class_page_links_the_similarity_page_while_there_is_one(tmp_path):
    for exports in ({SIMILARITY_PAGE: b"simili"}, {}):
        OutputFolder(tmp_path, "conti").write(results(student()), exports)
        page = (tmp_path / "classe.html").read_text(encoding="utf-8")
        assert (f'href="{SIMILARITY_PAGE}"' in page) == bool(exports)


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("D'Angelo Nicolò", "d-angelo-nicolo"),
        ("Wang Wei (王伟)", "wang-wei"),
        ("王伟 4B", "王伟-4b"),
        ("../Иванов Иван", "иванов-иван"),
        ("अनिल शर्मा", "अनिल-शर्मा"),
        ("𠀀" * 99, "𠀀" * 40),
    ],
)
def test_a_page_is_named_after_its_student_in_any_script(name, stem):
    assert page_names(results(student(name))) == [f"studenti/{stem}.html"]
    link = class_page(student(name)).select_one(".marks a")["href"]
    assert unquote(link) == f"studenti/{stem}.html"


@pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("pdftotext")), reason="needs a browser"
)
@pytest.mark.parametrize("failing", [0, 60])
def test_every_printed_sheet_has_the_name_and_a_perfect_score_takes_one(tmp_path, failing):
    one = replace(student(cause=Cause.WRONG, failing=failing), file="conti.py")
    (page := tmp_path / "pagina.html").write_text(page_of(one), encoding="utf-8")
    options = ["--headless", "--no-sandbox", "--disable-background-networking"]
    options += ["--no-pdf-header-footer", f"--user-data-dir={tmp_path}", "--print-to-pdf=p.pdf"]
    subprocess.run(["chromium", *options, page], cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", "p.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    sheets = text.split("\f")[:-1]
    assert (len(sheets) == 1) == (not failing)
    assert all("Anna Finti" in sheet and "15/3/2027" in sheet for sheet in sheets)
