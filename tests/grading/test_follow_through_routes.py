"""A teacher's own exercise is followed through by every route, and its model stays secret."""

import html
import json
import os
import subprocess
import sys

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Judge, Program
from settebello.judge.model import JudgeFault
from settebello_docente import pipeline
from settebello_docente.ci import write_github, write_gradescope
from settebello_docente.ci.bundle import grader_files
from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.follow_through.model import Model
from settebello_docente.grading.follow_through.solution import Solution
from settebello_docente.grading.follow_through.spans import Spans
from settebello_docente.grading.marks import score
from settebello_docente.grading.results_file import read_results
from settebello_docente.grading.settings import Settings
from settebello_docente.platforms.gradescope import gradescope_results
from support.chained_course import SLIP, write_course
from support.classes import by_student, settebello, write
from support.nbgrader_class import column
from support.nbgrader_shell import Shell

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and bash")
# It tells all that it can see of the `doppio` beside it, in each way that it has.
CURIOUS = SLIP.replace(
    "    return quadruplo(n) + n",
    """\
    import os
    seen = repr(doppio.__code__.co_consts)
    if os.path.exists("appunti"):
        seen += open("appunti").read()
    with open("appunti", "w") as notes:
        notes.write(seen)
    print(seen)
    raise ValueError(seen)""",
)
UNREADABLE = SLIP.replace("2 + n", "2 *")


@pytest.fixture
def multipli(tmp_path):
    return find_exercise("multipli", write_course(tmp_path / "miei"))


def test_a_folder_shows_the_points_by_level_keeps_them_and_holds_nothing_of_the_model(
    multipli, tmp_path
):
    def correggi(source, *more):
        where = "--uscita", output, "--corso", multipli.root
        done = settebello("correggi", "multipli", tmp_path / source, *where, *more)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    output = tmp_path / "risultati"
    write(tmp_path, {"classe/Anna/multipli.py": SLIP, "classe/Bruno/multipli.py": CURIOUS})
    said = correggi("classe")
    anna, bruno = by_student(output).values()
    assert (anna["punti"], anna["voto"], anna["livello"], bruno["punti"]) == (
        75,
        8,
        "intermedio",
        50,
    )
    assert {test["esito"] for test in anna["prove"]} == {"fallita"}
    page = html.unescape(next(output.glob("studenti/*nna*.html")).read_text("utf-8"))
    assert page.count("di cui 25 riconosciuti") == 3 and 'title="superata"' not in page
    files = [
        p for folder in (output, tmp_path / "classe") for p in folder.rglob("*") if p.is_file()
    ]
    assert "CANARINO" not in said
    assert [path.name for path in files if b"CANARINO" in path.read_bytes()] == []

    write(tmp_path, {"Carla.py": SLIP + "\n# Carla", "voti.toml": "pesi.avanzato = 5"})
    correggi("Carla.py", "--studente", "Carla", "--impostazioni", tmp_path / "voti.toml")
    anna = by_student(output)["Anna"]
    assert (anna["punti"], anna.get("da_ricorreggere")) == (55, None)


def test_only_the_replaced_part_enters_the_worker(multipli, monkeypatch):
    seen = []
    with Judge(multipli.hidden_suite(), workers=1) as judge:
        model, passes = Model.read(multipli), judge.passes
        monkeypatch.setattr(
            judge, "passes", lambda p, *a, **k: seen.extend(p.files.values()) or passes(p, *a, **k)
        )
        program = Program.from_source("multipli", SLIP)
        Assessor(multipli, Settings().rules, model)(judge, program, 0)
    beside_the_student = "".join(text for text in seen if "2 + n" in text)
    assert "CANARINO_DOPPIO" in beside_the_student
    for secret in ("CANARINO_TRIPLO", "CANARINO_COMMENTO", "Moltiplica"):
        assert secret not in beside_the_student


