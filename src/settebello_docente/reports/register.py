"""The list to copy into the school's register, as CSV and as xlsx."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime

from settebello.text import printable
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.reports.wording import number, part_headings, part_marks, remarks

Cell = str | float | None
_WIDTHS = {"Studente": 32, "Voto": 8, "Punti": 8, "Livello": 12, "Note": 40, "Commento": 60}
_LONGEST_CELL = 32_767


def register_csv(results: Results) -> bytes:
    return italian_csv([list(_columns(results)), *(_row(results, s) for s in results.students)])


def italian_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """What an Italian Excel opens with a double click: a BOM, semicolons and decimal commas."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [
            inert(cell) if isinstance(cell, str) else "" if cell is None else number(cell)
            for cell in row
        ]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    is_formula = len(text) > 1 and text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" * is_formula + printable(text)


def register_xlsx(results: Results) -> bytes:
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        # A fixed date, so that the same results give the same bytes.
        book.set_properties({"title": printable(results.title), "created": datetime(2020, 1, 1)})
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8E7F6"})
        words = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        figure = {"align": "center", "valign": "top"}
        points, good = book.add_format(figure), book.add_format(figure | {"bold": True})
        bad = book.add_format(figure | {"bold": True, "underline": 1, "font_color": "#A3242C"})
        waiting = book.add_format(figure | {"italic": True, "bg_color": "#FDF4D7"})
        tab = book.add_worksheet("Voti")
        for column, (title, width) in enumerate(_columns(results).items()):
            tab.set_column(column, column, width)
            tab.write_string(0, column, title, heading)
        for row, student in enumerate(results.students, 1):
            for column, cell in enumerate(_row(results, student)):
                if isinstance(cell, str):
                    if cell:
                        tab.write_string(row, column, _plain(cell), words)
                elif cell is not None:
                    mark = bad if results.is_failing(student) else good
                    mark = waiting if student.provisional else mark
                    tab.write_number(row, column, cell, mark if column == 1 else points)
        tab.freeze_panes(1, 1)
        tab.set_paper(9)  # A4
        tab.set_landscape()
        tab.fit_to_pages(1, 0)
        tab.repeat_rows(0)
        tab.hide_gridlines(0)
    return buffer.getvalue()


def _plain(text: str) -> str:
    text = printable(text)[: _LONGEST_CELL - 1]
    # XlsxWriter would take this shape for the XML of formatted text.
    return f"{text} " if text.startswith("<r>") else text


def _columns(results: Results) -> dict[str, int]:
    return _WIDTHS | {heading: len(heading) + 3 for heading in part_headings(results)}


def _row(results: Results, student: StudentResult) -> list[Cell]:
    score = student.score
    return [
        student.student,
        student.mark,
        score.points if score else None,
        student.level or ("nessuno" if score else ""),
        ", ".join(remarks(student)),
        student.override.comment,
        *part_marks(results, student),
    ]
