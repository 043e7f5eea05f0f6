"""The assignment notebook, generated from an exercise's master."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from settebello.errors import UserError
from settebello.exercises import Exercise, Level
from settebello.files import read_text
from settebello.formats import require_known_format
from settebello_docente.masters import assigned_part, skeleton_of
from settebello_docente.nbgrader_course.cells import OPENING, split_by_level

FORMAT = 1
QUESTION_POINTS = 10
INTRODUCTION, QUESTION, ANSWER = "introduzione", "domanda", "risposta"
ANSWER_STUB = "Scrivi qui la tua risposta."
CODE_PREFIX, GRADE_PREFIX = "codice-", "livello-"

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_INSTRUCTIONS = """\
# {title}

Le regole e i livelli sono nella [traccia](README.md). Puoi scrivere il programma **nelle celle
di questo notebook** oppure **nel file `{name}.py`**: viene corretto quello che hai svolto.

1. Sostituisci ogni `raise NotImplementedError` con il tuo codice, un livello alla volta.
2. Esegui la cella che hai cambiato, poi quella con `controlla_compito`: ti dice che cosa manca.
3. Prima di consegnare riavvia il kernel, esegui tutte le celle e **salva**.

I controlli usano le prove pubbliche. I punti vengono dalle prove dell'insegnante, che seguono la
stessa traccia ma provano anche altri casi."""


def source_notebook(exercise: Exercise, weights: Mapping[str, float]) -> NotebookNode:
    """The teacher's copy: it holds the solution, between its markers."""
    master = assigned_part(exercise, read_text(exercise.solution))
    parts = split_by_level(master, exercise)
    for text in parts.values():
        skeleton_of(text)  # refuses a part whose markers do not pair up
    cells = [_text(INTRODUCTION, _INSTRUCTIONS.format(title=exercise.title, name=exercise.name))]
    if OPENING in parts:
        cells.append(_cell(new_code_cell, CODE_PREFIX + OPENING, parts[OPENING], solution=True))
    for level in exercise.levels:
        cells.append(_text(f"titolo-{level.name}", _heading(level)))
        if code := parts.get(level.name):
            cells.append(_cell(new_code_cell, CODE_PREFIX + level.name, code, solution=True))
        check = (
            "from settebello.practice import controlla_compito\n\n"
            f'controlla_compito("{exercise.name}", "{level.name}")'
        )
        cells.append(_cell(new_code_cell, GRADE_PREFIX + level.name, check, weights[level.name]))
    if exercise.question:
        cells += [
            _text(QUESTION, f"## Domanda di progetto\n\n{exercise.question}"),
            _cell(new_markdown_cell, ANSWER, ANSWER_STUB, QUESTION_POINTS, solution=True),
        ]
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        "settebello": {"formato": FORMAT, "esercizio": exercise.name},
    }
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    if exercise.later:
        notebook.metadata.settebello["fino_a"] = exercise.level_names[-1]
    return notebook


def exercise_of(notebook: NotebookNode) -> str | None:
    """The exercise that one of our notebooks is about; None for any other notebook."""
    own = notebook.metadata.get("settebello")
    if not isinstance(own, dict) or not isinstance(own.get("esercizio"), str):
        return None
    if not isinstance(own.get("formato"), int):
        raise UserError("Il notebook del compito è danneggiato: nei metadati manca «formato».")
    require_known_format(own["formato"], FORMAT, "Questo compito")
    return str(own["esercizio"])


def assigned_up_to(notebook: NotebookNode) -> str:
    return str(notebook.metadata.settebello.get("fino_a", ""))


def role_of(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def read_notebook(path: Path) -> NotebookNode:
    """For the course's own notebooks. A student's is never trusted to be well formed."""
    try:
        notebook: NotebookNode = nbformat.reads(read_text(path), as_version=4)
    except (ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise UserError(f"Il notebook {path} è danneggiato.") from error
    return notebook


def as_text(notebook: NotebookNode) -> str:
    return f"{nbformat.writes(notebook)}\n"


def _heading(level: Level) -> str:
    names = ", ".join(f"`{name}`" for name in level.names)
    text = f"## Livello {level.name}: {level.title}\n\nDa scrivere: {names or 'il programma'}."
    if any("." in name for name in level.names):
        text += (
            "\n\nI metodi stanno nella cella della loro classe: completali lì, "
            "poi riesegui da quella cella in giù."
        )
    return text


def _text(name: str, text: str) -> NotebookNode:
    return _cell(new_markdown_cell, name, text)


def _cell(
    new: Any, name: str, source: str, points: float | None = None, *, solution: bool = False
) -> NotebookNode:
    role = {
        "grade": points is not None,
        "grade_id": name,
        "locked": not solution,
        "schema_version": 3,
        "solution": solution,
        "task": False,
    } | ({} if points is None else {"points": points})
    cell: NotebookNode = new(source, id=name, metadata={"nbgrader": role})
    return cell
