"""`prova`, the check cell, `correggi` and nbgrader look at the same file of the same folder."""

import html
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass

import pytest

from settebello.program.work import CELLS
from settebello_docente.masters import cut_off
from settebello_docente.nbgrader_course.cells import split_by_level
from support.nbgrader_class import BLACKJACK, edit_notebook, fill_file, fill_notebook
from support.nbgrader_shell import Shell

STUB = "raise NotImplementedError"
# Runs a notebook in an IPython shell, with only one of its check cells.
KERNEL = """
import json, pathlib, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for notebook in pathlib.Path().glob("*.ipynb"):
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["id"].startswith("codice-"):
            shell.run_cell("".join(cell["source"]), store_history=True)
shell.run_cell("from settebello.practice import controlla_compito", store_history=True)
shell.run_cell(f"controlla_compito('blackjack', {sys.argv[1]!r})", store_history=True)
"""


def more_methods_but_fewer_parts(folder):
    def three_parts(cells, notebook):
        cell = cells["codice-base"]
        cell["source"] = "".join(cell["source"]).replace(STUB, "self.x = 1", 3)

    edit_notebook(folder / "blackjack.ipynb", three_parts)
    start, mano = (folder / "blackjack.py").read_text(encoding="utf-8").split("class Mano:")
    helpers = "    def _uno(self):\n        return 1\n\n    def _due(self):\n        return 2\n"
    text = f"{start}class Mano:\n{helpers}{mano.replace(STUB, 'self.x = 1', 2)}"
    (folder / "blackjack.py").write_text(text, encoding="utf-8")


def renamed(folder):
    fill_file(folder, "base")
    (folder / "blackjack.py").rename(folder / "gioco (1).py")


def notebook_only(folder):
    fill_notebook(folder, "base")
    (folder / "blackjack.py").unlink()


def tie(folder):
    fill_notebook(folder, "base")
    fill_file(folder, "base")


def helper_module(folder):
    parts = split_by_level(cut_off(BLACKJACK, "base"), BLACKJACK)
    cards = f"{parts.pop('inizio')}\n{parts.pop('iniziale')}\n"
    (folder / "carte.py").write_text(cards, encoding="utf-8")
    main = "\n".join(["from carte import *", *parts.values()])
    (folder / "blackjack.py").write_text(main, encoding="utf-8")


def misspelt_method(folder):
    source = cut_off(BLACKJACK, "intermedio").replace("def __str__", "def _str_", 1)
    (folder / "blackjack.py").write_text(source, encoding="utf-8")


CHOSEN = {
    misspelt_method: "blackjack.py",
    more_methods_but_fewer_parts: "blackjack.ipynb",
    renamed: "gioco (1).py",
    notebook_only: "blackjack.ipynb",
    tie: "blackjack.py",
    helper_module: "blackjack.py",
}


@dataclass
class Said:
    """What one command made of one folder: `text` is all that it printed, or stored as JSON."""

    file: str
    text: str


def printed(text):
    """Each folder has a part still to write, so a place is shown."""
    return Said(re.search(r"^\W*(.+?), (?:cella \d+, )?riga \d+", text, re.M)[1], text)


def stored(results, student):
    students = json.loads(results.read_text(encoding="utf-8"))["consegne"]
    [found] = [one for one in students if one["studente"] == student]
    return Said(found["file"].rpartition("/")[2], json.dumps(found, ensure_ascii=False))


def readable(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        return html.unescape(re.sub("<[^>]*>", " ", text))
    outputs = (output for cell in json.loads(text)["cells"] for output in cell.get("outputs", ()))
    return " ".join("".join(output["text"]) for output in outputs)


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """{case: {command: Said}}, and under "pages" the text of those about the misspelt method."""
    if sys.platform == "win32":
        pytest.skip("the shell forks")
    home = tmp_path_factory.mktemp("choice")
    shell, course, found = Shell(home), home / "corso", {}
    try:
        shell.run("settebello corso corso", home)
        shell.run("nbgrader generate_assignment blackjack", course)
        folders = {case: course / "submitted" / case.__name__ / "blackjack" for case in CHOSEN}
        for case, folder in folders.items():
            case(shutil.copytree(course / "release" / "blackjack", folder))
        shell.run("settebello correggi blackjack corso/submitted --uscita risultati", home)
        shell.run("nbgrader autograde blackjack", course)
        shell.run("nbgrader generate_feedback blackjack --student misspelt_method", course)
        for case, folder in folders.items():
            name, level = case.__name__, "iniziale" if case is misspelt_method else "intermedio"
            cell = subprocess.run(
                [sys.executable, "-c", KERNEL, level],
                cwd=folder,
                env=shell.environment,
                capture_output=True,
                encoding="utf-8",
                check=True,
            )
            graded = next((course / "autograded" / name).rglob("risultati.json"))
            found[case] = {
                "prova": printed(shell.attempt("settebello prova", folder).text),
                "cell": printed(cell.stderr.replace(CELLS, "blackjack.ipynb")),
                "correggi": stored(home / "risultati" / "risultati.json", name),
                "nbgrader": stored(graded, name),
            }
        pages = {
            "page": home.glob("risultati/studenti/misspelt*.html"),
            "formgrader": course.glob("autograded/misspelt_method/*/*.ipynb"),
            "feedback": course.glob("feedback/misspelt_method/*/*.html"),
        }
        found["pages"] = {name: readable(next(paths)) for name, paths in pages.items()}
    finally:
        shell.close()
    return found


@pytest.mark.parametrize("case", CHOSEN)
def test_every_command_chooses_the_same_file(said, case):
    files = {command: one.file for command, one in said[case].items()}
    assert files == dict.fromkeys(("prova", "cell", "correggi", "nbgrader"), CHOSEN[case])


@pytest.mark.parametrize("case", CHOSEN)
def test_prova_tells_its_choice_unless_it_is_the_usual_file(said, case):
    told = re.findall(r"o usato «blackjack/(.*?)»", said[case]["prova"].text)[:1]
    assert told == ([] if CHOSEN[case] == "blackjack.py" else [CHOSEN[case]])


def test_every_command_gives_the_same_reason(said):
    for one in said[more_methods_but_fewer_parts].values():
        assert "perché ha più parti svolte" in " ".join(one.text.split())


def test_every_command_gives_the_same_explanation(said):
    lines = cut_off(BLACKJACK, "intermedio").split("\n")
    line = lines.index("    def __str__(self):") + 1
    explanation = (
        f"blackjack.py, riga {line}, in Carta.__str__ {line} | def _str_(self): "
        "Il risultato non è quello atteso. Python cerca un metodo che si chiama proprio __str__, "
        "con due trattini bassi per parte: «_str_» non viene mai eseguito."
    )
    texts = {name: said[misspelt_method][name].text for name in ("prova", "cell")} | said["pages"]
    for name, text in texts.items():
        assert explanation in " ".join(text.replace("│", "|").split()), name
