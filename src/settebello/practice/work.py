"""Finding the folder in which a student is working."""

from dataclasses import replace
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.feedback.assessment import assess
from settebello.judge import Judge, Run
from settebello.program.folder import is_project
from settebello.program.work import Work, holds_work, work_in
from settebello.venue import how_to_reach_the_kit


def find_work(exercise: Exercise, start: Path | None = None) -> Path | None:
    """`<nome>.py` in `start` (the current folder), in `<nome>/` below it, or in `../<nome>/`."""
    files = (folder / f"{exercise.name}.py" for folder in _near(exercise, start))
    return next((file for file in files if file.is_file()), None)


def find_folder(exercise: Exercise, start: Path | None = None) -> Path | None:
    """Where `<nome>.py` is; failing that, the exercise under another name or in a notebook."""
    here, *_ = near = _near(exercise, start)
    usual = find_work(exercise, start)
    if not (usual and usual.parent == here) and is_project(here, exercise.name):
        return here
    if usual:
        return usual.parent
    return next((folder for folder in near if holds_work(exercise, folder)), None)


def require_folder(exercise: Exercise) -> Path:
    if folder := find_folder(exercise):
        return folder
    raise UserError(
        f"Non trovo {exercise.name}.py in {Path.cwd()}, né in una cartella «{exercise.name}» "
        f"qui vicino. {how_to_reach_the_kit()}"
    )


def require_work(exercise: Exercise) -> Work:
    return work_in(exercise, require_folder(exercise))


def run_work(judge: Judge, exercise: Exercise, work: Work) -> Run:
    """The run also tells which file was chosen."""
    run = assess(judge, work.program, exercise)
    return replace(run, notices=(*work.notices, *run.notices))


def work_in_progress(exercises: list[Exercise]) -> list[Exercise]:
    """The exercises that a student who names none may mean, the likeliest first.

    The one in the current folder; otherwise those that were begun; otherwise all that are near.
    """
    near = [(exercise, folder) for exercise in exercises if (folder := find_folder(exercise))]
    if not near:
        files = " o ".join(f"{exercise.name}.py" for exercise in exercises)
        raise UserError(f"In {Path.cwd()} non trovo {files}: vai nella cartella del kit.")
    near = [(ex, folder) for ex, folder in near if folder == Path.cwd().resolve()] or near
    works = [(ex, work_in(ex, folder)) for ex, folder in near]
    begun = [(ex, work) for ex, work in works if work.begun]
    begun.sort(key=lambda pair: pair[1].path.stat().st_mtime_ns, reverse=True)
    return [exercise for exercise, _ in begun or works]


def _near(exercise: Exercise, start: Path | None) -> tuple[Path, ...]:
    here = (start or Path.cwd()).resolve()
    return here, here / exercise.name, here.parent / exercise.name
