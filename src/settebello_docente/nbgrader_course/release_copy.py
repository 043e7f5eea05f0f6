"""The notebooks of notebooks/compiti/, which `settebello verifica --aggiorna` rewrites."""

from nbgrader.preprocessors import InstantiateTests, SaveCells

from settebello.exercises import Exercise
from settebello_docente.grading.settings import Settings
from settebello_docente.nbgrader_course.notebooks import as_text, source_notebook
from settebello_docente.nbgrader_course.plugins.release import ForbidKernel, release_steps


def released_notebook(exercise: Exercise) -> str:
    """What generate_assignment gives, without the steps that need a course."""
    notebook = source_notebook(exercise, Settings().fitted(exercise).points)
    for step in release_steps():
        if step not in (InstantiateTests, SaveCells, ForbidKernel):
            notebook, _ = step().preprocess(notebook, {})
    return as_text(notebook)
