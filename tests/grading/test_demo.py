"""The demo, through the real command: marks, pages, and agreement with plain pytest."""

import html
import re

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Cause
from settebello.judge.run_pytest import direct_verdicts
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.demo.sample_class import EXERCISES, sample_class
from settebello_docente.grading.marks import score
from settebello_docente.grading.results_file import read_results, write_results
from settebello_docente.grading.settings import FIRST_RULES, Settings
from settebello_docente.reports.pages import Pages
from support.classes import settebello, write
from support.released import recorded, unpack, verdicts

ADDED = (
    "test_ogni_ordine_ha_la_stessa_probabilita",
    "test_mescola_un_mazzo_intero",
    "test_confronto_con_un_altro_oggetto",
)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    # A folder that the released demo marked as its own is still the demo's to rewrite.
    folder = unpack(tmp_path_factory.mktemp("demo"), "demo")
    done = settebello("demo", "--uscita", folder)
    assert done.returncode == 0, done.stderr
    assert all(str(folder / name / "classe.html") in done.stdout for name in EXERCISES)
    return folder


class Graded:
    def __init__(self, demo, name):
        self.exercise, self.folder = find_exercise(name), demo / name
        self.results = read_results(self.folder / "risultati.json")
        self.samples = sample_class(self.exercise)
        self.by_name = {student.student: student for student in self.results.students}
        self.by_kind = {sample.kind: self.by_name[sample.student] for sample in self.samples}
        self.pages = {
            student: html.unescape((self.folder / page).read_text("utf-8"))
            for student, page in zip(self.by_name, Pages(self.results).names, strict=True)
        }


@pytest.fixture(scope="module", params=EXERCISES)
def graded(demo, request):
    return Graded(demo, request.param)


def test_under_the_first_rules_marks_and_verdicts_are_those_of_the_release(demo):
    today = {}
    for name in EXERCISES:
        results = read_results(demo / name / "risultati.json")
        for student, verdict in zip(results.students, verdicts(demo / name).values(), strict=True):
            if student.score:
                outcomes = [o for o in student.outcomes if o.check.id not in ADDED]
                first = score(outcomes, Settings(rules=FIRST_RULES))
                verdict.update(punti=first.points, voto=first.mark, livello=first.level)
                verdict["fallite"] = [test for test in verdict["fallite"] if test not in ADDED]
            today[f"{name}/{student.student}"] = verdict
    released = dict(recorded("demo"))
    for name in EXERCISES:
        # A run that set a syntax error aside cannot be scored as one that did not.
        (broken,) = (s.student for s in sample_class(find_exercise(name)) if s.kind == "sintassi")
        assert (
            today.pop(f"{name}/{broken}")["punti"] > released.pop(f"{name}/{broken}")["punti"] == 0
        )
    assert today == released


def test_the_unit_shows_parts_a_profile_the_oral_and_progress(demo):
    students = read_results(demo / "unita" / "risultati.json").students
    marks = [(student.mark, bool(student.provisional)) for student in students]
    assert marks == [(8, False), (9, False), (6.5, True)]
    assert [len(student.design) for student in students] == [0, 1, 0]
    assert 'href="orale.html"' in (demo / "unita" / "classe.html").read_text("utf-8")
    assert "Posticci Mei</a> (da 2 consegne)" in (demo / "unita/progressi.html").read_text("utf-8")


def test_each_level_gives_its_mark(graded):
    kinds = "scheletro", "iniziale", "base", "intermedio", "avanzato"
    scores = [graded.by_kind[kind].score for kind in kinds]
    assert [score.mark for score in scores] == [2, 4, 6, 8, 10]
    assert [score.level for score in scores] == [None, *kinds[1:]]
    assert scores[0].points == 0


@pytest.mark.parametrize(
    ("kind", "causes"), [("ciclo_infinito", {Cause.TIME}), ("os_exit", {Cause.EXIT, Cause.CRASH})]
)
def test_a_fault_costs_only_the_tests_that_reach_it(graded, kind, causes):
    result = graded.by_kind[kind]
    assert {outcome.failure.cause for outcome in result.outcomes if outcome.failure} <= causes
    assert 75 <= result.score.points < 100


def test_direct_and_judged_verdicts_agree(graded, tmp_path):
    direct = {}
    for sample in graded.samples:
        if sample.source:
            # Work that differs only in the student's name needs one run of pytest.
            code = sample.source.replace(sample.student, "")
            if code not in direct:
                name = f"{len(direct)}/{graded.exercise.name}.py"
                direct[code] = direct_verdicts(
                    graded.exercise, write(tmp_path, {name: code}) / name
                )
            judged = {o.check.id: o.passed for o in graded.by_name[sample.student].outcomes}
            assert judged == direct[code], sample.kind
    assert len(direct) >= 10


def test_every_report_derives_from_the_results_file(graded, tmp_path):
    write_results(tmp_path / "r.json", graded.results)
    assert (tmp_path / "r.json").read_bytes() == (graded.folder / "risultati.json").read_bytes()
    for name, page in Pages(graded.results):
        assert (graded.folder / name).read_text("utf-8") == page


def test_a_page_holds_no_classmate_no_test_source_and_nothing_remote(graded):
    suite = "\n".join(graded.exercise.hidden_suite().files.values())
    secrets = [*re.findall(r"assert .{10,}", suite), "aiuti_", "tests_livelli"]
    for student, page in graded.pages.items():
        assert [name for name in graded.pages if name in page] == [student]
        assert [secret for secret in secrets if secret in page] == []
        assert not re.search(r'<script|(src|href)="(?!data:|#)', page)


def test_a_known_mistake_is_named_on_both_pages(graded):
    diagnoses = {f"errore:{m.name}": m.diagnosis for m in known_mistakes(graded.exercise)}
    class_page = html.unescape((graded.folder / "classe.html").read_text("utf-8"))
    for kind in graded.by_kind.keys() & diagnoses.keys():
        result = graded.by_kind[kind]
        failures = [outcome.failure for outcome in result.outcomes if outcome.failure]
        words = next(f.diagnosis for f in failures if f.diagnosis_id == diagnoses[kind])
        assert words in graded.pages[result.student]
        assert words in class_page
    assert re.search(r"<b>\d studenti\.</b>", class_page)
    assert any('<img src="data:image/png' in page for page in graded.pages.values())


def test_the_demo_leaves_a_teachers_folder_alone(tmp_path):
    write(tmp_path, {"scopa/risultati.json": "mio"})
    assert "contiene già altro" in settebello("demo", "--uscita", tmp_path).stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["scopa", "risultati.json"]
