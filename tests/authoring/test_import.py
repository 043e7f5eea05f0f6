"""`importa`: what goes between the markers, what stays hidden, and what is refused."""

import ast
from contextlib import closing

import pytest
from click.testing import CliRunner

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello.files import read_text
from settebello_docente.authoring.importing import cutting, drafts
from settebello_docente.authoring.importing.marking import marked
from settebello_docente.authoring.importing.sources import read_sources
from settebello_docente.authoring.verification import loading, verdicts
from settebello_docente.authoring.verification.files import consistent
from settebello_docente.authoring.verification.runs import Bench
from settebello_docente.cli.importa import command
from settebello_docente.kit.public import public_files
from settebello_docente.masters import skeleton_of
from support.classes import write

SOLUTION = '''\
"""Il conto più semplice."""
class Scoperto(Exception): pass

class Conto:
    def __init__(self): self.saldo = 0

    def versa(self, euro):
        self.saldo += euro

    def preleva(self, euro):
        if euro > self.saldo:
            raise Scoperto
        self.saldo -= euro
'''
TESTS = """\
import pytest
from conto import Conto, Scoperto

def test_versa(pieno):
    assert pieno.saldo == 50

def test_eccezione():
    assert issubclass(Scoperto, Exception)

def test_niente():
    assert True

class TestPrelievi:
    @pytest.mark.parametrize("euro", [7001, 7002])
    def test_scoperto(self, pieno, euro):
        with pytest.raises(Scoperto):
            pieno.preleva(euro)
"""
CONFTEST = """\
import pytest
from conto import Conto

@pytest.fixture
def pieno():
    conto = Conto()
    conto.versa(50)
    return conto

@pytest.fixture
def altro():
    return 7003
"""
FILES = {"soluzione.py": SOLUTION, "conto_test.py": TESTS, "conftest.py": CONFTEST}


def imported(folder, *options, files=FILES):
    write(folder, files)
    paths = folder / "soluzione.py", folder / "conto_test.py", "--esercizi", folder / "corso"
    return CliRunner().invoke(command, [*map(str, paths), *options], catch_exceptions=False).output


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (("--da-zero", "--pubblica", "test_versa"), {"base": ("Scoperto", "Conto")}),
        (
            ("--livello", "iniziale=test_versa", "--livello", "avanzato=TestPrelievi"),
            {"iniziale": ("Conto",), "avanzato": ("Scoperto", "Conto.preleva")},
        ),
    ],
)
def test_it_passes_verifica_and_gives_nothing_away(tmp_path, options, names):
    assert "senza scrivere niente: test_niente" in imported(tmp_path, *options)
    exercise = find_exercise("conto", tmp_path / "corso")
    assert {level.name: level.names for level in exercise.levels} == names
    # test_guide.py takes an imported exercise through `verifica` itself.
    with closing(Bench(exercise)) as bench:
        assert not loading.suites(bench).problems
        checks = consistent, verdicts.right_work, verdicts.skeleton, verdicts.cut_offs
        assert [p for check in checks if (found := check(bench)) for p in found.problems] == []
    given = b"".join(public_files(exercise).values())
    assert b"700" not in given and b"+= euro" not in given
    assert (b"== 50" in given) == ("--pubblica" in options)
    assert {name: read_text(tmp_path / name) for name in FILES} == FILES
    with pytest.raises(UserError, match="esiste già"):
        imported(tmp_path)


def test_every_test_that_the_solution_fails_is_named_and_nothing_is_written(tmp_path):
    wrong = FILES | {"soluzione.py": SOLUTION.replace("+= euro", "+= euro * 1000")}
    with pytest.raises(UserError, match=r"(?s)conto_test.py, riga 4: .*conto_test.py, riga 15: "):
        imported(tmp_path, files=wrong)
    assert not (tmp_path / "corso").exists()


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"soluzione.py": "def f()"}, "soluzione.py, riga 1: .* Mancano i due punti"),
        ({"soluzione.py": ""}, "è vuoto"),
        ({"soluzione.py": f"import numpy\n{SOLUTION}"}, "riga 1: importa «numpy»"),
        ({"soluzione.py": TESTS, "conto_test.py": SOLUTION}, "prima la soluzione"),
    ],
)
def test_files_that_cannot_make_an_exercise(tmp_path, changed, message):
    with pytest.raises(UserError, match=message):
        imported(tmp_path, files=FILES | changed)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_mean_the_same(tmp_path, encoding):
    write(tmp_path, {n: text.replace("\n", "\r\n").encode(encoding) for n, text in FILES.items()})
    sources = read_sources(tmp_path / "soluzione.py", [tmp_path], None)
    assert (sources.solution, sources.tests) == (SOLUTION, {"test_conto.py": TESTS})


