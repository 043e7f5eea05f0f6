"""A program that uses what a course on classes teaches, and mistakes to make in it."""

import random

RIGHT = """
import functools
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum, Flag, IntEnum, auto
from fractions import Fraction

Punto = namedtuple("Punto", "x y")

class Colore(Enum):
    ROSSO = 1
    VERDE = 2
    BLU = 3
    def prossimo(self):
        return Colore(self.value % 3 + 1)

class Taglia(IntEnum):
    S = 1
    M = 2
    L = 3

class Permesso(Flag):
    LEGGI = auto()
    SCRIVI = auto()

class Scoperto(ValueError):
    def __init__(self, manca, quando):
        super().__init__(f"mancano {manca}")
        self.manca = manca
        self.quando = quando

@functools.total_ordering
class Euro:
    def __init__(self, n):
        self.n = n
    def __repr__(self):
        return f"Euro({self.n!r})"
    def __format__(self, spec):
        return format(self.n, spec) + " EUR"
    def __eq__(self, other):
        if not isinstance(other, Euro): return NotImplemented
        return self.n == other.n
    def __lt__(self, other):
        return self.n < other.n if isinstance(other, Euro) else NotImplemented
    def __hash__(self):
        return hash(self.n)
    def __bool__(self):
        return self.n != 0
    def __add__(self, other):
        return Euro(self.n + other.n) if isinstance(other, Euro) else NotImplemented
    def __radd__(self, other):
        return self if other == 0 else NotImplemented
    def __sub__(self, other):
        return Euro(self.n - (other.n if isinstance(other, Euro) else other))
    def __rsub__(self, other):
        return Euro(other - self.n)
    def __mul__(self, times):
        return Euro(self.n * times)
    __rmul__ = __mul__
    def __floordiv__(self, parts):
        return Euro(self.n // parts)
    def __neg__(self):
        return Euro(-self.n)
    def __abs__(self):
        return Euro(abs(self.n))
    def __int__(self):
        return int(self.n)

class Scaffale:
    def __init__(self, cose=()):
        self.cose = list(cose)
    def __repr__(self):
        return f"Scaffale({self.cose})"
    def __len__(self):
        return len(self.cose)
    def __iter__(self):
        yield from self.cose
    def __contains__(self, cosa):
        return str(cosa).lower() in [str(c).lower() for c in self.cose]
    def __getitem__(self, posto):
        return self.cose[posto]
    def __setitem__(self, posto, cosa):
        self.cose[posto] = cosa
    def __delitem__(self, posto):
        del self.cose[posto]
    def __iadd__(self, altre):
        self.cose += altre
        return self

class Conto:
    TASSO = Decimal("0.02")
    def __init__(self, saldo=0):
        self._saldo = saldo
        self.movimenti = deque(maxlen=2)
    @property
    def saldo(self):
        return self._saldo
    @classmethod
    def vuoto(cls):
        return cls()
    @staticmethod
    def valido(somma):
        return somma > 0
    def spesa(self):
        return 1
    def preleva(self, somma):
        somma += self.spesa()
        if somma > self._saldo:
            raise Scoperto(somma - self._saldo, date(2024, 2, 29))
        self._saldo -= somma
        self.movimenti.append(-somma)
        return self._saldo
    def interessi(self):
        return self._saldo * self.TASSO
    def __enter__(self):
        self._prima = self._saldo
        return self
    def __exit__(self, tipo, errore, traccia):
        if tipo:
            self._saldo = self._prima
        return isinstance(errore, Scoperto)

class Forma(ABC):
    @abstractmethod
    def area(self): ...
    def descrivi(self):
        return f"{type(self).__name__} di area {self.area()}"

class Quadrato(Forma):
    def __init__(self, lato):
        self.lato = lato
    def area(self) -> int:
        return self.lato ** 2

@dataclass(frozen=True, order=True)
class Libro:
    titolo: str
    anno: int = 2000

@dataclass
class Prestito:
    libro: Libro
    dal: date
    note: list = field(default_factory=list)
    def scadenza(self):
        return self.dal + timedelta(days=30)

class Registro(dict):
    def __missing__(self, chiave):
        return 0

def stesso(valore):
    return valore
def descrivi(valore):
    return type(valore).__name__, str(valore)
def somma(a, b):
    return a + b
def quota(a, b):
    return Fraction(a, b)
def conta(cose):
    return Counter(cose)
def per_lunghezza(parole):
    gruppi = defaultdict(list)
    for parola in parole:
        gruppi[len(parola)].append(parola)
    return gruppi
def ultimi(cose):
    return OrderedDict.fromkeys(reversed(cose))
def ruota(coda, passi):
    coda.rotate(passi)
def copia_di(percorso):
    return percorso.with_suffix(".bak")
def multipli(n):
    prossimo = 0
    while True:
        prossimo += (yield prossimo) or n
def primi(cose, quanti):
    return [cosa for _, cosa in zip(range(quanti), cose)]
def numero(testo):
    try:
        return int(testo)
    except ValueError as errore:
        raise KeyError(testo) from errore
@contextmanager
def aperto(diario):
    diario.append("apro")
    try:
        yield len(diario)
    finally:
        diario.append("chiudo")
"""

