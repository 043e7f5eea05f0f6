"""`verifica` fails for each kind of fault. One exercise has them all, because a run is costly."""

import pytest
from click.testing import CliRunner

from settebello_docente.authoring.scaffold import write_exercise
from settebello_docente.cli.verifica import command
from support.classes import settebello

MASTER = "soluzioni/conto/conto.py"
MISTAKES = "soluzioni/conto/errori.toml"
HIDDEN = "tests_livelli/conto/"


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def append(path, text):
    path.write_text(f"{path.read_text('utf-8')}\n{text}", "utf-8")


def mistake(name, old, new, diagnosis=""):
    return (
        f'[[errore]]\nnome = "{name}"\ndescrizione = "-"\ndiagnosi = "{diagnosis}"\n'
        f'modifiche = [{{ da = "{old}", a = "{new}" }}]\n'
    )


BAD_HIDDEN_TESTS = """
def test_regalata():
    from conto import MONETE
    assert len(MONETE) == 8

def test_troppo_presto():
    con(5).togli(1)
    from conto import in_monete
    assert in_monete(1) == [1]

def test_solo_sotto_pytest():
    import os
    assert con(1).togli(1) is None
    if "SETTEBELLO_CONSEGNA" in os.environ:
        pytest.skip()

def test_somma():
    salvadanaio = con(1)
    salvadanaio.metti(1)
    salvadanaio.togli(2)

def test_dipende_dal_seme():
    from settebello.judge import test_context
    con(1).togli(1)
    assert test_context.current.seed != 1
"""
BAD_RISKS = """
def test_attributo_privato():
    from conto import SalvadanaioConObiettivo
    assert SalvadanaioConObiettivo(5).obiettivo == 5

def test_rischio_taciuto():
    from conto import lancia
    assert lancia() in (0, 1)

@pytest.mark.rischio(0.01)
def test_rischio_alto():
    from conto import lancia
    assert lancia() in (0, 1)

@pytest.mark.rischio("poco")
def test_rischio_a_parole():
    assert Salvadanaio().saldo + SalvadanaioConObiettivo(1).manca() == 1
"""
COIN = """
def lancia():
    ### BEGIN SOLUTION
    from random import Random
    return Random().randrange(2)
    ### END SOLUTION
"""
BAD_PROBES = '''
@diagnosi("test_somma")
def larga():
    """Vale per tutti."""
    assert Salvadanaio().saldo == 0
'''


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    root = tmp_path_factory.mktemp("corso")
    exercise = write_exercise("conto", root)
    manifest = exercise.public_dir / "esercizio.toml"
    change(manifest, '["SalvadanaioConObiettivo"]', '["SalvadanaioConObiettivo", "lancia"]')
    change(manifest, '["in_monete"]', '["in_monete", "in_banconote", "lancia"]')
    exercise.handout.unlink()
    (exercise.public_dir / "test_conto_avanzato.py").unlink()
    change(exercise.public_dir / "test_conto_intermedio.py", "== 300", "== 301")
    append(root / MASTER, COIN)
    append(root / HIDDEN / "test_base.py", BAD_HIDDEN_TESTS)
    append(root / HIDDEN / "test_intermedio.py", BAD_RISKS)
    append(root / HIDDEN / "diagnosi.py", BAD_PROBES)
    change(root / MISTAKES, 'diagnosi = "monete_mai_ripetute"', 'diagnosi = "saldo_sostituito"')
    # Even rows run on seed 0, where the solution passes every hidden test.
    append(root / MISTAKES, mistake("invisibile", "I soldi non bastano", "No"))
    append(root / MISTAKES, mistake("sgrammaticato", "return monete", "return )"))
    done = settebello("verifica", "--corso", root, "--semi", 2)
    assert (done.returncode, done.stderr) == (1, "")
    return done.stdout


@pytest.mark.parametrize(
    "problem",
    [
        "esercizio.toml, riga 20: la chiave «livelli.avanzato.nomi» contiene «in_banconote»",
        "esercizio.toml, riga 20: la chiave «livelli.avanzato.nomi» ripete «lancia»",
        "Il livello avanzato non ha prove pubbliche",
        "README.md, che serve al kit",
        "esercizi/conto/conto.py non corrisponde alla soluzione",
        "conto/conto.py non supera le prove pubbliche test_manca",
        "conto/conto.py (seme 1) non supera le prove nascoste test_dipende_dal_seme",
        "stili/movimenti.py non supera le prove nascoste test_attributo_privato",
        "lo scheletro supera già le prove nascoste test_regalata",
        "fino al livello base non supera le prove nascoste test_troppo_presto",
        "fino al livello iniziale supera già le prove nascoste test_regalata",
        "«invisibile» supera tutte le prove nascoste",
        "«sgrammaticato» (seme 1) non è Python valido",
        "non riceve la diagnosi «saldo_sostituito» (riceve: monete_mai_ripetute)",
        "«saldo_sostituito» riceve anche diagnosi non sue: larga",
        "conto/conto.py è giusto, ma corrisponde a: larga.",
        "in test_rischio_taciuto la soluzione usa random",
        "In test_rischio_a_parole, rischio vuole un numero",
        "La somma dei rischi supera 1e-05: comincia da test_rischio_alto",
        "conto/conto.py: pytest e il giudice non concordano su test_solo_sotto_pytest.",
    ],
)
def test_the_fault_is_named(report, problem):
    assert problem in report


def test_no_check_passes_and_a_stated_risk_is_not_asked_for_again(report):
    assert "  ok  " not in report
    assert report.count("la soluzione usa random") == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (MASTER, "### END SOLUTION", "## END SOLUTION", "dovrebbe essere «### END SOLUTION»"),
        (MASTER, "def manca(self):", "def manca(self)", "Mancano i due punti"),
        (HIDDEN + "test_base.py", "import pytest", "if 1", "riga 1: Errore di sintassi. Mancano"),
    ],
)
def test_an_exercise_that_cannot_load_is_one_problem(tmp_path, file, old, new, message):
    write_exercise("conto", tmp_path)
    change(tmp_path / file, old, new)
    result = CliRunner().invoke(command, ["--corso", str(tmp_path)])
    assert result.exit_code == 1
    assert message in result.output
    assert result.output.endswith("Problemi da risolvere: 1.\n")
