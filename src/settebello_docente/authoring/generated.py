"""The files that derive from a master and are kept beside it."""

from pathlib import Path

from settebello.exercises import Exercise, bundled_root
from settebello.files import read_text, write_atomically
from settebello_docente.masters import skeleton_of

PREVIOUS_SKELETON = "scheletro_precedente.txt"


def stale_files(exercise: Exercise) -> dict[Path, str]:
    """Each generated file that is missing or out of date, with the text that it should have."""
    wanted = {exercise.skeleton: skeleton_of(read_text(exercise.solution))}
    if exercise.root == bundled_root():
        from settebello_docente.nbgrader_course.release_copy import released_notebook

        notebook = exercise.root / "notebooks" / "compiti" / f"{exercise.name}.ipynb"
        wanted[notebook] = released_notebook(exercise)
    return {
        path: text for path, text in wanted.items() if not path.is_file() or read_text(path) != text
    }


def regenerate(exercise: Exercise) -> list[Path]:
    stale = stale_files(exercise)
    skeleton = exercise.skeleton
    if skeleton in stale and skeleton.is_file() and exercise.root != bundled_root():
        # A teacher may have worked in it, and a course need not be under version control.
        write_atomically(exercise.solution_dir / PREVIOUS_SKELETON, skeleton.read_bytes())
    for path, text in stale.items():
        write_atomically(path, text)
    return list(stale)
