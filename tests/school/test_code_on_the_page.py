"""The student's own code on their page, remarks on design, and the file to print."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from settebello.text import printable
from settebello_docente.reports.highlighting import highlighted
from support.classes import RIGHT, by_student, write

HOSTILE = "# </div><script>alert(1)</script> &amp;\n"
COUNTING = RIGHT.replace("    return 2", "    global usi\n    usi = '<b>'\n    return 2") + HOSTILE
BROKEN = RIGHT.replace("n * n", "n * m")


def page(name):
    html = Path("risultati", name).read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser", preserve_whitespace_tags={"div"})


def notes(name):
    return [
        (note.find_previous(class_="place").text, note.find_previous("div")["data-n"], note.b.text)
        for note in page(f"studenti/{name}.html").select(".source > p")
    ]


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source, "metadata": {}} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def test_code_and_notes_are_on_the_page_and_outlive_the_submission(correggi, tmp_path):
    work = {
        "Finti Anna.py": COUNTING,
        "Fasulli Omar.ipynb": notebook(*BROKEN.split("\n\n")),
        "Posticci Mei/conti.py": "from aiuti import *\n" + RIGHT.partition("def quadrato")[0],
        "Posticci Mei/aiuti.py": "def quadrato(n):\n    return n * m\n",
    }
    correggi(str(write(tmp_path / "consegne", work)))
    shutil.rmtree("consegne")
    shutil.rmtree("risultati/studenti")
    correggi(str(write(tmp_path / "tardi", {"Assenti Sara.py": RIGHT})))

    anna, stored = page("studenti/finti-anna.html"), by_student(tmp_path / "risultati")
    shown = anna.select_one("#codice ~ .source")
    assert [line.text for line in shown.select("div")] == COUNTING.splitlines()
    assert shown.select_one(".k").text == "def" and not anna.select("script")
    assert notes("finti-anna") == [("Finti Anna.py", "5", "Stato globale.")]
    assert notes("fasulli-omar") == [("Fasulli Omar.ipynb, cella 5", "2", "Errore.")]
    assert notes("posticci-mei") == [("aiuti.py", "2", "Errore.")]
    (remark,) = stored["Finti Anna"]["osservazioni"]
    assert (remark["tipo"], remark["riga"], stored["Finti Anna"]["voto"]) == (
        "stato_globale",
        5,
        10,
    )
    assert stored["Assenti Sara"]["osservazioni"] == []
    target, _, line = page("classe.html").select_one(".design a")["href"].partition("#")
    assert page(target).find(id=line).text.strip() == "usi = '<b>'"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*"'\"\\\n\t #(<&{}f\r\0\f\u2028", '"""', "def a", "\ufeff"])))
def test_highlighting_keeps_every_character_on_its_line(pieces):
    source = "".join(pieces)
    lines = [BeautifulSoup(f"<pre>.{h}</pre>", "html.parser") for h in highlighted(source)]
    assert [line.text[1:] for line in lines] == printable(source).split("\n")


@pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("pdftotext")), reason="needs a browser"
)
def test_in_print_each_student_starts_a_sheet_and_each_sheet_has_one_name(correggi, tmp_path):
    many = "".join(
        f"def f{n}(a):\n    global g{n}\n    g{n} = a._x\n" + "    a.f()\n" * 40 for n in range(5)
    )
    work = {"Fasulli Omar.py": RIGHT + many, "Finti Anna.py": RIGHT, "Posticci Mei.py": BROKEN}
    correggi(str(write(tmp_path / "consegne", work)))
    options = ["--headless", "--no-sandbox", "--disable-background-networking"]
    options += ["--no-pdf-header-footer", f"--user-data-dir={tmp_path}", "--print-to-pdf=p.pdf"]
    file = tmp_path / "risultati/stampa.html"
    subprocess.run(["chromium", *options, file], check=True, capture_output=True)
    sheets = subprocess.check_output(["pdftotext", "p.pdf", "-"], encoding="utf-8").split("\f")[:-1]
    names = [[name[:-3] for name in work if name[:-3] in sheet] for sheet in sheets]
    assert len(sheets) > 3
    assert names == [["Fasulli Omar"]] * (len(sheets) - 2) + [["Finti Anna"], ["Posticci Mei"]]
