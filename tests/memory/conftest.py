"""The real command, with a judge that reads the verdicts from a comment in the work."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from settebello.exercises import LEVELS
from settebello.judge.model import Cause, Check, Failure, JudgeFault, Outcome, Run
from settebello_docente import pipeline
from settebello_docente.cli.correggi import command
from settebello_docente.grading.results_file import read_results
from settebello_docente.grading.runners import Runner
from settebello_docente.reports import pages
from support.classes import RIGHT, write, write_course

CHECKS = tuple(Check(f"test_{level}", level, "Regola.") for level in LEVELS)


class School:
    def __init__(self, course):
        self.course, self.is_broken, self.works = course, False, 0

    def work(self, mark):
        """A program unlike any other, worth 2, 4, 6, 8 or 10."""
        self.works += 1
        return f"{RIGHT}# passes {(mark - 2) // 2}, work {self.works}\n"

    def hand_in(self, folder, marks):
        write(Path(folder), {f"{name}.py": self.work(mark) for name, mark in marks.items()})

    def retouch(self, *rows):
        text = "\n".join(["Studente;Voto;Commento;Livello", *rows, ""])
        write(Path("risultati"), {"ritocchi.csv": text})

    def grade(self, *arguments):
        words = ["conti", *arguments, "--corso", str(self.course)]
        return CliRunner().invoke(command, words, catch_exceptions=False).output

    def grade_in_vain(self, *arguments):
        """With a judge that fails on whatever is not cached."""
        self.is_broken = True
        done = CliRunner().invoke(command, ["conti", *arguments, "--corso", str(self.course)])
        self.is_broken = False
        assert isinstance(done.exception, JudgeFault)
        return done.output

    @property
    def students(self):
        return {s.student: s for s in read_results(Path("risultati/risultati.json")).students}

    @property
    def marks(self):
        return {name: student.mark for name, student in self.students.items()}

    def run(self, program, seed):
        if self.is_broken:
            raise JudgeFault("Il disco è pieno.")
        passed = int(re.search(r"passes (\d)", program.files["conti.py"])[1])
        failures = [None] * passed + [Failure(Cause.WRONG, "No.")] * (4 - passed)
        return Run(outcomes=tuple(map(Outcome, CHECKS, failures)))


@pytest.fixture
def school(tmp_path, monkeypatch):
    made = School(write_course(tmp_path / "corso"))

    @contextmanager
    def runner(*_):
        with ThreadPoolExecutor(1) as thread:
            yield Runner(thread, made.run, lambda: CHECKS, 1)

    monkeypatch.setattr(pipeline, "_runner", runner)
    monkeypatch.setattr(pages, "page_templates", cache(pages.page_templates))
    monkeypatch.chdir(tmp_path)
    return made
