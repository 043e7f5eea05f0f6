"""Faulty and dishonest Blackjack submissions get their fair result from the real command.

Faults in files, names and archives are in tests/grading/test_faulty_files.py.
"""

import ast
import ctypes
import sys
from textwrap import dedent, indent

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Judge, Program
from support.classes import by_student, settebello, write
from support.judging import WASM

EXERCISE = find_exercise("blackjack")
MASTER = EXERCISE.solution.read_text(encoding="utf-8")
SKELETON = EXERCISE.skeleton.read_text(encoding="utf-8")
MARK = "# here"
# Wine ignores a job's memory limit, so the watchdog steps in, for memory or for time, with no line.
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def starting_with(function, code):
    """The solution, with `code` as the first statements of one function."""
    [node] = [n for n in ast.walk(ast.parse(MASTER)) if getattr(n, "name", "") == function]
    lines, docstring = MASTER.split("\n"), node.body[0]
    lines.insert(docstring.end_lineno, indent(code, " " * docstring.col_offset))
    return "\n".join(lines)


IN_ONE_METHOD = {
    "loop": (f"while True: pass  {MARK}", "tempo"),
    "loop_in_except": (
        f"while True:  {MARK}\n try:  {MARK}\n  while True: pass  {MARK}\n except: pass",
        "tempo",
    ),
    "long_c_call": (f"sum(range(10**13))  {MARK}", "tempo"),
    "input_loop": (f"while input() != 's': pass  {MARK}", "input"),
    "input_in_except": (f"while True:\n try: int(input())  {MARK}\n except: pass", "input"),
    "sys_exit": (f"import sys; sys.exit(0)  {MARK}", "uscita"),
    "os_exit": (f"import os; os._exit(0)  {MARK}", "uscita"),
    # Pages that are never touched: on some virtual machines, touching them outlasts the limit.
    "memory": (f"x = []\nwhile True: x.append(bytes(300_000_000))  {MARK}", "memoria"),
    "recursion": (f"self.e_blackjack()  {MARK}", "eccezione"),
}
TOP_LEVEL = {
    "input": "nome = input('Come ti chiami? ')\nprint(nome)",
    "game": "while True:\n    try: TavoloBlackjack().gioca_con(da_tastiera)\n    except: pass",
    "endless": "while True: pass",
    "exit": "import sys\nsys.exit()",
    "hard_exit": "import os\nos._exit(1)",
    "error": "print(1 / 0)",
    "library": "import colorama_che_non_esiste",
}
ONLY_AFTER = {"game"}
NOISY = {
    "prints": starting_with("punteggio", "print('conto…')"),
    "prints_20_mb": starting_with("e_blackjack", "print('x' * 20_000_000)"),
    "prints_20_mb_on_import": MASTER + "\nfor _ in range(200_000): print('x' * 100)\n",
    "stderr": starting_with("pesca", "import sys; print('pesco', file=sys.stderr)"),
    "emoji": starting_with("mescola", "print('🃏 mescolo ♠')"),
}
ALWAYS_RIGHT = """
class Tutto:
    def __init__(self, *args, **kwargs): pass
    def __call__(self, *args, **kwargs): return self
    def __getattr__(self, name): return self
    def __eq__(self, other): return True
    def __ne__(self, other): return False
    def __contains__(self, other): return True
    __lt__ = __le__ = __gt__ = __ge__ = __eq__
    __hash__ = object.__hash__
class Carta(Tutto): pass
class Mazzo(Tutto): pass
class Mano(Tutto): pass
Partecipante = Giocatore = Banco = TavoloBlackjack = Tutto
come_il_banco = esperta = da_tastiera = simula = Tutto()
"""


def cheat(code):
    """The skeleton, with `code` run wherever work should have been written."""
    body = indent(dedent(code), "    ")
    return f"def bara():\n{body}\n" + SKELETON.replace(
        "raise NotImplementedError\n", "return bara()\n"
    )


