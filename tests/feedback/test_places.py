"""Each mistake of an exercise that we have never seen gets its place, and one card."""

import html
import json
import shutil
from dataclasses import replace

import pytest

from settebello.exercises import find_exercise
from settebello.feedback.advice import advised
from settebello.feedback.assessment import assess
from settebello.feedback.html import failure_html
from settebello.feedback.problems import problems_of
from settebello.judge import Judge, Program, SuiteError
from settebello.messages.slips.model import LESSONS, Kind
from settebello.program.work import program_at
from support.classes import by_student, settebello, write

RIGHT = """\
class Scaffale:
    def __init__(self):
        self.libri = []

    def aggiungi(self, pagine):
        self.libri.append(pagine)

    def totale(self):
        somma = 0
        for pagine in self.libri:
            somma += pagine
        return somma

    def scarta(self, minimo):
        for pagine in list(self.libri):
            if pagine < minimo:
                self.libri.remove(pagine)

    def svuota(self):
        self.libri.clear()


class Lettore:
    def __init__(self):
        self.letto = 0

    def leggi(self, scaffale):
        self.letto = scaffale.totale()

    def ore(self):
        return self.letto / 30
"""
MANIFEST = """\
formato = 1
titolo = "Libri"
[livelli.iniziale]
titolo = "Lo scaffale"
nomi = ["Scaffale"]
[livelli.base]
titolo = "Il lettore"
nomi = ["Lettore"]
"""
SHELF = """\
from libri import Scaffale, Lettore

def pieno(*libri):
    scaffale = Scaffale()
    for pagine in libri:
        scaffale.aggiungi(pagine)
    return scaffale
"""
FIRST = """
def test_aggiungi():
    "Ogni scaffale ha i suoi libri."
    assert (pieno(3).libri, pieno().libri) == ([3], [])

def test_totale():
    '''Conta le pagine.

    Sommale una alla volta.'''
    assert pieno(3, 4).totale() == 7

def test_scarta():
    "Toglie i libri corti."
    scaffale = pieno(1, 2, 5, 9)
    scaffale.scarta(5)
    assert scaffale.libri == [5, 9]

def test_svuota():
    "Toglie tutto."
    scaffale = pieno(1)
    scaffale.svuota()
    assert scaffale.libri == []
"""
SECOND = """
def test_leggi():
    "Ricorda quanto ha letto."
    lettore = Lettore()
    lettore.leggi(pieno(20, 40))
    assert lettore.letto == 60

def test_ore():
    "Legge trenta pagine in un'ora."
    lettore = Lettore()
    lettore.leggi(pieno(20, 40))
    assert lettore.ore() == 2
"""
THIRD = """
def test_nuovo():
    "Un lettore nuovo non ha letto niente."
    assert Lettore().letto == 0
"""
SUMMING = RIGHT[RIGHT.index("    def totale") : RIGHT.index("    def scarta")]
OFF_BY_ONE = ("< minimo", "<= minimo")
WRONG_SUM = ("+= pagine", "+= 1")
WRONG_SPEED = ("/ 30", "/ 40")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    manifest = MANIFEST
    files = {
        "esercizi/libri/libri.py": "",
        "soluzioni/libri/libri.py": RIGHT,
        "tests_livelli/libri/test_iniziale.py": SHELF + FIRST,
        "tests_livelli/libri/test_base.py": SHELF + SECOND,
    }
    for level in ("intermedio", "avanzato"):
        manifest += f'[livelli.{level}]\ntitolo = "Altro"\nnomi = ["{level}"]\n'
        files[f"tests_livelli/libri/test_{level}.py"] = SHELF + THIRD.replace("_nuovo", f"_{level}")
    files["esercizi/libri/esercizio.toml"] = manifest
    return write(tmp_path_factory.mktemp("corso"), files)


@pytest.fixture(scope="module")
def exercise(course):
    return find_exercise("libri", course)


@pytest.fixture(scope="module")
def judge(exercise):
    with Judge(exercise.hidden_suite(), workers=1) as judge:
        yield judge


@pytest.fixture
def cards(judge, exercise):
    def cards(*edits, **options):
        program = Program.from_source("libri", edited(*edits))
        return problems_of(assess(judge, program, exercise, **options).outcomes)

    return cards


def edited(*edits):
    source = RIGHT
    for old, new in edits:
        assert old in source
        source = source.replace(old, new, 1)
    return source


def places(problems):
    return [(p.failure.place and p.failure.place.function, len(p.checks)) for p in problems]


