"""`settebello corso`, and the notebooks that it generates."""

import ast
import json
import shutil

import pytest

from settebello.errors import UserError
from settebello.exercises import find_exercise, list_exercises
from settebello_docente.masters import skeleton_of
from settebello_docente.nbgrader_course.cells import split_by_level
from settebello_docente.nbgrader_course.course import Course
from settebello_docente.nbgrader_course.release_copy import released_notebook
from settebello_docente.nbgrader_course.scaffold import write_course
from support.nbgrader_class import BLACKJACK, column, guide_commands

each_exercise = pytest.mark.parametrize("exercise", list_exercises(), ids=lambda e: e.name)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def code_of(notebook):
    cells = json.loads(notebook)["cells"]
    return "\n".join("".join(c["source"]) for c in cells if c["id"].startswith("codice-"))


def lines(text):
    return [line for line in text.split("\n") if line.strip()]


@each_exercise
def test_students_get_exactly_the_skeleton_and_teachers_the_master(exercise, tmp_path):
    master = exercise.solution.read_text(encoding="utf-8")
    assert lines(code_of(released_notebook(exercise))) == lines(skeleton_of(master))
    write_course(tmp_path)
    source = tmp_path / "source" / exercise.name / f"{exercise.name}.ipynb"
    assert lines(code_of(source.read_bytes())) == lines(master)


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("class Mano: pass\nclass Carta: pass", ["base"]),
        ("x = 1\n@ok\nclass Carta:\n    pass\n    # fine\n\nclass Mano: ...", None),
        ("x = 1\n### BEGIN SOLUTION\ndef _a(): ...\n### END SOLUTION\nclass Carta: ...", None),
        ("class Carta(:\nclass Mano: pass", ["inizio"]),
        ("", []),
    ],
)
def test_cutting_into_cells_loses_no_line(source, parts):
    cells = split_by_level(source, BLACKJACK)
    assert lines("\n".join(cells.values())) == lines(source)
    if parts is None:
        assert cells["inizio"] == "x = 1"
        assert all(ast.parse(skeleton_of(text)).body for text in cells.values())
    else:
        assert list(cells) == parts


def test_running_it_again_changes_nothing_and_restores_what_is_missing(tmp_path):
    write_course(tmp_path)
    for name in ("source/blackjack/README.md", "gradebook.db", "source/blackjack/blackjack.ipynb"):
        (tmp_path / name).write_text("dell'insegnante", encoding="utf-8")
    before = snapshot(tmp_path)
    shutil.rmtree(tmp_path / "source" / "scopa")
    written = write_course(tmp_path)
    assert (written.added, written.kept) == (["scopa"], ["blackjack"])
    assert snapshot(tmp_path) == before


