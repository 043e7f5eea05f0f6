"""A class that the release graded: results, exports, overrides and settings."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from settebello_docente.grading.results_file import read_results, write_results
from settebello_docente.grading.settings import FIRST_RULES, NEW_RULES
from support.classes import by_student, settebello
from support.released import recorded, verdicts
from support.school import read_csv

OUTPUT = Path("classe/risultati")
RESULTS = OUTPUT / "risultati.json"
OUR_OWN = {"stampa.html", ".cache-settebello", ".in-uso-da-settebello", "memoria"}


@pytest.fixture(autouse=True)
def graded_class(stored):
    stored("exercises", "results")


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {p: leaf for key, part in parts for p, leaf in leaves(part, (*path, key)).items()}


def released_values(enumeration):
    members = recorded("surface")["names"][enumeration]["members"]
    return {member["value"].strip("'") for member in members.values()}


def causes(students):
    return {(s, t["id"]): t.get("causa") for s, entry in students.items() for t in entry["prove"]}


def test_every_state_and_failure_is_read():
    results = read_results(RESULTS)
    failures = [o.failure for student in results.students for o in student.outcomes if o.failure]
    states = {student.state for student in results.students}
    assert {failure.cause for failure in failures} == released_values("settebello.judge.Cause")
    assert states == released_values("settebello_docente.submissions.State")
    bruno = next(student for student in results.students if student.student == "Fittizi Bruno")
    assert (bruno.mark, bruno.score.mark, bruno.override.comment) == (7.5, 8.25, "Più ordine")
    assert (results.settings.seed, results.settings.weights["iniziale"]) == (7, 40)


def test_reading_and_writing_loses_nothing():
    write_results(Path("copia.json"), read_results(RESULTS))
    old, new = (leaves(json.loads(path.read_bytes())) for path in (RESULTS, Path("copia.json")))
    del old["formato",]
    assert {path: new.get(path, "lost") for path in old} == old


def test_they_export():
    done = settebello("esporta", OUTPUT, "--junit", "esiti.xml", "--markdown", "esiti.md")
    assert done.returncode == 0, done.stderr
    students = by_student(OUTPUT)
    exported = {
        (suite.get("name"), case.get("name")): next((f.get("type") for f in case), None)
        for suite in ElementTree.parse("esiti.xml").getroot()
        for case in suite.iter("testcase")
    }
    states = {(s, "consegna"): e["stato"] for s, e in students.items() if not e["prove"]}
    assert exported == causes(students) | states
    summary = Path("esiti.md").read_text("utf-8")
    assert [student for student in students if student.split()[-1] not in summary] == []


def test_regrading_into_the_folder_keeps_marks_and_overrides_and_knows_its_own_files():
    def state():
        return {
            "files": sorted(p for p in OUTPUT.rglob("*") if not OUR_OWN & set(p.parts)),
            "verdicts": verdicts(OUTPUT),
            "causes": causes(by_student(OUTPUT)),
            "settings": read_results(RESULTS).settings,
            "overrides": (OUTPUT / "ritocchi.csv").read_bytes(),
            "comments": {name: entry["commento"] for name, entry in by_student(OUTPUT).items()},
            "register": [row[:4] for row in read_csv(OUTPUT / "registro.csv", ";")],
            "moodle": read_csv(OUTPUT / "moodle-voti.csv"),
        }

    before = state()
    done = settebello(
        *("correggi", "salvadanaio", "classe/consegne", "--uscita", OUTPUT, "--corso", "miei"),
        *("--elenco", "classe/elenco.csv", "--moodle", "classe/moodle.csv"),
        *("--impostazioni", "classe/voti.toml", "--somiglianze"),
    )
    assert done.returncode == 0, done.stderr
    assert state() == before


def test_the_ledger_still_tells_an_edited_register_from_our_own():
    edited = (OUTPUT / "registro.csv").read_bytes() + b"Una mia nota\r\n"
    (OUTPUT / "registro.csv").write_bytes(edited)
    (OUTPUT / "ritocchi.csv").unlink()
    work = next(Path("classe/consegne").glob("Anna*"))
    earlier = RESULTS.read_bytes()
    done = settebello("correggi", "salvadanaio", work, "--uscita", OUTPUT, "--corso", "miei")
    assert done.returncode == 0, done.stderr
    kept = {path.name: path.read_bytes() for path in (OUTPUT / "risultati-precedenti").iterdir()}
    assert "Fittizi Bruno;7,5;" in kept.pop("risultati-1.csv").decode()
    assert kept == {"registro-1.csv": edited, "risultati-1.json": earlier}


def test_one_student_joins_the_class_under_the_releases_settings_and_rules():
    before = read_results(RESULTS)
    work = next(Path("classe/consegne").glob("Anna*"))
    done = settebello(
        *("correggi", "salvadanaio", work, "--uscita", OUTPUT, "--corso", "miei"),
        *("--studente", "Tardivi Zeno"),
    )
    assert "regole della versione precedente" in done.stdout, done.stderr
    after = read_results(RESULTS)
    marks = {s.student: (s.mark, s.level, s.to_regrade) for s in after.students}
    assert marks.pop("Tardivi Zeno")[0] is not None
    assert marks == {s.student: (s.mark, s.level, False) for s in before.students}
    assert after.settings == before.settings


def test_the_new_rules_come_only_when_the_teacher_asks():
    def regrade(*options):
        done = settebello(
            *("correggi", "salvadanaio", "classe/consegne", "--uscita", OUTPUT, "--corso", "miei"),
            *("--elenco", "classe/elenco.csv", *options),
        )
        assert done.returncode == 0, done.stderr
        points = {name: entry["punti"] or 0 for name, entry in by_student(OUTPUT).items()}
        return "--nuove-regole" in done.stdout, points

    is_told, before = regrade("--dimentica", "impostazioni")
    assert is_told and read_results(RESULTS).settings.rules == FIRST_RULES
    is_told, after = regrade("--nuove-regole")
    assert not is_told and read_results(RESULTS).settings.rules == NEW_RULES
    assert after != before and all(after[name] >= before[name] for name in before)


def test_progress_starts_from_the_releases_marks_and_a_regrading_adds_no_step():
    def marks_on_the_page():
        done = settebello("progressi", OUTPUT)
        assert done.returncode == 0, done.stderr
        page = Path("progressi.html").read_text("utf-8")
        assert "→" not in page and "ricorretto" not in page
        return page.count('r="3.5"')

    assert marks_on_the_page() == len(read_results(RESULTS).marks) > 0
    settebello(
        *("correggi", "salvadanaio", "classe/consegne", "--uscita", OUTPUT, "--corso", "miei"),
        *("--elenco", "classe/elenco.csv"),
    )
    assert (OUTPUT / "memoria/storia.json").is_file()
    assert marks_on_the_page() == len(read_results(RESULTS).marks)
