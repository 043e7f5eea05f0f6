"""Suites written with unittest, test classes, a conftest.py and fixtures of every scope."""

import pytest

from settebello.judge import Judge, SuiteError
from support.judging import examine, failures_of, program_of, pytest_verdicts, suite_of

WORK = """
class Conto:
    def __init__(self, saldo=0):
        self.saldo = saldo
    def versa(self, euro):
        if euro < 0:
            raise ValueError("negativo")
        self.saldo += euro
        return self.saldo
def salta():
    import unittest
    raise unittest.SkipTest
def muori():
    import os
    os._exit(0)
"""
CONFTEST = """
import pytest
from lavoro import Conto

@pytest.fixture(scope="session")
def comune():
    conto = Conto(1)
    yield conto
    conto.versa(0)
"""
CASES = """
import unittest
import pytest
from lavoro import Conto, salta

class Singoli(unittest.TestCase):
    def setUp(self):
        self.conto = Conto(10)
        self.addCleanup(self.conto.versa, 0)
    def tearDown(self):
        self.conto.versa(1000)
    def testSaldoIniziale(self):
        self.assertEqual(self.conto.saldo, 10)
        self.assertIsInstance(self.conto, Conto)
        with self.assertRaisesRegex(ValueError, "neg"):
            self.conto.versa(-1)
    def test_fails_equal(self):
        self.assertEqual(self.conto.versa(5), 16, "È il saldo")
    def test_fails_reversed(self):
        self.assertEqual(16, self.conto.versa(5))
    def test_fails_subtest(self):
        for euro in (0, 1, 0):
            with self.subTest(euro=euro):
                self.assertLess(Conto().versa(euro), 1)
    def test_fails_not_raised(self):
        self.assertRaises(ValueError, self.conto.versa, 1)
    def test_fails_in_cleanup(self):
        self.addCleanup(self.conto.versa, -1)
    def test_fails_skipped_by_the_student(self):
        salta()
    @unittest.skip("più avanti")
    def test_skipped(self): pass
    @unittest.expectedFailure
    def test_expected(self): self.fail()

class Insieme(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.conto = Conto()
    def test_a(self): self.assertEqual(self.conto.versa(1), 1)
    def test_b(self): self.assertEqual(self.conto.versa(1), 2)

@pytest.mark.lento
class TestClasse:
    def test_a(self):
        assert not hasattr(self, "usata")
        self.usata = True
    @pytest.mark.xfail
    def test_xfail(self): assert False
"""
SHARED = """
def test_primo(comune): assert comune.versa(1) == 2
def test_secondo(comune): assert comune.versa(1) == 3
"""


@pytest.fixture(scope="module")
def judge():
    with Judge(suite_of(CASES, conftest=CONFTEST, test_comune_base=SHARED), workers=1) as judge:
        yield judge


def test_verdicts_are_those_of_pytest_for_every_student(judge, tmp_path):
    expected = pytest_verdicts(judge.suite, WORK, tmp_path)
    assert expected == {name: "fails" not in name for name in expected}
    assert {"Insieme.test_a", "TestClasse.test_a", "test_b"} <= set(expected)
    assert not {"test_skipped", "test_expected", "test_xfail"} & set(expected)
    dying = WORK.replace("if euro < 0", "if euro == 0: muori()\n        if euro < 0")
    assert "test_secondo" in failures_of(judge.run(program_of(dying)))
    for _ in range(2):
        assert {o.check.id: o.passed for o in judge.run(program_of(WORK)).outcomes} == expected


def test_a_test_run_alone_finds_what_the_earlier_ones_left(judge):
    assert judge.passes(program_of(WORK), ["test_b", "test_secondo"]) == {"test_b", "test_secondo"}


def test_assertions_tell_calls_got_and_expected(judge):
    failures = failures_of(judge.run(program_of(WORK)))
    told = {name: (failure.got, failure.expected) for name, failure in failures.items()}
    assert told["test_fails_equal"] == told["test_fails_reversed"] == ("15", "16")
    assert told["test_fails_subtest"] == ("1", "meno di 1")
    assert told["test_fails_not_raised"] == ("nessun errore", "ValueError")
    assert failures["test_fails_equal"].calls[-1] == "conto.versa(5)  # → 15"
    assert failures["test_fails_equal"].message == "È il saldo."
    assert "saldo iniziale" in [check.rule for check in judge.checks]


def test_all_refusals_come_at_once():
    tests = """
    from lavoro import Conto
    from settebello.prove import in_blocco
    async def test_a(): pass
    def test_b(ignota): pass
    def test_c():
        try: in_blocco(lambda n: Conto().versa(n) > 0, [1])
        except: assert False
    """
    with pytest.raises(SuiteError) as error:
        examine(tests, WORK, test_rotto_base="import ignoto")
    places = [(refused.file, refused.line) for refused in error.value.refusals]
    assert places == [*(("test_base.py", n) for n in (4, 5, 7)), ("test_rotto_base.py", 1)]
