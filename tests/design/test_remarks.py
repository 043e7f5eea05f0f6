"""Each fault of design in several disguises, beside the sound code that looks most like it."""

from dataclasses import replace
from textwrap import dedent, indent

import pytest

from settebello.exercises import find_exercise
from settebello.program.model import CellSpan, Program
from settebello_docente.design.remark import Kind
from settebello_docente.design.review import Reviewer
from support.classes import write

BLACKJACK = find_exercise("blackjack")
NO_EXERCISE = replace(BLACKJACK, name="nessuno")
ZOO = """\
LIMITE = 21
class Animale:
    def __init__(self, nome):
        self.nome = nome
        self._pasti = []
        self.__segreto = 0
    def mangia(self, dispensa):
        while self.ha_fame():
            self._pasti.append(dispensa.prendi())
    def peso(self):
        totale = 0
        grossi = 0
        for pasto in self._pasti:
            totale += pasto.grammi
            if pasto.nome == "osso":
                grossi += 1
        while totale > LIMITE and grossi > 0:
            totale -= 10
            grossi -= 1
        return totale
class Cane(Animale):
    verso = "bau"
    def ha_fame(self):
        limite = min(self.soglia, LIMITE)
        return self.peso() < limite
class Gatto(Animale):
    verso = "miao"
"""
SAME_SUM = """\
s = 0
n = 0
for p in a.piatti:
    s = s + p.grammi
    print(s)
    if p.nome == "osso":
        n = n + 1
while s > 21 and n > 0:
    s = s - 10
    n = n - 1
return s > 3"""


def function(body):
    return "def f(a, b=None):\n" + indent(body, "    ")


def heir(body, base="(Animale)"):
    return f"class Lupo{base}:\n" + indent(dedent(body), "    ")


def fork(test):
    return function(f"if {test}:\n    return 1\nelse:\n    return 2")


INIT = "def __init__(io, n):\n"
EATS = "def mangia(io, d):\n    while io.ha_fame():\n        io._pasti.append(d.prendi())\n"
HUNGRY = "def ha_fame(self):\n    x = min(self.soglia, 21)\n    return self.peso() < x\n"
TAGGED = INIT + "    io.tipo = n\ndef f(io):\n    if io.tipo == 'a':\n        return 1\n"
REFRAIN = "m = 0\nfor c in a:\n    if c.seme == '{}' and c.valore > m:\n        m = c.valore\n"
RANKED = "class Re(Animale):\n    grado = {}\nclass Fante(Animale):\n    grado = {}\n"
FAULTS = {
    Kind.COPY: [
        function(SAME_SUM),
        function("b.inizia()\n" + SAME_SUM.replace("10", "5")),
        heir(HUNGRY),
        function("while a.ha_fame():\n    x = b.prendi()\n    a.metti(x)\nreturn 1")
        + "\ndef g(a, b):\n    while a.ha_fame():\n        a.metti(b.prendi())",
        function("".join(REFRAIN.format(word) for word in "wxyz")),
        heir(EATS + "def peso(a):\n" + indent(SAME_SUM, "    "), ""),
    ],
    Kind.SKIPS_SUPER: [heir(INIT + "    io.nome = n"), heir(INIT + "    io.branco = n")],
    Kind.REPEATS_PARENT: [
        heir(EATS),
        heir(EATS.replace("while io.ha_fame():", "while 1:\n        if not io.ha_fame(): break")),
        heir(EATS + "    io.dorme = True"),
        heir(INIT + "    super().__init__(n)\n    io._pasti = []"),
    ],
    Kind.PRIVATE: [
        *map(function, ["a._pasti.pop()", "x = a.cane\nx._pasti = []", "a._Animale__segreto"]),
        *map(function, ["getattr(a, '_pasti')", "n = '_pasti'\nsetattr(a, n, [])"]),
        *map(function, ["vars(a)['_pasti']", "a.__dict__['_pasti']", "attrgetter('_pasti')(a)"]),
        function("object.__getattribute__(a, '_pasti')"),
        heir(INIT + "    io._pasti = n.animale._pasti", ""),
    ],
    Kind.TYPE_SWITCH: [
        *map(fork, ["isinstance(a, Cane)", "type(a) is Gatto", "a.__class__ in (Cane, Gatto)"]),
        *map(fork, ["type(a).__name__ == 'Cane'", "a.nome == 'Gatto'", "a.verso == 'bau'"]),
        fork("a.e_cane and b"),
        fork("hasattr(a, 'ha_fame')"),
        RANKED.format(1, 2) + fork("a.grado == 2"),
        RANKED.format(True, False) + fork("a.grado"),
        heir("def f(self):\n    return isinstance(self, Cane) and self.nome"),
        function("t = type(a)\nreturn 1 if t == Cane else 2"),
        function("match a:\n    case Cane():\n        b()\n    case Gatto():\n        pass"),
        function("return {Cane: 1, Gatto: 2}[type(a)]"),
        heir(TAGGED + "    elif io.tipo == 'b':\n        return 2", ""),
    ],
    Kind.GLOBAL: [
        function("global punti\npunti += 1"),
        *("STATO = {}\n" + function(line) for line in ("STATO['a'] = 1", "STATO.clear()")),
        "FIDO = Cane('Fido')\n" + function("FIDO.mangia(a)"),
        "CARTE = [1, 2]\n" + function("random.shuffle(CARTE)"),
        function("Cane.ultimo = a"),
        "STATO = {}\n" + function("mio = STATO[a]\nmio.append(1)"),
        "TANA = []\n" + heir(INIT + "    io.t = TANA\ndef f(io):\n    io.t.pop()", ""),
        heir("def f(self):\n    type(self).fase = 1"),
        heir("prede = []\ndef caccia(self, x):\n    self.prede.append(x)"),
    ],
    Kind.LONG: [function("\n".join(f"a.passo{n}()" for n in range(40)))],
}
SOUND = [
    "",
    heir(INIT + "    Animale.__init__(io, n)\n    io.branco = []"),
    heir(INIT + "    raise NotImplementedError"),
    heir("def mangia(self, d):\n    super().mangia(d)\n    self._pasti.clear()"),
    heir("def __eq__(a, b):\n    if isinstance(b, Lupo):\n        return a._pasti == b._pasti"),
    heir("quanti = 0\n" + INIT + "    super().__init__(n)\n    Lupo.quanti += 1"),
    "class Errore(Exception):\n    def __init__(self, x):\n        self.x = x",
    "import os\n" + function("os._exit(a._replace(x=1).__class__.__name__)"),
    function("if not isinstance(a, Cane):\n    raise TypeError"),
    function("return [x for x in a if isinstance(x, Cane)]"),
    *map(fork, ["isinstance(a, int)", "a.nome == 'Fido'", "a.fase == 'turno'"]),
    "NOMI = ['a']\n" + function("NOMI = list(a)\nNOMI.append(LIMITE)"),
    "NOMI = ['a']\n" + function("miei = NOMI[:]\nmiei.pop()"),
    RANKED.format(1, 2) + fork("a.grado > b.grado"),
    "_cache = {}\n" + function("_cache[a] = 1"),
    "tavolo = []\ntavolo.append(1)",
    "class Gabbia:\n    self.ospiti = []\n    def metti(self, a):\n        self.ospiti.append(a)",
]


