"""Writing a course. It only ever adds files, so running it again is safe."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import LEVELS, Exercise, list_exercises
from settebello.files import read_text, write_atomically
from settebello.program.file_names import is_junk
from settebello_docente.grading.settings import Settings
from settebello_docente.kit.public import public_files
from settebello_docente.masters import skeleton_of
from settebello_docente.nbgrader_course.course import (
    CONFIG_FILE,
    COURSE_FILE,
    FORMAT,
    Course,
    path_problem,
)
from settebello_docente.nbgrader_course.notebooks import as_text, source_notebook
from settebello_docente.slugs import slug

_HOOK = re.compile(r"^\s*configure\(c\)", re.M)
_HOOK_LINES = "from settebello_docente.nbgrader_course import configure\nconfigure(c)"
_CONFIG = """\
# La configurazione di nbgrader per questo corso. Puoi cambiarla: Settebello non la riscrive.
from pathlib import Path

c = get_config()
cartella = Path(__file__).resolve().parent
c.CourseDirectory.root = str(cartella)
c.CourseDirectory.course_id = "{course_id}"

# La cartella di scambio. Se gli studenti hanno un account su questo computer, scegline una fuori
# dal corso, dove possano arrivare. Se JupyterHub ne ha già una, togli questa riga.
c.Exchange.root = str(cartella / "exchange")

# Fa correggere i compiti al giudice di Settebello: senza queste righe autograde non funziona.
from settebello_docente.nbgrader_course import configure
configure(c)
"""
_COURSE = """\
formato = {format}

# I punti tolti per ogni giorno di ritardo, anche solo cominciato.
punti_per_giorno_di_ritardo = 0

# Con false valgono le regole della prima versione: vedi «Le regole» in voti.md.
nuove_regole = true
"""
_OWN_EXERCISES = "\n# La cartella con i tuoi esercizi.\nesercizi = {path}\n"


@dataclass(frozen=True)
class Written:
    added: list[str]
    kept: list[str]


def write_course(
    root: Path, own_exercises: Path | None = None, up_to: str | None = None
) -> Written:
    if root.exists() and not root.is_dir():
        raise UserError(f"«{root}» è un file: per il corso serve una cartella.")
    if problem := path_problem(root):
        raise UserError(problem)
    root, config = root.resolve(), root / CONFIG_FILE
    course = _course(root, own_exercises)
    if config.exists() and not _HOOK.search(read_text(config)):
        raise UserError(
            f"In «{root}» c'è già un corso nbgrader, e non ne cambio la configurazione. Aggiungi "
            f"queste due righe in fondo a {CONFIG_FILE}, poi ripeti il comando:\n\n{_HOOK_LINES}"
        )
    written, settings = Written([], []), course.settings()
    files: dict[Path, str | bytes] = {
        root / COURSE_FILE: _course_file(course),
        config: _CONFIG.format(course_id=slug(root.name, as_typed=True) or "corso"),
    }
    for exercise in _assigned(list_exercises(course.exercises), up_to or settings.up_to):
        # A checkpoint and the whole exercise are two assignments of one course.
        part = f"_{exercise.level_names[-1]}" if exercise.later else ""
        folder = root / "source" / f"{exercise.name}{part}"
        if any(folder.glob("*.ipynb")):
            written.kept.append(folder.name)
        else:
            files |= {folder / name: data for name, data in _files(exercise, settings).items()}
            written.added.append(folder.name)
    for path, content in files.items():
        if not path.exists():
            write_atomically(path, content)
    return written


def _assigned(exercises: list[Exercise], up_to: str) -> list[Exercise]:
    """Without those that begin above `up_to`."""
    top = LEVELS.index(up_to or LEVELS[-1])
    return [e.up_to(up_to) for e in exercises if LEVELS.index(e.level_names[0]) <= top]


def _course(root: Path, own_exercises: Path | None) -> Course:
    own_exercises = own_exercises.resolve() if own_exercises else None
    if not (root / COURSE_FILE).exists():
        return Course(root, own_exercises)
    course = Course.read(root)
    if own_exercises and own_exercises != (course.exercises and course.exercises.resolve()):
        raise UserError(
            f"Il corso non prende gli esercizi da «{own_exercises}». Per usarli scrivi in "
            f"{root / COURSE_FILE} questa riga, poi ripeti il comando:\n\n"
            f"esercizi = {_toml_path(own_exercises, root)}"
        )
    return course


def _course_file(course: Course) -> str:
    text = _COURSE.format(format=FORMAT)
    if course.exercises:
        text += _OWN_EXERCISES.format(path=_toml_path(course.exercises, course.root))
    return text


def _toml_path(path: Path, root: Path) -> str:
    """Relative where one folder holds the other, since those move together."""
    if path.is_relative_to(root):
        path = path.relative_to(root)
    elif root.is_relative_to(path):
        path = Path(*[".."] * len(root.relative_to(path).parts))
    return json.dumps(path.as_posix(), ensure_ascii=False)


def _files(exercise: Exercise, settings: Settings) -> dict[Path, str | bytes]:
    """nbgrader releases every file but the notebook as it is, so only public ones are here."""
    if not exercise.has_secrets:
        raise UserError(f"Di «{exercise.name}» mancano la soluzione o le prove dell'insegnante.")
    skeleton = skeleton_of(read_text(exercise.solution))
    if not exercise.skeleton.is_file() or read_text(exercise.skeleton) != skeleton:
        raise UserError(
            f"{exercise.skeleton} non è lo scheletro della soluzione: "
            "rigeneralo con «settebello verifica --aggiorna»."
        )
    public = (path.relative_to(exercise.public_dir) for path in exercise.public_dir.rglob("*"))
    files: dict[Path, str | bytes] = {
        name: (exercise.public_dir / name).read_bytes()
        for name in sorted(public)
        if (exercise.public_dir / name).is_file()
        and name.suffix != ".ipynb"
        and exercise.assigns_file(name.name)
        and not any(map(is_junk, name.parts))
    }
    if exercise.later:
        files |= {Path(name): data for name, data in public_files(exercise).items()}
    # Last, because a folder with a notebook counts as complete.
    notebook = source_notebook(exercise, settings.fitted(exercise).points)
    files[Path(f"{exercise.name}.ipynb")] = as_text(notebook)
    return files
