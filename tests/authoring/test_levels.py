"""Fewer than four levels, whole classes left to the student, and assigning part of an exercise."""

import ast
import json
import zipfile
from contextlib import chdir
from io import BytesIO
from itertools import combinations

import pytest

from settebello.errors import UserError
from settebello.exercises import LEVELS, find_exercise
from settebello.exercises.manifest import ManifestError
from settebello.judge import Cause, Check, Failure, Outcome
from settebello_docente.authoring.spans import store_spans
from settebello_docente.ci.bundle import grader_files
from settebello_docente.grading.marks import score
from settebello_docente.grading.settings import FIRST_RULES, NEW_RULES, Settings
from settebello_docente.kit import kit_files
from settebello_docente.masters import cut_off, partly_written, skeleton_of
from settebello_docente.nbgrader_course.course import Course
from settebello_docente.nbgrader_course.scaffold import write_course
from support.classes import by_student, settebello, write

MASTER = """\
### BEGIN SOLUTION
class Quadrato:
    def __init__(self, lato):
        self.lato = lato

    def area(self):
        return self.lato**2


class Cubo(Quadrato):
    def volume(self):
        return self.lato**3
### END SOLUTION
"""
MANIFEST = """\
formato = 1
titolo = "Figure"
livelli.base.nomi = ["Quadrato"]
livelli.avanzato.nomi = ["Cubo"]
"""
TEST = "from figure import {0}\n\ndef test_{1}():\n    assert {0}({2}).{1}() == {3}\n"


def course_with(folder, manifest=MANIFEST):
    files = {
        "soluzioni/figure/figure.py": MASTER,
        "esercizi/figure/figure.py": skeleton_of(MASTER),
        "esercizi/figure/esercizio.toml": manifest,
        "esercizi/figure/README.md": "# Figure\n",
        "esercizi/figure/test_figure_base.py": TEST.format("Quadrato", "area", 2, 4),
        "esercizi/figure/test_figure_avanzato.py": TEST.format("Cubo", "volume", 2, 8),
        "tests_livelli/figure/test_base.py": TEST.format("Quadrato", "area", 3, 9),
        "tests_livelli/figure/test_avanzato.py": TEST.format("Cubo", "volume", 3, 27),
    }
    return write(folder / "corso", files)


def exercise_of(folder, levels):
    keys = "".join(f"livelli.{level}.nomi = []\n" for level in levels)
    return find_exercise("figure", course_with(folder, f'formato = 1\ntitolo = "-"\n{keys}'))


def outcomes(levels, passed):
    """Two tests for each level; the first `passed` pass."""
    checks = [Check(f"{level}{n}", level, "") for level in levels for n in (1, 2)]
    wrong = Failure(Cause.WRONG, "")
    return [Outcome(check, None if n < passed else wrong) for n, check in enumerate(checks)]


@pytest.mark.parametrize("rules", [NEW_RULES, FIRST_RULES])
@pytest.mark.parametrize("levels", [c for n in (1, 2, 3, 4) for c in combinations(LEVELS, n)])
def test_any_levels_give_full_marks_and_half_gives_six(tmp_path, levels, rules):
    settings = Settings(rules=rules).fitted(exercise_of(tmp_path, levels))
    full, half = (score(outcomes(levels, n * len(levels)), settings) for n in (2, 1))
    assert (full.points, full.mark, full.level) == (100, 10, levels[-1])
    assert round(sum(full.level_points.values()), 2) == 100
    assert (half.points, half.mark) == (50, 6)


def test_every_error_of_a_manifest_comes_at_once_with_its_line(tmp_path):
    manifest = 'formato = 1\ntitle = "x"\n[livelli.facile]\n[livelli.base]\nnomi = "Cubo"\n'
    with pytest.raises(ManifestError) as error:
        find_exercise("figure", course_with(tmp_path, manifest))
    places = [problem.partition("toml, ")[2].partition("»")[0] for problem in error.value.problems]
    assert places == [
        "riga 2: la chiave «title",
        "riga 1: la chiave «titolo",
        "riga 3: la chiave «livelli.facile",
        "riga 5: la chiave «livelli.base.nomi",
    ]


def test_whole_classes_leave_the_skeleton_and_the_cut_off(tmp_path):
    exercise = find_exercise("figure", course_with(tmp_path))
    assert skeleton_of(MASTER) == "# Scrivi qui il tuo codice.\n"
    assert [node.name for node in ast.parse(cut_off(exercise, "base")).body] == ["Quadrato"]
    methods = "class A:\n    ### BEGIN SOLUTION\n    def f(self): ...\n    ### END SOLUTION\n"
    assert skeleton_of(methods) == "class A:\n    pass\n"
    with pytest.raises(UserError, match="comincia dal livello base"):
        exercise.up_to("iniziale")


