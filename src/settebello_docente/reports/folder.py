"""The output folder. Settebello replaces and removes only the files that it wrote itself."""

import contextlib
import json
import re
import time
from pathlib import Path, PurePosixPath

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello.formats import require_known_format
from settebello_docente.grading.results import Results
from settebello_docente.grading.results_file import FORMAT, RESULTS_FILE, write_results

CLASS_PAGE = "classe.html"
STUDENTS_FOLDER = "studenti"
CACHE_FOLDER = ".cache-settebello"
EARLIER_RESULTS = "risultati-precedenti"

_RESULTS_HEAD = re.compile(rb'\{\s*"formato": (\d+),\s*"esercizio": "(\w+)"')
_STUDENT_NAME = re.compile(rb'\{\s*"studente": ("(?:[^"\\]|\\.)*")')
_DRAFT = re.compile(r"\.\d+-\d+\.tmp")
_ABANDONED_SECONDS = 60


def signature(page: str) -> str:
    """A page names itself, so a copy that the teacher saved under another name is theirs."""
    return f"Settebello {PurePosixPath(page).name};"


class OutputFolder:
    """Refuses, before any grading, a folder where writing would destroy something."""

    def __init__(self, path: Path, exercise: str) -> None:
        self.path = path
        self.cache = path / CACHE_FOLDER
        self.results = path / RESULTS_FILE
        self.class_page = path / CLASS_PAGE
        if path.exists() and not path.is_dir():
            raise UserError(f"«{path}» è un file: per --uscita serve una cartella.")
        if self.results.exists():
            self._check_earlier_results(exercise)
        self._check_page(self.class_page)

    def write(self, results: Results) -> None:
        from settebello_docente.reports.pages import Pages

        pages = Pages(results)
        for name in pages.names:
            self._check_page(self.path / name)
        self._keep_marks_about_to_vanish(results)
        write_results(self.results, results)
        current = {self.path / name for name in pages.names}
        for page in (self.path / STUDENTS_FOLDER).glob("*.html"):
            if page not in current and _is_ours(page):
                page.unlink()
        for name, html in pages:
            write_atomically(self.path / name, html)
        self._remove_abandoned_drafts()

    def _check_earlier_results(self, exercise: str) -> None:
        head = _RESULTS_HEAD.search(_head(self.results))
        if head is None:
            raise in_the_way(self.results)
        require_known_format(int(head[1]), FORMAT, self.results)
        if (earlier := head[2].decode()) != exercise:
            raise UserError(
                f"In «{self.path}» ci sono i risultati di «{earlier}»: "
                f"per «{exercise}» scegli un'altra cartella con --uscita."
            )

    def _check_page(self, page: Path) -> None:
        if page.exists() and not _is_ours(page):
            raise in_the_way(page)

    def _keep_marks_about_to_vanish(self, results: Results) -> None:
        """Grading another class into this folder must not cost the first class its marks."""
        if not self.results.exists():
            return
        data = self.results.read_bytes()
        with contextlib.suppress(ValueError):
            earlier = {json.loads(name) for name in _STUDENT_NAME.findall(data)}
            if earlier <= {student.student for student in results.students}:
                return
        keep_copy(self.results)

    def _remove_abandoned_drafts(self) -> None:
        for folder in (self.path, self.path / STUDENTS_FOLDER, self.cache):
            for draft in folder.glob(".*.tmp"):
                with contextlib.suppress(OSError):
                    age = time.time() - draft.stat().st_mtime
                    if _DRAFT.fullmatch(draft.name) and age > _ABANDONED_SECONDS:
                        draft.unlink()


def keep_copy(path: Path) -> Path:
    number = 1
    while (copy := path.parent / EARLIER_RESULTS / f"{path.stem}-{number}{path.suffix}").exists():
        number += 1
    write_atomically(copy, path.read_bytes())
    return copy


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(400)


def _is_ours(page: Path) -> bool:
    return signature(page.name).encode("utf-8", "replace") in _head(page)


def in_the_way(path: Path) -> UserError:
    return UserError(
        f"«{path}» esiste già e non l'ha scritto Settebello: "
        "spostalo, oppure scegli un'altra cartella con --uscita."
    )
