"""A new exercise: a copy of example/, under the teacher's name for it."""

import os
import shutil
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root, list_exercises
from settebello.exercises.manifest import check_name, read_exercise
from settebello.files import write_atomically
from settebello_docente.masters import skeleton_of

# Its files end in .txt, so that neither pytest nor mypy takes them for ours.
_EXAMPLE = Path(__file__).with_name("example")
_PLACEHOLDER = "NOME"
_PARTS = ("esercizi", "soluzioni", "tests_livelli")


def write_exercise(name: str, course: Path) -> Exercise:
    check_name(name)
    if name in (exercise.name for exercise in list_exercises()):
        raise UserError(f"«{name}» è il nome di un esercizio incluso: scegline un altro.")
    root = course.resolve()
    folders = {part: root / part / name for part in _PARTS}
    for folder in folders.values():
        if os.path.lexists(folder):
            raise UserError(f"{folder} esiste già: scegli un altro nome. Non ho cambiato niente.")
    files: dict[Path, str] = {}
    for part, folder in folders.items():
        files |= _copies(_EXAMPLE / part, folder, name)
    master = files[folders["soluzioni"] / f"{name}.py"]
    files[folders["esercizi"] / f"{name}.py"] = skeleton_of(master)
    if root != bundled_root():
        shared = _copies(_EXAMPLE / "corso", root, name)
        files |= {path: text for path, text in shared.items() if not os.path.lexists(path)}
    try:
        for path, text in files.items():
            write_atomically(path, text)
    except BaseException:
        # Half an exercise would block the next attempt. These folders were not there before.
        for folder in folders.values():
            shutil.rmtree(folder, ignore_errors=True)
        raise
    return read_exercise(root, name)


def _copies(source: Path, target: Path, name: str) -> dict[Path, str]:
    copies = {}
    for path in sorted(source.rglob("*.txt")):
        relative = str(path.relative_to(source).with_suffix("")).replace(_PLACEHOLDER, name)
        copies[target / relative] = path.read_text("utf-8").replace(_PLACEHOLDER, name)
    return copies
