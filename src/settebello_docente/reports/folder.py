"""The results folder: what it holds, and writing it without costing the teacher anything."""

import contextlib
import re
import time
from pathlib import Path

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello_docente.archives import Files
from settebello_docente.grading.results import Results
from settebello_docente.grading.results_file import (
    RESULTS_FILE,
    DamagedResults,
    Summary,
    read_summary,
    write_results,
)
from settebello_docente.managed_folder import Found, ManagedFolder
from settebello_docente.reports.pages import CLASS_PAGE, STUDENTS_FOLDER, Pages, signature
from settebello_docente.reports.register import italian_csv
from settebello_docente.roster.overrides import HEADER, OVERRIDES_FILE

REGISTER_XLSX, REGISTER_CSV = "registro.xlsx", "registro.csv"
MOODLE_SHEET, MOODLE_ZIP = "moodle-voti.csv", "moodle-commenti.zip"
SIMILARITY_PAGE = "somiglianze.html"
CACHE_FOLDER = ".cache-settebello"
EARLIER_RESULTS = "risultati-precedenti"

_REGISTERS = (REGISTER_XLSX, REGISTER_CSV)
_EXPORTS = (*_REGISTERS, MOODLE_SHEET, MOODLE_ZIP, SIMILARITY_PAGE)
_LEDGER = ".scritti-da-settebello.json"
_ADVICE = "spostalo, oppure scegli un'altra cartella con --uscita"
_DRAFT = re.compile(r"\.\d+-\d+\.tmp")
_ABANDONED_SECONDS = 60


class OutputFolder:
    """Refuses, before any grading, a folder where writing would destroy something.

    An nbgrader course has a register of its own, so its folder is not `with_exports`.
    """

    def __init__(self, path: Path, exercise: str, *, with_exports: bool = True) -> None:
        self.path = path
        self.cache = path / CACHE_FOLDER
        self.results = path / RESULTS_FILE
        self.class_page = path / CLASS_PAGE
        if path.exists() and not path.is_dir():
            raise UserError(f"«{path}» è un file: per --uscita serve una cartella.")
        # Copying a folder can drop the hidden ledger: beside results, the exports are still ours.
        presumed = _EXPORTS if self.results.exists() else ()
        self._folder = ManagedFolder(path, ledger=_LEDGER, presumed=presumed, is_marked=_is_signed)
        if (earlier := self._earlier_results()) and earlier.exercise != exercise:
            raise UserError(
                f"In «{path}» ci sono i risultati di «{earlier.exercise}»: "
                f"per «{exercise}» scegli un'altra cartella con --uscita."
            )
        self._folder.refuse_foreign([CLASS_PAGE, *(_REGISTERS if with_exports else ())], _ADVICE)

    def write(self, results: Results, exports: Files | None = None) -> list[str]:
        """Returns what to tell the teacher about files that were removed or set aside."""
        pages = Pages(
            results, similarity=SIMILARITY_PAGE if SIMILARITY_PAGE in (exports or ()) else ""
        )
        self._folder.refuse_foreign([*pages.names, *(exports or ())], _ADVICE)
        self._keep_marks_about_to_vanish(results)
        write_results(self.results, results)
        self._write_pages(pages)
        self._remove_abandoned_drafts()
        if exports is None:
            return []
        if self._folder.is_free(OVERRIDES_FILE):
            blanks = ([student.student, "", ""] for student in results.students)
            exports = exports | {OVERRIDES_FILE: italian_csv([HEADER, *blanks])}
        return self._write_exports(exports)

    def _earlier_results(self) -> Summary | None:
        if self.results.is_file():
            with contextlib.suppress(DamagedResults):
                return read_summary(self.results)
        # Only beside a class page of ours is an unreadable file taken for damaged results.
        if self.results.is_dir() or self._folder.found(CLASS_PAGE) is not Found.OURS:
            self._folder.refuse_foreign([RESULTS_FILE], _ADVICE)
        return None

    def _keep_marks_about_to_vanish(self, results: Results) -> None:
        """Grading another class into this folder must not cost the first class its marks."""
        earlier, students = self._earlier_results(), {s.student for s in results.students}
        if self.results.exists() and not (earlier and earlier.students <= students):
            self._keep_copy(self.results)

    def _write_pages(self, pages: Pages) -> None:
        """Pages are signed, and need no ledger: a large class's are never all in memory."""
        present = {f"{STUDENTS_FOLDER}/{p.name}" for p in self.path.glob(f"{STUDENTS_FOLDER}/*")}
        for name in filter(self._folder.is_free, present - set(pages.names)):
            (self.path / name).unlink()
        for name, html in pages:
            write_atomically(self.path / name, html)

    def _write_exports(self, files: Files) -> list[str]:
        found = {name: self._folder.found(name) for name in _EXPORTS}
        # An export that was not asked for again would go on showing the old marks.
        stale = [n for n in _EXPORTS if n not in files and found[n] in (Found.OURS, Found.EDITED)]
        lines = [f"Ho tolto {name}, che era della correzione precedente." for name in stale]
        for name in _EXPORTS:
            if found[name] is Found.EDITED:
                copy = self._keep_copy(self.path / name)
                lines.append(
                    f"{name} era stato modificato: quella versione ora è {copy}. "
                    f"Per cambiare un voto scrivilo in {OVERRIDES_FILE}."
                )
        self._folder.write(files, remove=stale)
        return lines

    def _keep_copy(self, path: Path) -> Path:
        number = 1
        while (copy := self.path / EARLIER_RESULTS / f"{path.stem}-{number}{path.suffix}").exists():
            number += 1
        write_atomically(copy, path.read_bytes())
        return copy

    def _remove_abandoned_drafts(self) -> None:
        for folder in (self.path, self.path / STUDENTS_FOLDER, self.cache):
            for draft in folder.glob(".*.tmp"):
                with contextlib.suppress(OSError):
                    age = time.time() - draft.stat().st_mtime
                    if _DRAFT.fullmatch(draft.name) and age > _ABANDONED_SECONDS:
                        draft.unlink()


def _is_signed(page: Path) -> bool:
    if page.suffix != ".html" or page.name == SIMILARITY_PAGE or not page.is_file():
        return False
    with page.open("rb") as file:
        return signature(page.name).encode("utf-8", "replace") in file.read(400)
