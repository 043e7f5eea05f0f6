"""docs/docenti/nuovi-esercizi.md, followed to the letter from `nuovo` to `correggi`."""

import re
import shlex
import subprocess
import sys
from contextlib import chdir

import pytest

from settebello import prove
from settebello.exercises import bundled_root
from settebello.judge.test_context import MARKERS
from support.classes import by_student, settebello, write

GUIDE = (bundled_root() / "docs/docenti/nuovi-esercizi.md").read_text("utf-8")
STEP = re.compile(r"(?:^([^`\n]+) `([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)


def edit(path, how, text):
    if how == "In un nuovo file":
        assert not path.exists()
    elif how == "In fondo a":
        text = f"{path.read_text('utf-8')}\n\n{text}"
    else:
        assert how == "Al posto dell'ultima riga di"
        text = "".join(path.read_text("utf-8").splitlines(keepends=True)[:-1]) + text
    path.write_text(text, "utf-8")


def hand_in(folder):
    right = (folder / "informatica/soluzioni/risparmi/risparmi.py").read_text("utf-8")
    works = {
        "giusta": right,
        "distratto": right.replace("salvadanaio.togli(salvadanaio.saldo)", "salvadanaio.togli(0)"),
        "vuota": (folder / "informatica/esercizi/risparmi/risparmi.py").read_text("utf-8"),
    }
    write(folder / "consegne", {f"{name}/risparmi.py": text for name, text in works.items()})


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    folder, printed = tmp_path_factory.mktemp("guida"), {}
    with chdir(folder):
        for how, name, language, text in STEP.findall(GUIDE):
            if language != "console":
                edit(folder / "informatica" / name, how, text)
                continue
            for _, *arguments in map(shlex.split, text.splitlines()):
                if arguments[0] == "correggi":
                    hand_in(folder)
                done = settebello(*arguments)
                assert done.returncode == 0, done.stdout + done.stderr
                printed[arguments[0]] = done.stdout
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


def test_plain_pytest_runs_a_course_with_two_exercises(followed):
    course = followed[0] / "informatica"
    assert settebello("nuovo", "altro", "--corso", course).returncode == 0
    command = [sys.executable, "-m", "pytest", "-q", "tests_livelli"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert "19 passed" in done.stdout


def test_the_reference_has_every_helper_and_mark():
    names = [*prove.__all__, *(marker.partition("(")[0] for marker in MARKERS)]
    assert [name for name in names if not re.search(rf"^\| `@?{name}\b", GUIDE, re.M)] == []
