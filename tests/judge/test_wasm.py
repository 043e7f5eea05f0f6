"""What only the WebAssembly worker has. The fairness, confinement and limits tests use it too."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Cause, Judge, Program, Sandbox, StudentFault, isolation
from settebello.judge.isolation import Isolation, choose_isolation
from settebello.judge.model import JudgeFault
from settebello.judge.wasm import cache
from settebello_docente.authoring.mistakes import known_mistakes
from support.classes import RIGHT, settebello, write, write_course
from support.judging import failures_of, needs_wasm, program_of, suite_of

pytestmark = needs_wasm
TESTS = """
import pytest
from lavoro import f

@pytest.mark.tempo(0.25)
def test_f():
    assert f(1) == 1
"""
WORK = """
import os, random, sys
def run(code):
    exec(code, globals())
    return globals().get("answer")
"""


@pytest.fixture(scope="module")
def judge():
    with Judge(suite_of(TESTS), workers=1, isolation="wasm") as judge:
        yield judge


@pytest.fixture(scope="module")
def box():
    with Sandbox(program_of(WORK), isolation="wasm") as box:
        yield box


@pytest.mark.parametrize(
    "source",
    [
        "def g(n): return n\ndef f(n):\n    n = 1\n    while g(n):\n        n += 1",
        "def f(n):\n    for i in range(3000): pass\n    n = 10**13\n    sum(range(n))\n    n = 1",
    ],
)
def test_the_line_that_never_ends_is_named(judge, source):
    failure = failures_of(judge.run(program_of(source)))["test_f"]
    assert (failure.cause, failure.place.line, failure.place.function) == (Cause.TIME, 4, "f")


def test_nothing_of_one_program_is_left_for_the_next(judge):
    source = """
    import os, sys
    def f(n):
        is_fresh = not hasattr(sys, "seen") and not os.listdir()
        sys.seen = open("kept open", "w")
        return n if is_fresh else 0
    """
    assert [failures_of(judge.run(program_of(source))) for _ in range(2)] == [{}, {}]
    assert judge.is_confined


def test_a_second_reply_reaches_neither_this_program_nor_the_next(judge):
    source = """
    import json, sys
    def f(n):
        lines = [[2, "ok", 0, [], [], "", []], [1, ["WebAssembly"]]]
        sys.modules["wit_world"].exchange("\\n".join(map(json.dumps, lines)))
    """
    assert list(failures_of(judge.run(program_of(source)))) == ["test_f"]
    assert failures_of(judge.run(program_of("def f(n): return n"))) == {}


@pytest.mark.parametrize(
    ("code", "cause", "error"),
    [
        (
            "class A:\n def __repr__(a): return repr(a)\nrepr(A())",
            Cause.EXCEPTION,
            "RecursionError",
        ),
        ("[0] * 10**10", Cause.MEMORY, ""),
        ("list(range(10**10))", Cause.MEMORY, ""),
        ("2.0 ** 10**5", Cause.EXCEPTION, "OverflowError"),
        ("for n in range(99): open(str(n), 'wb').write(bytes(10**6))", Cause.MEMORY, ""),
    ],
)
def test_causes_are_those_of_a_native_worker(box, code, cause, error):
    with pytest.raises(StudentFault) as fault:
        box.call("run", code)
    assert (fault.value.failure.cause, fault.value.failure.error_type) == (cause, error)


def test_a_seed_gives_the_same_cards_in_both_workers(box):
    code = (
        "answer = random.sample(range(52), 9); random.shuffle(answer); answer += [random.random()]"
    )
    with Sandbox(program_of(WORK)) as native:
        for each in (box, native):
            each.reset(7)
        assert box.call("run", code) == native.call("run", code)


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
def test_both_workers_give_a_known_mistake_the_same_verdicts(name):
    exercise = find_exercise(name)
    program = Program.from_source(name, next(iter(known_mistakes(exercise))).source)
    with Judge(exercise.hidden_suite(), workers=1) as judge:
        native = failures_of(judge.run(program))
        judge.isolation = Isolation.WASM
        run = judge.run(program)
    assert "WebAssembly" in run.protections
    assert native and native == failures_of(run)


def test_the_command_records_the_isolation_and_never_reuses_the_others_runs(tmp_path):
    write_course(tmp_path / "corso")
    write(tmp_path, {"in/Finti Anna.py": RIGHT})
    places = tmp_path / "in", "--uscita", tmp_path / "out", "--esercizi", tmp_path / "corso"
    for asked in ("processo", "wasm"):
        done = settebello("correggi", "conti", *places, "--processi", 1, "--isolamento", asked)
        assert done.returncode == 0, done.stderr
        results = json.loads((tmp_path / "out/risultati.json").read_bytes())
        assert ("WebAssembly" in results["isolamento"]) == (asked == "wasm")
        assert results["consegne"][0]["voto"] == 10


@pytest.mark.parametrize("confined", [True, False])
def test_the_default_is_wasm_where_the_kernel_cannot_confine(monkeypatch, confined):
    monkeypatch.setattr(isolation, "confines", lambda _: confined)
    assert choose_isolation() == ("processo" if confined else "wasm")
    assert choose_isolation("processo") == "processo"


@pytest.mark.parametrize("trouble", ["absent", "unloadable"])
def test_without_wasm_the_default_says_so_and_a_request_is_refused(
    monkeypatch, capsys, tmp_path, trouble
):
    monkeypatch.setattr(isolation, "confines", lambda _: False)
    if trouble == "absent":
        monkeypatch.setattr(isolation, "has_wasm", lambda: False)
    else:
        monkeypatch.setattr(cache, "compiled_interpreter", lambda: tmp_path / "missing")
    assert choose_isolation() == "processo"
    said = capsys.readouterr().err
    assert "WebAssembly" in said and "processo separato" in said
    with pytest.raises(JudgeFault, match="--isolamento processo"):
        choose_isolation("wasm")


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """The builds made in a new cache folder. Each writes a few bytes in place of the real file."""
    made = []

    def build(work):
        made.append(write(work, {"built": b"native code"}) / "built")
        return made[-1]

    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(cache, "_build", build)
    return made


def test_runs_at_the_same_time_build_once_and_a_damaged_file_is_rebuilt(builds, tmp_path):
    with ThreadPoolExecutor(4) as threads:
        (path,) = set(threads.map(cache._found_or_built, [tmp_path / "wasm"] * 4))
    assert len(builds) == 1
    path.write_bytes(b"native c0de")
    assert cache.compiled_interpreter().read_bytes() == b"native code"
    assert len(builds) == 2
    assert {entry.name for entry in path.parent.iterdir()} - {"lock"} == {path.name}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_folder_that_others_can_write_is_refused(builds, tmp_path):
    (tmp_path / "wasm").mkdir()
    os.chmod(tmp_path / "wasm", 0o777)
    with pytest.raises(JudgeFault, match="altri utenti"):
        cache.compiled_interpreter()
    assert not builds


def test_a_failed_build_is_a_fault_and_no_mark(judge, monkeypatch, tmp_path):
    cache.build_key()
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    write(tmp_path, {"builder.py": "raise SystemExit('no room')"})
    monkeypatch.setattr(cache, "_BUILDER", tmp_path / "builder.py")
    with pytest.raises(JudgeFault, match="no room"):
        judge.run(program_of("def f(n): return n"))
