"""Storing which tests each part of the solution may not earn, so that no class waits for it."""

from pathlib import Path

from settebello.exercises import Exercise
from settebello.files import write_atomically
from settebello_docente.grading.follow_through.model import SPANS_FILE, Model


def store_spans(exercise: Exercise, isolation: str = "processo") -> Path | None:
    """None when those stored are up to date."""
    model = Model.read(exercise)
    if (text := model.spans_text(isolation)) == model.stored_spans:
        return None
    write_atomically(path := exercise.solution_dir / SPANS_FILE, text)
    return path
