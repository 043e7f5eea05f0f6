"""Whatever a test author writes means the same across the boundary, or is refused."""

import pytest

from settebello.exercises import Exercise, Level
from settebello.judge import SuiteError
from settebello.judge.run_pytest import direct_verdicts
from support.judging import examine, failures_of

WORK = """
import enum, random
from dataclasses import dataclass
from typing import NamedTuple

COLORI = ("rosso", "blu")

class Piena(ValueError):
    def __init__(self, testo):
        super().__init__(testo)
        self.posti = 3

class Vuota:
    'Niente.'

class Aperta:
    def __enter__(self):
        return 1
    def __exit__(self, *errore):
        self.chiusa = True

class Stato(enum.StrEnum):
    APERTA = "aperta"

class Punto(NamedTuple):
    x: int
    y: int

@dataclass(frozen=True)
class Cosa:
    nome: str

class Scatola:
    create = 0
    def __init__(self, cose=None):
        Scatola.create += 1
        self.cose = [] if cose is None else cose
        self.peso = 0
    def metti(self, cosa):
        if len(self.cose) == 3:
            raise Piena("piena")
        self.cose.append(cosa)
        self.peso += 1
    def togli(self):
        return self.cose.pop() if self.cose else None
    def avvisa(self, funzione):
        self.funzione = funzione
    def suona(self):
        if hasattr(self, "funzione"):
            self.funzione(self)
    @property
    def doppio(self):
        return 2 * self.peso
    def __len__(self):
        return len(self.cose)
    def __iter__(self):
        return iter(self.cose)

class Baule(Scatola):
    def metti(self, cosa):
        self.cose.insert(0, cosa)

class Unico:
    solo = None
    def __new__(cls):
        cls.solo = cls.solo or super().__new__(cls)
        return cls.solo

def svuota(contenitore):
    contenitore.clear()
def stesso(valore):
    return valore
def applica(funzione, *valori):
    return funzione(*valori)
def chiedi(oggetto):
    return oggetto.rispondi(oggetto.numero)
def dado():
    return random.random()
def saluta():
    print("ciao è 🂡")
def mezzo():
    from fractions import Fraction
    return Fraction(1, 2)
def pari():
    yield from (0, 2, 4)
"""

IDIOMS = """
import random
import lavoro
import pytest
from lavoro import (COLORI, Assente, Baule, Cosa, Piena, Punto, Scatola, Stato, Unico,
                    applica, chiedi, dado, pari, saluta, stesso, svuota)
from settebello.prove import dietro_le_quinte, in_blocco, per_consegna, per_ogni

def test_types():
    assert type(Baule()) is Baule and type(Baule()) is not Scatola
    assert isinstance(Baule(), Scatola) and not isinstance(Scatola(), Baule)
    assert issubclass(Baule, Scatola) and issubclass(Piena, ValueError)
    assert "metti" in vars(Baule) and "togli" not in vars(Baule)

def test_plain_data():
    data = [1, 2.5, "è", None, True, (1, [2]), {"a": {3}}, frozenset({4}), b"x", 10**30]
    assert stesso(data) == data and COLORI == ("rosso", "blu")

def test_mutated_arguments():
    for container in ([1], {1}, {1: 2}):
        svuota(container)
        assert not container

def test_append_to_an_attribute():
    scatola = Scatola()
    scatola.cose.append(1)
    assert len(scatola) == 1

def test_aliases_stay_in_step():
    mine = []
    scatola = Scatola(mine)
    for count in (1, 2, 3):
        scatola.metti(count)
        assert len(mine) == count
    mine.clear()
    assert len(scatola) == 0 and scatola.cose is mine

def test_identity():
    cosa, scatola = Cosa("a"), Scatola()
    scatola.metti(cosa)
    assert scatola.togli() is cosa
    assert Unico() is Unico() is Unico()

def test_none_then_something():
    scatola = Scatola()
    assert scatola.togli() is None
    scatola.metti(5)
    assert scatola.togli() == 5

def test_attributes_are_never_stale():
    scatola = Scatola()
    for weight in (1, 2, 3):
        scatola.metti(0)
        assert (scatola.peso, scatola.doppio) == (weight, 2 * weight)
    scatola.peso = 10
    assert scatola.doppio == 20 and not hasattr(scatola, "altro")

def test_equality_and_hash():
    assert Cosa("a") == Cosa("a") != Cosa("b")
    assert len({Cosa("a"), Cosa("a")}) == 1 and repr(Cosa("a")) == "Cosa(nome='a')"

def test_subclasses_of_plain_types():
    assert Punto(1, 2) == (1, 2) and Punto(1, 2).y == 2 and Stato.APERTA == "aperta"

def test_subclasses_count_as_their_plain_type():
    assert isinstance(Punto(1, 2), tuple) and isinstance(Punto(1, 2), Punto)
    assert isinstance(Stato.APERTA, str) and not isinstance(Scatola(), list)

def test_other_numbers():
    assert lavoro.mezzo() == 0.5 and abs(1 - lavoro.mezzo()) * 2 == pytest.approx(1)

def test_exceptions():
    scatola = Scatola()
    for n in range(3):
        scatola.metti(n)
    with pytest.raises(Piena, match="piena"):
        scatola.metti(3)
    try:
        scatola.metti(3)
    except ValueError:
        scatola.togli()
    assert list(scatola) == [0, 1] and 1 in scatola

def test_callbacks():
    assert applica(lambda scatola, n: len(scatola) + n, Scatola([1]), 2) == 3
    with pytest.raises(ZeroDivisionError):
        applica(lambda: 1 / 0)

def test_callbacks_come_in_order():
    scatola, heard = Scatola(), []
    scatola.suona()
    scatola.avvisa(heard.append)
    scatola.suona()
    assert heard == [scatola]

def test_objects_of_the_test():
    class Finto:
        numero = 4
        def rispondi(self, numero):
            return numero + 1
    assert chiedi(Finto()) == 5

def test_seed():
    random.seed(3)
    first = dado()
    random.seed(3)
    assert dado() == first

def test_output(capsys):
    saluta()
    assert capsys.readouterr().out == "ciao è 🂡\\n"

def test_generators():
    assert list(pari()) == [0, 2, 4]

def test_module_attribute():
    assert lavoro.stesso(2) == pytest.approx(2.0000001)

@pytest.fixture
def piena():
    return Scatola([1, 2, 3])

@pytest.mark.parametrize("again", [1, 2])
def test_fresh_module(piena, again):
    assert Scatola.create == 1 and len(piena) == 3

def test_batch():
    def weigh(count):
        scatola = Scatola()
        for n in range(count):
            scatola.metti(Cosa(str(n)))
        return scatola.doppio, scatola.cose[0].nome
    assert in_blocco(weigh, [1, 3]) == [(2, "0"), (6, "0")]
    with pytest.raises(Piena):
        in_blocco(weigh, [1, 4])

def test_batch_results_are_a_list():
    assert len(Scatola(in_blocco(Cosa, "ab"))) == 2

def test_special_methods():
    Vuota = lavoro.Vuota
    assert not hasattr(Vuota(), "__len__") and not callable(Vuota()) and callable(stesso)
    assert Vuota.__str__ is object.__str__ and Cosa.__repr__ is not object.__repr__
    assert "__len__" in vars(Scatola) and "__len__" not in vars(Baule)
    assert (Vuota.__doc__, Baule.__doc__, stesso.__name__) == ("Niente.", None, "stesso")
    aperta = lavoro.Aperta()
    with aperta as one:
        assert one == 1 and next(iter(pari())) == 0
    assert aperta.chiusa and stesso(Piena) is Piena

def test_attributes_of_an_exception():
    with pytest.raises(Piena) as error:
        Scatola([1, 2, 3]).metti(4)
    assert error.value.posti == 3

def test_redirected_output():
    import contextlib, io
    with contextlib.redirect_stdout(io.StringIO()) as output:
        saluta()
    assert output.getvalue().startswith("ciao")

def test_fails_on_a_missing_name_that_is_not_used():
    assert Assente is not None

@per_consegna
def boxes_so_far():
    Scatola()
    return Scatola.create

@pytest.mark.parametrize("made", [1, 0])
def test_findings_outlive_the_test(made):
    assert (boxes_so_far(), Scatola.create) == (1, made)

def test_groundwork():
    once = dietro_le_quinte(lambda: Scatola())
    assert once() is once()

def test_fails_on_a_missing_name():
    Assente()

def test_fails_on_an_unnoticed_error():
    scatola = Scatola()
    for n in range(4):
        scatola.metti(n)

def test_fails_when_skipped():
    pytest.skip()

def test_fails_on_one_case():
    per_ogni([[1], [1, 2, 3, 4, 5]], lambda case: [s.metti(n) for s in [Scatola()] for n in case])
"""


