"""Adding rows for late arrivals, and columns for parts, to overrides that the teacher edited."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from settebello.errors import UserError
from settebello.files import read_text
from settebello_docente.reports.register import inert
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.overrides import named_by, overrides_sheet
from settebello_docente.roster.table import Sheet


def without_a_row(path: Path, students: Sequence[str], parts: Sequence[str]) -> list[str]:
    sheet, lookup = overrides_sheet(path, parts), NameLookup(students)
    rows = (
        [named_by(sheet.cell(cells, "student"), students, lookup) for _, cells in sheet.rows]
        if sheet
        else []
    )
    present = {found[0] for found in rows if len(found) == 1}
    return [student for student in students if sheet and student not in present]


def without_a_column(path: Path, parts: Sequence[str]) -> list[str]:
    sheet = overrides_sheet(path, parts) if parts else None
    return [part.capitalize() for part in parts if sheet and part not in sheet.places]


def extended(path: Path, students: Sequence[str], parts: Sequence[str]) -> bytes:
    """The file with all that it holds, a column for each part, and a blank row for each student."""
    # Saving from the open window would undo the rows, or meet a warning about a changed file.
    if any(path.with_name(n).exists() for n in (f"~${path.name}", f".~lock.{path.name}#")):
        raise UserError(f"{path.name} è aperto in un altro programma.")
    sheet, headings = overrides_sheet(path, parts), without_a_column(path, parts)
    assert sheet
    if not sheet.separator:
        return _extended_workbook(sheet, students, headings)
    text = io.StringIO()
    lines = read_text(path).rstrip("\n\0\x1a").split("\n")
    if headings:
        last = sheet.header_line - 1 + "".join(sheet.as_written[0]).count("\n")
        lines[last] = sheet.separator.join([lines[last].rstrip(f"{sheet.separator} "), *headings])
    text.write("\n".join(lines) + "\n")
    writer = csv.writer(text, delimiter=sheet.separator, lineterminator="\n")
    for student in students:
        row = [""] * (len(sheet.header) + len(headings))
        row[sheet.places["student"]] = inert(student)
        writer.writerow(row)
    return text.getvalue().replace("\n", "\r\n").encode("utf-8-sig")


def _extended_workbook(sheet: Sheet, students: Sequence[str], headings: Sequence[str]) -> bytes:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(sheet.path.read_bytes()), rich_text=True)
    tabs = [tab for tab in book.worksheets if any(c.value for row in tab.rows for c in row)]
    # openpyxl would drop the values that formulas gave.
    if len(tabs) != 1 or any(cell.data_type == "f" for row in tabs[0].rows for cell in row):
        raise UserError(f"{sheet.path.name} ha formule o più fogli, e non lo tocco.")
    filled = [cell for row in tabs[0].rows for cell in row if cell.value is not None]
    last, widest = max(cell.row or 0 for cell in filled), max(cell.column or 0 for cell in filled)
    for column, heading in enumerate(headings, widest + 1):
        tabs[0].cell(sheet.header_line, column, heading)
    for line, student in enumerate(students, last + 1):
        tabs[0].cell(line, sheet.places["student"] + 1, inert(student))
    book.save(saved := io.BytesIO())
    return saved.getvalue()
