"""`settebello prova` and `controlla`, on a tiny exercise."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from settebello.cli.prova import command
from settebello.errors import UserError
from settebello.exercises import find_exercise, list_exercises
from settebello.games.sitting import GAMES
from settebello.practice import controlla, find_work
from settebello.practice.work import work_in_progress
from support.beginner_errors import solved
from support.small_course import RIGHT, SKELETON, write_course

RUNNER_VARIABLES = {
    "CLASSROOM": "4b",
    "ASSIGNMENT": "conti",
    "OWNER": "studente-finto",
    "ASSIGNMENT_TYPE": "individual",
    "SUBMISSION_TAG": "submit/2026-10-01T10-00-00Z-abc1234",
    "COMMIT_URL": "https://example.org/commit",
    "RELEASE_URL": "https://example.org/release",
}
HALF = RIGHT.replace("3 * n", "3 + n")


@pytest.fixture
def course(tmp_path, monkeypatch):
    (tmp_path / "kit" / "conti").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "kit")
    return write_course(tmp_path / "corso")


@pytest.fixture
def prova(course):
    def run(source, *options, env=None, encoding="utf-8"):
        Path("conti/conti.py").write_text(source, encoding=encoding)
        arguments = [*options, "--corso", str(course)]
        return CliRunner().invoke(command, arguments, env=env, catch_exceptions=False)

    return run


def test_progress_then_one_thing_to_do(prova):
    result = prova(HALF.replace("n * n", "0"))
    assert result.exit_code == 1
    assert re.findall(r"\d+/\d+", result.output)[:4] == ["1/1", "0/1", "1/1", "0/1"]
    assert re.search(
        r"Il triplo di 4\..*ottenuto: 7.*atteso: +12.*5 │ def triplo", result.output, re.S
    )
    assert "quadrato di 4" not in result.output
    assert "Primo aiuto" not in result.output


def test_hints_unfold_one_at_a_time(prova):
    one, two = (prova(SKELETON, "./conti/", flag).output for flag in ("-s", "-ss"))
    assert ("Primo aiuto per doppio" in one, "Pensa al doppio" in one) == (True, False)
    assert "-ss" in one
    assert ("Pensa al doppio" in two, "-sss" in two) == (True, False)


def test_exit_0_when_all_pass_with_a_module_beside_and_a_game_below(prova):
    Path("conti/mio.py").write_text("DUE = 2")
    source = f"from mio import DUE\n{RIGHT.replace('2 * n', 'DUE * n')}\ninput('Perché?')\n"
    result = prova(source, encoding="utf-16")
    assert result.exit_code == 0
    assert "chiama input()" in result.output
    assert "superato tutte le prove" in result.output


def test_what_the_student_prints_is_shown_as_text(prova, tmp_path):
    printing = "print('[red]<b>x</b>\\x1b[2J\\n\\n# |')\n    return 3 + n"
    (tmp_path / "riepilogo.md").write_text("prima\n")
    result = prova(HALF.replace("return 3 + n", printing), "--markdown", tmp_path / "riepilogo.md")
    assert r"[red]<b>x</b>\x1b[2J" in result.output
    summary = (tmp_path / "riepilogo.md").read_text(encoding="utf-8")
    assert summary.startswith("prima\n## Conti\n")
    assert "| ✅ | iniziale | Il doppio | 1/1 |\n| ⬜ | base | Il triplo | 0/1 |" in summary
    assert r"[red]&lt;b&gt;x&lt;/b&gt;&#92;x1b[2J&#10;&#10;# |" in summary


def test_classroom50_gets_its_result_and_exit_0(prova):
    assert prova(HALF, "--classroom50", env=RUNNER_VARIABLES).exit_code == 0
    result = json.loads(Path("result.json").read_text())
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result.pop("datetime"))
    failed = {"test-name": "conti, base: Il triplo di 4.", "passed": False}
    assert result.pop("tests")[1] == failed | {"score": 0, "max-score": 1}
    assert result == {
        "schema": "classroom50/result/v1",
        "classroom": "4b",
        "assignment": "conti",
        "assignment_type": "individual",
        "owner": "studente-finto",
        "submission": RUNNER_VARIABLES["SUBMISSION_TAG"],
        "commit": "https://example.org/commit",
        "release": "https://example.org/release",
        "review": "https://example.org/commit",
        "score": 3,
        "max-score": 4,
    }


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["scopa"], "Non trovo scopa.py"),
        (["briscola"], "Non conosco"),
        (["conti", "--tutti"], "non tutti e due"),
        (["--continua", "--tutti"], "non si può usare"),
        (["--classroom50"], "SUBMISSION_TAG"),
    ],
)
def test_bad_requests_get_a_message(prova, options, complaint):
    with pytest.raises(UserError, match=complaint):
        prova(RIGHT, *options, env={"SUBMISSION_TAG": None})


def test_the_work_is_found_from_the_kit_its_folder_and_the_lessons(course):
    exercise, work = find_exercise("conti", course), Path("conti/conti.py").resolve()
    assert find_work(exercise) is None
    work.touch()
    Path("lezioni").mkdir()
    assert {find_work(exercise, Path(start)) for start in (".", "conti", "lezioni")} == {work}


def test_without_a_name_the_exercise_is_the_one_here_or_the_last_saved(course, monkeypatch):
    def meant():
        return [exercise.name for exercise in work_in_progress(list_exercises(course))]

    for exercise in list_exercises(course):
        Path(exercise.name).mkdir(exist_ok=True)
        Path(exercise.name, exercise.skeleton.name).write_bytes(exercise.skeleton.read_bytes())
    assert meant() == ["blackjack", "conti", "scopa"]
    for seconds, name in enumerate(("conti", "scopa")):
        begun = HALF if name == "conti" else solved(name, "iniziale")
        Path(name, f"{name}.py").write_text(begun, encoding="utf-8")
        os.utime(Path(name, f"{name}.py"), (1e9, 1e9 + seconds))
    assert meant() == ["scopa", "conti"]
    monkeypatch.chdir("blackjack")
    assert meant() == ["blackjack"]


def test_controlla_shows_the_current_file_and_never_raises_for_it(course, capsys, monkeypatch):
    controlla("scopa")
    assert "Non trovo scopa.py" in capsys.readouterr().out
    shown = []
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: shown.append(bundle))
    for level in ("intermedio", "iniziale"):
        Path("scopa.py").write_text(solved("scopa", level), encoding="utf-8")
        controlla("scopa", "intermedio")
    assert re.search("Gioco sbloccato.*Livello intermedio completato", shown[0]["text/html"])
    assert "sbloccato" not in shown[1]["text/html"]
    assert re.search("ancora da scrivere.*<details>.*<details>", shown[1]["text/html"])
    assert "ancora da scrivere" in shown[1]["text/plain"]
    with pytest.raises(UserError, match="Non conosco il livello"):
        controlla("scopa", "facile")


def test_the_games_promised_are_those_that_exist():
    promised = {e.name: e.game_level for e in list_exercises() if e.game_level}
    assert promised == dict.fromkeys(GAMES, "intermedio")


@pytest.mark.parametrize(("line", "level"), [("", "intermedio"), ('gioco = "base"', "base")])
def test_a_manifest_that_names_no_level_keeps_its_game(tmp_path, line, level):
    manifest = (find_exercise("scopa").public_dir / "esercizio.toml").read_text(encoding="utf-8")
    (path := tmp_path / "esercizi/scopa/esercizio.toml").parent.mkdir(parents=True)
    path.write_text(manifest.replace('gioco = "intermedio"', line), encoding="utf-8")
    assert find_exercise("scopa", tmp_path).game_level == level
    path.write_text(manifest.replace('gioco = "intermedio"', 'gioco = "facile"'), encoding="utf-8")
    with pytest.raises(UserError, match="«gioco» deve essere un livello"):
        find_exercise("scopa", tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_continua_follows_saves_and_keys(course):
    work, lines = Path("conti/conti.py"), queue.SimpleQueue()
    work.write_text(SKELETON)
    keys, terminal = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "settebello", "prova", "--continua", "--corso", course],
        stdin=terminal,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()

    def screen_with(text):
        while True:
            screen = ""
            while "Q: esci" not in screen:
                screen += lines.get(timeout=60)
            if text in screen:
                return screen

    try:
        assert "Primo aiuto" not in screen_with("doppio è ancora da scrivere")
        os.write(keys, b"S")
        screen_with("Primo aiuto per doppio")
        work.write_text(HALF)
        assert "Primo aiuto" not in screen_with("ottenuto: 7")
        work.unlink()
        screen_with("Non trovo più")
        work.write_text(RIGHT)
        screen_with("superato tutte")
        os.write(keys, b"q")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(keys)
        os.close(terminal)