MISTAKES = [
    ("self.value % 3 + 1", "self.value + 1"),
    ("class Taglia(IntEnum)", "class Taglia(Enum)"),
    ("class Scoperto(ValueError)", "class Scoperto(Exception)"),
    ("self.manca = manca", "self.manca = -manca"),
    ("        self.quando = quando\n", ""),
    ("        if not isinstance(other, Euro): return NotImplemented\n", ""),
    ("self.n < other.n if isinstance(other, Euro) else NotImplemented", "self.n <= other.n"),
    ("def __hash__(self)", "def hash(self)"),
    ("def __bool__(self)", "def bool(self)"),
    ("def __radd__(", "def radd("),
    ("Euro(other - self.n)", "Euro(self.n - other)"),
    ("    __rmul__ = __mul__\n", ""),
    ("Euro(self.n // parts)", "Euro(self.n / parts)"),
    ("def __contains__(", "def contiene("),
    ("def __len__(", "def len("),
    ("self.cose += altre\n        return self", "return Scaffale(self.cose + altre)"),
    ("    @property\n", ""),
    (
        "    @classmethod\n    def vuoto(cls):\n        return cls()",
        "    def vuoto(): return Conto()",
    ),
    ("    @staticmethod\n", ""),
    ("somma += self.spesa()", "somma += 1"),
    ("deque(maxlen=2)", "deque()"),
    ("return isinstance(errore, Scoperto)", "return True"),
    ("        if tipo:\n", "        if not tipo:\n"),
    ("class Forma(ABC)", "class Forma"),
    ("    @abstractmethod\n", ""),
    ("frozen=True, order=True", "order=True"),
    ("frozen=True, order=True", "frozen=True"),
    ("anno: int = 2000", "anno: float = 1999"),
    ("timedelta(days=30)", "timedelta(weeks=4)"),
    ("def __missing__(", "def missing("),
    ("Fraction(a, b)", "a / b"),
    ("return Counter(cose)", "return dict(Counter(cose))"),
    ("return gruppi", "return dict(gruppi)"),
    ("coda.rotate(passi)", "coda.rotate(-passi)"),
    ('percorso.with_suffix(".bak")', 'percorso.with_suffix(".bak").as_posix()'),
    ("(yield prossimo) or n", "(yield prossimo) and 0 or n"),
    (" from errore", " from None"),
    ('    finally:\n        diario.append("chiudo")', "    finally:\n        pass"),
]


def wrong_programs(seed, count):
    """Programs that share out all the mistakes."""
    mistakes = random.Random(seed).sample(MISTAKES, len(MISTAKES))
    for first in range(count):
        source = RIGHT
        for right, wrong in mistakes[first::count]:
            assert right in RIGHT
            source = source.replace(right, wrong)
        yield source
