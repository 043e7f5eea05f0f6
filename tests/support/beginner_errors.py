"""Python errors of beginners, each as an edit to a right solution of a real exercise."""

import textwrap
from functools import cache
from typing import NamedTuple

from settebello.exercises import find_exercise
from settebello_docente.masters import cut_off


@cache
def solved(name, level="base"):
    return cut_off(find_exercise(name), level)


class Slip(NamedTuple):
    name: str
    right: str
    wrong: str
    says: str  # part of the explanation
    at: str = ""  # part of the line to point at; by default, the first line of `wrong`
    exercise: str = "blackjack"

    def source(self):
        assert self.right in solved(self.exercise), f"{self.name}: the solution has changed"
        return solved(self.exercise).replace(self.right, self.wrong, 1)

    @property
    def line(self):
        return self.at or self.wrong.strip().partition("\n")[0]


def scopa(*fields):
    return Slip(*fields)._replace(exercise="scopa")


INIT = "def __init__(self, seme, rango):"
NAME = 'return f"{self.rango} di {self.seme}"'
DRAW = "return self._carte.pop(0)"
ACE = 'if rango == "A":'
FIGURE = 'elif rango in ("J", "Q", "K"):'
BUST = "return self.punteggio() > LIMITE"
ADD = "self.carte.append(carta)"
SHUFFLE = "random.shuffle(self._carte)"
SUPER = "super().__init__(nome)"
TOTAL = "totale += carta.valore"
LOOP = "for carta in self.carte:"


def method(name):
    source = solved("blackjack")
    start = source.index(f"    def {name}(")
    return source[start : source.index("\n\n", start)]


EMPTY, DRAWING = method("svuota"), method("pesca")

SYNTAX = [
    Slip("no colon", ACE, 'if rango == "A"', "due punti"),
    Slip("= in a condition", ACE, 'if rango = "A":', "=="),
    Slip("else if", FIGURE, 'else if rango in ("J", "Q", "K"):', "elif"),
    Slip("else with a condition", FIGURE, 'else rango in ("J", "Q", "K"):', "elif"),
    Slip(
        "elif without a condition", "else:\n            self.v", "elif:\n            self.v", "else"
    ),
    Slip("elif out of line", FIGURE, f"    {FIGURE}", "stesso rientro"),
    Slip("body not indented", "    self.valore = 11", "self.valore = 11", "rientrata"),
    Slip("one space too many", "self.rango = rango", " self.rango = rango", "rientrata troppo"),
    Slip("one space too few", " self.rango = rango", "self.rango = rango", "rientro"),
    Slip("tab among spaces", "        self.rango = rango", "\tself.rango = rango", "tabulazioni"),
    Slip("bracket left open", "int(rango)", "int(rango", "mai chiusa"),
    Slip("bracket too many", "int(rango)", "int(rango))", "mai stato aperto"),
    Slip("text left open", ACE, 'if rango == "A:', "virgolette"),
    Slip("curly quotes", ACE, "if rango == “A”:", "virgolette curve"),
    Slip("apostrophe", '"Il mazzo è vuoto"', "'Non c'è niente'", "apostrofo"),
    Slip("&&", "LIMITE and assi > 0", "LIMITE && assi > 0", "and e or"),
    Slip("++", "assi += 1", "assi++", "+= 1"),
    Slip("=>", BUST, "return self.punteggio() => 22", ">="),
    Slip("! for not", "if not self._carte:", "if !self._carte:", "not"),
    Slip("new", "self.mano = Mano()", "self.mano = new Mano()", "senza new"),
    Slip("typed variable", "totale = 0", "int totale = 0", "tipo"),
    Slip("// comment", "totale = 0", "// conto i punti", "#"),
    Slip("braces", ACE, 'if (rango == "A") {', "graffe"),
    Slip("capital If", ACE, 'If rango == "A":', "minuscol"),
    Slip("def glued to its name", INIT, "def__init__(self, seme, rango):", "spazio"),
    Slip("no def", "def svuota(self):", "svuota(self):", "def"),
    Slip("throw", "raise IndexError(", "throw IndexError(", "raise"),
    Slip("return outside", "        return totale", "    return totale", "fuori dalla funzione"),
    Slip("print without brackets", "totale = 0", 'print "conto"', "print(...)"),
]

