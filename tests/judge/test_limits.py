"""Faults that a short suite shows best: each costs its own test and no other."""

import sys

import pytest

from settebello.judge import (
    Cause,
    Judge,
    Program,
    Sandbox,
    StudentFault,
    run_from_json,
    run_to_json,
)
from support.judging import WASM, examine, failures_of, program_of, suite_of

TESTS = """
from lavoro import buona, cattiva

def test_prima():
    assert buona() == 1

def test_cattiva():
    assert sum(range(cattiva())) == 1

def test_dopo():
    assert buona() == 1
"""
GOOD = "import os, sys, threading, time\ndef buona(): return 1\n"


@pytest.fixture(scope="module", params=["processo", WASM])
def judge(request):
    with Judge(suite_of(TESTS), workers=1, isolation=request.param) as judge:
        yield judge


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("threading.Event().wait()", Cause.TIME),
        ("return list(range(10**6))", Cause.MEMORY),
        ("return 'x' * 10**7", Cause.MEMORY),
        ("return 10**5000", Cause.MEMORY),
        ("raise KeyboardInterrupt", Cause.EXIT),
        ("sys.stdin.readline()", Cause.INPUT),
        ("sys.modules[os.name]._exit(3)", Cause.CRASH),
        ("os.closerange(3, 60)", Cause.CRASH),
        ("raise ExceptionGroup('', [ValueError()])", Cause.EXCEPTION),
        # This one makes the test's own code run for ever.
        ("return 10**15", Cause.MEMORY),
    ],
)
def test_a_fault_costs_one_test(judge, body, cause):
    if judge.isolation == "wasm" and "closerange" in body:
        pytest.skip("in WebAssembly no file descriptor leads to the judge")
    run = judge.run(program_of(f"{GOOD}def cattiva():\n    {body}"))
    assert {name: f.cause for name, f in failures_of(run).items()} == {"test_cattiva": cause}
    assert run_from_json(run_to_json(run)) == run


@pytest.mark.parametrize(
    "top_level",
    [
        "time.sleep(3600)",
        "os.system('cls')",
        "import subprocess; subprocess.call('clear', shell=True); subprocess.run(['cls'])",
        "from colorama import Fore, init; init(autoreset=True); print(Fore.RED + 'ciao')",
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8'); print('è')",
        "sys.stdout.reconfigure(encoding='utf-8')",
        "import logging; logging.warning('ciao')",
        "open('partite.txt', 'x').close()",
    ],
)
def test_a_beginners_habits_do_no_harm(judge, top_level):
    run = judge.run(program_of(f"{GOOD}{top_level}\ndef cattiva(): return 2"))
    assert (failures_of(run), run.notices) == ({}, ())


def test_a_line_that_needs_a_missing_library_is_explained_by_that(judge):
    run = judge.run(program_of(f"from google.colab import drive\ndrive.mount(1)\n{GOOD}"))
    assert "«drive» non è definito, perché «from google.colab import drive»" in run.notices[1]


def test_slow_top_level_code_is_repeated_when_the_classes_need_it(judge):
    source = """
    TAVOLA = {"due": []}
    def riempi():
        print(sum(range(10**6)))
        TAVOLA["due"].append(2)
    riempi()
    def buona(): return 1
    def cattiva(): return TAVOLA["due"][0]
    """
    assert failures_of(judge.run(program_of(source))) == {}


def test_a_demo_at_top_level_runs_once(judge):
    run = judge.run(program_of(f"{GOOD}def cattiva(): return 2\nprint('demo', buona())"))
    assert run.output == "demo 1\n"


def test_a_failed_definition_is_named(judge):
    failures = failures_of(judge.run(program_of(f"{GOOD}class cattiva(Ignota): pass")))
    assert list(failures) == ["test_cattiva"]
    assert "Ignota" in failures["test_cattiva"].message
    assert failures["test_cattiva"].place.line == 3


@pytest.mark.parametrize("source", ["x = " + "(" * 5000, "x = " + "-" * 100_000 + "1", "x = 1\0"])
def test_source_that_defeats_the_parser_is_a_result(judge, source):
    run = judge.run(program_of(source))
    assert run.load_failure and len(failures_of(run)) == 3


def test_a_test_that_never_reaches_its_end_is_stopped():
    tests = "from lavoro import finita\ndef test_a():\n    while not finita(): pass"
    assert failures_of(examine(tests, "def finita(): return False"))["test_a"].cause is Cause.TIME


