"""memoria/: the lists that a class was graded with, and where each student's work came from."""

import contextlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cattrs import BaseValidationError, structure, unstructure

from settebello.files import cannot_read, write_atomically
from settebello.formats import require_known_format
from settebello_docente.reports.folder import MEMORY_FOLDER

FORMAT = 1
_INDEX = "memoria.json"


@dataclass
class Memory:
    """The fields are the stored keys. Paths are relative to the results folder."""

    # Where the roster and Moodle's worksheet were, by the name of their option.
    liste: dict[str, str] = field(default_factory=dict)
    # The source of each student's work, for those who have left the class too.
    fonti: dict[str, str] = field(default_factory=dict)
    # For each student, the work that one from another source has replaced.
    superate: dict[str, list[str]] = field(default_factory=dict)
    # The settings' profiles, which risultati.json must not name.
    profili: dict[str, dict[str, Any]] = field(default_factory=dict)


def read_memory(folder: Path) -> Memory | None:
    path = folder / MEMORY_FOLDER / _INDEX
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError, BaseValidationError):
        stored = json.loads(path.read_bytes())
        require_known_format(stored["formato"], FORMAT, path)
        return structure(stored, Memory)
    return None


def write_memory(folder: Path, memory: Memory, lists: dict[str, Path]) -> None:
    """`lists` are the files that were read, of which it keeps copies."""
    for name, path in lists.items():
        try:
            write_atomically(copy_of(folder, name), path.read_bytes())
        except OSError as error:
            raise cannot_read(path, error) from error
    stored = json.dumps({"formato": FORMAT} | unstructure(memory), indent=1, sort_keys=True)
    write_atomically(folder / MEMORY_FOLDER / _INDEX, stored + "\n")


def copy_of(folder: Path, name: str) -> Path:
    return folder / MEMORY_FOLDER / f"{name}.copia"


def place_of(path: Path, folder: Path) -> str:
    """Relative, so that it holds when a teacher moves submissions and results together."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()
