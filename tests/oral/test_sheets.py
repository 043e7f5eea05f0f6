"""Every answer on the sheets, checked against the student's own code by other means."""

import json
import shutil
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from settebello.exercises import find_exercise
from settebello.judge import Check, Outcome, Program, Sandbox
from settebello.judge.isolation import has_wasm
from settebello.program.repair import repaired
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.cli import correggi, nuovo
from settebello_docente.grading.results_file import read_results
from settebello_docente.oral.cases import Case
from settebello_docente.oral.page import sheets_for
from settebello_docente.oral.question import Kind
from settebello_docente.oral.sheet import Material, questions_on
from support.classes import write

PASSED = Outcome(Check("t", "base", "Regola."))

# It compiles the untouched code and traces it, where the product rewrites a copy.
WITNESS = """
import sys

def answer(files, steps, subject, file, line, time):
    for name, source in files:
        module = sys.modules[name[:-3]] = type(sys)(name[:-3])
        exec(compile(source, name, "exec"), vars(module))
    names, seen, waiting = dict(vars(module)), [], set()

    def trace(frame, event, _):
        if frame in waiting and (event == "return" or frame.f_lineno != line):
            waiting.remove(frame)
            seen.append(repr(eval(subject, frame.f_globals, frame.f_locals)))
        if event == "line" and (frame.f_code.co_filename, frame.f_lineno) == (file, line):
            if frame.f_code.co_name[0] != "<":
                waiting.add(frame)
        return trace

    def outcome(step):
        try:
            is_statement = " = " in step.partition("(")[0]
            return repr((exec if is_statement else eval)(step, names))
        except Exception as error:
            return type(error).__name__

    for step in steps[:-1]:
        outcome(step)
    sys.settrace(trace if line else None)
    result = outcome(steps[-1])
    sys.settrace(None)
    return seen[time - 1] if line else outcome(subject) if subject else result
"""


def witnessed(program, question, seed):
    file, line = "", question.line
    if line:
        is_main = question.place.file == program.main_name
        file = f"{program.module}.py" if is_main else question.place.file
        spans = (span for span in program.cells if span.cell == question.place.cell)
        line += next((span.start - span.first for span in spans), 0)
    steps = list(question.steps[: question.step])
    files = sorted(repaired(program)[0].files.items(), key=lambda f: f[0][:-3] == program.module)
    with Sandbox(Program.from_source("teste", WITNESS)) as box:
        box.reset(seed)
        arguments = files, steps, question.subject, file, line, question.time
        return box.call("answer", *arguments, cpu_seconds=5)


def check(sheets, exercise):
    model = Program.from_file(exercise.name, exercise.solution)
    for student, questions, _ in sheets:
        for seed, question in enumerate(questions, 100):
            assert witnessed(student.program, question, seed) == question.answer, question
            if question.kind is Kind.WRONG_STEP:
                assert witnessed(model, question, seed) == question.expected != question.answer
    assert {q.kind for sheet in sheets for q in sheet.questions} == set(Kind)


