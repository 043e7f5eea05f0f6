"""The HTML pages. Each is one self-contained file, with no script."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup

from settebello.feedback.html import failure_html, prose
from settebello.feedback.problems import Problem, problems_of
from settebello.feedback.text import located
from settebello.feedback.words import UNREADABLE, where
from settebello.judge.model import Check
from settebello.program.model import Program
from settebello_docente.grading.marks import max_points
from settebello_docente.grading.parts import parts_of, rubric_of, step_marks
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.reports import wording
from settebello_docente.reports.cards import CardPictures
from settebello_docente.reports.listing import anchor, colour_ahead, excerpt, listing
from settebello_docente.reports.overview import Overview
from settebello_docente.reports.page_files import CLASS_PAGE, PRINT_PAGE, page_names, signature
from settebello_docente.templating import page_templates

TEMPLATES = Path(__file__).parent / "templates"
# More are not a class, and nobody prints them together.
_MOST_PRINTED = 200
_PASSED, _FAILED = '<td class="y">✓</td>', '<td class="n">✗</td>'
_FOLLOWS, _UNWRITTEN = '<td class="f">↳</td>', '<td class="u">·</td>'


class Pages:
    def __init__(
        self, results: Results, *more_templates: Path, beside: Mapping[str, str] = {}
    ) -> None:
        """`beside` are the other pages of the folder, with the words of their links."""
        self._results, self._beside = results, beside
        self.names = page_names(results)
        self.is_printable = 0 < len(results.students) <= _MOST_PRINTED
        self._templates = report_templates(*more_templates)
        illustrate = CardPictures(results.cards).illustrate
        self._templates.globals |= {
            "results": results,
            "max_points": max_points(results.settings),
            "followed_note": wording.FOLLOWED_NOTE,
            "notes_on": wording.remarks,
            "located": located,
            "listing": listing,
            "anchor": anchor,
            "verdicts": _verdicts,
            "excerpt": excerpt,
            "design_titles": wording.DESIGN,
            "where": where,
            "unreadable": UNREADABLE,
            "explained": lambda failure: Markup(failure_html(failure, illustrate=illustrate)),
            "levels": {
                level.name: level
                for marked in (results, *map(results.seen_by, results.students))
                for level in marked.levels
            },
            "parts_of": parts_of,
            "rubric_of": rubric_of,
            "step_marks": step_marks,
            "part_headings": wording.part_headings,
            "part_marks": wording.part_marks,
        }

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each page's path in the output folder, and its text."""
        for name, student in zip(self.names, self._results.students, strict=True):
            yield name, self.student_page(student, name)
        yield CLASS_PAGE, self.class_page()
        if self.is_printable:
            yield PRINT_PAGE, self.print_page()

    def print_page(self) -> str:
        sheets = (
            Markup(self.student_page(student, layout="sheet.html", on_paper=True))
            for student in self._results.students
        )
        return self.page("print.html", PRINT_PAGE, sheets=sheets)

    def page(self, template: str, name: str = "", **values: Any) -> str:
        return self._templates.get_template(template).render(values, signature=signature(name))

    def student_page(
        self, student: StudentResult, name: str = "", template: str = "student.html", **more: Any
    ) -> str:
        own = self._results.seen_by(student)
        more = {"results": own, "max_points": max_points(own.settings)} | more
        return self._templates.get_template(template).render(
            more, student=student, problems=problems_of(student.outcomes), signature=signature(name)
        )

    def class_page(self) -> str:
        overview = Overview(self._results)
        problems = [problems_of(student.outcomes) for student in self._results.students]
        return self._templates.get_template("class.html").render(
            overview=overview,
            problems=problems,
            grids=[
                _grid(self._results, student, own)
                for student, own in zip(self._results.students, problems, strict=True)
            ],
            mistakes=overview.common_mistakes(problems),
            links=list(map(quote, self.names)),
            beside={
                **({PRINT_PAGE: "Stampa le pagine di tutti"} if self.is_printable else {}),
                **self._beside,
            },
            grid_row=_grid_row,
            signature=signature(CLASS_PAGE),
        )


def prepare_pages(programs: Iterable[Program]) -> None:
    """The slow work that needs no marks, for a core that would otherwise be idle."""
    templates = report_templates()
    for name in templates.list_templates():
        templates.get_template(name)
    for program in programs:
        colour_ahead(program)


def report_templates(*more: Path) -> Environment:
    """With the words that every page uses."""
    templates = page_templates(TEMPLATES, *more)
    templates.filters |= {
        "number": wording.number,
        "day": wording.day,
        "prose": _prose,
        "sentence": _sentence,
    }
    templates.globals |= {
        "states": wording.STATES,
        "setbacks": wording.SETBACKS,
        "count": wording.count,
    }
    return templates


def _verdicts(student: StudentResult, level: str) -> list[bool]:
    return [outcome.passed for outcome in student.outcomes if outcome.check.level == level]


def _grid(results: Results, student: StudentResult, problems: list[Problem]) -> dict[str, str]:
    """A cell for each test of the class, so that no row looks unlike the others."""
    outcomes = results.class_outcomes(student)
    cells = {outcome.check.id: _PASSED for outcome in outcomes}
    problems = problems_of(outcomes) if student.terms else problems
    for problem in problems:
        idle = problem.is_unwritten or student.load_failure
        cells |= {check.id: _UNWRITTEN if idle else _FOLLOWS for check in problem.checks}
        cells[problem.check.id] = _UNWRITTEN if idle else _FAILED
    return cells


def _grid_row(cells: dict[str, str], checks: list[Check]) -> Markup:
    return Markup("".join(cells.get(check.id, _UNWRITTEN) for check in checks))


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024)
def _prose(text: str) -> Markup:
    return Markup(prose(text))