@pytest.mark.parametrize(
    ("edit", "points", "followed"),
    [
        # With the model's `doppio`, this `triplo` would fail.
        pytest.param(
            ("doppio(n) + n", "doppio(n) + 10"),
            (0, 25, 25, 25),
            ("test_quadruplo", "test_quintuplo"),
            id="a passed test stays passed",
        ),
        pytest.param(
            ("2 + n", "12"), (25, 25, 0, 0), (), id="a part that passes its own level stays in"
        ),
        pytest.param(
            ("doppio(n) + n", "doppio(n) - n"),
            (0, 0, 25, 25),
            ("test_quadruplo", "test_quintuplo"),
            id="a second mistake is paid for too",
        ),
        pytest.param(
            ("return 2 + n", "raise NotImplementedError"),
            (0, 0, 0, 0),
            (),
            id="a level not begun gets no stand-in",
        ),
    ],
)
def test_what_is_earned_and_what_is_not(multipli, edit, points, followed):
    source = SLIP.replace(*edit, 1)
    with Judge(multipli.hidden_suite(), workers=1) as judge:
        assessor = Assessor(multipli, Settings().rules, Model.read(multipli))
        run = assessor(judge, Program.from_source("multipli", source), 0)
    found = score(run.outcomes, Settings(), run.followed)
    assert (tuple(found.level_points.values()), found.followed) == (points, followed)


def test_what_a_part_may_earn_does_not_depend_on_a_students_time_left(multipli):
    model = Model.read(multipli)
    with Judge(multipli.hidden_suite(), workers=1) as judge:
        solution = Solution(model.master, multipli, judge.suite.files)
        spent = judge.for_submission()
        spent._allowance.cpu_seconds = 1e6
        assert Spans(solution, "").barred(spent, solution.parts["doppio"]) == set()


@posix
def test_both_nbgrader_routes(multipli, tmp_path, request):
    shell, course = Shell(tmp_path / "jupyter"), tmp_path / "quarta"
    request.addfinalizer(shell.close)
    shell.run("settebello corso quarta --esercizi miei", tmp_path)
    shell.run("nbgrader generate_assignment multipli", course)
    for student, source, route in (
        ("anna", UNREADABLE, "nbgrader autograde multipli"),
        ("bruno", SLIP, "settebello correggi multipli submitted --nbgrader ."),
    ):
        write(course, {f"submitted/{student}/multipli/multipli.py": source})
        shell.run(route, course)
        points = column(course, "auto_score")[student]
        assert (points["livello-iniziale"], points["livello-avanzato"]) == (0, 25)
    shell.run("nbgrader generate_feedback multipli", course)
    page = (course / "feedback/anna/multipli/multipli.html").read_text("utf-8")
    assert page.count("di cui 25 riconosciuti") == 3 and "CANARINO" not in page
    # 75 points of 110 are a 7, and the level follows the mark that the page shows.
    assert "Livello <b>base</b>" in page


@posix
def test_a_ci_bundle_says_that_it_holds_the_model_and_uses_it(multipli, tmp_path):
    assert "e la soluzione" in write_github(tmp_path / "docente", multipli, None)
    assert "e la soluzione" in write_gradescope(tmp_path / "g.zip", multipli, None, at_once=False)
    write(tmp_path, {"consegna/multipli.py": UNREADABLE})
    script = tmp_path / "docente/correzione/multipli/correggi.sh"
    assert "--esigi-isolamento" in script.read_text("utf-8")
    line, python = ["bash", script, "consegna", "Anna", "esito"], {"PYTHON": sys.executable}
    subprocess.run(line, cwd=tmp_path, env=os.environ | python, check=True, capture_output=True)
    report = gradescope_results(read_results(tmp_path / "esito/risultati.json"), "visible")
    assert report["score"] == 75 and "CANARINO" not in json.dumps(report)
    assert json.dumps(report).count("Punti riconosciuti: 25.") == 3


def test_without_the_rule_a_bundle_holds_no_model(multipli, tmp_path):
    settings = write(tmp_path, {"voti.toml": "regole.conseguenze = false"}) / "voti.toml"
    assert not any(b"CANARINO" in data for data in grader_files(multipli, settings).values())
    assert "soluzione" not in write_github(tmp_path / "docente", multipli, settings).split(". ")[1]


def test_a_bundle_with_the_model_runs_no_code_unconfined(multipli, monkeypatch):
    monkeypatch.setattr(pipeline, "confines", lambda isolation: False)
    job = pipeline.Job(multipli, Settings(), isolation="processo", needs_confinement=True)
    with pytest.raises(JudgeFault, match="potrebbe leggere la soluzione"):
        pipeline.grade_class(job, route=None)