def remarks(source, exercise=NO_EXERCISE):
    return Reviewer(exercise).remarks(Program.from_source("zoo", source))


@pytest.mark.parametrize(("kind", "code"), [(k, c) for k, every in FAULTS.items() for c in every])
def test_a_fault_is_named_at_a_line_of_its_own(kind, code):
    found = remarks(f"{ZOO}{code}\n")
    assert {remark.kind for remark in found} == {kind}
    assert all(remark.line > ZOO.count("\n") and remark.reason.endswith(".") for remark in found)


@pytest.mark.parametrize("code", SOUND)
def test_sound_code_gets_none(code):
    assert remarks(f"{ZOO}{code}\n") == ()


@pytest.mark.parametrize("name", ["blackjack", "scopa"])
def test_solutions_skeletons_and_styles_get_none_even_with_nothing_excused(name):
    exercise = find_exercise(name)
    paths = [exercise.skeleton, exercise.solution, *exercise.solution_dir.glob("stili/*.py")]
    assert len(paths) > 2
    assert not [remark for path in paths for remark in remarks(path.read_text("utf-8"))]


def test_what_the_teachers_solution_does_is_excused(tmp_path):
    counts = function("global punti\npunti += 1") + "\n"
    write(tmp_path, {"soluzioni/blackjack/blackjack.py": counts})
    more = counts + counts.replace("punti", "vite").replace("def f", "def g")
    (remark,) = remarks(more, replace(BLACKJACK, root=tmp_path))
    assert "`vite`" in remark.reason


def test_a_syntax_error_elsewhere_hides_nothing():
    (remark,) = remarks(ZOO + "def rotta():\n    x = = 1\n" + function("a._pasti"))
    assert remark.function == "f"


def test_a_place_is_a_cell_or_another_file():
    files = {"zoo.py": "import a\n\n" + function("a._x"), "a.py": ZOO + heir(EATS)}
    program = Program("zoo", files, "zoo.ipynb", (CellSpan(1, 1, 2, 1), CellSpan(3, 2, 5, 1)))
    places = [(r.file, r.cell, r.line) for r in Reviewer(NO_EXERCISE).remarks(program)]
    assert places == [("a.py", 0, ZOO.count("\n") + 2), ("zoo.ipynb", 5, 2)]


@pytest.mark.parametrize(
    "source",
    [
        "\0",
        "class A(B):\n    def f(s): s.x()\nclass B(A):\n    def f(s): s.y()",
        function("return " + "+".join("a" * 900)),
        function("a = not a\nb = a and b\nif b or a:\n    pass\nif a:\n    pass"),
        function("return a" + ".x" * 900),
    ],
)
def test_odd_code_is_read_without_harm(source):
    assert remarks(source) == ()
