"""The notebook that the formgrader shows.

It is the released notebook with the student's text poured in: no cell, metadata or output of the
student's own notebook reaches nbgrader, so changing them can earn nothing.
"""

import copy
from dataclasses import dataclass

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from nbgrader.utils import is_grade, is_solution

from settebello.feedback.problems import problems_of
from settebello.feedback.text import problem_text
from settebello.judge import Program
from settebello.text import html_text, printable
from settebello_docente.grading.results import StudentResult
from settebello_docente.nbgrader_course.cells import PARTS, split_by_level
from settebello_docente.nbgrader_course.course import CourseAssignment
from settebello_docente.nbgrader_course.notebooks import (
    ANSWER,
    CODE_PREFIX,
    GRADE_PREFIX,
    INTRODUCTION,
    QUESTION,
    role_of,
)
from settebello_docente.reports.wording import STATES, count, followed_sentence

_NO_ANSWER = "Nessuna risposta."


@dataclass(frozen=True)
class Marked:
    """`points` has every grade cell's automatic points: None where a person must decide."""

    notebook: NotebookNode
    points: dict[str, float | None]
    answers: dict[str, str]


def mark_notebook(
    assignment: CourseAssignment,
    result: StudentResult,
    program: Program | None,
    answers: dict[str, str],
) -> Marked:
    notebook = copy.deepcopy(assignment.template)
    marked = Marked(notebook, {}, {})
    code = _code_by_cell(assignment, program)
    for cell in notebook.cells:
        role = role_of(cell)
        if (level := role.removeprefix(GRADE_PREFIX)) in assignment.settings.points:
            marked.points[role] = result.score.level_points[level] if result.score else 0
            cell.source = f"# Le prove dell'insegnante per il livello {level}"
            cell.outputs = [new_output("stream", text=printable(_verdict(result, level)))]
        elif role in code:
            cell.source = printable(code[role])
        elif is_solution(cell):
            answer = marked.answers[role] = printable(answers.get(role, ""))
            cell.source = answer if cell.cell_type == "code" else _as_text(answer or _NO_ANSWER)
            if is_grade(cell):
                marked.points[role] = None if answer else 0
        elif is_grade(cell):
            marked.points[role] = None  # a test cell that the teacher added: it is never run
    summary = new_markdown_cell(_as_text(_summary(result)), id="esito")
    # The answer is what the teacher comes to read, so it goes above hundreds of lines of code.
    cells = [cell for cell in notebook.cells if role_of(cell) != INTRODUCTION]
    notebook.cells = [summary, *sorted(cells, key=lambda c: role_of(c) not in (QUESTION, ANSWER))]
    if program:
        others = sorted(program.files.keys() - {f"{program.module}.py"})
        notebook.cells += [
            new_code_cell(printable(f"# {name}\n{program.files[name]}"), id=f"modulo-{number}")
            for number, name in enumerate(others)
        ]
    return marked


def _code_by_cell(assignment: CourseAssignment, program: Program | None) -> dict[str, str]:
    roles = {role_of(cell) for cell in assignment.template.cells}
    cells: dict[str, list[str]] = {CODE_PREFIX + p: [] for p in PARTS if CODE_PREFIX + p in roles}
    if program and cells:
        cell = next(iter(cells.values()))
        source = program.files[f"{program.module}.py"]
        for part, text in split_by_level(source, assignment.exercise).items():
            cell = cells.get(CODE_PREFIX + part, cell)
            cell.append(text)
    return {role: "\n\n\n".join(texts) for role, texts in cells.items()}


def _summary(result: StudentResult) -> str:
    if result.score is None:
        first = f"Non corretto ({STATES[result.state]})."
    else:
        first = f"File corretto: {result.file}."
    return "\n".join(filter(None, (first, result.message, *result.notices)))


def _verdict(result: StudentResult, level: str) -> str:
    if result.score is None or result.load_failure:
        return "Nessuna prova è potuta partire."
    outcomes = [outcome for outcome in result.outcomes if outcome.check.level == level]
    passed = count(sum(o.passed for o in outcomes), "prova superata", "prove superate")
    lines = [f"{passed} su {len(outcomes)}."]
    if points := result.score.followed_points.get(level):
        lines.append(followed_sentence(points))
    lines += [f"\n✗ {problem_text(problem)}" for problem in problems_of(outcomes)]
    return "\n".join(lines)


def _as_text(text: str) -> str:
    """The formgrader runs any script in a Markdown cell, with the teacher's rights."""
    style = "margin: 0; white-space: pre-wrap; word-break: normal; font-family: inherit"
    return f'<pre style="{style}">{html_text(text)}</pre>'