def run(command, *words):
    done = CliRunner().invoke(command.command, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0, done.output


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A teacher's own exercise, and a class whose first submissions are gone."""
    root = tmp_path_factory.mktemp("orale")
    run(nuovo, "salvadanaio", "--corso", root / "corso")
    exercise = find_exercise("salvadanaio", root / "corso")
    right = exercise.solution.read_text(encoding="utf-8")
    head, cut, tail = right.partition("def in_monete")
    cells = [{"cell_type": "code", "source": s, "metadata": {}} for s in (head, cut + tail)]
    work = {
        "Finti Anna.py": right.replace("self.saldo -= ", "self.saldo += "),
        "Fasulli Omar.ipynb": json.dumps({"nbformat": 4, "cells": cells}),
        "Posticci Mei/salvadanaio.py": "from monete import *\n" + head,
        "Posticci Mei/monete.py": "MONETE = (50, 20, 5)\n" + cut + tail,
        "Inventati Luca.py": right.replace("monete = []", "monete = ['</code><script>']"),
        "Fittizi Noemi.py": exercise.skeleton.read_text(encoding="utf-8"),
    }

    def grade(source, *more):
        options = ["--corso", exercise.root, "--uscita", root / "r", "--processi", 1]
        run(correggi, "salvadanaio", source, *options, *more)
        return root / "r/orale.html"

    grade(write(root / "consegne", work))
    shutil.rmtree(root / "consegne")
    late = write(root / "tardi", {"Assenti Sara.py": right.replace("max(self.", "max(self..")})
    page = grade(late, "--orale")
    return exercise, read_results(root / "r/risultati.json"), page, lambda: grade(late), late


@pytest.mark.parametrize("isolation", ["processo", "wasm"])
def test_the_page_holds_true_answers_and_the_same_in_either_worker(own, isolation):
    if isolation == "wasm" and not has_wasm():
        pytest.skip("needs WebAssembly")
    exercise, results, path, *_ = own
    sheets = sheets_for(results, exercise, isolation, 1)
    check(sheets, exercise)
    assert [sheet.student.student for sheet in sheets if not sheet.questions] == ["Fittizi Noemi"]
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    questions = [question for sheet in sheets for question in sheet.questions]
    cards, key = page.select(".question"), page.select(".answers li")
    for question, card, printed in zip(questions, cards, key, strict=True):
        assert tuple(step.text for step in card.select(".steps li")) == question.steps
        assert question.answer in [code.text for code in printed.select("code")]
        assert card.select_one("details p").text == printed.text
    assert "<script>" in page.text and not page.select("script")


def test_the_wrong_step_is_where_the_state_goes_wrong_not_where_it_shows(own):
    exercise, results, *_ = own
    anna = [student for student in results.students if student.student == "Finti Anna"]
    (sheet,) = sheets_for(replace(results, students=tuple(anna)), exercise, "processo", 1)
    wrong = sheet.questions[-1]
    assert ".togli(" in wrong.steps[wrong.step - 1] and wrong.subject == "salvadanaio.saldo"


def test_the_sheets_stay_until_a_work_changes(own):
    _, _, path, grade_again, late = own
    before = path.read_bytes()
    assert grade_again().read_bytes() == before
    with (late / "Assenti Sara.py").open("a", encoding="utf-8") as file:
        file.write("x = 1\n")
    assert not grade_again().exists()
    path.write_bytes(before)  # for the other tests


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
def test_the_answers_on_the_games_are_true(name, tmp_path):
    exercise = find_exercise(name)
    mistakes = known_mistakes(exercise)
    work = {
        "Finti Anna.py": mistakes[len(mistakes) // 3].source,
        "Fasulli Omar.py": (exercise.solution_dir / "stili/contenitori.py").read_bytes(),
    }
    out = tmp_path / "r"
    run(correggi, name, write(tmp_path / "c", work), "--uscita", out, "--processi", 1)
    sheets = sheets_for(read_results(out / "risultati.json"), exercise, "processo", 1)
    assert [len(sheet.questions) for sheet in sheets] == [4, 4]
    check(sheets, exercise)


@pytest.mark.parametrize(
    ("top", "value"),
    [
        ("import random", "random.random() < 0.999"),
        ("from random import SystemRandom as S", "S().random() < 0.999"),
        ("import random\ndado = random.Random()", "dado.random() < 0.999"),
        ("import random\nC = [0] * 999 + [1]\nrandom.shuffle(C)", "C[0]"),
        ("import datetime", "datetime.date.today().year"),
        ("from time import time", "time() > 0"),
        ("", "[x for x in {'a', 'b'}][0]"),
        ("", "object()"),
        ("def fermo():\n    while True:\n        pass", "fermo()"),
    ],
)
def test_nothing_is_asked_that_depends_on_chance_or_never_ends(top, value):
    source = f"{top}\ndef f():\n    x = {value}\n    return x\ndef g():\n    return 1 + 1\n"
    material = Material([Case("base", ("f()",)), Case("base", ("g()",))], [], "", None, "processo")
    questions = questions_on(Program.from_source("m", source), [PASSED], material, "")
    assert [(question.steps, question.answer) for question in questions] == [(("g()",), "2")]
