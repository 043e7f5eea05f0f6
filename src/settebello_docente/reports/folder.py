"""The results folder: what it holds, and writing it without costing the teacher anything."""

import contextlib
import re
import time
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from settebello.errors import UserError
from settebello.files import cannot_read, write_atomically
from settebello_docente.archives import Files
from settebello_docente.grading.results import Results
from settebello_docente.grading.results_file import (
    RESULTS_FILE,
    DamagedResults,
    read_results,
    write_results,
)
from settebello_docente.managed_folder import Found, ManagedFolder
from settebello_docente.reports.overrides_form import extended, without_a_column, without_a_row
from settebello_docente.reports.page_files import CLASS_PAGE, PRINT_PAGE, STUDENTS_FOLDER, is_signed
from settebello_docente.reports.register import italian_csv
from settebello_docente.roster.overrides import (
    HEADER,
    OVERRIDES_FILE,
    overrides_files,
    unused_overrides,
)

if TYPE_CHECKING:
    from settebello_docente.reports.pages import Pages

REGISTER_XLSX, REGISTER_CSV = "registro.xlsx", "registro.csv"
MOODLE_SHEET, MOODLE_ZIP = "moodle-voti.csv", "moodle-commenti.zip"
SIMILARITY_PAGE, ORAL_PAGE = "somiglianze.html", "orale.html"
CACHE_FOLDER = ".cache-settebello"
MEMORY_FOLDER = "memoria"
HISTORY_FILE = f"{MEMORY_FOLDER}/storia.json"
EARLIER_RESULTS = "risultati-precedenti"

