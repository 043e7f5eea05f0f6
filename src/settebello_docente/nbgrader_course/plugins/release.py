"""`nbgrader generate_assignment`: the released cells are exactly the exercise's skeleton."""

import json
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor

from settebello_docente.masters import skeleton_of
from settebello_docente.nbgrader_course.notebooks import (
    ANSWER,
    ANSWER_STUB,
    CODE_PREFIX,
    exercise_of,
    role_of,
)

_Step = tuple[NotebookNode, Any]
_NO_KERNEL = "manca-settebello-in-nbgrader_config.py"


class ClearToSkeleton(ClearSolutions):  # type: ignore[misc]
    """The stock step would empty a cell with no markers, and leave a stub in place of a helper."""

    _ours = False

    def preprocess(self, nb: NotebookNode, resources: Any) -> _Step:
        self._ours = exercise_of(nb) is not None
        return super().preprocess(nb, resources)  # type: ignore[no-any-return]

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> _Step:
        if self._ours and role_of(cell).startswith(CODE_PREFIX):
            cell.source = skeleton_of(cell.source).strip("\n")
        elif self._ours and role_of(cell) == ANSWER:
            cell.source = ANSWER_STUB
        else:
            cell, resources = super().preprocess_cell(cell, resources, cell_index)
        return cell, resources


class ForbidKernel(NbGraderPreprocessor):  # type: ignore[misc]
    """Makes the stock autograder fail, rather than run students' code and mark on public tests.

    It takes the kernel's name from the gradebook, and runs whenever nbgrader_config.py is broken.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> _Step:
        about = resources["nbgrader"]
        if exercise_of(nb) and not self.config.GenerateAssignment.get("no_database"):
            kernel = {"name": _NO_KERNEL, "display_name": _NO_KERNEL, "language": "python"}
            with Gradebook(about["db_url"]) as gradebook:
                notebook = gradebook.find_notebook(about["notebook"], about["assignment"])
                notebook.kernelspec = json.dumps(kernel)
                gradebook.db.commit()
        return nb, resources


def release_steps(chosen: Any = None) -> list[Any]:
    steps = chosen if isinstance(chosen, list) else GenerateAssignment.preprocessors.default()
    stock = (ClearSolutions, "nbgrader.preprocessors.ClearSolutions")
    return [*(ClearToSkeleton if step in stock else step for step in steps), ForbidKernel]
