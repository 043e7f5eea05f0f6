"""What the judge does to save work changes nothing that a test or a student sees."""

from contextlib import closing

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Judge, Program
from settebello.judge.examiner.plain_suites import only_calls
from settebello.judge.limits import LOADING
from settebello.judge.process.launchers import borrowed_launcher
from settebello.judge.proxy.connection import Connection
from settebello.judge.proxy.session import Session
from support.judging import examine, failures_of, program_of, suite_of

TABLE = """
class Carta:
    def __init__(self, valore): self.valore = valore
class Mano:
    def __init__(self): self.carte = [Carta(1), Carta(2)]
class Tavolo:
    def __init__(self):
        self.mia, self.sua, self.fase = Mano(), Mano(), "inizio"
    def scambia(self): self.mia, self.sua = self.sua, self.mia
    def quante(self): return len(self.mia.carte), len(self.sua.carte)
    def doppie(self): return self.mia.carte * 2
"""
READ_ALL = "def leggi(t): return [[c.valore for c in m.carte] for m in (t.mia, t.sua)], t.fase\n"
SUITE = "from lavoro import Carta, Mano, Tavolo\n" + READ_ALL


def test_attributes_that_were_read_before_cross_together(monkeypatch):
    with (
        borrowed_launcher() as launcher,
        closing(Session(program_of(TABLE), launcher)) as session,
    ):
        names = session.begin(["Carta", "Mano", "Tavolo"], 0, LOADING)
        exec(READ_ALL, names)
        names["leggi"](names["Tavolo"]())
        table, orders, ask = names["Tavolo"](), [], Connection.ask
        monkeypatch.setattr(Connection, "ask", lambda *args: orders.append(args) or ask(*args))
        assert names["leggi"](table) == ([[1, 2], [1, 2]], "inizio")
        assert len(orders) == 1


def test_what_crossed_unasked_is_neither_stale_nor_a_copy():
    tests = """
def test_a():
    leggi(Tavolo())
def test_b():
    t = Tavolo()
    mia = t.mia
    t.sua.carte.append(Carta(3))
    mia.carte.pop()
    assert t.quante() == (1, 3)
    assert t.mia is mia
    t.scambia()
    assert t.sua is mia
    assert leggi(t) == ([[1, 2, 3], [1]], "inizio")
def test_c():
    t = Tavolo()
    t.sua.carte = t.mia.carte
    assert t.mia.carte is t.sua.carte
def test_d():
    a, b, c, d = Tavolo().doppie()
    assert a is c and b is d and (c.valore, d.valore) == (1, 2)
"""
    assert failures_of(examine(SUITE + tests, TABLE)) == {}


def test_a_failure_reads_the_same_whatever_crossed_unasked():
    failing = "    t = Tavolo()\n    t.mia\n    assert len(t.sua.carte) == 3\n"
    run = examine(f"{SUITE}def test_a():\n{failing}def test_b():\n{failing}", TABLE)
    first, second = failures_of(run).values()
    assert "Carta(valore=2)" in first.calls[-1]
    assert (second.calls, second.call_details) == (first.calls, first.call_details)


def test_a_property_runs_only_when_it_is_read():
    source = """
    class Mano: pass
    class Tavolo:
        letture = 0
        def __init__(self): self.mia = self.__dict__["sua"] = Mano()
        @property
        def sua(self):
            Tavolo.letture += 1
            return Mano()
    """
    tests = """
    from lavoro import Mano, Tavolo
    def test_a():
        for volte in range(3):
            t = Tavolo()
            mia = t.mia
            assert t.sua is not mia
            assert Tavolo.letture == volte + 1
    """
    assert failures_of(examine(tests, source)) == {}


def test_a_dataclass_is_new_in_each_test():
    source = """
    import dataclasses, random
    PARTENZA = random.random()
    @dataclasses.dataclass(frozen=True)
    class Punto:
        x: float = PARTENZA
    """
    tests = "from lavoro import PARTENZA, Punto\n" + "".join(
        f"def test_{n}():\n    assert Punto().x == PARTENZA\n" for n in range(3)
    )
    assert failures_of(examine(tests, source)) == {}


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
def test_our_suites_do_not_use_up_their_examiner(name):
    exercise = find_exercise(name)
    with Judge(exercise.hidden_suite(), workers=1) as judge:
        judge.run(Program.from_file(name, exercise.solution))
        assert not judge._examiners[0]._process.is_used_up


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
def test_our_suites_only_make_calls(name):
    assert only_calls(find_exercise(name).hidden_suite())


@pytest.mark.parametrize(
    "line",
    [
        *("import builtins", "import math, sys", "import random as r", "from sys import modules"),
        *("if True: import threading", "from contextlib import redirect_stdout", "pytest.warns()"),
        *("random.choice = max", "setattr(random, 'choice', max)", "pytest.MonkeyPatch()"),
        "import lavoro",
    ],
)
def test_a_suite_that_might_arrange_something_is_watched(line):
    assert not only_calls(suite_of(f"import pytest\nimport random\n{line}\n"))