def test_another_nbgrader_course_is_joined_only_once_the_teacher_has_hooked_it(tmp_path):
    config = tmp_path / "nbgrader_config.py"
    config.write_text("c.CourseDirectory.course_id = 'mio'\n", encoding="utf-8")
    with pytest.raises(UserError, match="due righe") as refusal:
        write_course(tmp_path)
    assert list(tmp_path.iterdir()) == [config]
    config.write_text(hooked := str(refusal.value).split("\n\n")[1], encoding="utf-8")
    assert write_course(tmp_path).added == ["blackjack", "scopa"]
    assert config.read_text(encoding="utf-8") == hooked


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("formato = 2", "versione più recente"),
        ("formato = 1\npunti_per_giorno_di_ritardo = -1", "da 0 in su"),
        ('formato = 1\npunti_per_giorno_di_ritardo = "5"', "senza virgolette"),
        ("formato = 1\nritardo = 5", "non esiste"),
        ('formato = 1\nesercizi = "altrove"', "non è una cartella"),
    ],
)
def test_a_bad_course_file_is_named_and_nothing_is_written(tmp_path, text, cause):
    (tmp_path / "settebello.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        write_course(tmp_path)
    assert len(list(tmp_path.iterdir())) == 1


def test_weights_in_the_settings_must_be_those_of_the_notebook(tmp_path):
    (tmp_path / "impostazioni.toml").write_text("[pesi]\nbase = 40", encoding="utf-8")
    write_course(tmp_path)
    cells = json.loads((tmp_path / "source/scopa/scopa.ipynb").read_bytes())["cells"]
    assert [c["metadata"]["nbgrader"].get("points") for c in cells].count(40) == 1
    with pytest.raises(UserError, match="pesi"):
        Course.read(tmp_path).settings_of(find_exercise("scopa"), {"iniziale": 25, "base": 25})


def test_a_teachers_own_exercise_becomes_an_assignment(shell, tmp_path):
    own = tmp_path / "miei-esercizi"
    levels = {"iniziale": "uno", "base": "due", "intermedio": "tre", "avanzato": "quattro"}
    manifest, master, files = 'formato = 1\ntitolo = "Conti"\n', "", {}
    for value, (level, name) in enumerate(levels.items(), 1):
        manifest += f'[livelli.{level}]\ntitolo = "{name}"\nnomi = ["{name}"]\n'
        master += (
            f"def {name}():\n    ### BEGIN SOLUTION\n    return {value}\n    ### END SOLUTION\n"
        )
        test = f"import conti\ndef test_{name}():\n    assert conti.{name}() == {value}\n"
        files[f"esercizi/conti/test_conti_{level}.py"] = test
        files[f"tests_livelli/conti/test_{level}.py"] = test
    files["esercizi/conti/esercizio.toml"] = manifest
    files["esercizi/conti/conti.py"] = files["soluzioni/conti/conti.py"] = master
    files["../Ada.py"] = master.replace("return 3", "return 0")
    for name, text in files.items():
        (own / name).parent.mkdir(parents=True, exist_ok=True)
        (own / name).write_text(text, encoding="utf-8")
    line = "settebello corso quinta-a --esercizi miei-esercizi"
    assert line in guide_commands()
    assert "non è lo scheletro" in shell.attempt(line, tmp_path).text
    assert not (tmp_path / "quinta-a").exists()
    (own / "esercizi/conti/conti.py").write_text(skeleton_of(master), encoding="utf-8")
    assert "blackjack, conti, scopa" in shell.run(line, tmp_path)
    shell.run("settebello correggi conti Ada.py --nbgrader quinta-a", tmp_path)
    points = column(tmp_path / "quinta-a", "auto_score")["ada"]
    assert [points[f"livello-{level}"] for level in levels] == [25, 25, 0, 25]


@pytest.mark.parametrize(
    ("damage", "options", "cause"),
    [
        ({"settebello.toml": None}, "", "non è un corso di Settebello"),
        ({"gradebook.db": "non sono un database " * 20}, "", "registro di nbgrader"),
        ({"nbgrader_config.py": "c.x = ("}, "", "Non riesco a leggere"),
        ({"release/blackjack/blackjack.ipynb": "{"}, "", "è danneggiato"),
        ({}, "--impostazioni altre.toml", "le impostazioni vanno in"),
        ({}, "", "non ci sono consegne"),
    ],
)
def test_the_parallel_route_names_what_is_wrong(shell, course_with, damage, options, cause):
    course = course_with()
    for name, text in damage.items():
        (course / name).unlink()
        if text:
            (course / name).write_text(text, encoding="utf-8")
    before = (course / "gradebook.db").read_bytes()
    done = shell.attempt(f"settebello correggi blackjack submitted --nbgrader . {options}", course)
    assert done.code == 1 and cause in done.text
    assert (course / "gradebook.db").read_bytes() == before


def test_an_exercises_data_files_serve_the_check_cells_and_autograde(shell, tmp_path):
    solution = "def totale(file='dati/listino.csv'):\n    return int(open(file).read())\n"
    files = {
        "spesa.py": solution,
        "test_spesa.py": "from spesa import totale\ndef test_a():\n    assert totale() == 2\n"
        "def test_b():\n    assert totale('segreto.csv') == 9\n",
        "dati/listino.csv": "2",
        "segreto.csv": "9",
    }
    (tmp_path / "dati").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    shell.run("settebello importa spesa.py test_spesa.py --esercizi e --pubblica test_a", tmp_path)
    shell.run("settebello corso corso --esercizi e", tmp_path)
    shell.run("nbgrader generate_assignment spesa", course := tmp_path / "corso")
    assert [path.name for path in course.rglob("*.csv")] == ["listino.csv"] * 2

    desk = shutil.copytree(course / "release/spesa", course / "submitted/ada/spesa")
    (desk / "spesa.py").write_text(solution, encoding="utf-8")
    assert "Success" in shell.run("nbgrader validate spesa.ipynb", desk)
    (desk / "dati/listino.csv").write_text("7", encoding="utf-8")  # the teacher's copy counts
    shell.run("nbgrader autograde spesa", course)
    assert column(course, "auto_score")["ada"]["livello-base"] == 100
