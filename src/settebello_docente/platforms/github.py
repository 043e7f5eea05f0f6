"""A GitHub job summary: the marks, then where each student should start."""

from collections.abc import Iterator

from settebello.feedback.problems import problems_of
from settebello.feedback.text import problem_text
from settebello.text import html_text, markdown_text
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.reports.wording import number, remarks

# GitHub drops a summary of more than 1 MiB.
_MOST_BYTES = 1_000_000
_MOST_PROBLEMS = 5
_CUT = "\n\nIl riepilogo è troppo lungo e finisce qui: il resto è in classe.html.\n"


def job_summary(results: Results) -> str:
    parts: list[str] = []
    size = 0
    for part in _parts(results):
        if (size := size + len(part.encode()) + 1) > _MOST_BYTES:
            return "\n".join(parts) + _CUT
        parts.append(part)
    return "\n".join(parts) + "\n"


def _parts(results: Results) -> Iterator[str]:
    yield f"## {markdown_text(results.title)}\n"
    yield "| Studente | Voto | Punti | Livello | Note |\n|---|--:|--:|---|---|"
    for student in results.students:
        score, notes = student.score, [*remarks(student), student.override.comment]
        cells = (
            student.student,
            "–" if student.mark is None else number(student.mark),
            number(score.points) if score and results.is_uniform else "–",
            (student.level or ("nessuno" if score else "–")) if results.is_uniform else "–",
            ", ".join(filter(None, notes)),
        )
        yield f"| {' | '.join(map(markdown_text, cells))} |"
    for doubt in results.doubts:
        yield f"\n{markdown_text(doubt)}"
    yield f"\nProtezioni: {markdown_text(results.protections)}"
    for student in results.students:
        if text := _advice(results, student):
            opening = "<details open>" if len(results.students) == 1 else "<details>"
            # An HTML block on one line: Markdown leaves the student's text inside it alone.
            name, body = html_text(student.student), html_text(text)
            yield f"\n{opening}<summary>{name}</summary><pre>{body}</pre></details>"


def _advice(results: Results, student: StudentResult) -> str:
    outcomes = () if student.load_failure else results.class_outcomes(student)
    problems = problems_of(outcomes)[:_MOST_PROBLEMS]
    texts = (f"[{problem.check.level}] {problem_text(problem)}" for problem in problems)
    return "\n\n".join(filter(None, [student.message, *texts, *student.notices]))
