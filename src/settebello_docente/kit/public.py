"""The part of an exercise that students may see. A file not named here stays out."""

from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.exercises.manifest import manifest_text
from settebello.exercises.model import MANIFEST
from settebello.files import read_text
from settebello_docente.archives import Files
from settebello_docente.kit.handout import assigned_handout
from settebello_docente.kit.pages import pictures_in
from settebello_docente.masters import assigned_part, skeleton_of


def public_files(exercise: Exercise) -> Files:
    folder = exercise.public_dir
    if not any(folder.glob("test_*.py")):
        raise UserError(f"In {folder} mancano le prove pubbliche (test_*.py).")
    tests = [folder / name for name in exercise.public_suite().files]
    files = {
        path.name: read_text(_inside(folder, path)).encode()
        for path in (folder / MANIFEST, exercise.handout, *tests)
    }
    files[MANIFEST] = manifest_text(exercise).encode()
    files[exercise.handout.name] = assigned_handout(exercise).encode()
    for name in pictures_in(files[exercise.handout.name].decode()):
        files[name] = _inside(folder, folder / name).read_bytes()
    files |= exercise.public_data()
    files[exercise.skeleton.name] = _skeleton(exercise).encode()
    _refuse_copied_secrets(exercise, files)
    return files


def _skeleton(exercise: Exercise) -> str:
    if not exercise.solution.is_file():
        given = read_text(_inside(exercise.public_dir, exercise.skeleton))
        return skeleton_of(assigned_part(exercise, given))
    # From the master: a teacher who tried the exercise has written answers in the skeleton.
    master = read_text(exercise.solution)
    if skeleton_of(master).strip() == master.strip():
        raise UserError(
            f"In {exercise.solution} non c'è nessun «### BEGIN SOLUTION»: "
            "gli studenti riceverebbero la soluzione intera."
        )
    return skeleton_of(assigned_part(exercise, master))


def _inside(folder: Path, path: Path) -> Path:
    inside = ".." not in path.parts[len(folder.parts) :]
    if not (inside and path.resolve().is_relative_to(folder.resolve())):
        raise UserError(f"{path} porta fuori da {folder}: nel kit vanno solo i file pubblici.")
    if not path.is_file():
        raise UserError(f"Non trovo {path}, che serve al kit.")
    return path


def _refuse_copied_secrets(exercise: Exercise, files: Files) -> None:
    # The two suites may well share their fixtures.
    names = {content.strip(): name for name, content in files.items() if name != "conftest.py"}
    for folder in (exercise.solution_dir, exercise.hidden_dir):
        for secret in sorted(folder.rglob("*.py")):
            if (text := read_text(secret).encode().strip()) and text in names:
                raise UserError(
                    f"{exercise.public_dir / names[text]} è una copia di {secret}, "
                    "che gli studenti non devono ricevere: lascia lì solo ciò che è pubblico."
                )