@pytest.mark.parametrize(
    ("kind", "old", "new", "function", "line"),
    [
        (Kind.RETURN, "        return somma\n", "", "Scaffale.totale", "def totale"),
        (Kind.PRINT, "return somma", "print(somma)", "Scaffale.totale", "print(somma)"),
        (Kind.SELF, "self.letto = s", "letto = s", "Lettore.leggi", "letto = s"),
        (Kind.UNCALLED, ".clear()", ".clear", "Scaffale.svuota", ".clear"),
        (Kind.UNCALLED, ".totale()", ".totale", "Lettore.leggi", ".totale"),
        (
            Kind.SHARED,
            "def __init__(self):\n        self.libri = []",
            "libri = []",
            "Scaffale.__init__",
            "libri = []",
        ),
        (Kind.CHANGED_IN_LOOP, "list(self.libri)", "self.libri", "Scaffale.scarta", "for pagine"),
        (Kind.NAME, "def svuota", "def vuota", "Scaffale.svuota", "def vuota"),
        (Kind.NAME, "self.letto = s", "self.leto = s", "Lettore.leggi", "self.leto"),
        (Kind.NAME, "self.libri = []", "self.libro = []", "Scaffale.__init__", "self.libro"),
        (Kind.OFF_BY_ONE, *OFF_BY_ONE, "Scaffale.scarta", "<= minimo"),
        (Kind.LOOP, "somma += ", "somma = ", "Scaffale.totale", "somma = pagine"),
    ],
)
def test_a_slip_is_recognised_at_its_line(cards, kind, old, new, function, line):
    [problem] = cards((old, new))
    place = problem.failure.place
    assert (problem.failure.slip, place.function) == (kind, function)
    assert line in dict(place.code)[place.line]
    assert not problem.hints


@pytest.mark.parametrize(
    ("old", "new", "function", "line"),
    [
        ("class Scaffale:", "class Scaffale(Mobile):", "Scaffale", 1),
        ("class Lettore:", "class Lettore(Persona):", "Lettore", 23),
        ("def ore(self)", "def ore(self, pausa=none)", "Lettore.ore", 30),
        ("class Lettore:", "class Letore:", "Lettore", 23),
        (SUMMING, "def totale(self):\n    return sum(self.libri)\n\n", "totale", 8),
    ],
)
def test_a_class_that_is_not_made_whole_is_one_mistake(cards, old, new, function, line):
    edits = [(old, new), ("self.letto = 0", "self.letto, self.casa = 0, Scaffale()")]
    [problem] = cards(*edits)
    assert (problem.failure.place.function, problem.failure.place.line) == (function, line)


def test_a_changed_constant_is_blamed_and_not_the_methods_that_read_it(judge, tmp_path, course):
    shutil.copytree(course, tmp_path, dirs_exist_ok=True)
    write(tmp_path, {"esercizi/libri/libri.py": "ZERO = 0\n"})
    source = "ZERO = 1\n" + edited(("somma = 0", "somma = ZERO"), ("letto = 0", "letto = ZERO"))
    run = assess(judge, Program.from_source("libri", source), find_exercise("libri", tmp_path))
    [problem] = problems_of(run.outcomes)
    assert (problem.failure.slip, problem.failure.place.line) == (Kind.CONSTANT, 1)


def test_a_line_that_only_looks_like_a_slip_is_not_blamed(cards):
    [problem] = cards(("< minimo", "< minimo - 4"))
    assert (problem.failure.slip, problem.failure.place.function) == ("", "Scaffale.scarta")


def test_a_wrong_result_shows_its_method_and_keeps_the_hint(cards):
    [problem] = cards(WRONG_SUM)
    place = problem.failure.place
    assert (place.function, place.line, len(problem.checks)) == ("Scaffale.totale", 8, 3)
    assert [number for number, _ in place.code] == [8, 9, 10, 11, 12]
    assert problem.hints == ("Sommale una alla volta.",)


def test_independent_mistakes_are_shown_apart(cards):
    found = cards(("return somma", "print(somma)"), OFF_BY_ONE, (".clear()", ".sort()"))
    assert places(found) == [("Scaffale.totale", 3), ("Scaffale.scarta", 1), ("Scaffale.svuota", 1)]


