"""What the teacher adds, and what happens to it when the class is graded again."""

import csv
import html
import shutil

import pytest

from settebello_docente.masters import cut_off
from support.judging import needs_wasm
from support.nbgrader_class import (
    BLACKJACK,
    column,
    edit_notebook,
    fill_file,
    guide_commands,
    query,
    set_by_hand,
)

COMMENT = "Bene, <b>ma</b>…\n\n- **rivedi** `Mano`\n- [qui](javascript:x()) ![](figura.png)"
ROUTES = (
    "nbgrader autograde blackjack --force",
    "settebello correggi blackjack submitted --nbgrader .",
)


def exported(shell, course):
    shell.run("nbgrader export", course)
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def penalty(course, student):
    return column(course, "n.late_submission_penalty")[student]["risposta"]


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@needs_wasm
def test_autograde_can_run_the_work_in_webassembly(shell, course_with):
    course = course_with("only_a_file")
    work = course / "submitted" / "only_a_file" / "blackjack" / "blackjack.py"
    only_there = "\nimport sys\nif sys.platform != 'wasi':\n    del Carta\n"
    work.write_text(cut_off(BLACKJACK, "iniziale") + only_there, encoding="utf-8")

    shell.run(f"{ROUTES[0]} --Autograde.isolamento=wasm", course)

    assert column(course, "auto_score")["only_a_file"]["livello-iniziale"] == 25


@pytest.mark.parametrize("route", ROUTES)
def test_manual_work_survives_a_regrade_and_lateness_costs(shell, course_with, route):
    course = course_with("only_a_file")
    work = course / "submitted" / "only_a_file" / "blackjack"
    set_by_hand(course, "grade", "manual_score", "only_a_file", "risposta", 7.5)
    set_by_hand(course, "grade", "needs_manual_grade", "only_a_file", "risposta", False)
    set_by_hand(course, "grade", "manual_score", "only_a_file", "livello-avanzato", 2)
    set_by_hand(course, "comment", "manual_comment", "only_a_file", "risposta", COMMENT)
    fill_file(work, "base")
    due = 'nbgrader db assignment add blackjack --duedate "2027-03-15 23:59 Europe/Rome"'
    assert {due, route} <= set(guide_commands())
    shell.run(due, course)
    (work / "timestamp.txt").write_text("2027-03-16 23:00:00 UTC", encoding="utf-8")
    replace_in(course / "settebello.toml", "ritardo = 0", "ritardo = 1.5")

    shell.run(route, course)

    assert column(course, "auto_score")["only_a_file"]["livello-base"] == 25
    assert column(course, "manual_score")["only_a_file"]["risposta"] == 7.5
    to_review = column(course, "needs_manual_grade")["only_a_file"]
    assert [cell for cell, flag in to_review.items() if flag] == ["livello-avanzato"]
    row = exported(shell, course)["only_a_file"]
    assert (row["raw_score"], row["late_submission_penalty"]) == ("59.5", "3.0")
    assert (row["score"], row["stato"], row["voto"]) == ("56.5", "da_valutare", "")
    set_by_hand(course, "grade", "needs_manual_grade", "only_a_file", "livello-avanzato", False)
    row = exported(shell, course)["only_a_file"]
    assert (row["score"], row["stato"], row["voto"]) == ("56.5", "corretta", "6.0")
    shell.run("nbgrader generate_feedback blackjack --force --student only_a_file", course)
    page = (course / "feedback/only_a_file/blackjack/blackjack.html").read_text(encoding="utf-8")
    assert html.escape("Bene, <b>ma</b>…") in page
    assert "<li><strong>rivedi</strong> <code>Mano</code></li>" in page
    assert 'href="javascript' not in page and 'src="figura' not in page
    for words in ("56,5 punti su 110", "7,5 punti su 10", "ritardo: 3 punti", "2 punti su 25"):
        assert words in page


def test_nbgraders_own_penalty_applies_and_an_extension_lifts_it(shell, course_with):
    course = course_with("only_a_file")
    query(course, "UPDATE assignment SET duedate = '2020-01-01 00:00:00.000000'")
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    shell.run(ROUTES[1], course)
    assert penalty(course, "only_a_file") == 25
    query(course, "UPDATE submitted_assignment SET extension = '2170-01-01 00:00:00.000000'")
    shell.run(ROUTES[1], course)
    assert penalty(course, "only_a_file") is None


def test_a_mark_that_the_next_autograde_would_change_is_not_exported(shell, course_with):
    course = course_with("in_file", "only_a_file")
    (course / "submitted/in_file/blackjack/timestamp.txt").write_text("2099-01-01 00:00:00 UTC")
    query(course, "UPDATE assignment SET duedate = '2020-01-01 00:00:00.000000'")
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    # The penalty took all the points that there were before the answer was read.
    shell.run(f"{ROUTES[0]} --student only_a_file", course)
    set_by_hand(course, "grade", "manual_score", "only_a_file", "risposta", 10)
    set_by_hand(course, "grade", "needs_manual_grade", "only_a_file", "risposta", False)
    rows = {s: (r["score"], r["stato"], r["voto"]) for s, r in exported(shell, course).items()}
    assert rows["in_file"] == rows["renamed"] == ("50.0", "da_correggere", "")
    assert rows["only_a_file"] == ("10.0", "da_correggere", "")
    assert rows["untouched"] == ("0.0", "corretta", "2.0")


