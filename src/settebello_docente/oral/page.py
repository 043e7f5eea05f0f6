"""orale.html: a sheet for each student, and the answers for the teacher."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from settebello.console import progress_bar
from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.files import read_text
from settebello.judge import Program, Suite
from settebello.judge.model import JudgeFault
from settebello.judge.pool import available_cores
from settebello.judge.process.health import fault_from
from settebello_docente.grading.results import Results, StudentResult, work_digest
from settebello_docente.oral.cases import Case, attributes_in, recorded_cases
from settebello_docente.oral.question import Kind, Question
from settebello_docente.oral.sheet import Material, questions_on
from settebello_docente.reports.pages import Pages

_TEMPLATES = Path(__file__).parent / "templates"
_NO_CODE = "La cartella non ricorda tutto il suo lavoro: ricorreggi la sua consegna con --orale."
_NO_QUESTION = "Nel suo codice non c'è ancora una parte che parta e dia un risultato certo."


class Sheet(NamedTuple):
    student: StudentResult
    questions: list[Question]
    # Why there are none.
    note: str = ""


def oral_page(results: Results, sheets: list[Sheet]) -> str:
    pages = Pages(results, _TEMPLATES)
    links = {s.student: quote(name) for s, name in zip(results.students, pages.names, strict=True)}
    return pages.page("oral.html", sheets=sheets, links=links, kinds=Kind)


def sheets_for(
    results: Results, exercise: Exercise, isolation: str, workers: int | None = None
) -> list[Sheet]:
    """A fault of the machine costs one sheet its questions, and nobody a mark."""
    suite, seed = exercise.whole.hidden_suite(), results.settings.seed

    def whole(program: Program) -> Program:
        return replace(program, data={**program.data, **suite.data})

    model = None
    if exercise.solution.is_file():
        model = whole(Program.from_source(exercise.name, read_text(exercise.solution)))
    best = max(results.students, key=lambda s: s.score.points if s.score else -1, default=None)
    cases = _cases(exercise, suite, model or (best.program if best else None), seed, isolation)
    material = Material(cases, attributes_in(suite), exercise.skeleton_text(), model, isolation)

    def sheet(student: StudentResult) -> Sheet:
        if not student.score:
            return Sheet(student, [], student.message or "Non c'è un lavoro corretto.")
        if not student.program or work_digest(student.program) != student.work_digest:
            return Sheet(student, [], _NO_CODE)
        draw = f"{seed} {student.student}"
        try:
            questions = questions_on(whole(student.program), student.outcomes, material, draw)
        except Exception as error:
            fault = error if isinstance(error, JudgeFault) else fault_from(error)
            return Sheet(student, [], f"Un guasto, che non dipende dallo studente: {fault}")
        return Sheet(student, questions, "" if questions else _NO_QUESTION)

    return _for_each(sheet, results.students, workers or available_cores())


def _cases(
    exercise: Exercise, hidden: Suite, program: Program | None, seed: int, isolation: str
) -> list[Case]:
    """The public tests are short, and meant to be read. The hidden ones fill in where they lack."""
    if not program:
        return []
    try:
        cases = recorded_cases(exercise.whole.public_suite(), program, seed, isolation)
    except UserError:
        cases = []
    if len(cases) < 20:
        try:
            cases += recorded_cases(hidden, program, seed, isolation)
        except JudgeFault:
            return cases
    return list({case.steps: case for case in cases}.values())


def _for_each(
    sheet: Callable[[StudentResult], Sheet], students: tuple[StudentResult, ...], workers: int
) -> list[Sheet]:
    sheets = []
    threads = ThreadPoolExecutor(workers)
    try:
        with progress_bar("Preparo le domande", len(students)) as advance:
            for each in threads.map(sheet, students):
                sheets.append(each)
                advance(1)
    finally:
        threads.shutdown(cancel_futures=True)
    return sheets
