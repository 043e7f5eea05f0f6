"""Running the lessons as a student would, in a kit, on one kernel."""

import re
from contextlib import contextmanager

import nbformat
from nbclient import NotebookClient

from settebello.exercises import bundled_root
from settebello.lessons.lesson import SECONDS, SIMULATION_SECONDS

FOLDER = bundled_root() / "notebooks" / "lezioni"
LESSONS = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
# A lesson must not depend on the names that an earlier one left behind.
_RESET = "get_ipython().run_line_magic('reset', '-f'); import os; os.chdir({!r}); del os"


def read(lesson, folder=FOLDER):
    return nbformat.read(folder / f"{lesson}.ipynb", as_version=4)


def tagged(notebook, tag):
    (index,) = (i for i, cell in enumerate(notebook.cells) if tag in cell.metadata.get("tags", ()))
    return index


def answer_its_exercise(notebook):
    """Paste the answer that is folded under «Tocca a te» into the student's cell."""
    index = tagged(notebook, "tocca-a-te")
    folded = notebook.cells[index + 2].source
    notebook.cells[index].source = re.search(r"```python\n(.*?)```", folded, re.S)[1]


def text_of(*cells):
    """What the cells print or show, without the text that stands in for pictures."""
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    return "".join(output.get("text") or output.data.get("text/html") or "" for output in outputs)


def pictures_of(*cells, kind="image/png"):
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    return [output.data for output in outputs if kind in output.get("data", ())]


@contextmanager
def kernel():
    """Yields a function that executes a notebook in a folder, and returns it with its outputs."""
    client = NotebookClient(nbformat.v4.new_notebook(), kernel_name="python3", timeout=120)

    def games():
        # Only those that the last notebook created have a name: the others were just updated.
        states = client.widget_state.values()
        return [state["view"] for state in states if state.get("_model_name") == "AnyModel"]

    def execute(notebook, folder, allow_errors=False):
        client.reset_execution_trackers()
        client.nb, client.allow_errors = notebook, allow_errors
        notebook.cells.insert(0, nbformat.v4.new_code_cell(_RESET.format(str(folder))))
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        del notebook.cells[0]
        notebook.metadata.widget_text = "\n".join(game["fault"] for game in games())
        notebook.metadata.buttons = [b["label"] for game in games() for b in game["buttons"]]
        return notebook

    with client.setup_kernel():
        yield execute


def hurried(is_on):
    """A line for a cell, after which an endless loop costs a moment and not a lesson's seconds."""
    seconds = (0.2, 0.2) if is_on else (SECONDS, SIMULATION_SECONDS)
    return (
        f"\nimport settebello.lessons.lesson as _l; _l.SECONDS, _l.SIMULATION_SECONDS = {seconds}"
    )
