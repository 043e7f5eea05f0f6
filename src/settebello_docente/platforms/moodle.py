"""What goes back to Moodle: its own worksheet filled in, and a zip of feedback pages."""

import csv
import html
import io
import re

from settebello.text import printable
from settebello_docente.archives import zipped
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.reports.pages import Pages
from settebello_docente.reports.register import inert
from settebello_docente.reports.wording import number
from settebello_docente.roster.moodle_worksheet import COLUMNS, Worksheet
from settebello_docente.roster.people import participant_id
from settebello_docente.roster.table import number_in
from settebello_docente.submissions import State
from settebello_docente.submissions.names import letters

# Moodle finds its columns by their exact spelling.
_HEADINGS = {letters(heading): heading for headings in COLUMNS.values() for heading in headings}


def filled_worksheet(worksheet: Worksheet, results: Results) -> tuple[bytes, list[str]]:
    """The sheet as Moodle reads it (UTF-8, commas), and what to know before uploading it."""
    sheet = worksheet.sheet
    waiting = {s.identity.moodle_id: s for s in results.students if s.identity.moodle_id}
    rows, notes = [[_HEADINGS.get(letters(cell), cell) for cell in sheet.header]], []
    for _, cells in sheet.rows:
        rows.append(row := list(map(inert, cells)))
        if "comment" in sheet.places:
            row[sheet.places["comment"]] = _inert_html(sheet.cell(cells, "comment"))
        if student := waiting.pop(participant_id(sheet.cell(cells, "id")), None):
            notes += _fill(row, student, worksheet, results.settings.top)
    notes += [
        f"{student.student} non è nel foglio di Moodle: il suo voto va messo a mano."
        for student in results.students
        if student.mark is not None and student.identity.moodle_id in ("", *waiting)
    ]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig"), notes


def _fill(row: list[str], student: StudentResult, worksheet: Worksheet, top: float) -> list[str]:
    sheet, name, notes = worksheet.sheet, student.student, []
    if student.mark is not None:
        earlier, grade = sheet.cell(row, "grade"), round(student.mark / top * worksheet.highest, 2)
        row[sheet.places["grade"]] = f"{grade:.7g}"  # the point does not depend on the language
        if earlier and number_in(earlier) != grade:
            notes.append(f"In Moodle {name} aveva {earlier}: nel foglio ora ha {number(grade)}.")
        if letters(sheet.cell(row, "open")) == "no":
            notes.append(f"In Moodle la valutazione di {name} è bloccata, e non cambierà.")
    if comment := student.override.comment:
        if "comment" in sheet.places:
            # Moodle shows a comment as HTML.
            text = html.escape(comment, quote=False).replace("\n", "<br>")
            row[sheet.places["comment"]] = _inert_html(text)
        else:
            notes.append(f"Il foglio non ha i commenti: quello per {name} è solo nella sua pagina.")
    return notes


def _inert_html(text: str) -> str:
    return re.sub("^[=+@-]", lambda sign: f"&#{ord(sign[0])};", printable(text))


def feedback_zip(results: Results) -> bytes:
    pages = Pages(results)
    files = {}
    for student in results.students:
        has_news = student.mark is not None or student.override.comment
        if student.identity.moodle_id and (student.state is not State.MISSING or has_news):
            # Moodle splits at underscores (old versions want the last one) to find the number.
            name = " ".join(re.findall(r"[^\W_]+", student.student))[:80] or "Partecipante"
            folder = f"{name}_{student.identity.moodle_id}_assignsubmission_file_"
            page = pages.student_page(student).encode("utf-8", "backslashreplace")
            files[f"{folder}/correzione-{results.exercise}.html"] = page
    return zipped(files)
