"""Courses, kits and CI bundles that the release wrote, and solutions to its exercises."""

import csv
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from settebello_docente.kit import kit_files
from support.classes import settebello
from support.nbgrader_class import column
from support.nbgrader_shell import Shell
from support.released import verdicts

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and bash")


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python(*arguments, folder):
    environment = os.environ | {"PYTHONUTF8": "1"}
    line = [sys.executable, *arguments]
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
def test_a_complete_solution_still_gets_ten(stored, name):
    stored("solutions")
    succeeded(settebello("correggi", name, f"svolti/{name}.py"))
    assert [(v["voto"], v["fallite"]) for v in verdicts(Path("risultati")).values()] == [(10, [])]


def test_a_course_of_exercises_verifies_unchanged_and_runs_under_pytest(stored):
    course = stored("exercises") / "miei"
    before = contents(course)
    succeeded(settebello("verifica", "salvadanaio", "--corso", course))
    assert {path: path.read_bytes() for path in before} == before
    assert "10 passed" in succeeded(python("-m", "pytest", "tests_livelli", folder=course))


@posix_only
def test_an_nbgrader_course_regrades_and_keeps_the_teachers_grades(stored, tmp_path, request):
    course = stored("exercises", "nbgrader") / "miei" / "quarta-b"
    shell = Shell(tmp_path / "jupyter")
    request.addfinalizer(shell.close)

    def grades():
        with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
            rows = sorted(csv.DictReader(file), key=lambda r: (r["assignment"], r["student_id"]))
        scores = [column(course, n) for n in ("auto_score", "manual_score", "needs_manual_grade")]
        return rows, scores, column(course, "manual_comment", "comment")

    before, own_files = grades(), contents(course / "source")
    assert column(course, "manual_score")["fittizi"]["risposta"] == 8
    shell.run("nbgrader export", course)
    assert grades() == before

    shell.run("nbgrader generate_feedback salvadanaio", course)
    page = course / "feedback/fittizi/salvadanaio/salvadanaio.html"
    assert "Risposta chiara" in page.read_text("utf-8")

    shell.run("settebello corso .", course)
    assert {path: path.read_bytes() for path in own_files} == own_files
    shell.run("nbgrader autograde blackjack --force", course)
    for route in (
        "nbgrader autograde salvadanaio --force",
        "settebello correggi salvadanaio submitted --nbgrader .",
    ):
        assert "nuove_regole = true" in shell.run(route, course)
    shell.run("nbgrader export", course)
    assert grades() == before

    marker = course / "settebello.toml"
    marker.write_text(marker.read_text("utf-8") + "\nnuove_regole = true\n", "utf-8")
    assert "nuove_regole" not in shell.run("nbgrader autograde salvadanaio --force", course)
    assert column(course, "auto_score") != before[1][0]
    assert column(course, "manual_score") == before[1][1]


def test_a_student_goes_on_working_in_a_kit(stored):
    kit = stored("kit") / "kit"
    succeeded(python("-m", "settebello", "prova", folder=kit))
    untouched = python("-m", "settebello", "prova", "scopa", folder=kit)
    assert untouched.returncode == 1 and "Carta" in untouched.stdout
    succeeded(python("-m", "pytest", "blackjack", folder=kit))


def test_refreshing_a_kit_replaces_all_but_the_students_work(stored):
    kit = stored("kit") / "kit"
    work = {name: (kit / name).read_bytes() for name in ("blackjack/blackjack.py", "appunti.txt")}
    succeeded(settebello("kit", kit))
    expected = kit_files() | work
    assert [
        name for name, content in expected.items() if (kit / name).read_bytes() != content
    ] == []


def test_what_stored_notebooks_import_is_still_there(stored):
    lines = {
        line.strip()
        for path in stored("kit", "nbgrader").rglob("*.ipynb")
        for cell in json.loads(path.read_bytes())["cells"]
        for line in "".join(cell["source"]).splitlines()
        if re.match(r"\s*(from|import) (settebello|c64card)", line)
    }
    assert "from settebello.practice import controlla_compito" in lines
    exec("\n".join(lines), {})


@posix_only
def test_a_ci_bundles_script_course_and_settings_still_grade(stored):
    stored("ci", "results")
    work = next(Path("classe/consegne").glob("Carla*"))
    script = "ci/github/correzione/salvadanaio/correggi.sh"
    line = ["bash", script, work, "Inventati Carla", "esiti"]
    environment = os.environ | {"PYTHON": sys.executable}
    succeeded(subprocess.run(line, env=environment, capture_output=True, encoding="utf-8"))
    released = verdicts(Path("classe/risultati"))["Inventati Carla"]
    assert verdicts(Path("esiti")) == {"Inventati Carla": released}


def test_a_gradescope_zip_is_replaced_and_a_github_folder_is_left_alone(stored):
    folder = stored("ci", "exercises") / "ci"
    before = contents(folder)
    refused = settebello("ci", "github", "salvadanaio", "ci/github", "--corso", "miei")
    assert refused.returncode == 1 and contents(folder) == before
    succeeded(settebello("ci", "gradescope", "salvadanaio", "ci/gradescope.zip", "--corso", "miei"))
    with zipfile.ZipFile(folder / "gradescope.zip") as archive:
        assert any(name.endswith(".whl") for name in archive.namelist())
