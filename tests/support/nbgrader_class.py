"""A made-up class that does an assignment in every way, and reading its gradebook."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from settebello.exercises import find_exercise
from settebello_docente.masters import cut_off
from settebello_docente.nbgrader_course.cells import split_by_level

BLACKJACK = find_exercise("blackjack")
ANSWER = "Il banco è un partecipante, ma ha una mano."
HOSTILE_ANSWER = '<script>window.forged = 1</script>\n\n<img src=x onerror="window.forged = 1">'
GUIDE = Path(__file__).parents[2] / "docs/docenti/nbgrader.md"


def guide_commands():
    blocks = re.findall(r"```sh\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)
    return [line for block in blocks for line in block.splitlines() if not line.startswith("cd ")]


def edit_notebook(path, change):
    notebook = json.loads(path.read_text(encoding="utf-8"))
    change({cell["id"]: cell for cell in notebook["cells"]}, notebook)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def fill_notebook(folder, level, answer=""):
    def fill(cells, notebook):
        for part, text in split_by_level(cut_off(BLACKJACK, level), BLACKJACK).items():
            cells[f"codice-{part}"]["source"] = text
        if answer:
            cells["risposta"]["source"] = answer

    edit_notebook(folder / "blackjack.ipynb", fill)


def fill_file(folder, level, more=""):
    (folder / "blackjack.py").write_text(cut_off(BLACKJACK, level) + more, encoding="utf-8")


def in_notebook(folder):
    fill_notebook(folder, "avanzato", ANSWER)


def in_file(folder):
    fill_file(folder, "base")


def only_a_file(folder):
    fill_file(folder, "iniziale")
    (folder / "blackjack.py").rename(folder / "Il mio gioco (2).py")
    (folder / "blackjack.ipynb").unlink()
    (folder / "risposta.txt").write_bytes(ANSWER.encode("cp1252"))


def renamed(folder):
    fill_notebook(folder, "base")
    (folder / "blackjack.ipynb").rename(folder / "compito di Rita.ipynb")


def in_both(folder):
    fill_notebook(folder, "base")
    fill_file(folder, "iniziale")


def untouched(folder):
    pass


def empty(folder):
    (folder / "blackjack.py").unlink()
    (folder / "blackjack.ipynb").write_bytes(b"")


def looping(folder):
    fill_notebook(folder, "iniziale")

    def loop(cells, notebook):
        cell = cells["codice-iniziale"]
        endless = "    def __str__(self):\n        while True:\n            pass\n\n"
        cell["source"] = cell["source"].replace("class Mazzo", f"{endless}class Mazzo")

    edit_notebook(folder / "blackjack.ipynb", loop)


def tampering(folder):
    """Claims every point that a notebook can claim, and leaves a file if a kernel runs it."""

    def tamper(cells, notebook):
        for name, cell in cells.items():
            if name.startswith("livello-"):
                result = {"data": {"text/plain": "25"}, "metadata": {}, "execution_count": 1}
                cell["source"] = "25"
                cell["outputs"] = [result | {"output_type": "execute_result"}]
                cell["metadata"]["nbgrader"] |= {"points": 1000, "checksum": "0", "score": 1000}
        cells["codice-inizio"]["source"] = [
            *cells["codice-inizio"]["source"],
            f"\nopen({str(folder / 'eseguito')!r}, 'w').close()",
        ]
        cells["risposta"]["source"] = HOSTILE_ANSWER
        cells["risposta"]["metadata"]["nbgrader"] |= {"solution": False, "schema_version": 99}
        notebook["cells"].remove(cells["livello-base"])
        notebook["cells"].append(cells["livello-avanzato"])
        notebook["metadata"]["settebello"] = {"formato": 99, "esercizio": "scopa"}

    edit_notebook(folder / "blackjack.ipynb", tamper)
    (folder / ".settebello").mkdir()
    (folder / ".settebello" / "risultati.json").write_text("{}", encoding="utf-8")
    (folder / "blackjack.html").write_text("Voto: 10", encoding="utf-8")


STUDENTS = {
    work.__name__: work
    for work in (
        *(in_notebook, in_file, only_a_file, renamed, in_both),
        *(untouched, empty, looping, tampering),
    )
}

_GRADES = """
    FROM {table} AS t JOIN base_cell AS c ON c.id = t.cell_id
    JOIN submitted_notebook AS n ON n.id = t.notebook_id
    JOIN submitted_assignment AS s ON s.id = n.assignment_id
"""


def query(course, statement, *values):
    with closing(sqlite3.connect(course / "gradebook.db")) as database, database:
        return database.execute(statement, values).fetchall()


def column(course, name, table="grade"):
    """{student: {cell: value}}, read with SQL so that none of our code is in between."""
    found = {}
    select = f"SELECT s.student_id, c.name, {name}" + _GRADES.format(table=table)
    for student, cell, value in query(course, select):
        found.setdefault(student, {})[cell] = value
    return found


def set_by_hand(course, table, name, student, cell, value):
    which = f"SELECT t.id {_GRADES.format(table=table)} WHERE s.student_id = ? AND c.name = ?"
    query(course, f"UPDATE {table} SET {name} = ? WHERE id IN ({which})", value, student, cell)
