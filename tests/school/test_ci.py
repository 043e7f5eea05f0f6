"""JUnit, the job summary, the GitHub workflow and the Gradescope bundle."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello.judge.model import Cause, Check, Failure, Outcome
from settebello.judge.wasm.cache import FOLDER_VARIABLE, compiled_interpreter
from settebello_docente.ci import write_github, write_gradescope
from settebello_docente.ci.bundle import grader_files
from settebello_docente.grading.marks import Score
from settebello_docente.grading.results import Override, Results, StudentResult
from settebello_docente.grading.settings import Settings
from settebello_docente.platforms.github import job_summary
from settebello_docente.platforms.gradescope import gradescope_results
from settebello_docente.platforms.junit import junit_xml
from settebello_docente.submissions import State
from support.classes import write
from support.school import WRONG

posix = pytest.mark.skipif(sys.platform == "win32", reason="the services run bash on Linux")
NASTY = "<b>a|b</b> [x](y)\x1b\uffff\n\n# </pre>"
ONE, TWO = Check("test_uno", "iniziale", "Uno."), Check("test_due", "base", "Due.")
GRADED = StudentResult(
    NASTY,
    score=Score(25, 4, "iniziale", {}),
    outcomes=(Outcome(ONE), Outcome(TWO, Failure(Cause.WRONG, "No.", got=NASTY, expected="2"))),
    override=Override(5.5, "Orale."),
)
MISSING = StudentResult("Assenti", State.MISSING, message="Non consegnato.")
EMPTY = StudentResult("Vuoti", State.EMPTY, message="È vuoto.")
RESULTS = Results("conti", "Conti", "", Settings(), (), (ONE, TWO), (GRADED, MISSING, EMPTY))


def test_junit():
    root = ElementTree.fromstring(junit_xml(RESULTS))
    counts = [[suite.get(key) for key in ("tests", "failures", "skipped")] for suite in root]
    assert counts == [["2", "1", "0"], ["1", "0", "1"], ["1", "1", "0"]]
    assert (root.get("tests"), root.get("failures")) == ("4", "2")
    facts = {node.get("name"): node.get("value") for node in root[0].iter("property")}
    assert (facts["voto"], facts["commento"]) == ("5.5", "Orale.")
    assert "ottenuto: <b>a|b</b>" in root.find(".//failure").text


def test_the_summary_keeps_students_text_as_text_and_fits_github():
    page = MarkdownIt("commonmark").enable("table").render(job_summary(RESULTS))
    assert [page.count(tag) for tag in ("<td", "<b>", "<a ", "<h1", "</pre>")] == [15, 0, 0, 0, 3]
    assert ">5,5<" in page
    assert "Orale." in page
    long_winded = replace(EMPTY, message="x" * 100_000)
    summary = job_summary(replace(RESULTS, students=(long_winded,) * 12))
    assert len(summary.encode()) < 2**20
    assert "troppo lungo" in summary


def test_gradescope_says_at_once_that_a_file_is_unreadable():
    (test,) = gradescope_results(replace(RESULTS, students=(EMPTY,)), "after_published")["tests"]
    assert (test["status"], test["visibility"], test["output"]) == ("failed", "visible", "È vuoto.")


def test_a_bundle_has_its_own_model_alone_and_knows_the_other_exercises():
    files = grader_files(find_exercise("blackjack"), None)
    assert b"BEGIN SOLUTION" not in files["corso/esercizi/blackjack/blackjack.py"]
    assert [name for name in files if "scopa" in name or "soluzioni" in name] == [
        "corso/esercizi/scopa/esercizio.toml",
        "corso/soluzioni/blackjack/blackjack.py",
        "corso/soluzioni/blackjack/controfigure.json",
    ]


@posix
def test_the_gradescope_scripts_run_in_a_clean_folder(conti, tmp_path):
    pytest.importorskip("pip")
    settings = write(tmp_path, {"voti.toml": "pesi.avanzato = 5"}) / "voti.toml"
    write_gradescope(tmp_path / "conti.zip", conti, settings, at_once=False, isolation="wasm")
    root = write(
        tmp_path / "autograder",
        {"submission/conti/conti.py": WRONG, "submission/json.py": "raise SystemExit(9)"},
    )
    with zipfile.ZipFile(tmp_path / "conti.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    # Offline: pip finds the third-party packages here, and has to install only the bundle's wheel.
    libraries, site = tmp_path / "libraries", Path(sysconfig.get_path("purelib"))
    libraries.mkdir()
    for path in site.iterdir():
        if "settebello" not in path.name:
            (libraries / path.name).symlink_to(path)
    # pip comes from there too, since putting a new one in the environment takes seconds.
    python = f'exec "{Path(sys.executable).resolve()}" "$@" --without-pip'
    tools = write(
        tmp_path / "bin", {"python3": f"#!/bin/sh\n{python}", "apt-get": "#!/bin/sh\nexit 1"}
    )
    for tool in tools.iterdir():
        tool.chmod(0o755)
    environment = {"AUTOGRADER": str(root), "PATH": f"{tools}:{os.defpath}", "PIP_NO_INDEX": "1"}
    environment[FOLDER_VARIABLE] = str(compiled_interpreter().parents[1])
    run("bash", root / "source/setup.sh", env=environment | {"PYTHONPATH": str(libraries)})
    (installed,) = root.glob("source/ambiente/lib/*/site-packages")
    write(installed, {"libraries.pth": str(libraries)})
    run("bash", root / "run_autograder", env=environment)
    report = json.loads((root / "results/results.json").read_bytes())
    assert report["score"] == 75
    assert [(t.get("score"), t.get("max_score"), t["visibility"]) for t in report["tests"]] == [
        (None, None, "visible"),
        *[(25, 25, "after_published")] * 3,
        (0, 5, "after_published"),
        (None, None, "after_published"),
    ]
    assert "atteso:   36" in report["tests"][4]["output"]


@pytest.fixture
def workflow(conti, tmp_path):
    write_github(tmp_path / "docente", conti, None)
    return tmp_path / "docente/.github/workflows/correggi-conti.yml"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_the_workflow(workflow):
    assert run("actionlint", workflow) == ""


@posix
def test_the_workflows_grading_step(workflow, tmp_path):
    steps = yaml.safe_load(workflow.read_bytes())["jobs"]["correggi"]["steps"]
    (step,) = [step for step in steps if step.get("name") == "Correggi"]
    write(tmp_path, {"consegna/conti/conti.py": WRONG, "riepilogo.md": "prima\n"})
    given = {"STUDENTE": "3a/finti", "GITHUB_STEP_SUMMARY": "riepilogo.md"}
    path = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    run("bash", "-ec", step["run"], cwd=tmp_path, env=step["env"] | given | path)
    summary = (tmp_path / "riepilogo.md").read_text(encoding="utf-8")
    assert summary.startswith("prima\n## Conti")
    assert "| 3a/finti | 8 | 75 | intermedio |" in summary
    assert ElementTree.parse(tmp_path / "risultati/junit.xml").getroot().get("failures") == "1"


def test_nothing_is_overwritten_and_no_kit_gets_hidden_tests(conti, workflow, tmp_path):
    write(tmp_path, {"kit/LEGGIMI.html": "", "consegne.zip": "mie"})
    with pytest.raises(UserError, match="c'è già"):
        write_github(tmp_path / "docente", conti, None)
    with pytest.raises(UserError, match="è un kit"):
        write_github(tmp_path / "kit", conti, None)
    with pytest.raises(UserError, match="esiste già"):
        write_gradescope(tmp_path / "consegne.zip", conti, None, at_once=False)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
