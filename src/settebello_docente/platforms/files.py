"""The files that appear beside the pages. A teacher may well type in one, and must not lose it."""

import contextlib
import hashlib
import json
from pathlib import Path

from settebello.files import write_atomically
from settebello.formats import require_known_format
from settebello_docente.grading.results import Results
from settebello_docente.grading.results_file import RESULTS_FILE
from settebello_docente.reports.folder import in_the_way, keep_copy
from settebello_docente.reports.register import italian_csv, register_csv, register_xlsx
from settebello_docente.roster.moodle_worksheet import Worksheet
from settebello_docente.roster.overrides import HEADER, OVERRIDES_FILE

REGISTER_XLSX, REGISTER_CSV = "registro.xlsx", "registro.csv"
MOODLE_SHEET, MOODLE_ZIP = "moodle-voti.csv", "moodle-commenti.zip"
SIMILARITY_PAGE = "somiglianze.html"
_LEDGER = ".scritti-da-settebello.json"
_FORMAT = 1


class ExportedFiles:
    """A ledger holds the digests of what Settebello wrote, to tell it from the teacher's edits."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written = self._read_ledger()
        self._check([REGISTER_XLSX, REGISTER_CSV])

    def write(
        self, results: Results, worksheet: Worksheet | None, similarity_page: str | None
    ) -> list[str]:
        """Returns what to tell the teacher."""
        files = {REGISTER_CSV: register_csv(results), REGISTER_XLSX: register_xlsx(results)}
        lines = [f"Per il registro: {self._shown(REGISTER_XLSX)}"]
        if any(student.identity.moodle_id for student in results.students):
            from settebello_docente.platforms.moodle import feedback_zip, filled_worksheet

            files[MOODLE_ZIP] = feedback_zip(results)
            lines.append(f"Pagine da caricare su Moodle: {self._shown(MOODLE_ZIP)}")
            if worksheet:
                files[MOODLE_SHEET], notes = filled_worksheet(worksheet, results)
                lines += [f"Voti da caricare su Moodle: {self._shown(MOODLE_SHEET)}", *notes]
        elif worksheet:
            lines.append("Nessuno studente è nel foglio di Moodle, quindi non l'ho compilato.")
        if similarity_page is not None:
            files[SIMILARITY_PAGE] = similarity_page.encode("utf-8", "backslashreplace")
            lines.append(f"Consegne simili: {self._shown(SIMILARITY_PAGE)}")
        self._check(list(files))
        if not self._is_edited(OVERRIDES_FILE):
            blanks = ([student.student, "", ""] for student in results.students)
            files[OVERRIDES_FILE] = italian_csv([HEADER, *blanks])
        return lines + self._replace_with(files)

    def _replace_with(self, files: dict[str, bytes]) -> list[str]:
        # An export that was not asked for again would go on showing the old marks.
        stale = [n for n in (MOODLE_SHEET, MOODLE_ZIP, SIMILARITY_PAGE) if n in self._written]
        stale = [name for name in stale if name not in files and self._digest(name)]
        lines = [f"Ho tolto {name}, che era della correzione precedente." for name in stale]
        for name in filter(self._is_edited, [*files, *stale]):
            copy = keep_copy(self._folder / name)
            lines.append(
                f"{name} era stato modificato: quella versione ora è {copy}. "
                f"Per cambiare un voto scrivilo in {OVERRIDES_FILE}."
            )
        # The ledger goes first and names both versions, so an interruption confuses nothing.
        current = {name: self._digest(name) for name in files}
        for name, content in files.items():
            before = [digest for digest in self._written.get(name, []) if digest == current[name]]
            self._written[name] = [_digest_of(content), *before[:1]]
        ledger = {"formato": _FORMAT, "file": self._written}
        write_atomically(self._folder / _LEDGER, json.dumps(ledger))
        for name in stale:
            (self._folder / name).unlink()
        for name, content in files.items():
            # On Windows a file that is open in Excel cannot be replaced, even by its equal.
            if current[name] != self._written[name][0]:
                write_atomically(self._folder / name, content)
        return lines

    def _check(self, names: list[str]) -> None:
        for name in names:
            if name not in self._written and (self._folder / name).exists():
                raise in_the_way(self._folder / name)

    def _is_edited(self, name: str) -> bool:
        return self._digest(name) not in ("", *self._written.get(name, []))

    def _digest(self, name: str) -> str:
        path = self._folder / name
        return _digest_of(path.read_bytes()) if path.exists() else ""

    def _shown(self, name: str) -> Path:
        return self._folder.resolve() / name

    def _read_ledger(self) -> dict[str, list[str]]:
        path = self._folder / _LEDGER
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            ledger = json.loads(path.read_bytes())
            require_known_format(ledger["formato"], _FORMAT, path)
            return {name: list(digests) for name, digests in ledger["file"].items()}
        # Copying a folder can drop the hidden ledger: beside results, the register is still ours.
        has_results = (self._folder / RESULTS_FILE).exists()
        ours = (REGISTER_XLSX, REGISTER_CSV, MOODLE_SHEET, MOODLE_ZIP, SIMILARITY_PAGE)
        return {name: [] for name in ours} if has_results else {}


def _digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
