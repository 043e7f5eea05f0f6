"""The commands of the teacher's pages, run as they are printed."""

import importlib
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner

from settebello.exercises import find_exercise
from settebello_docente.archives import zipped
from settebello_docente.cli import COMMANDS
from settebello_docente.demo.editing import signed
from settebello_docente.masters import cut_off
from support.classes import by_student, write
from support.school import as_csv, read_csv, worksheet_rows

DOCS = Path(__file__).parents[2] / "docs/docenti"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)


def run_commands(page, only="", language="console"):
    """Other tests run the slow ones: the demo, the cluster and the kit's page are only parsed."""
    lines = "".join(blocks(page, language)).splitlines()
    for line in (line for line in lines if line.startswith(f"settebello {only}")):
        _, name, *arguments = shlex.split(line)
        command = importlib.import_module(COMMANDS[name]).command
        if name == "demo" or {"--cluster", "--browser"} & {*arguments}:
            command.make_context(name, arguments)
        else:
            done = CliRunner().invoke(command, arguments, catch_exceptions=False)
            assert done.exit_code == 0, done.output


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = cut_off(find_exercise("blackjack"), "iniziale")
    files = {
        "elenco.csv": blocks("guida-docente.md", "csv")[0],
        "consegne/Fasulli Omar/blackjack.py": source,
        "consegne/Posticci Mei.zip": zipped({"blackjack.pdf": ""}),
        "consegne/blackjack (1).py": signed(source, "Anna Finti"),
    }
    write(tmp_path, files)
    return source


def test_from_the_kit_to_the_register(work, tmp_path):
    run_commands("guida-docente.md")
    assert (tmp_path / "kit-3A/LEGGIMI.html").is_file()
    write(tmp_path, {"risultati/ritocchi.csv": blocks("guida-docente.md", "csv")[1]})
    run_commands("guida-docente.md", "correggi")
    assert [row[:2] for row in read_csv(tmp_path / "risultati/registro.csv", ";")[1:]] == [
        ["Assenti Sara", ""],
        ["Fasulli Omar", "7,5"],
        ["Finti Anna", "4"],
        ["Posticci Mei", ""],
    ]
    if find_spec("copydetect"):
        run_commands("somiglianze.md")
        assert (tmp_path / "risultati/somiglianze.html").is_file()


def test_the_plan_of_the_unit(work, tmp_path):
    files = {
        "consegne-1/Finti Anna.py": work,
        "riconsegne/Assenti Sara.py": work,
        "consegne-2/Finti Anna.py": work,
        "consegne-3/Finti Anna.py": cut_off(find_exercise("scopa"), "iniziale"),
        "compito.toml": next(b for b in blocks("voti.md", "toml") if "[parti]" in b),
    }
    write(tmp_path, files)
    run_commands("guida-docente.md", language="shell")
    assert by_student(tmp_path / "controllo")["Assenti Sara"]["voto"] == 6
    assert 'href="orale.html"' in (tmp_path / "compito/classe.html").read_text("utf-8")
    assert (tmp_path / "compito/orale.html").is_file()
    assert "Finti Anna</a> (da 2 consegne)" in (tmp_path / "progressi.html").read_text("utf-8")


def test_the_platforms_page(work, tmp_path):
    downloads = {
        "moodle.zip": zipped({"Anna Finti_7_assignsubmission_file/blackjack.py": work}),
        "foglio.csv": as_csv(worksheet_rows({7: "Anna Finti"})),
        "submissions.zip": zipped({"fintianna_1_2_blackjack.py": work}),
        "classroom.zip": zipped({"Compito/blackjack.py": signed(work, "finti anna")}),
    }
    write(tmp_path, downloads)
    run_commands("piattaforme.md")
    assert read_csv(tmp_path / "risultati-moodle/moodle-voti.csv")[1][3] == "40"
    for platform in ("canvas", "classroom"):
        assert by_student(tmp_path / f"risultati-{platform}")["Finti Anna"]["voto"] == 4


def test_the_ci_page(work, tmp_path):
    write(tmp_path, {"lavoro/blackjack.py": work})
    run_commands("correzione-automatica.md")
    assert "| Finti Anna | 4 |" in (tmp_path / "riepilogo.md").read_text(encoding="utf-8")
    for name in ("junit.xml", "blackjack.zip", "mio-repository/.github/workflows"):
        assert (tmp_path / name).exists()
