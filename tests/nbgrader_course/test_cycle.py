"""The stock nbgrader commands, from generate_assignment to export."""

import html
import json
import re
import shutil

import pytest

from settebello.exercises import LEVELS, bundled_root
from support.nbgrader_class import ANSWER, BLACKJACK, STUDENTS, column, guide_commands


def levels(cycle, student):
    return [cycle.points[student][f"livello-{level}"] for level in LEVELS]


def page(cycle, student):
    path = cycle.course / "feedback" / student / "blackjack" / "blackjack.html"
    return html.unescape(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("student", "points"),
    [
        ("in_notebook", [25, 25, 25, 25]),
        ("in_file", [25, 25, 0, 0]),
        ("only_a_file", [25, 0, 0, 0]),
        ("renamed", [25, 25, 0, 0]),
        ("in_both", [25, 25, 0, 0]),
        ("untouched", [0, 0, 0, 0]),
        ("empty", [0, 0, 0, 0]),
        ("tampering", [0, 0, 0, 0]),
    ],
)
def test_points_follow_the_work_wherever_it_is(cycle, student, points):
    assert levels(cycle, student) == points


def test_an_endless_loop_costs_only_the_tests_that_reach_it(cycle):
    assert 12 < levels(cycle, "looping")[0] < 25
    assert "Tempo scaduto" in page(cycle, "looping")


def test_the_parallel_route_gives_the_same_points(cycle, shell, tmp_path):
    course = shutil.copytree(cycle.collected, tmp_path / "quarta-b")
    line = "settebello correggi blackjack submitted --nbgrader ."
    assert line in guide_commands()
    assert f"registro di nbgrader: {len(STUDENTS)}." in shell.run(line, course)
    assert column(course, "auto_score") == cycle.points
    assert column(course, "needs_manual_grade") == column(cycle.course, "needs_manual_grade")
    results = json.loads((course / "risultati" / "risultati.json").read_text(encoding="utf-8"))
    for result in results["consegne"]:
        assert (result["punti"] or 0) == pytest.approx(sum(levels(cycle, result["studente"])))
    why = {result["studente"]: result.get("provvisorio", "") for result in results["consegne"]}
    assert why["in_notebook"].endswith("ancora da valutare")
    assert why["in_file"].endswith("il voto è 5,5")
    assert why["untouched"] == why["empty"] == ""
    shell.run("nbgrader generate_feedback blackjack --student looping", course)
    shell.run("nbgrader release_feedback blackjack", course)
    path = "feedback/looping/blackjack/blackjack.html"
    assert "Tempo scaduto" in (course / path).read_text(encoding="utf-8")


def test_a_students_code_never_runs_unconfined(cycle):
    assert not (cycle.desks / "tampering" / "blackjack" / "eseguito").exists()
    assert cycle.rows["tampering"]["max_score"] == "110.0"
    assert "Voto: 10" not in page(cycle, "tampering")


def test_only_a_written_answer_waits_for_the_teacher(cycle):
    waiting = {student for student, points in cycle.points.items() if points["risposta"] is None}
    assert waiting == {"in_notebook", "only_a_file", "tampering"}
    for student in ("in_notebook", "only_a_file"):
        shown = cycle.course / "autograded" / student / "blackjack" / "blackjack.ipynb"
        assert ANSWER in shown.read_text(encoding="utf-8")


def test_export_tells_unread_work_from_a_zero(cycle):
    found = {name: (row["score"], row["stato"], row["voto"]) for name, row in cycle.rows.items()}
    assert found["in_file"] == ("50.0", "corretta", "5.5")
    assert found["untouched"] == ("0.0", "corretta", "2.0")
    assert found["empty"] == ("0.0", "vuota", "")
    assert found["in_notebook"] == ("100.0", "da_valutare", "")


def test_feedback_says_which_file_was_graded_and_what_to_do_next(cycle):
    assert "ho corretto «blackjack.ipynb», perché ha più parti svolte" in page(cycle, "in_both")
    assert f"Da scrivere: {BLACKJACK.levels[2].title}" in page(cycle, "in_file")
    assert "50 punti su 110" in page(cycle, "in_file")
    assert "il voto è provvisorio" in page(cycle, "in_notebook")
    assert "<small>Voto provvisorio</small>" in page(cycle, "in_notebook")
    assert "provvisorio" not in page(cycle, "in_file")


@pytest.mark.parametrize("student", ["in_notebook", "in_file", "renamed", "untouched"])
def test_the_file_left_as_it_was_is_no_rival(cycle, student):
    assert "Più file" not in page(cycle, student)


@pytest.mark.parametrize("student", ["in_file", "renamed"])
def test_students_can_fetch_their_feedback(cycle, student):
    (fetched,) = (cycle.desks / student / "blackjack" / "feedback").glob("*/*.html")
    assert html.unescape(fetched.read_text(encoding="utf-8")) == page(cycle, student)


def test_validate_runs_the_public_tests_on_the_cells(cycle):
    said = cycle.said["nbgrader validate blackjack/blackjack.ipynb"]
    assert re.findall(r'"blackjack", "(\w+)"', said) == ["intermedio", "avanzato"]
    assert "celle del notebook" in said
    assert "TavoloBlackjack.__init__" in said


def test_nothing_released_or_returned_holds_a_secret(cycle):
    def lines(paths):
        texts = (path.read_text(encoding="utf-8") for path in paths)
        return {line.strip() for text in texts for line in text.split("\n")}

    solution = lines([BLACKJACK.solution]) - lines(BLACKJACK.public_dir.glob("*.*"))
    hidden = lines(BLACKJACK.hidden_dir.glob("*.py")) - lines(BLACKJACK.public_dir.glob("*.*"))
    secrets = {line for line in solution if len(line) > 24}
    secrets |= {line for line in hidden if line.startswith(("def ", "assert ", "@"))}
    assert len(secrets) > 100
    folders = ("release", "feedback", "exchange/quarta-b/outbound", "exchange/quarta-b/feedback")
    files = [p for folder in folders for p in (cycle.course / folder).rglob("*") if p.is_file()]
    assert len(files) > 3 * len(STUDENTS)
    for path in files:
        text = html.unescape(path.read_text("utf-8", "replace")).replace('\\"', '"')
        # These students handed in the solution, and their page shows what they handed in.
        text = re.sub(r'<div data-n="\d+".*', "", text)
        assert [secret for secret in secrets if secret in text] == [], path
    returned = {path.name for path in (cycle.course / "feedback" / "in_file").rglob("*.*")}
    assert returned == {"blackjack.html", "timestamp.txt", "submission_secret.txt"}


def test_the_committed_notebook_is_the_released_one(cycle):
    released = cycle.course / "release" / "blackjack" / "blackjack.ipynb"
    committed = bundled_root() / "notebooks" / "compiti" / "blackjack.ipynb"
    assert json.loads(released.read_bytes()) == json.loads(committed.read_bytes())


def test_autograde_keeps_its_runs_where_no_student_receives_them(cycle):
    runs = {path.name for path in (cycle.course / ".cache-autograde/blackjack").iterdir()}
    places = [cycle.desks, *(cycle.course / name for name in ("release", "feedback", "exchange"))]
    assert runs and not runs & {path.name for place in places for path in place.rglob("*")}