@pytest.mark.parametrize(
    "solution",
    [
        "def f(): return SEGRETO",
        "def f(\n    a,\n):\n\t# SEGRETO\n\treturn a\n\t# SEGRETO",
        'def f():\n    """Fa."""\n\n# SEGRETO\n    return """\nSEGRETO\n"""',
        "T = {1: 'SEGRETO'}\ndef f(t=T):\n    return t",
        "class A:\n    T = ['SEGRETO']\n    def _g(self):\n        return 'SEGRETO'",
        "class A(dict):\n    T = ['SEGRETO']\n    U: dict = {'SEGRETO': 1}\n    n = len(T)",
        "class A(dict):\n    f = property(lambda s: 'SEGRETO')\n    def g(self, a=f): return 1",
        "class A:\n    if True:\n        def f(self): return 'SEGRETO'\n    g = f",
        "class _B:\n    x = 'SEGRETO'\nclass A(_B):\n    def f(self): return 1",
        "def d(g):\n    return g\n@d\ndef f():\n    return 'SEGRETO'",
        "# def f():\n#     return SEGRETO\ndef f():\n    return 1",
        "f = lambda: 'SEGRETO'\nif __name__ == '__main__':\n    print('SEGRETO')",
        "N = 'SEGRETO'\nprint(N)",
    ],
)
def test_the_skeleton_loads_and_holds_no_answer(solution):
    master = marked(solution, tested={"f", "A"})
    assert "SEGRETO" not in skeleton_of(master)
    exec(skeleton_of(master), {"__name__": "m"})
    same = [node for node in ast.parse(master).body if "STUDENTE" not in ast.unparse(node)]
    assert [*map(ast.dump, same)] == [*map(ast.dump, ast.parse(solution).body)]


def test_the_skeleton_keeps_the_outline_and_says_what_it_lacks():
    outline = (
        "MINIMO = -1\nclass E(enum.Enum):\n    A = (1, 2)\n"
        "@dataclass\nclass D:\n    voci: list = field(default_factory=lambda: [0])\n"
    )
    solution = f"{outline}class A(D):\n    area = property(lambda a: 1)"
    skeleton = skeleton_of(marked(solution, tested={"area"}))
    assert outline in skeleton and "    # Scrivi qui area." in skeleton


def test_the_handout_says_when_the_tests_also_run_the_whole_file():
    for tested, is_told in (({"f"}, False), ({"f", "runpy", "run_path"}, True)):
        text = drafts.handout("a", "A", "def f(): pass", {"base": ["f"]}, tested)
        assert ("python a.py" in text) == is_told


def test_the_handout_lists_only_a_classs_own_attributes():
    master = "class A:\n    def f(self, b):\n        self.mio = b.suo = 1"
    text = drafts.handout("a", "A", master, {"base": ["A"]}, {"mio", "suo"})
    assert "Attributi: `mio`." in text


def test_students_get_no_output_of_the_solution_and_no_hidden_case(tmp_path):
    files = {
        "soluzione.py": (
            "def copia(da):\n    with open('esito.txt', 'a') as f: f.write(open(da).read())\n"
            "def aiuto():\n    return open('aiuto.txt').read()\n"
        ),
        "conto_test.py": (
            "import os\nfrom conto import copia\n"
            "def controlla(n):\n    copia(os.path.join('casi', f'{n}.txt'))\n"
            "    assert open('esito.txt').read() == str(n)\n"
            "def test_uno(): controlla(1)\ndef test_due(): controlla(2)\n"
        ),
        **{"casi/1.txt": "1", "casi/2.txt": "2", "esito.txt": "2", "aiuto.txt": "mai provato"},
    }
    assert "dalle prove: esito.txt." in imported(tmp_path, "--pubblica", "test_uno", files=files)
    suite = find_exercise("conto", tmp_path / "corso").hidden_suite()
    assert ({*suite.data}, {*suite.hidden_data}) == ({"aiuto.txt", "casi/1.txt"}, {"casi/2.txt"})


def test_a_public_test_takes_only_what_it_uses():
    files = {
        "aiuti.py": "FACILI = [1]\nDIFFICILI = ['SEGRETO']\n",
        "test_a.py": (
            '"""SEGRETO"""\nfrom aiuti import FACILI, DIFFICILI\n# SEGRETO\n'
            "class TestA:\n    def setup_method(self):\n        self.n = 1\n"
            "    def test_uno(self):\n        assert self.n in FACILI\n"
            "    def test_due(self):\n        assert 'SEGRETO' in DIFFICILI\n"
        ),
    }
    first, _ = cutting.tests_in(files)
    public = cutting.extract(files, [first])
    assert public["aiuti.py"] == "FACILI = [1]\n"
    assert "setup_method" in public["test_a.py"] and "in FACILI" in public["test_a.py"]
    assert "SEGRETO" not in public["test_a.py"] and "DIFFICILI" not in public["test_a.py"]
