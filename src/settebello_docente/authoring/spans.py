"""Storing which tests each part of the solution may not earn, so that no class waits for it."""

from pathlib import Path

from settebello.exercises import Exercise
from settebello.files import write_atomically
from settebello.judge import Judge
from settebello_docente.grading.follow_through.model import SPANS_FILE, Model


def store_spans(exercise: Exercise, isolation: str = "processo") -> Path | None:
    """None when those stored are up to date."""
    suite = exercise.hidden_suite()
    if (spans := Model.read(exercise).spans(suite)).is_stored:
        return None
    with Judge(suite, workers=1, isolation=isolation) as judge:
        write_atomically(path := exercise.solution_dir / SPANS_FILE, spans.to_text(judge))
    return path