def test_prova_says_that_a_class_is_not_begun(tmp_path):
    course = course_with(tmp_path)
    with chdir(write(tmp_path / "casa", {"figure.py": skeleton_of(MASTER)})):
        shown = settebello("prova", "--esercizi", course).stdout
    assert "Quadrato è ancora da scrivere." in shown
    assert "iniziale" not in shown


def test_prova_up_to_a_level_is_content_with_it(tmp_path):
    course = course_with(tmp_path)
    half = cut_off(find_exercise("figure", course), "base")
    with chdir(write(tmp_path / "casa", {"figure.py": half})):
        done = settebello("prova", "--esercizi", course, "--fino-a", "Base")
    assert done.returncode == 0
    assert "avanzato" not in done.stdout


def test_the_folder_remembers_how_far_the_exercise_is_assigned(tmp_path):
    course, marks = course_with(tmp_path), tmp_path / "voti"
    half = cut_off(find_exercise("figure", course), "base")
    works = {"Meta/figure.py": skeleton_of(MASTER), "Meta/mio.py": half}
    handed_in = write(tmp_path / "consegne", works | {"Nulla/figure.py": skeleton_of(MASTER)})

    def graded(*options):
        arguments = "figure", handed_in, "--uscita", marks, "--esercizi", course, *options
        assert settebello("correggi", *arguments).returncode == 0
        return [(s["punti"], s["voto"], s["livello"]) for s in by_student(marks).values()]

    assert graded("--fino-a", "base") == [(100, 10, "base"), (0, 2, None)]
    assert "volume" not in (marks / "risultati.json").read_text("utf-8")
    assert "uguale allo scheletro" in by_student(marks)["Nulla"]["avvisi"][0]
    scale = write(tmp_path, {"voti.toml": "[voto]\nminimo = 3\n"}) / "voti.toml"
    assert graded("--impostazioni", scale) == [(100, 10, "base"), (0, 3, None)]
    assert graded("--fino-a", "avanzato") == [(50, 6.5, "base"), (0, 3, None)]


def test_a_kit_up_to_a_level_holds_nothing_of_the_later_ones():
    files = kit_files(only=["blackjack"], up_to="base")
    skeleton, handout = (files[f"blackjack/{n}"].decode() for n in ("blackjack.py", "README.md"))
    assert "class Banco" in skeleton and "class Tavolo" not in skeleton
    assert "def punta" not in skeleton
    assert "## Livello base" in handout and "## Livello intermedio" not in handout
    assert not [n for n in files if "scopa" in n or n.endswith(("_intermedio.py", "_avanzato.py"))]
    wheel = zipfile.ZipFile(BytesIO(next(files[n] for n in files if n.endswith(".whl"))))
    manifest = wheel.read("settebello/contenuti/esercizi/blackjack/esercizio.toml")
    assert manifest.startswith(b'fino_a = "base"\n')


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
@pytest.mark.parametrize("level", LEVELS)
def test_every_shorter_skeleton_runs(name, level):
    namespace = {"__name__": __name__}
    exec(kit_files(only=[name], up_to=level)[f"{name}/{name}.py"], namespace)
    wanted = find_exercise(name).level(level).names
    assert {name.partition(".")[0] for name in wanted} <= namespace.keys()


def test_a_ci_bundle_says_how_far_to_grade():
    files = grader_files(find_exercise("scopa").up_to("base"), None)
    assert files["corso/esercizi/scopa/esercizio.toml"].startswith(b'fino_a = "base"\n')


def test_a_course_has_a_cell_and_its_share_of_points_for_each_assigned_level(tmp_path):
    course, root = course_with(tmp_path), tmp_path / "nb"
    assert "figure_base" in write_course(root, course, "base").added
    assert "figure" in write_course(root, course).added
    for name, points in (("figure_base", [100]), ("figure", [50, 50])):
        cells = json.loads((root / "source" / name / "figure.ipynb").read_bytes())["cells"]
        roles = [cell["metadata"]["nbgrader"] for cell in cells]
        assert [role["points"] for role in roles if role["grade"]] == points
        own = ("".join(c["source"]) for c in cells if c["id"].startswith("codice-"))
        assert [skeleton_of(code) for code in own] == [skeleton_of(MASTER)] * len(points)
    changed = Course.read(root).settings_of(
        find_exercise("figure", course), {"base": 5, "avanzato": 15}
    )
    assert score(outcomes(("base", "avanzato"), 2), changed).points == 5


def test_a_class_of_methods_alone_has_its_spans_stored(tmp_path):
    exercise = find_exercise("figure", course_with(tmp_path))
    stored = json.loads(store_spans(exercise).read_text("utf-8"))
    assert "Quadrato" in stored["prove_escluse"]
    assert store_spans(exercise) is None


def test_an_alias_goes_with_its_method():
    master = MASTER.replace("**2\n", "**2\n\n    superficie = area\n")
    assert "superficie" in partly_written(master, lambda name: "Cubo" not in name)
    exec(without_area := partly_written(master, lambda name: "area" not in name), {})
    assert "superficie" not in without_area and "self.lato = lato" in without_area
