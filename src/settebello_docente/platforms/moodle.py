"""What goes back to Moodle: its own worksheet filled in, and a zip of feedback pages."""

import html
import re

from settebello.text import printable
from settebello_docente.archives import zipped
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.reports.pages import Pages
from settebello_docente.reports.wording import number
from settebello_docente.roster.moodle_worksheet import COLUMNS, Worksheet, points_in
from settebello_docente.roster.people import participant_id
from settebello_docente.submissions import State
from settebello_docente.submissions.names import letters

# Moodle finds these columns by their exact spelling, and ignores the others.
_HEADINGS = {
    letters(heading): heading
    for role in ("id", "grade", "modified", "comment")
    for heading in COLUMNS[role]
}
# Moodle cannot read its own Italian dates, nor its «-», and takes both for 1970: it then skips
# everyone who has a grade record, which even the zip of pages creates.
UPLOAD_ADVICE = (
    "Quando carichi i voti, anche la prima volta, spunta la casella «Consenti la modifica di "
    "record che sono stati aggiornati più recentemente…»: senza, Moodle può saltare delle righe."
)


def filled_worksheet(worksheet: Worksheet, results: Results) -> tuple[bytes, list[str]]:
    """The sheet as Moodle reads it (UTF-8, commas), and what to know before uploading it.

    Moodle stores every comment that differs from its own, so cells go back as they were written.
    """
    sheet = worksheet.sheet
    waiting = {s.identity.moodle_id: s for s in results.students if s.identity.moodle_id}
    header, *rows = map(list, sheet.as_written)
    header, notes = [_HEADINGS.get(letters(cell), cell) for cell in header], []
    for row, (_, cells) in zip(rows, sheet.rows, strict=True):
        participant = row[sheet.places["id"]] = sheet.cell(cells, "id")
        if student := waiting.pop(participant_id(participant), None):
            notes += _fill(row, cells, student, worksheet, results.settings_of(student).top)
    if unsettled := ", ".join(s.student for s in results.students if s.provisional):
        notes.append(f"Il voto di {unsettled} è provvisorio, quindi non è nel foglio di Moodle.")
    notes += [
        f"{student.student} non è nel foglio di Moodle: il suo voto va messo a mano."
        for student in results.students
        if student.mark is not None
        and not student.provisional
        and student.identity.moodle_id in ("", *waiting)
    ]
    text = "".join(",".join(map(_quoted, row)) + "\r\n" for row in (header, *rows))
    return text.encode("utf-8-sig"), notes


def _quoted(cell: str) -> str:
    """The csv module would leave spaces unquoted, and Moodle trims those that end the file."""
    return '"{}"'.format(cell.replace('"', '""')) if re.search(r'[\s",]', cell) else cell


def _fill(
    row: list[str], cells: list[str], student: StudentResult, worksheet: Worksheet, top: float
) -> list[str]:
    sheet, name, notes = worksheet.sheet, student.student, []
    if student.mark is not None and not student.provisional:
        earlier = sheet.cell(cells, "grade")
        grade = round(student.mark / top * worksheet.highest, 2)
        row[sheet.places["grade"]] = f"{grade:.7g}"  # the point does not depend on the language
        if earlier and points_in(earlier, sheet) != grade:
            notes.append(f"In Moodle {name} aveva {earlier}: nel foglio ora ha {number(grade)}.")
        if letters(sheet.cell(cells, "open")) == "no":
            notes.append(f"In Moodle la valutazione di {name} è bloccata, e non cambierà.")
    if comment := student.override.comment:
        if "comment" in sheet.places:
            row[sheet.places["comment"]] = _as_html(comment)
        else:
            notes.append(f"Il foglio non ha i commenti: quello per {name} è solo nella sua pagina.")
    return notes


def _as_html(comment: str) -> str:
    """With no formula for a spreadsheet, and no backslash: to PHP it would escape a quote."""
    text = html.escape(printable(comment), quote=False).replace("\n", "<br>")
    return re.sub(r"^[=+@-]|\\", lambda sign: f"&#{ord(sign[0])};", text)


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