def test_a_path_with_brackets_is_explained(shell, cycle, tmp_path):
    done = shell.attempt('settebello corso "4B [2026]/quarta"', tmp_path)
    assert done.code == 1 and "parentesi quadre" in done.text
    assert list(tmp_path.iterdir()) == []
    moved = shutil.copytree(cycle.collected, tmp_path / "4B [2026]")
    assert "parentesi quadre" in shell.attempt("nbgrader collect blackjack", moved).text


def test_autograde_takes_only_new_work_and_one_bad_folder_stops_no_other(shell, course_with):
    course = course_with("in_file", "only_a_file", "untouched")
    for student, when in (("untouched", "2099-01-01 00:00:00 UTC"), ("in_file", "ieri sera")):
        (course / "submitted" / student / "blackjack" / "timestamp.txt").write_text(when)
    for student in ("untouched", "only_a_file"):
        fill_file(course / "submitted" / student / "blackjack", "base")
    done = shell.attempt("nbgrader autograde blackjack", course)
    assert done.code == 1 and "non contiene una data" in done.text and "Traceback" not in done.text
    points = column(course, "auto_score")
    assert (points["untouched"]["livello-base"], points["only_a_file"]["livello-base"]) == (25, 0)


def test_work_from_outside_joins_the_right_student_or_nobody(shell, tmp_path):
    shell.run("settebello corso quarta-b", tmp_path)
    course = tmp_path / "quarta-b"
    (course / "classe.csv").write_text(
        "id,last_name,first_name\nn01,D'Angelo,Nicolò\nn02,Rossi,Maria\nn03,Rossi,Maria\n"
        'n04,"=Neri, jr",Ugo\n',
        encoding="utf-8",
    )
    lines = (
        "nbgrader db student import classe.csv",
        "settebello correggi blackjack consegne.zip --nbgrader .",
    )
    assert set(lines) <= set(guide_commands())
    shell.run(lines[0], course)
    for name in ("nicolo d’angelo", "Rossi Maria", "Verdi, Anna"):
        (folder := tmp_path / "consegne" / name).mkdir(parents=True)
        (folder / "blackjack.py").write_text(cut_off(BLACKJACK, "iniziale"), encoding="utf-8")
        (folder / "timestamp.txt").write_text("2001-01-01 00:00:00 UTC", encoding="utf-8")
    shutil.make_archive(course / "consegne", "zip", tmp_path / "consegne")
    for _ in range(2):
        done = shell.attempt(lines[1], course)
        assert done.code == 1 and "più di uno studente del corso: n02, n03" in done.text
    rows = exported(shell, course)
    assert {student: (row["score"], row["stato"]) for student, row in rows.items()} == {
        "n01": ("25.0", "corretta"),
        "verdi_anna": ("25.0", "corretta"),
        **dict.fromkeys(("n02", "n03", "n04"), ("0.0", "non_consegnata")),
    }
    assert (rows["n04"]["last_name"], rows["n01"]["timestamp"]) == ("'=Neri, jr", "")
    shell.run("nbgrader generate_feedback blackjack", course)
    shell.run("nbgrader release_assignment blackjack", course)
    shell.run("nbgrader release_feedback blackjack", course)


def test_without_our_configuration_autograde_fails_and_runs_nothing(shell, cycle, course_with):
    course = course_with("in_notebook")
    ran = course / "eseguito"

    def leave_a_trace(cells, notebook):
        cells["codice-inizio"]["source"] = f"open({str(ran)!r}, 'w').close()"

    edit_notebook(course / "submitted/in_notebook/blackjack/blackjack.ipynb", leave_a_trace)
    (course / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'quarta-b\n")
    done = shell.attempt("nbgrader autograde blackjack --force", course)
    assert done.code == 1 and "manca-settebello" in done.text
    assert not ran.exists()
    assert column(course, "auto_score") == cycle.points


def test_an_ordinary_assignment_in_the_course_is_left_to_nbgrader(shell, course_with):
    from nbformat import v4, write

    course = course_with()
    role = {"schema_version": 3, "task": False, "locked": False, "solution": False, "grade": False}
    cells = [
        ("### BEGIN SOLUTION\nx = 2\n### END SOLUTION", {"grade_id": "x", "solution": True}),
        ("assert x == 2", {"grade_id": "t", "grade": True, "locked": True, "points": 3}),
    ]
    notebook = v4.new_notebook(
        cells=[v4.new_code_cell(code, metadata={"nbgrader": role | own}) for code, own in cells],
        metadata={"kernelspec": {"name": "python3", "display_name": "", "language": "python"}},
    )
    for folder in ("source/somme", "submitted/ada/somme"):
        (course / folder).mkdir(parents=True)
        write(notebook, course / folder / "somme.ipynb")
    for step in ("generate_assignment", "autograde", "generate_feedback"):
        shell.run(f"nbgrader {step} somme", course)
    assert "x = 2" not in (course / "release/somme/somme.ipynb").read_text(encoding="utf-8")
    assert "Score: 3.0 / 3.0" in (course / "feedback/ada/somme/somme.html").read_text("utf-8")


def test_collect_follows_no_link(shell, course_with):
    course = course_with()
    inbound = course / "exchange" / "quarta-b" / "inbound"
    (next(inbound.glob("untouched+*")) / "copia.py").symlink_to(BLACKJACK.solution)
    (inbound / "eva+blackjack+2027-01-01 00:00:00 UTC+x").symlink_to(BLACKJACK.solution_dir)
    assert shell.run("nbgrader collect blackjack", course).count("Non seguo") == 2
    assert (course / "submitted/untouched/blackjack/blackjack.py").is_file()
    assert not (course / "submitted/untouched/blackjack/copia.py").exists()
    assert list((course / "submitted/eva/blackjack").iterdir()) == []
