"""Regrading, the output folder, interruptions and bad arguments."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from settebello.errors import UserError
from settebello.judge import Judge
from settebello_docente.cli.correggi import command
from settebello_docente.grading.results_file import read_results
from support.classes import RIGHT, by_student, command_line, write

WRONG = RIGHT.replace("n * n", "n + n")


@pytest.fixture
def handed_in(tmp_path):
    return write(tmp_path / "consegne", {"Finti.py": RIGHT, "Fasulli.py": WRONG})


@pytest.fixture
def output(tmp_path):
    return tmp_path / "uscita"


@pytest.fixture
def correggi(course, handed_in, output, monkeypatch):
    """Run the command; return the files that really went to the judge."""
    judged, run = [], Judge.run

    def spy(judge, program, seed):
        if program.shown_as:  # the model solution, tried first on a teacher's suite, has none
            judged.append(program.shown_as)
        return run(judge, program, seed)

    def invoke(*options, exercise="conti", source=handed_in):
        judged.clear()
        arguments = [exercise, source, "--corso", course, "--uscita", output, "--processi", 1]
        words = [str(word) for word in (*arguments, *options)]
        assert CliRunner().invoke(command, words, catch_exceptions=False).exit_code == 0
        return sorted(judged)

    monkeypatch.setattr(Judge, "run", spy)
    return invoke


def test_only_what_changed_is_graded_again(correggi, course, handed_in, output, tmp_path):
    everyone, settings = ["Fasulli.py", "Finti.py"], tmp_path / "voti.toml"
    assert correggi() == everyone
    first = (output / "risultati.json").read_bytes()
    assert correggi() == []
    assert (output / "risultati.json").read_bytes() == first
    assert correggi("--senza-cache", "--processi", 2) == everyone
    assert (output / "risultati.json").read_bytes() == first

    settings.write_text("voto.minimo = 6")
    assert correggi("--impostazioni", settings) == []
    assert by_student(output)["Fasulli"]["voto"] == 9

    write(handed_in, {"Fasulli.py": RIGHT})
    assert correggi() == ["Fasulli.py"]
    assert by_student(output)["Fasulli"]["voto"] == 10

    next(output.glob(".cache*/*.json")).write_text('{"run": ')
    assert len(correggi()) == 1

    with (course / "tests_livelli/conti/test_base.py").open("a") as suite:
        suite.write("    assert triplo(0) == 0\n")
    assert correggi() == everyone
    settings.write_text("seme = 1")
    assert correggi("--impostazioni", settings) == everyone
    assert len(list(output.glob(".cache*/*"))) == 2


def test_stale_pages_go_and_the_teachers_files_stay(correggi, handed_in, output):
    correggi()
    page = output / "studenti/fasulli.html"
    own = {"note.txt": "mie", "studenti/mia.html": "mia", "studenti/copia.html": page.read_bytes()}
    write(output, own)
    earlier = (output / "risultati.json").read_bytes()
    (handed_in / "Fasulli.py").unlink()
    correggi()
    assert not page.exists()
    assert all((output / name).exists() for name in own)
    assert (output / "risultati-precedenti/risultati-1.json").read_bytes() == earlier
    with pytest.raises(UserError, match="risultati di «conti»"):
        correggi(exercise="blackjack")


@pytest.mark.parametrize("name", ["risultati.json", "classe.html", "studenti/finti.html"])
def test_a_teachers_file_is_never_overwritten(correggi, output, name):
    write(output, {name: "mio"})
    with pytest.raises(UserError, match="esiste già"):
        correggi()
    assert (output / name).read_text() == "mio"


def test_results_inside_the_submissions_are_not_a_student(correggi, handed_in):
    for folder in ("prima", "prima", "dopo"):
        correggi("--uscita", handed_in / folder)
        assert list(by_student(handed_in / folder)) == ["Fasulli", "Finti"]


def test_bad_arguments_are_named(correggi, handed_in, output):
    with pytest.raises(UserError, match="non esiste"):
        correggi(source=handed_in / "3B")
    with pytest.raises(UserError, match="«briscola»"):
        correggi(exercise="briscola")
    with pytest.raises(UserError, match=r"manca\.toml"):
        correggi("--impostazioni", "manca.toml")
    with pytest.raises(UserError, match="tra le consegne"):
        correggi("--uscita", handed_in)
    with pytest.raises(UserError, match="è un file"):
        correggi("--uscita", handed_in / "Finti.py")
    assert not output.exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [('{"formato": 2}', "più recente"), ("[]", "danneggiato"), ("{", "danneggiato")],
)
def test_unreadable_results(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        read_results(write(tmp_path, {"r.json": text}) / "r.json")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_an_interrupted_run_damages_nothing_and_the_next_carries_on(
    correggi, course, handed_in, output, how
):
    correggi()
    earlier = (output / "risultati.json").read_bytes()
    write(handed_in, {"Alfa.py": RIGHT, "Zeta.py": RIGHT.replace("return", "while 1:")})
    line = command_line("correggi", "conti", handed_in, "--corso", course, "--uscita", output)
    with subprocess.Popen(
        line,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        while len(list(output.glob(".cache*/*.json"))) < 3:
            assert grader.poll() is None
            time.sleep(0.02)
        children = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(getattr(signal, how))
        assert "Traceback" not in (errors := grader.stderr.read().decode()), errors
    _, alive = psutil.wait_procs(children, timeout=5)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert (output / "risultati.json").read_bytes() == earlier
    write(handed_in, {"Zeta.py": RIGHT})
    assert correggi() == ["Zeta.py"]
    assert len(json.loads((output / "risultati.json").read_bytes())["consegne"]) == 4