RUNTIME = [
    Slip("no self parameter", "def svuota(self):", "def svuota():", "manca self"),
    Slip(
        "no self before others", "def aggiungi_carta(self, c", "def aggiungi_carta(c", "manca self"
    ),
    Slip("no self in __init__", INIT, "def __init__(seme, rango):", "manca self"),
    Slip("attribute read without self", NAME, 'return f"{rango} di {seme}"', "self.rango"),
    Slip("attribute set without self", "self.seme = seme", "seme = seme", "self.seme"),
    Slip("assignment reversed", "self.seme = seme", "seme = self.seme", "al contrario"),
    Slip("local in one branch", "self.valore = 11", "valore = 11", "self.valore"),
    Slip("== for =", "self.valore = 11", "self.valore == 11", "un solo ="),
    Slip("method called without self", BUST, "return punteggio() > LIMITE", "self.punteggio"),
    Slip("self passed twice", BUST, "return self.punteggio(self) > LIMITE", "da solo"),
    Slip("_init_", INIT, "def _init_(self, seme, rango):", "due trattini"),
    Slip("__int__", "def __init__(self):", "def __int__(self):", "due trattini"),
    Slip("_len_", "def __len__(", "def _len_(", "due trattini"),
    Slip("_str_", "def __str__(", "def _str_(", "due trattini"),
    Slip("no super().__init__", SUPER, "pass", "super().__init__", "def __init__(self, nome="),
    Slip("super without ()", SUPER, "super.__init__(nome)", "super().__init__"),
    Slip("self given to super", SUPER, "super().__init__(self, nome)", "da solo"),
    Slip("super without the name", SUPER, "super().__init__()", "nome"),
    Slip("super().init", SUPER, "super()._init_(nome)", "due trattini"),
    Slip("no base class", "class Banco(Partecipante):", "class Banco:", "classe base"),
    Slip("method without ()", BUST, "return self.punteggio > LIMITE", "parentesi"),
    Slip(
        "condition without ()", "while self.vuole_carta():", "while self.vuole_carta:", "parentesi"
    ),
    Slip("argument without ()", "(mazzo.pesca())", "(mazzo.pesca)", "parentesi"),
    Slip("class without ()", "self.mano = Mano()", "self.mano = Mano", "parentesi"),
    Slip("statement without ()", "self.carte.clear()", "self.carte.clear", "parentesi"),
    Slip("attribute with ()", TOTAL, "totale += carta.valore()", "togli le parentesi"),
    Slip("() for []", DRAW, "return self._carte(0)", "quadre"),
    Slip("[] for ()", ADD, "self.carte.append[carta]", "tonde"),
    Slip("no return", DRAW, "self._carte.pop(0)", "non ha un return"),
    Slip("print for return", "return totale", "print(totale)", "non ha un return"),
    Slip("__str__ prints", NAME, 'print(self.rango, "di", self.seme)', "return", "def __str__"),
    Slip("__len__ without return", "return len(self._c", "len(self._c", "return", "def __len__"),
    Slip("shuffle assigned", SHUFFLE, f"self._carte = {SHUFFLE}", "shuffle"),
    Slip("append assigned", ADD, f"self.carte = {ADD}", "append"),
    Slip(
        "raise left in", ADD, f"{ADD}\n        raise NotImplementedError", "togli", "raise NotImp"
    ),
    Slip("method inside another", EMPTY, textwrap.indent(EMPTY, "    "), "rientrato"),
    Slip("method outside its class", DRAWING, textwrap.dedent(DRAWING), "fuori dalla classe"),
    Slip("misspelt variable", "return totale", "return totlae", "«totale»"),
    Slip("misspelt attribute", ADD, "self.carta.append(carta)", "«carte»"),
    Slip("misspelt method", "def svuota(", "def svouta(", "svouta"),
    Slip("misspelt class", "class Mazzo:", "class mazzo:", "«mazzo»"),
    Slip("lower-case class", "self.mano = Mano()", "self.mano = mano()", "«Mano»"),
    Slip("text without quotes", ACE, "if rango == A:", "virgolette"),
    Slip("true", BUST, "return true if self.punteggio() > LIMITE else false", "si scrive"),
    Slip("no import", "import random\n", "\n", "import random", SHUFFLE),
    Slip("list.add", ADD, "self.carte.add(carta)", "append"),
    Slip("list.length", "len(self._carte)", "self._carte.length", "len("),
    Slip("list.shuffle", SHUFFLE, "self._carte.shuffle()", "random.shuffle"),
    Slip("+= on a list", ADD, "self.carte += carta", "append"),
    Slip("total never started", "totale = 0\n", "pass\n", "prima di ricevere", TOTAL),
    Slip("card added to a number", TOTAL, "totale += carta", "attributo"),
    Slip("text added to a number", TOTAL, "totale += carta.rango", "int()"),
    Slip("int of a figure", FIGURE, 'elif rango in ("J", "Q"):', "numero", "int(rango)"),
    Slip("loop over a length", LOOP, "for carta in len(self.carte):", "range"),
    Slip("position for element", LOOP, "for carta in range(len(self.carte)):", "numero", TOTAL),
    Slip("past the end", DRAW, "return self._carte.pop(len(self._carte))", "si conta da 0"),
    Slip("endless recursion", "return len(self._carte)", "return len(self)", "Ricorsione"),
    Slip(
        "attribute hides method",
        "self.carte = []",
        "self.carte = []; self.punteggio = 0",
        "stesso nome",
    ),
    Slip("input in a method", "self.nome = nome", 'self.nome = input("Nome? ")', "input()"),
    scopa(
        "number joined to text",
        'f"{LETTERE.get(self.valore, self.valore)} di {self.seme}"',
        'self.valore + " di " + self.seme',
        "str()",
    ),
    scopa(
        "missing key", "LETTERE.get(self.valore, self.valore)", "LETTERE[self.valore]", "chiave 7"
    ),
    scopa("max of nothing", "max(punti, default=0)", "max(punti)", "lista vuota"),
]
