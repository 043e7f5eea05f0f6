"""docs/docenti/nuovi-esercizi.md, followed to the letter from `importa` to `correggi`."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from importlib import import_module

import pytest
from click.testing import CliRunner

from settebello import prove
from settebello.exercises import bundled_root
from settebello.judge.test_context import MARKERS
from settebello_docente.authoring import spans, verification
from settebello_docente.authoring.verification.verdicts import agreement
from support.classes import by_student, write

GUIDE = (bundled_root() / "docs/docenti/nuovi-esercizi.md").read_text("utf-8")
EXAMPLE = bundled_root() / "docs/docenti/esempio"
STEP = re.compile(r"(?:^([^`\n]+) `([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)


def settebello(name, *arguments):
    command = import_module(f"settebello_docente.cli.{name}").command
    done = CliRunner().invoke(command, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def edit(path, how, text):
    if how == "In un nuovo file":
        assert not path.exists()
    elif how == "In fondo a":
        text = f"{path.read_text('utf-8')}\n\n{text}"
    else:
        assert how == "Al posto dell'ultima riga di"
        text = "".join(path.read_text("utf-8").splitlines(keepends=True)[:-1]) + text
    path.write_text(text, "utf-8")


def hand_in(folder, name):
    right = (folder / f"informatica/soluzioni/{name}/{name}.py").read_text("utf-8")
    works = {
        "giusta": right,
        "distratto": right.replace("salvadanaio.togli(salvadanaio.saldo)", "salvadanaio.togli(0)"),
        "vuota": (folder / f"informatica/esercizi/{name}/{name}.py").read_text("utf-8"),
    }
    write(folder / "consegne", {f"{who}/{name}.py": text for who, text in works.items()})


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    folder, printed = tmp_path_factory.mktemp("guida"), {}
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
    with chdir(folder), pytest.MonkeyPatch.context() as patches:
        # The two costliest steps: test_levels.py and test_verification.py have them.
        checks = [check for check in verification._CHECKS if check is not agreement]
        patches.setattr(verification, "_CHECKS", checks)
        patches.setattr(spans, "store_spans", lambda *_: None)
        for how, name, language, text in STEP.findall(GUIDE):
            if language != "console" and not how:
                assert text in (EXAMPLE / "test_serra.py").read_text("utf-8")
                continue
            if language != "console":
                edit(folder / "informatica" / name, how, text)
                continue
            for _, *arguments in map(shlex.split, text.splitlines()):
                if arguments[0] == "correggi":
                    hand_in(folder, arguments[1])
                printed[arguments[0]] = settebello(*arguments)
    return folder, printed


def test_verifica_passes_and_looks_only_at_the_course(followed):
    report = followed[1]["verifica"]
    assert report.endswith("Tutto in ordine.\n")
    assert "Ogni errore noto (3)" in report
    assert "blackjack" not in report


def test_the_skeleton_gains_the_function_and_the_old_one_is_kept(followed):
    course = followed[0] / "informatica"
    skeleton = (course / "esercizi/risparmi/risparmi.py").read_text("utf-8")
    previous = (course / "soluzioni/risparmi/scheletro_precedente.txt").read_text("utf-8")
    assert skeleton.endswith('conteneva."""\n    raise NotImplementedError\n')
    assert skeleton.startswith(previous) and "rompi" not in previous


def test_the_class_is_marked_and_the_mistake_is_named(followed):
    marks = {name.lower(): entry for name, entry in by_student(followed[0] / "voti").items()}
    assert (marks["giusta"]["voto"], marks["vuota"]["punti"]) == (10, 0)
    lost = [check for check in marks["distratto"]["prove"] if check["esito"] != "superata"]
    assert [check["id"] for check in lost] == ["test_rompi"]
    assert "i soldi sono ancora nel salvadanaio" in str(lost)


def test_the_imported_exercise_marks_a_class_and_keeps_its_tests_hidden(followed):
    marks = by_student(followed[0] / "voti-serra").values()
    assert {(entry["punti"], entry["livello"]) for entry in marks} == {(100, "avanzato"), (0, None)}
    given = "".join(p.read_text("utf-8") for p in followed[0].glob("per-la-classe/*/*.py"))
    assert "test_misura" in given and "test_guasto" not in given and "finally" not in given


def test_plain_pytest_runs_a_course_with_several_exercises(followed):
    course = followed[0] / "informatica"
    command = [sys.executable, "-m", "pytest", "-q", "tests_livelli"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert "28 passed" in done.stdout


def test_the_reference_has_every_helper_and_mark():
    names = [*prove.__all__, *(re.split("[(:]", marker)[0] for marker in MARKERS)]
    assert [name for name in names if not re.search(rf"^\| `@?{name}\b", GUIDE, re.M)] == []
