"""Finding and reading the file that a student is working on."""

from contextlib import suppress
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.files import cannot_read, read_text
from settebello.judge import Program

_MAX_BYTES = 1024**2


def find_work(exercise: Exercise, start: Path | None = None) -> Path | None:
    """`<nome>.py` in `start` (the current folder), in `<nome>/` below it, or in `../<nome>/`."""
    here = (start or Path.cwd()).resolve()
    folders = (here, here / exercise.name, here.parent / exercise.name)
    files = (folder / f"{exercise.name}.py" for folder in folders)
    return next((file for file in files if file.is_file()), None)


def require_work(exercise: Exercise) -> Path:
    if path := find_work(exercise):
        return path
    raise UserError(
        f"Non trovo {exercise.name}.py in {Path.cwd()}, né in una cartella «{exercise.name}» "
        "qui vicino. Vai nella cartella del kit, e controlla che il file si chiami proprio così."
    )


def work_in_progress(exercises: list[Exercise]) -> list[Exercise]:
    """The exercises that a student who names none may mean, the likeliest first.

    The one in the current folder; otherwise those that were begun; otherwise all that are near.
    """
    near = [(exercise, path) for exercise in exercises if (path := find_work(exercise))]
    if not near:
        files = " o ".join(f"{exercise.name}.py" for exercise in exercises)
        raise UserError(f"In {Path.cwd()} non trovo {files}: vai nella cartella del kit.")
    near = [(ex, path) for ex, path in near if path.parent == Path.cwd().resolve()] or near
    begun = [(ex, path) for ex, path in near if _read(path) != _read(ex.skeleton)]
    begun.sort(key=lambda work: work[1].stat().st_mtime_ns, reverse=True)
    return [exercise for exercise, _ in begun or near]


def own_files(path: Path) -> list[Path]:
    """The student's file, and the modules beside it that it could import."""
    others = (
        other
        for other in sorted(path.parent.glob("*.py"))
        if other.stem.isidentifier() and not other.name.startswith(("test_", "conftest."))
    )
    return [path, *(other for other in others if other != path)]


def read_work(exercise: Exercise, path: Path) -> Program:
    files = {}
    for other in own_files(path)[1:]:
        with suppress(UserError):  # it matters only if it is imported, and then it is reported
            files[other.name] = _read(other)
    return Program(exercise.name, files | {path.name: _read(path)})


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise UserError(f"Non trovo più {path}.")
        if path.stat().st_size > _MAX_BYTES:
            raise UserError(f"{path} supera 1 MB: è troppo grande per essere il tuo programma.")
        return read_text(path)
    except OSError as error:
        raise cannot_read(path, error) from error