_REGISTERS = (REGISTER_XLSX, REGISTER_CSV)
_EXPORTS = (*_REGISTERS, MOODLE_SHEET, MOODLE_ZIP, SIMILARITY_PAGE, ORAL_PAGE)
_LINKS = {ORAL_PAGE: "Domande per l'orale", SIMILARITY_PAGE: "Confronta le consegne simili"}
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
        self._folder = ManagedFolder(path, ledger=_LEDGER, presumed=presumed, is_marked=is_signed)
        self.earlier = earlier = self._earlier_results()
        if earlier and earlier.exercise != exercise:
            raise UserError(
                f"In «{path}» ci sono i risultati di «{earlier.exercise}»: "
                f"per «{exercise}» scegli un'altra cartella con --uscita."
            )
        self._folder.refuse_foreign(
            [CLASS_PAGE, PRINT_PAGE, *(_REGISTERS if with_exports else ())], _ADVICE
        )

    def write(
        self, results: Results, exports: Files | None = None, earlier_marks: bytes = b""
    ) -> list[str]:
        """Returns what to tell the teacher. With `earlier_marks`, the earlier results are kept."""
        from settebello_docente.reports.pages import Pages  # the judge starts before this loads

        beside = {*(exports or ()), *self._standing(results)}
        pages = Pages(results, beside={n: words for n, words in _LINKS.items() if n in beside})
        self._folder.refuse_foreign([*pages.names, *(exports or ())], _ADVICE)
        lines = []
        if earlier_marks:
            marks = self.keep_copy(self.results).with_suffix(".csv")
            write_atomically(marks, earlier_marks)
            lines.append(f"I voti precedenti sono in {marks}.")
        elif self.results.exists() and not self.earlier:
            self.keep_copy(self.results)
        write_results(self.results, results)
        self._write_pages(pages)
        self._remove_abandoned_drafts()
        if exports is None:
            return lines
        return lines + self._write_exports(exports, results) + self._write_form(results)

    def keep_class(self) -> Path:
        """Copy all that is of this class to a results folder of its own."""
        number, results = 1, self.results.read_bytes()
        while ((kept := self.path / EARLIER_RESULTS / f"classe-{number}") / RESULTS_FILE).exists():
            # An interrupted grading made this copy, and may have gone on to replace the memory.
            if ManagedFolder(kept).holds(RESULTS_FILE, results):
                return kept
            number += 1
        files = [self.path / name for name in (CLASS_PAGE, PRINT_PAGE, _LEDGER, *_EXPORTS)]
        files += overrides_files(self.path)
        for name in (STUDENTS_FOLDER, MEMORY_FOLDER):
            files += (self.path / name).rglob("*")
        # The results go last: only a whole copy has them.
        for file in filter(Path.is_file, (*files, self.results)):
            try:
                write_atomically(kept / file.relative_to(self.path), file.read_bytes())
            except OSError as error:
                raise cannot_read(file, error) from error
        return kept

    def _write_form(self, results: Results) -> list[str]:
        """A form that cannot be written now costs no mark, and gets its rows next time."""
        students, lines = [student.student for student in results.students], []
        parts = results.part_names
        also = ", e così per le colonne delle parti" if parts else ""
        header = [*HEADER, *map(str.capitalize, parts)]
        for path in {self.path / OVERRIDES_FILE, *overrides_files(self.path)}:
            try:
                if path.name == OVERRIDES_FILE and self._folder.is_free(path.name):
                    blanks = ([student, *[""] * (len(header) - 1)] for student in students)
                    self._folder.write({OVERRIDES_FILE: italian_csv([header, *blanks])})
                    continue
                late, columns = without_a_row(path, students, parts), without_a_column(path, parts)
                if late or columns:
                    content = extended(path, late, parts)
                    if path.suffix.lower() == ".xlsx":  # saving it again may drop a chart
                        self.keep_copy(path)
                    write_atomically(path, content)
                lines += [
                    f"In {path.name} ho aggiunto una {what} per: {', '.join(added)}."
                    for what, added in (("riga", late), ("colonna", columns))
                    if added
                ]
            except UserError as error:
                lines.append(f"{error} Se ci manca uno studente, scrivi tu la sua riga{also}.")
        return sorted(lines) + [
            f"Non ho usato «{name}»: se contiene i tuoi ritocchi, salvalo come {OVERRIDES_FILE} "
            "o ritocchi.xlsx; se no toglilo da questa cartella."
            for name in unused_overrides(self.path, results.settings, _EXPORTS)
        ]

    def _earlier_results(self) -> Results | None:
        if self.results.is_file():
            with contextlib.suppress(DamagedResults):
                results = read_results(self.results)
                written = date.fromtimestamp(self.results.stat().st_mtime)
                return replace(results, date=results.date or written)
        # Only beside a class page of ours is an unreadable file taken for damaged results.
        if self.results.is_dir() or self._folder.found(CLASS_PAGE) is not Found.OURS:
            self._folder.refuse_foreign([RESULTS_FILE], _ADVICE)
        return None

    def _write_pages(self, pages: "Pages") -> None:
        """Pages are signed, and need no ledger: a large class's are never all in memory."""
        present = {f"{STUDENTS_FOLDER}/{p.name}" for p in self.path.glob(f"{STUDENTS_FOLDER}/*")}
        for name in filter(self._folder.is_free, present - set(pages.names)):
            (self.path / name).unlink()
        if not pages.is_printable and self._folder.found(PRINT_PAGE) is Found.OURS:
            (self.path / PRINT_PAGE).unlink()
        for name, html in pages:
            write_atomically(self.path / name, html)

    def _standing(self, results: Results) -> list[str]:
        """The oral's marks are entered, and the class graded again, while its sheets are in use."""
        is_there = (self.path / ORAL_PAGE).is_file()
        return (
            [ORAL_PAGE]
            if is_there and self.earlier and _work(self.earlier) == _work(results)
            else []
        )

    def _write_exports(self, files: Files, results: Results) -> list[str]:
        found = {name: self._folder.found(name) for name in _EXPORTS}
        found |= {name: Found.NOTHING for name in self._standing(results) if name not in files}
        # An export that was not asked for again would go on showing the old marks.
        stale = [n for n in _EXPORTS if n not in files and found[n] in (Found.OURS, Found.EDITED)]
        lines = [f"Ho tolto {name}, che era della correzione precedente." for name in stale]
        for name in _EXPORTS:
            if found[name] is Found.EDITED:
                copy = self.keep_copy(self.path / name)
                lines.append(
                    f"{name} era stato modificato: quella versione ora è {copy}. "
                    f"Per cambiare un voto scrivilo in {OVERRIDES_FILE}."
                )
        self._folder.write(files, remove=stale)
        return lines

    def keep_copy(self, path: Path) -> Path:
        """A grading that is repeated after an interruption finds its own copy."""
        number, content = 0, path.read_bytes()

        def numbered(number: int) -> Path:
            return self.path / EARLIER_RESULTS / f"{path.stem}-{number}{path.suffix}"

        while numbered(number + 1).exists():
            number += 1
        if number and numbered(number).read_bytes() == content:
            return numbered(number)
        write_atomically(copy := numbered(number + 1), content)
        return copy

    def _remove_abandoned_drafts(self) -> None:
        for folder in (self.path, self.path / STUDENTS_FOLDER, self.cache):
            for draft in folder.glob(".*.tmp"):
                with contextlib.suppress(OSError):
                    age = time.time() - draft.stat().st_mtime
                    if _DRAFT.fullmatch(draft.name) and age > _ABANDONED_SECONDS:
                        draft.unlink()


def _work(results: Results) -> set[tuple[str, str]]:
    return {(s.student, s.work_digest) for s in results.students if s.work_digest}
