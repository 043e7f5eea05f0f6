"""What a failure tells the student."""

import pytest

from settebello.judge import Cause
from settebello.judge.model import Call
from support.judging import examine, failures_of

WORK = """
class Conto:
    def __init__(self, nome):
        self.nome, self.saldo = nome, 0
    def versa(self, somma):
        self.saldo += min(somma, 100)
    def preleva(self, somma):
        self.saldo -= somma
    def leggi(self):
        self.saldo
    def chiudi(self):
        raise NotImplementedError
    def interessi(self):
        return self.saldo / 0
"""

TESTS = '''
import pytest
from lavoro import Conto
from settebello.prove import dietro_le_quinte, in_blocco, per_ogni

@dietro_le_quinte
def segreto():
    Conto("dietro").versa(1)

def test_versa():
    """Ogni versamento
    si somma.

    Guarda il limite."""
    segreto()
    conto = Conto("A")
    conto.versa(150)
    assert conto.saldo == 150

def test_molti():
    def controlla(somme):
        conto = Conto("B")
        for somma in somme:
            conto.versa(somma)
        assert conto.saldo == sum(somme)
    per_ogni([[1, 2], [5, 6, 700, 8]], controlla)

@pytest.mark.dipende("test_versa")
def test_blocco():
    def saldo(somma):
        conto = Conto("C")
        conto.versa(somma)
        return conto.saldo
    assert in_blocco(saldo, [1, 200, 300]) == [1, 200, 300]

def test_scoperto():
    with pytest.raises(ValueError):
        Conto("D").preleva(1)

def test_leggi():
    assert Conto("E").leggi() == 0

def test_chiudi():
    Conto("F").chiudi()

def test_interessi():
    Conto("G").interessi()

def test_altri_interessi():
    Conto("H").interessi()
'''

PROBES = '''
from lavoro import Conto
from settebello.prove import diagnosi

def saldo_dopo(somma):
    conto = Conto("X")
    conto.versa(somma)
    return conto.saldo

@diagnosi("test_versa")
def non_versa():
    """Non versi nulla."""
    assert saldo_dopo(500) == 0

@diagnosi("test_versa", "test_molti")
def tetto():
    """Ti fermi a 100."""
    assert saldo_dopo(500) == 100
'''


@pytest.fixture(scope="module")
def run():
    return examine(TESTS, WORK, diagnosi=PROBES)


@pytest.fixture(scope="module")
def failures(run):
    return failures_of(run)


def test_the_docstring_is_the_rule_and_its_hints(run):
    check = run.outcomes[0].check
    assert (check.rule, check.hints) == ("Ogni versamento si somma.", ("Guarda il limite.",))


def test_calls_got_and_expected(failures):
    failure = failures["test_versa"]
    assert failure.calls == ('conto = Conto("A")', "conto.versa(150)", "conto.saldo  # → 100")
    assert (failure.got, failure.expected) == ("100", "150")


def test_a_counterexample_is_shrunk(failures):
    assert failures["test_molti"].calls[1:] == ("conto.versa(700)", "conto.saldo  # → 100")


def test_a_batch_shows_its_first_wrong_case(failures):
    failure = failures["test_blocco"]
    assert failure.calls == ('conto = Conto("C")', "conto.versa(200)", "conto.saldo  # → 100")
    assert (failure.got, failure.expected) == ("100", "200")


def test_only_a_matching_diagnosis_appears(failures):
    diagnosed = {name: f.diagnosis for name, f in failures.items() if f.diagnosis}
    assert diagnosed == {"test_versa": "Ti fermi a 100.", "test_molti": "Ti fermi a 100."}


def test_consequences_point_to_their_root_cause(failures):
    assert {name: f.follows_from for name, f in failures.items() if f.follows_from} == {
        "test_molti": "test_versa",
        "test_blocco": "test_versa",
        "test_altri_interessi": "test_interessi",
    }


def test_an_error_that_was_not_raised(failures):
    failure = failures["test_scoperto"]
    assert (failure.got, failure.expected) == ("nessun errore", "ValueError")


def test_none_suggests_a_forgotten_return(failures):
    assert "return" in failures["test_leggi"].message


def test_unwritten_code_is_told_from_broken_code(failures):
    unwritten, broken = failures["test_chiudi"], failures["test_interessi"]
    assert (unwritten.cause, unwritten.place.function) == (Cause.UNWRITTEN, "Conto.chiudi")
    assert (broken.cause, broken.place.text.strip()) == (Cause.EXCEPTION, "return self.saldo / 0")


def test_no_line_of_a_test_is_shown(failures):
    assert not any(word in str(failures) for word in ("assert", "controlla(", "dietro"))


def test_calls_are_also_data(failures):
    for name, somma in (("test_versa", "A"), ("test_blocco", "C")):
        assert failures[name].call_details == (
            Call("Conto", "__init__", ((),), subject=f'Conto("{somma}")'),
            Call("Conto", "versa", ((),)),
            Call("Conto", "saldo", result="100"),
        )


def test_objects_in_arguments_and_missing_names_are_data():
    tests = """
    from lavoro import Banca, Conto, somma
    def test_funzione(): assert somma([Conto("A"), Conto("B")], 3) == 1
    def test_classe(): Banca()
    def test_metodo(): Conto("A").blocca()
    def test_speciale(): len(Conto("A"))
    def test_interno(): Conto("A").versa(somma(0, 0).assente)
    """
    failures = failures_of(examine(tests, WORK + "def somma(conti, n): return n or conti.x"))
    arguments = (('Conto("A")', 'Conto("B")'), ())
    assert failures["test_funzione"].call_details == (Call("", "somma", arguments, "3"),)
    assert [f.missing_name for f in failures.values()] == ["", "Banca", "blocca", "__len__", ""]
