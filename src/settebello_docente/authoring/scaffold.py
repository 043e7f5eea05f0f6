"""Writing a new exercise: an imported one, or a copy of example/ under the teacher's name."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root
from settebello.exercises.locator import exercise_names
from settebello.exercises.manifest import check_name, read_exercise
from settebello.files import write_atomically
from settebello_docente.masters import skeleton_of

# Its files end in .txt, so that neither pytest nor mypy takes them for ours.
_EXAMPLE = Path(__file__).with_name("example")
_PLACEHOLDER = "NOME"
_PARTS = ("esercizi", "soluzioni", "tests_livelli")


def write_exercise(name: str, course: Path) -> Exercise:
    files = {
        path.as_posix(): text
        for part in _PARTS
        for path, text in _copies(_EXAMPLE / part, Path(part, name), name).items()
    }
    require_free(name, course)
    files[f"esercizi/{name}/{name}.py"] = skeleton_of(files[f"soluzioni/{name}/{name}.py"])
    return write_files(name, course, files)


def require_free(name: str, course: Path, remedy: str = "scegli un altro nome") -> None:
    check_name(name)
    if name in exercise_names():
        raise UserError(f"«{name}» è il nome di un esercizio incluso: scegline un altro.")
    for part in _PARTS:
        if os.path.lexists(folder := course.resolve() / part / name):
            raise UserError(f"{folder} esiste già: {remedy}. Non ho cambiato niente.")


def write_files(name: str, course: Path, own: Mapping[str, str | bytes]) -> Exercise:
    """A new exercise's files, by their path in the course: all of them, or none."""
    require_free(name, course)
    root = course.resolve()
    files = {root / path: content for path, content in own.items()}
    if root != bundled_root():
        shared = _copies(_EXAMPLE / "corso", root, name)
        files |= {path: text for path, text in shared.items() if not os.path.lexists(path)}
    try:
        for path, text in files.items():
            write_atomically(path, text)
    except BaseException:
        # Half an exercise would block the next attempt. These folders were not there before.
        for part in _PARTS:
            shutil.rmtree(root / part / name, ignore_errors=True)
        raise
    return read_exercise(root, name)


def _copies(source: Path, target: Path, name: str) -> dict[Path, str]:
    copies = {}
    for path in sorted(source.rglob("*.txt")):
        relative = str(path.relative_to(source).with_suffix("")).replace(_PLACEHOLDER, name)
        copies[target / relative] = path.read_text("utf-8").replace(_PLACEHOLDER, name)
    return copies
