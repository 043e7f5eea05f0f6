"""Reading the results folders that the teacher names."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from settebello.errors import UserError
from settebello_docente.grading.results import Results
from settebello_docente.grading.results_file import RESULTS_FILE, read_results
from settebello_docente.memory.history import DamagedHistory, History, read_history
from settebello_docente.reports.folder import HISTORY_FILE


@dataclass(frozen=True)
class Folder:
    path: Path
    results: Results
    history: History
    notes: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.path.name


def read_folders(paths: Iterable[Path]) -> list[Folder]:
    """In the order given. One that is named twice counts once."""
    return [_read(path) for path in dict.fromkeys(_folder(path).resolve() for path in paths)]


def _folder(path: Path) -> Path:
    if path.name == RESULTS_FILE and path.is_file():
        return path.parent
    if (path / RESULTS_FILE).is_file():
        return path
    inside = sorted(f'"{file.parent}"' for file in path.glob(f"*/{RESULTS_FILE}"))
    if inside:
        raise UserError(
            f"«{path}» contiene più in basso dei risultati. Indica quelli della classe, "
            f"nell'ordine dei compiti: {' '.join(inside)}"
        )
    if not path.exists():
        raise UserError(f"Non trovo «{path}».")
    raise UserError(
        f"«{path}» non è una cartella di risultati: serve quella che hai dato a «correggi» "
        "con --uscita."
    )


def _read(path: Path) -> Folder:
    results, notes = read_results(path / RESULTS_FILE), []
    try:
        history = read_history(path / HISTORY_FILE)
    except DamagedHistory as error:
        history = History()
        notes.append(f"{error}: di «{path.name}» mostro solo i voti di adesso.")
    # The first release kept neither a history nor a date.
    written = date.fromtimestamp((path / RESULTS_FILE).stat().st_mtime)
    history.record(results, results.date or written)
    return Folder(path, results, history, tuple(notes))
