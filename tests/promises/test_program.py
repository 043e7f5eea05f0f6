"""A program written against the release: it calls the public names and uses what they give."""

import json
import zipfile
from pathlib import Path

import pytest

from c64card import C64
from c64card.render import hand_png, to_text
from settebello.exercises import LEVELS, find_exercise, list_exercises
from settebello.judge import (
    Cause,
    Judge,
    Program,
    Sandbox,
    StudentFault,
    Suite,
    SuiteError,
    run_from_json,
    run_to_json,
)
from settebello.messages import explain_error, explain_syntax
from settebello.practice import controlla, find_work
from settebello_docente.ci import write_github, write_gradescope
from settebello_docente.kit import kit_files, write_folder, write_zip
from settebello_docente.similarity import similarity_page
from settebello_docente.submissions import State, Submission, Submissions, collect
from support.released import recorded

TESTS = '''\
from conti import doppio
from settebello.prove import dietro_le_quinte, generatore, in_blocco, per_consegna, per_ogni

@per_consegna
def di_uno():
    return doppio(1)

@dietro_le_quinte
def di_due():
    return doppio(2)

def test_doppio():
    """Raddoppia.

    Moltiplica per 2."""
    assert doppio(3) == 6

def test_aiuti():
    """Raddoppia ogni numero."""
    def controlla(n):
        assert doppio(n) == 2 * n
    per_ogni(generatore().sample(range(100), 3), controlla)
    assert in_blocco(lambda n: doppio(n), [1, 2]) == [di_uno(), di_due()]
'''
RIGHT = "def doppio(n):\n    return 2 * n\n"


def test_judging(tmp_path):
    (wrong := tmp_path / "mio.py").write_text(RIGHT.replace("2 *", "n *"), encoding="utf-8")
    with Judge(Suite("conti", ("base",), {"test_base.py": TESTS}), workers=1) as judge:
        check = judge.checks[0]
        good = judge.run(Program.from_source("conti", RIGHT))
        bad = judge.run(Program.from_file("conti", wrong), seed=3)
        broken = judge.run(Program("conti", {"conti.py": "\ndef doppio(n)\n"}, "mio.py"))
    assert (check.id, check.level, check.rule) == ("test_doppio", "base", "Raddoppia.")
    assert check.hints == ("Moltiplica per 2.",)
    assert [outcome.passed for outcome in good.outcomes] == [True, True]
    failure = bad.outcomes[0].failure
    assert (failure.cause, failure.got, failure.expected) == (Cause.WRONG, "9", "6")
    assert failure.calls[-1].startswith("doppio(3)")
    failure = broken.load_failure
    assert (failure.cause, failure.place.file, failure.place.line) == (Cause.SYNTAX, "mio.py", 2)
    assert run_from_json(json.loads(json.dumps(run_to_json(bad)))) == bad


def test_a_faulty_suite_raises():
    suite = Suite("conti", ("base",), {"test_base.py": "def test_("})
    with pytest.raises(SuiteError), Judge(suite, 1) as judge:
        judge.run(Program.from_source("conti", RIGHT))


def test_a_stored_run():
    stored = recorded("run")
    run = run_from_json(stored)
    failed = {o.check.id: o.failure for o in run.outcomes if not o.passed}
    failure = failed["test_togli"]
    assert (failure.cause, failure.error_type) == (Cause.EXCEPTION, "AttributeError")
    assert (failure.place.line, failure.place.function) == (23, "Salvadanaio.togli")
    assert failure.calls[:2] == ("salvadanaio = Salvadanaio()", "salvadanaio.metti(90)")
    assert failed["test_monete_ripetute"].cause is Cause.MISSING
    # A program may read the JSON itself: keys may be added, and none may change.
    assert without_added_keys(run_to_json(run), stored) == stored


def without_added_keys(new, old):
    if isinstance(old, dict):
        return {key: without_added_keys(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [without_added_keys(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_the_sandbox():
    with Sandbox(Program.from_source("conti", RIGHT)) as sandbox:
        with pytest.raises(StudentFault) as fault:
            sandbox.call("doppio", None)
        sandbox.reset(seed=1)
        assert sandbox.call("doppio", [1, "a"], cpu_seconds=2) == [1, "a", 1, "a"]
    assert fault.value.failure.error_type == "TypeError"


def test_explaining():
    source = "totale = 1\nprint(totael)\n"
    words, line = explain_error(
        "NameError", "name 'totael' is not defined", source, "print(totael)"
    )
    assert "totael" in words and line is None
    assert "due punti" in explain_syntax("SyntaxError", "expected ':'", "def doppio(n)")


def test_exercises_and_submissions(stored):
    stored("exercises", "results")
    assert {"blackjack", "scopa", "salvadanaio"} <= {e.name for e in list_exercises(Path("miei"))}
    exercise = find_exercise("salvadanaio", Path("miei"))
    assert exercise.hidden_suite().levels == LEVELS
    assert exercise.level_of("Salvadanaio.togli") == "base"
    submissions = collect(Path("classe/consegne"), exercise)
    by_name = {submission.student: submission for submission in submissions}
    assert len(submissions) == len(by_name) == 12
    assert (by_name["Gaia Vuoti"].state, by_name["Gaia Vuoti"].program) == (State.EMPTY, None)
    anna = by_name["Anna Finti"]
    assert (anna.state, anna.identity.moodle_id) == (State.GRADED, "101")
    assert "class Salvadanaio" in anna.program.files["salvadanaio.py"]
    entries = [entry for entry in submissions.entries if entry.student == "Anna Finti"]
    assert list(Submissions(entries, exercise)) == [anna]


def test_similarity(stored):
    program = Program.from_file("scopa", stored("solutions") / "svolti/scopa.py")
    twins = [Submission(name, program) for name in ("Anna Finti", "Bruno Fittizi")]
    page = similarity_page(twins, find_exercise("scopa"))
    assert "Anna Finti" in page and "Bruno Fittizi" in page and "prese_possibili" in page


def test_a_kit_and_the_practice_in_it(stored, capsys):
    files, here = kit_files(), stored()
    assert set(write_folder(here, files).written) == set(files)
    assert set(write_zip(here / "kit.zip", files).written) == set(files)
    work = find_work(find_exercise("blackjack"), here)
    assert work == (here / "blackjack/blackjack.py").resolve()
    controlla("blackjack", "iniziale")
    assert "Carta" in capsys.readouterr().out
    work.write_text("# mio", encoding="utf-8")
    assert write_folder(here, files).kept == ["blackjack/blackjack.py"]


def test_ci(tmp_path):
    exercise = find_exercise("scopa")
    assert str(tmp_path) in write_github(tmp_path, exercise, None)
    assert (tmp_path / ".github/workflows/correggi-scopa.yml").is_file()
    assert "100" in write_gradescope(tmp_path / "scopa.zip", exercise, None, at_once=True)
    with zipfile.ZipFile(tmp_path / "scopa.zip") as archive:
        assert {"run_autograder", "setup.sh"} <= set(archive.namelist())


def test_the_c64():
    c64 = C64()
    c64.run("10 POKE 53281,1:PRINT 6*7")
    assert "42" in to_text(c64.frame()) and c64.frame().background == 1
    assert hand_png([(12, 3)]).startswith(b"\x89PNG")