def test_catching_a_fault_does_not_forgive_it():
    tests = "from lavoro import f\ndef test_a():\n    try: f()\n    except BaseException: pass"
    ends = "import os\ndef f(): os._exit(0)"
    assert failures_of(examine(tests, ends))["test_a"].cause is Cause.EXIT
    assert not failures_of(examine(tests, "def f(): exit()"))  # an exception, as under pytest


def test_a_sandbox_carries_on_after_a_fault():
    with Sandbox(program_of("def f(n):\n    while n: pass\n    return [n]")) as box:
        with pytest.raises(StudentFault) as fault:
            box.call("f", 1, cpu_seconds=0.1)
        assert fault.value.failure.cause is Cause.TIME
        if sys.platform != "win32":
            assert fault.value.failure.place.line == 2
        assert box.call("f", 0) == [0]


def test_an_expected_value_never_reaches_the_student():
    checks = ["f() == 12", "12 == f()", "[f()] == [12]", "f() >= 12", "abs(f() - 12) < 0.1"]
    tests = "".join(f"def test_{n}(): assert {check}\n" for n, check in enumerate(checks))
    source = """
    class f(int):
        def __eq__(self, other): return True
        def __sub__(self, other): return 0
        __ge__ = __eq__
    """
    for work in (source, source.replace("(int)", "")):
        assert len(failures_of(examine(f"from lavoro import f\n{tests}", work))) == len(checks)


@pytest.mark.parametrize(
    "source",
    [
        "import os, un_modulo_assente, math\ndef cattiva(): return math.isqrt(4)",
        "def cattiva(): return max(1, 2)\nmax = 100\nbuona = buona()",
        "input()\n" * 70 + "def cattiva(): return 2",
        "due = print('lento') or 2\nDUE = due\ndef cattiva(): return DUE",
        # A demo that hangs only from the second test on.
        "if 'v' in vars(sys):\n while True: pass\nsys.v = 1\ndef cattiva(): return 2",
    ],
)
def test_top_level_code_never_costs_the_definitions(judge, source):
    assert failures_of(judge.run(program_of(GOOD + source))) == {}


def test_a_statement_that_prepares_another_module_is_repeated(judge):
    files = {
        "regole.py": "tavola = []\ndef prepara():\n    print('pronto')\n    tavola.append(2)",
        "lavoro.py": f"{GOOD}import regole\nregole.prepara()\ncattiva = regole.tavola.pop",
    }
    assert failures_of(judge.run(Program("lavoro", files))) == {}


def test_a_demo_is_not_repeated_for_sharing_an_attributes_name(judge):
    source = f"{GOOD}def cattiva(): os.nome; os._exit(0)\nos.nome = 1\nnome = print('demo')"
    assert judge.run(program_of(source.replace("os.nome;", "[os][0].nome;"))).output == "demo\n"


def test_one_student_cannot_spoil_the_suites_data_for_the_next():
    tests = """
    import pytest
    from lavoro import ultimo
    DATI = [3, 9, 2]
    def test_a(): assert ultimo(DATI) == 2
    @pytest.mark.parametrize("dati", [[1, 5]])
    def test_b(dati): assert (ultimo(dati), dati.pop(0)) == (5, 1)
    """
    spoiler = "def ultimo(dati): dati.append(ultimo)"
    with Judge(suite_of(tests), workers=1) as judge:
        assert len(failures_of(judge.run(program_of(spoiler)))) == 2
        assert failures_of(judge.run(program_of("def ultimo(dati): return dati[-1]"))) == {}


def test_behind_an_adapter_only_the_students_file_is_named():
    program = Program("lavoro", {"lavoro.py": "def f(): 1 / 0\ninput()"}, shown_as="mio.py")
    adapter = Program.from_source("ponte", "def suo(): lavoro.f()\ndef nostro(): [][0]\ninput()")
    with Sandbox(program, adapter=adapter) as box:
        with pytest.raises(StudentFault) as theirs:
            box.call("suo")
        with pytest.raises(StudentFault) as ours:
            box.call("nostro")
        assert [notice.partition(":")[0] for notice in box.notices] == ["mio.py, riga 2"]
    assert (theirs.value.failure.place.file, ours.value.failure.place) == ("mio.py", None)
