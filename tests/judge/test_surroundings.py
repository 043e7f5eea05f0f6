"""Files, the keyboard, patches and names used at import time give pytest's verdicts."""

from dataclasses import replace
from textwrap import dedent

import pytest
from click.testing import CliRunner

from settebello.exercises import Exercise, Level, find_exercise
from settebello.judge import Judge, SuiteError
from settebello.judge.run_pytest import direct_verdicts
from settebello_docente.cli import importa
from settebello_docente.grading.follow_through.model import Model
from settebello_docente.grading.model_check import require_pytests_verdicts
from settebello_docente.kit.public import public_files
from support.arranging_suites import FILES, NAMES, PATCHES, PROGRAM, RUNS, TOLD, WORK
from support.judging import WASM, examine, failures_of, program_of


def exercise_in(root, **tests):
    exercise = Exercise("lavoro", "", root, (Level("base", "", ()),))
    files = {exercise.hidden_dir / f"{name}.py": text for name, text in tests.items()} | {
        exercise.handout: "Leggi `listino.csv`.",
        exercise.public_dir / "listino.csv": "pane,2",
        exercise.public_dir / "appunti.txt": "non nominato",
        exercise.hidden_dir / "segreto.csv": "vino,9",
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return exercise


@pytest.fixture(scope="module", params=["module", "program"])
def case(request, tmp_path_factory):
    source, tests = {
        "module": (WORK, {"test_files": FILES, "test_patches": PATCHES, "test_names": NAMES}),
        "program": (PROGRAM, {"test_runs": RUNS}),
    }[request.param]
    exercise = exercise_in(root := tmp_path_factory.mktemp("corso"), **tests)
    (root / "consegna.py").write_text(source, encoding="utf-8")
    return exercise.hidden_suite(), source, direct_verdicts(exercise, root / "consegna.py")


@pytest.mark.parametrize("isolation", ["processo", WASM])
def test_both_workers_give_pytests_verdicts_to_one_student_after_another(case, isolation):
    suite, source, expected = case
    assert expected == {name: "fails" not in name for name in expected}
    with Judge(suite, workers=1, isolation=isolation) as judge:
        first, second = judge.run(program_of(source)), judge.run(program_of(source))
    assert {k: v for k, v in failures_of(first).items() if "fails" not in k} == {}
    assert {outcome.check.id: outcome.passed for outcome in first.outcomes} == expected
    assert failures_of(second) == failures_of(first) and not first.notices
    for name, failure in failures_of(first).items():
        assert TOLD[name.partition("[")[0]] in f"{failure.message} {failure.calls}", failure


def test_only_named_files_are_data_and_they_change_the_digest(tmp_path):
    suite = exercise_in(tmp_path, test_base="").hidden_suite()
    assert (list(suite.data), list(suite.hidden_data)) == (["listino.csv"], ["segreto.csv"])
    assert suite.digest != replace(suite, hidden_data={"segreto.csv": b""}).digest


def test_many_threads_and_one_that_outlives_its_test():
    tests = """
        import threading
        import pytest
        from lavoro import Cerchio

        def test_many():
            cerchio, via = Cerchio(1), threading.Event()
            fili = [
                threading.Thread(target=lambda: via.wait() and cerchio.cresci(), daemon=True)
                for _ in range(500)
            ]
            for filo in fili:
                filo.start()
            via.set()
            for filo in fili:
                filo.join()
            assert cerchio.raggio == 501

        @pytest.mark.parametrize("raggio", range(1, 20))
        def test_left_running(raggio):
            cerchio = Cerchio(raggio)
            def insisti():
                try:
                    for _ in range(300):
                        cerchio.doppio()
                except BaseException:
                    pass
            threading.Thread(target=insisti, daemon=True).start()
            assert cerchio.doppio() == 2 * raggio
    """
    assert not failures_of(examine(tests, WORK))


def test_a_class_may_have_a_method_called_dict():
    work = """
        class Voce:
            def __init__(self):
                self.n = 0
            def __dict__(self):
                return {"n": self.n}
        PRIMA = Voce()
        print(PRIMA.n)
        def conta(voce):
            while voce.n < 200_000:
                voce.n += 1
            return voce
    """
    tests = """
        from lavoro import Voce, conta
        def test_a():
            assert Voce().n == 0
        def test_b():
            assert conta(Voce()).n == 200_000
    """
    assert not failures_of(examine(tests, work))


def test_importa_refuses_each_test_on_which_the_judge_and_pytest_differ(tmp_path):
    files = {
        "euro.py": "class Euro:\n    def __eq__(self, altro):\n        return altro == 5\n",
        "test_euro.py": "from euro import Euro\ndef test_a():\n    assert Euro() == 5\n"
        "def test_b():\n    assert Euro() != 5\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    words = [*(tmp_path / name for name in files), "--esercizi", tmp_path / "corso"]
    done = CliRunner().invoke(importa.command, list(map(str, words)))
    said = done.output + str(done.exception)
    assert "riga 2: la soluzione supera test_a con pytest, ma non nel giudice" in said
    assert "riga 4: la soluzione supera test_b nel giudice, ma non con pytest" in said
    assert not (tmp_path / "corso").exists()


def test_a_suite_whose_model_passes_only_under_pytest_is_refused(tmp_path):
    tests = "from lavoro import f\nimport os\ndef test_a():\n    assert f() == os.getpid()"
    exercise = exercise_in(tmp_path, test_base=f"{tests}\ndef test_b():\n    assert not f()")
    exercise.solution_dir.mkdir(parents=True)
    exercise.solution.write_text("from os import getpid as f\n", encoding="utf-8")
    with pytest.raises(SuiteError, match=r"prove: test_a\. Non correggo"):
        require_pytests_verdicts(Model.read(exercise), exercise.hidden_suite(), 0, "processo")


def test_data_goes_through_importa_to_the_kit(tmp_path):
    files = {
        "spesa.py": "def totale(file='listino.csv'):\n    return int(open(file).read())\n",
        "test_spesa.py": "from spesa import totale\ndef test_a():\n    assert totale() == 2\n"
        "def test_b():\n    assert totale('segreto.csv') == 9\n",
        "listino.csv": "2",
        "segreto.csv": "9",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    words = [tmp_path / "spesa.py", tmp_path / "test_spesa.py", "--esercizi", tmp_path / "corso"]
    done = CliRunner().invoke(importa.command, [*map(str, words), "--pubblica", "test_a"])
    assert done.exit_code == 0, done.output
    given = public_files(find_exercise("spesa", tmp_path / "corso"))
    assert [name for name in given if name.endswith(".csv")] == ["listino.csv"]


def test_refusals_at_import_time_and_in_tests_come_together():
    tests = """\
        from lavoro import Cerchio, IVA
        ALTA = IVA > 20
        RAGGI = [r for r in Cerchio(1)]
        def test_a(tmpdir): pass
        def test_b():
            open("lavoro.py")
    """
    with pytest.raises(SuiteError) as error:
        examine(dedent(tests), WORK)
    found = [(refused.line, bool(refused.instead)) for refused in error.value.refusals]
    assert found == [(2, True), (3, True), (4, True), (6, True)]