def test_a_mistake_behind_another_is_shown_only_when_the_model_proves_it(cards):
    assert places(cards(WRONG_SUM, WRONG_SPEED)) == [("Scaffale.totale", 3)]

    def culprits(program, run):
        failed = (o.check.id for o in run.outcomes if o.failure)
        return {t: "Lettore.ore" if t.endswith("ore") else "Scaffale.totale" for t in failed}

    found = cards(WRONG_SUM, WRONG_SPEED, culprits=culprits)
    assert places(found) == [("Scaffale.totale", 2), ("Lettore.ore", 1)]


def test_an_attribute_that_was_never_set_is_placed_where_the_model_says(cards):
    def culprits(program, run):
        return {o.check.id: "Scaffale.__init__" for o in run.outcomes if o.failure}

    found = cards(("self.libri = []", "pass"), culprits=culprits)
    assert [function for function, _ in places(found)] == ["Scaffale.__init__"]


def test_two_diagnoses_of_one_function_are_one_mistake(judge, exercise):
    program = Program.from_source("libri", edited(WRONG_SUM))
    run = judge.run(program)
    failed = [
        replace(o, failure=replace(o.failure, diagnosis_id=o.check.id, diagnosis="Sbagli."))
        for o in run.outcomes
        if o.failure
    ]
    run = replace(run, outcomes=(*failed, *(o for o in run.outcomes if o.passed)))
    culprits = {o.check.id: "Scaffale.totale" for o in failed}
    run = advised(judge, program, exercise, run, 0, culprits)
    assert places(problems_of(run.outcomes)) == [("Scaffale.totale", 3)]


def test_the_page_marks_the_line_at_fault_and_no_line_of_a_whole_method(cards):
    [line], [method] = cards(OFF_BY_ONE), cards(WRONG_SUM)
    assert "<mark> 16 |             if pagine &lt;= minimo:</mark>" in failure_html(line.failure)
    assert "<mark>" not in failure_html(method.failure)


def test_a_right_program_is_not_run_again(cards, judge, monkeypatch):
    monkeypatch.setattr(judge, "passes", lambda *_, **__: pytest.fail("a trial"))
    assert cards() == []


def test_a_trial_that_trips_the_suite_costs_only_the_advice(cards, judge, monkeypatch):
    def trip(*_, **__):
        raise SuiteError("Un errore nelle prove.")

    monkeypatch.setattr(judge, "passes", trip)
    [problem] = cards(OFF_BY_ONE)
    assert (problem.failure.slip, problem.failure.place.function) == ("", "Scaffale.scarta")


def test_in_a_notebook_the_line_is_the_cells(judge, exercise, tmp_path):
    shelf, reader = edited(("self.letto = s", "letto = s")).split("\n\n\n")
    cells = [("markdown", "# Libri"), ("code", shelf), ("code", reader)]
    notebook = {"nbformat": 4, "cells": [{"cell_type": k, "source": text} for k, text in cells]}
    write(tmp_path, {"libri.ipynb": json.dumps(notebook)})
    run = assess(judge, program_at(exercise, tmp_path / "libri.ipynb"), exercise)
    place = problems_of(run.outcomes)[0].failure.place
    assert (place.cell, place.line, place.function) == (3, 6, "Lettore.leggi")
    assert place.code[-1] == (6, "        letto = scaffale.totale()")


def test_the_class_page_groups_students_by_mistake(course, tmp_path):
    works = {
        "Rossi Anna": edited(("return somma", "print(somma)")),
        "Verdi Bice": edited(("return self.letto / 30", "print(self.letto / 30)")),
        "Neri Ciro": edited(OFF_BY_ONE),
    }
    write(tmp_path / "consegne", {f"{who}/libri.py": source for who, source in works.items()})
    out = tmp_path / "risultati"
    done = settebello(
        "correggi", "libri", tmp_path / "consegne", "--corso", course, "--uscita", out
    )
    assert done.returncode == 0, done.stderr
    listed = (out / "classe.html").read_text("utf-8").partition('class="mistakes"')[2]
    shared, alone, _ = listed.partition("</ol>")[0].split("</li>")
    for words in (LESSONS[Kind.PRINT], "Rossi", "Verdi", "Scaffale.totale", "Lettore.ore"):
        assert words in html.unescape(shared)
    assert "Neri" in alone
    [test] = (t for t in by_student(out)["Neri Ciro"]["prove"] if t["esito"] == "fallita")
    assert (test["posizione"]["funzione"], test["posizione"]["riga"]) == ("Scaffale.scarta", 16)


def test_every_kind_of_slip_has_its_lesson():
    assert set(LESSONS) == set(Kind)
