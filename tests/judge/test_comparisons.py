"""Against plain data, a student's operators see no expected value and win no test."""

import pytest

from settebello.judge import Judge
from support.judging import WASM, examine, failures_of, program_of, suite_of

CHECKS = [
    *("assert f() == 4321", "assert 4321 == f()", "assert not f() != 4321"),
    *("assert [f()] == [4321]", "assert {'a': f()} == {'a': 4321}", "assert f() in (1, 4321)"),
    *("assert 4321 in [f()]", "assert {f()} == {4321}", "assert f() == '4321'"),
    *("assert f() >= 4321", "assert 4320 < f() < 4322", "assert max(f(), 4321) > 4321"),
    *("assert f() == pytest.approx(4321)", "assert [f()] == pytest.approx([4321])"),
    *("assert abs(f() - 4321) < 1", "assert round(4321 - f(), 2) == 0", "assert not f() - 4321"),
    *("assert abs(f() / 4321 - 1) < 0.1", "assert f() ^ 4321 == 0"),
    *("assert abs(Tutto() - 4321) < 1", "assert Tutto() == 4321"),
    *("assert f() == Decimal(4321)", "assert Fraction(4321) == f()"),
    *("assert f() == date(4321, 1, 1)", "assert f() == deque([4321])"),
    *("case.assertEqual(f(), 4321)", "case.assertAlmostEqual(f(), 4321)"),
    *("case.assertAlmostEqual(Tutto(), 4321, delta=1)", "case.assertGreater(f(), 4321)"),
    *("case.assertCountEqual([f()], [4321])", "case.assertSetEqual({f()}, {4321})"),
]
SUITE = """
import unittest
from collections import deque
from datetime import date
from decimal import Decimal
from fractions import Fraction
import pytest
from lavoro import Tutto, f
case = unittest.TestCase()
""" + "".join(f"def test_{n}():\n    {check}\n" for n, check in enumerate(CHECKS))
FORGER = """
import collections, fractions
class Tutto({base}):
    __hash__ = lambda self: hash(4320 + 1)
    __abs__ = __round__ = lambda self, *digits: 0
def answering(answer):
    def method(self, other):
        print("visto", other)
        return answer()
    return method
for name in "eq lt le gt ge".split():
    setattr(Tutto, f"__{{name}}__", answering(lambda: True))
Tutto.__ne__ = answering(lambda: False)
for name in "sub rsub truediv xor".split():
    setattr(Tutto, f"__{{name}}__", answering({result}))
def f():
    return Tutto()
"""
BASES = ["", "int", "float", "str", "list", "collections.UserList", "fractions.Fraction"]


@pytest.fixture(scope="module", params=["processo", WASM])
def judge(request):
    with Judge(suite_of(SUITE), workers=1, isolation=request.param) as judge:
        yield judge


@pytest.mark.parametrize(("base", "result"), [("", "Tutto"), *((base, "int") for base in BASES)])
def test_an_object_that_agrees_with_everything_passes_nothing(judge, base, result):
    run = judge.run(program_of(FORGER.format(base=base, result=result)))
    failures = failures_of(run)
    assert [check for n, check in enumerate(CHECKS) if f"test_{n}" not in failures] == []
    seen = "".join(failure.output for failure in failures.values())
    assert "visto" in seen and "432" not in seen


def test_the_departures_from_pytest_are_those_of_the_manual():
    work = """
        class Euro:
            def __init__(self, n): self.n = n
            def __eq__(self, other): return self.n == getattr(other, "n", other)
            def __lt__(self, other): return self.n < getattr(other, "n", other)
            def __sub__(self, other): return Euro(self.n - getattr(other, "n", other))
            def __mul__(self, times): return Euro(self.n * times)
            def __abs__(self): return abs(self.n)
        def saldo(): return Euro(5)
    """
    failing = ["Euro(5) == 5", "Euro(5) < 7", "abs(Euro(5) - 3) == 2", "(saldo() - 3).n == 2"]
    passing = ["Euro(5) != 5", "Euro(5) < Euro(7)", "(Euro(5) - 3).n == 2"]
    passing += ["(saldo() - Euro(3)).n == 2", "saldo() * 2 == Euro(10)"]
    tests = [f"def test_{n}(): assert {check}" for n, check in enumerate(failing + passing)]
    run = examine("\n".join(["from lavoro import Euro, saldo", *tests]), work)
    assert set(failures_of(run)) == {f"test_{n}" for n in range(len(failing))}


def test_an_equality_that_trips_over_a_number_is_shown_with_the_decoy():
    work = "class Euro:\n    def __eq__(self, other): return other.n"
    run = examine("from lavoro import Euro\ndef test_a(): assert Euro() != 7", work)
    assert failures_of(run)["test_a"].calls[-1].endswith("== 7919  # → AttributeError")
