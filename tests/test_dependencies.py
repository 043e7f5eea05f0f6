"""What is declared is what is imported, and heavy libraries load only where they are needed."""

import ast
import email
import io
import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from settebello.exercises import find_exercise
from settebello_docente import requirements
from settebello_docente.ci.bundle import grader_files
from settebello_docente.cli import COMMANDS
from settebello_docente.kit.wheel import student_wheel
from settebello_docente.requirements import name_in

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# componentize-py makes `wit_world` while it builds.
OURS = {"wit_world", "c64card", "settebello", "settebello_docente"}
DISTRIBUTIONS = {"PIL": "pillow", "_pytest": "pytest", "markdown_it": "markdown-it-py"}
TO_RUN_LESSONS = {"jupyterlab", "matplotlib"}
HEAVY = {
    *("IPython", "copydetect", "distributed", "anywidget", "matplotlib", "nbconvert"),
    *("nbformat", "nbgrader", "numpy", "openpyxl", "sqlalchemy", "traitlets", "componentize_py"),
}


def libraries(modules):
    tops = {module.partition(".")[0] for module in modules} - OURS - sys.stdlib_module_names
    return {DISTRIBUTIONS.get(top, top.lower().replace("_", "-")) for top in tops}


def imported_by(sources):
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    return {
        *(alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names),
        *(node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level),
    }


def test_the_project_declares_what_it_imports():
    sources = [p.read_bytes() for p in ROOT.glob("src/**/*.py") if "example" not in p.parts]
    extras = PROJECT["optional-dependencies"]
    declared = [*PROJECT["dependencies"], *extras["cluster"], *extras["somiglianze"]]
    expected = libraries(imported_by(sources)) | TO_RUN_LESSONS | {"pytest-timeout"}
    assert set(map(name_in, declared)) == expected


def test_the_students_wheel_declares_what_it_imports():
    with zipfile.ZipFile(io.BytesIO(student_wheel({})[1])) as wheel:
        sources = [wheel.read(name) for name in wheel.namelist() if name.endswith(".py")]
        (about,) = (wheel.read(name) for name in wheel.namelist() if name.endswith("/METADATA"))
    declared = email.message_from_bytes(about).get_all("Requires-Dist")
    assert set(map(name_in, declared)) == libraries(imported_by(sources)) | TO_RUN_LESSONS
    assert requirements.with_versions(["pytest"])[0] in declared
    assert ">=" in requirements.with_versions(["pytest"])[0]


def test_every_part_takes_its_versions_from_the_project():
    parts = {*requirements.STUDENT, *requirements.LESSONS, *requirements.CI}
    assert parts <= set(map(name_in, PROJECT["dependencies"]))


def test_the_ci_bundle_holds_all_that_it_imports_and_no_answers():
    files = grader_files(find_exercise("blackjack"), None)
    software = {n.removeprefix("software/"): files[n] for n in files if n.startswith("software/")}
    modules = {n.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for n in software}
    imported = imported_by(source for name, source in software.items() if name.endswith(".py"))
    assert {name for name in imported if name.startswith("settebello_docente")} <= modules
    assert "settebello_docente/reports/templates/class.html" in software
    assert not {name.split("/")[1] for name in software} & {"authoring", "demo", "scopa"}


def run(*arguments, cwd):
    """What the command prints, and the modules that it and its helper processes import."""
    done = subprocess.run(
        [sys.executable, "-m", "settebello_docente", *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    lines = [line for line in done.stderr.splitlines() if line.startswith("import time:")]
    return done.stdout, {line.rpartition("|")[2].strip() for line in lines}


@pytest.mark.parametrize(
    ("command", "printed", "also_spared"),
    [
        ("--help", "Comandi", {"jinja2", "pytest", "PIL", "xlsxwriter"}),
        ("prova blackjack", "iniziale", {"jinja2", "xlsxwriter"}),
        ("correggi blackjack blackjack.py --processi 1", "Per il registro", set()),
    ],
)
def test_everyday_commands_load_no_heavy_library(tmp_path, command, printed, also_spared):
    (tmp_path / "blackjack.py").write_bytes(find_exercise("blackjack").skeleton.read_bytes())
    output, modules = run(*command.split(), cwd=tmp_path)
    assert printed in output
    assert "click" in modules
    assert not modules & (HEAVY | also_spared)


SAY_EACH = """
import contextlib, io, json, sys
from settebello_docente.cli import main

for arguments in json.loads(sys.argv[1]):
    sys.argv[1:], said = arguments, io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        with contextlib.suppress(SystemExit):
            main()
    print(json.dumps(said.getvalue()))
"""


def test_help_and_usage_errors_are_italian():
    """We replace click's own words through a private door, which a new version could close."""
    mistakes = [["boh"], ["kit"], ["kit", "--boh"], ["gioca", "scopa", "--seme", "x"]]
    calls = [["--help"], *([name, "--help"] for name in COMMANDS), *mistakes]
    # In a new process: click keeps the help options that other tests made it build in English.
    said = subprocess.check_output([sys.executable, "-c", SAY_EACH, json.dumps(calls)], text=True)
    for _, text in zip(calls, map(json.loads, said.splitlines()), strict=True):
        assert text.startswith("Uso: "), text
        for english in (
            "Options",
            "Commands",
            "Show ",
            "Error:",
            "Try ",
            "Missing",
            "No such",
            "valid ",
        ):
            assert english not in text