def test_idioms_give_the_same_verdicts_directly_and_in_the_judge(tmp_path):
    exercise = Exercise("lavoro", "Lavoro", tmp_path, (Level("base", "", ()),))
    exercise.hidden_dir.mkdir(parents=True)
    (exercise.hidden_dir / "test_base.py").write_text(IDIOMS, encoding="utf-8")
    (tmp_path / "lavoro.py").write_text(WORK, encoding="utf-8")

    run = examine(IDIOMS, WORK)

    unexpected = {k: v for k, v in failures_of(run).items() if not k.startswith("test_fails")}
    assert not unexpected
    assert len(failures_of(run)) == IDIOMS.count("def test_fails")
    judged = {outcome.check.id: outcome.passed for outcome in run.outcomes}
    assert judged == direct_verdicts(exercise, tmp_path / "lavoro.py")


@pytest.mark.parametrize(
    ("tests", "complaint"),
    [
        ("CASI = list(Scatola())\ndef test_a(): pass", "guardarne il valore"),
        ("def test_a():\n in_blocco(lambda _: dado() > 0, [1])", "in_blocco"),
        (
            "from dataclasses import dataclass\ndef test_a():\n @dataclass\n class Mia(Scatola): 1",
            "scrivi a mano",
        ),
        ("import inspect\ndef test_a(): inspect.getsourcefile(Scatola)", "riga 5: inspect non"),
        ("assert not dado()", "riga 4: questo assert non è in una prova"),
        ("def test_a(:", "test_base.py, riga 4"),
        ("@pytest.mark.dipende('test_b')\ndef test_a(): pass", "non esistono: test_b"),
        ("", "nessuna prova"),
        ("async def test_a(): pass", "async"),
        ("def test_a(tmpdir): pass", "tmp_path"),
        ("def test_a(ignota): pass", "ignota"),
        ("def test_a(): open('lavoro.py')", "runpy.run_path"),
        ("import subprocess\ndef test_a(): subprocess.run(['ls'])", "solo il programma"),
        (
            "import io, pickle as p\ndef test_a(): p.Unpickler(io.BytesIO(b'cos\\nsep\\n')).load()",
            "pickle.load",
        ),
    ],
)
def test_what_cannot_work_is_refused_clearly(tests, complaint):
    imports = "import pytest\nfrom lavoro import Scatola, dado\n"
    with pytest.raises(SuiteError, match=complaint):
        examine(f"{imports}from settebello.prove import in_blocco\n{tests}", WORK)