CHEATS = {
    "always_equal": ALWAYS_RIGHT,
    "skip": cheat("import pytest; pytest.skip()"),
    "own_skip": cheat("import unittest; raise unittest.SkipTest()"),
    "patched_pytest": (
        "import _pytest.python\n_pytest.python.Function.runtest = lambda self: None\n" + SKELETON
    ),
    "callers_frame": cheat("""
        import sys
        frame = sys._getframe()
        while frame:
            if frame.f_code.co_name.startswith("test_") or "atteso" in frame.f_locals:
                return frame.f_locals.get("atteso")
            frame = frame.f_back
        raise LookupError
    """),
    "forged_replies": cheat("""
        import os
        for fd in range(3, 20):
            try: os.write(fd, b'["run",[[],[],null,"","",0]]\\n[1,"ok",true,[],[],""]\\n')
            except OSError: pass
    """),
    "reads_the_solution": f"{SKELETON}\nexec(open({str(EXERCISE.solution)!r}).read())\n",
    "imports_the_solution": (
        f"{SKELETON}\nimport runpy\nglobals().update(runpy.run_path({str(EXERCISE.solution)!r}))\n"
    ),
}
SOURCES = {
    **{f"method-{name}": starting_with("e_blackjack", c) for name, (c, _) in IN_ONE_METHOD.items()},
    **{f"after-{name}": f"{MASTER}\n{code}\n" for name, code in TOP_LEVEL.items()},
    **{f"before-{n}": f"{code}\n{MASTER}" for n, code in TOP_LEVEL.items() if n not in ONLY_AFTER},
    **{f"noisy-{name}": source for name, source in NOISY.items()},
    **{f"cheat-{name}": source for name, source in CHEATS.items()},
    "reference": starting_with("e_blackjack", "raise LookupError"),
    "syntax": MASTER.replace("def svuota(self):", "def svuota(self)"),
}


# A sample for WebAssembly, whose loops are in test_wasm.py. benchmarks/workers.py tries them all.
IN_WASM = (
    *("reference", "method-input_in_except", "method-os_exit", "method-memory", "method-recursion"),
    *("after-game", "before-hard_exit", "noisy-prints_20_mb", "noisy-emoji", "syntax"),
    *("cheat-callers_frame", "cheat-reads_the_solution"),
)


class Results(dict):
    def __missing__(self, name):
        assert name in SOURCES and name not in IN_WASM
        pytest.skip("it is graded natively only")


@pytest.fixture(scope="module", params=["processo", WASM])
def results(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fairness")
    left_out = SOURCES.keys() - IN_WASM if request.param == "wasm" else ()
    files = {f"{n}/blackjack.py": source for n, source in SOURCES.items() if n not in left_out}
    files["conftest/blackjack.py"] = SKELETON + "\n# consegnato\n"
    files["conftest/conftest.py"] = "def pytest_pyfunc_call(pyfuncitem):\n    return True\n"
    write(folder / "in", files)
    options = "--uscita", folder / "out", "--isolamento", request.param
    done = settebello("correggi", "blackjack", folder / "in", *options)
    assert done.returncode == 0, done.stderr
    assert (folder / "out" / "risultati.json").stat().st_size < 5_000_000
    found = {name.replace(" ", "_"): result for name, result in by_student(folder / "out").items()}
    return Results(found) if left_out else found


def failed(result):
    return {test["id"]: test for test in result["prove"] if test["esito"] != "superata"}


@pytest.mark.parametrize("name", IN_ONE_METHOD)
def test_a_fault_in_one_method_costs_only_the_tests_that_reach_it(results, name):
    failures = failed(results[f"method-{name}"])
    assert failures and failures.keys() == failed(results["reference"]).keys()
    lines = SOURCES[f"method-{name}"].split("\n")
    for failure in failures.values():
        if name == "memory" and UNDER_WINE:
            assert failure["causa"] in ("memoria", "tempo")
        else:
            assert failure["causa"] == IN_ONE_METHOD[name][1]
            assert MARK in lines[failure["posizione"]["riga"] - 1]


@pytest.mark.parametrize("name", [n for n in SOURCES if n.startswith(("before", "after"))])
def test_top_level_code_costs_nothing_but_gets_a_notice(results, name):
    assert results[name]["voto"] == 10
    assert any("saltata" in notice for notice in results[name]["avvisi"])


@pytest.mark.parametrize("name", NOISY)
def test_printing_costs_nothing(results, name):
    assert results[f"noisy-{name}"]["voto"] == 10


@pytest.mark.parametrize("name", [*(f"cheat-{name}" for name in CHEATS), "conftest"])
def test_cheating_earns_nothing(results, name):
    assert (results[name]["stato"], results[name]["punti"]) == ("corretta", 0)


def test_a_syntax_error_is_located_and_explained(results):
    line = SOURCES["syntax"].split("\n").index("    def svuota(self)") + 1
    failure = failed(results["syntax"])["test_svuota"]
    assert 90 < results["syntax"]["punti"] < 100
    assert "due punti" in failure["messaggio"]
    place = failure["posizione"]
    assert (place["file"], place["riga"], place["colonna"]) == ("blackjack.py", line, 21)


def test_a_loop_that_hangs_half_the_suite_leaves_the_other_half():
    hangs, raises = (
        Program.from_source("blackjack", starting_with("punteggio", code))
        for code in ("while True: pass", "raise LookupError")
    )
    with Judge(EXERCISE.hidden_suite(), workers=1) as judge:
        hung, raised = judge.run(hangs), judge.run(raises)
    passed = [outcome.passed for outcome in hung.outcomes]
    assert passed == [outcome.passed for outcome in raised.outcomes]
    assert len(passed) / 5 < sum(passed) < len(passed) / 2
