"""The files for the register and for Moodle, which go in the results folder beside the pages."""

from pathlib import Path

from settebello_docente.archives import Files
from settebello_docente.grading.results import Results
from settebello_docente.platforms.moodle import UPLOAD_ADVICE, feedback_zip, filled_worksheet
from settebello_docente.reports.folder import (
    MOODLE_SHEET,
    MOODLE_ZIP,
    REGISTER_CSV,
    REGISTER_XLSX,
    SIMILARITY_PAGE,
)
from settebello_docente.reports.register import register_csv, register_xlsx
from settebello_docente.roster.moodle_worksheet import Worksheet


def exported_files(
    results: Results, folder: Path, worksheet: Worksheet | None, similarity_page: str | None
) -> tuple[Files, list[str]]:
    """The files, and what to tell the teacher once they are in `folder`."""
    folder = folder.resolve()
    files = {REGISTER_CSV: register_csv(results), REGISTER_XLSX: register_xlsx(results)}
    lines = [f"Per il registro: {folder / REGISTER_XLSX}"]
    if any(student.identity.moodle_id for student in results.students):
        files[MOODLE_ZIP] = feedback_zip(results)
        if worksheet:
            files[MOODLE_SHEET], notes = filled_worksheet(worksheet, results)
            lines += [f"Voti da caricare su Moodle: {folder / MOODLE_SHEET}", UPLOAD_ADVICE, *notes]
        lines.append(f"Pagine da caricare su Moodle: {folder / MOODLE_ZIP}")
    elif worksheet:
        lines.append("Nessuno studente è nel foglio di Moodle, quindi non l'ho compilato.")
    if similarity_page is not None:
        files[SIMILARITY_PAGE] = similarity_page.encode("utf-8", "backslashreplace")
        lines.append(f"Consegne simili: {folder / SIMILARITY_PAGE}")
    return files, lines
