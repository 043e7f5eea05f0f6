"""Generating the tests that a teacher would write for ordinary_work.py.

Each `$name` in a shape is drawn at random. Its last line is an expression, and the test expects
what the right program gives for it: a value or an error.
"""

import random
import re
import sys
from textwrap import indent
from types import ModuleType
from unittest import mock

from support.ordinary_work import RIGHT

HEADER = """
import abc, copy, dataclasses, datetime, enum, inspect, itertools, math
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from datetime import date, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePosixPath
import pytest
from lavoro import (Colore, Conto, Euro, Forma, Libro, Permesso, Prestito, Punto, Quadrato,
    Registro, Scaffale, Scoperto, Taglia, aperto, conta, copia_di, descrivi, multipli, numero,
    per_lunghezza, primi, quota, ruota, somma, stesso, ultimi)

def caught(function, *args):
    with pytest.raises(Exception) as info:
        function(*args)
    return info.value
"""
_VALUES = [
    *("$date", "$duration", "$decimal", "Fraction($n, $p)", "complex($n, $n)", "range($n, $p, 2)"),
    *("time($p, $p)", "datetime.datetime(2024, $p, $p, $p, tzinfo=timezone(timedelta(hours=$n)))"),
    *("PurePosixPath('a', $word)", "bytes([$p, 200])", "bytearray([$p])", "Counter($words)"),
    *("deque($list, 4)", "OrderedDict(b=$n, a=$n)", "defaultdict(list, a=$list)", "slice($n)"),
]
CHOICES = {
    "n": [str(n) for n in range(-2, 4)],
    "p": [str(n) for n in range(1, 8)],
    "word": ["'re'", "'Re'", "'asso'", "'ASSO'", "'tré'"],
    "words": ["[$word, $word, $word]", "[$word]"],
    "list": ["[]", "[$n]", "[$n, $p, $n]"],
    "date": ["date(2024, $p, 2$p)"],
    "duration": ["timedelta(days=$n, seconds=$p)"],
    "decimal": ["Decimal('$n.$p')", "Decimal('$p.50')"],
    "value": _VALUES,
    "plain": ["$n", "$word", "None", "$list", "$p.5", "$date", "($n, $n)"],
    "euro": ["Euro($n)"],
    "book": ["Libro($word)", "Libro($word, 199$p)"],
    "colour": ["Colore.ROSSO", "Colore['BLU']", "Colore(2)"],
    "size": ["Taglia.S", "Taglia(3)"],
    "object": ["$euro", "$book", "$colour", "Scaffale($list)", "Conto($p)", "Quadrato($p)"],
    "class": ["Euro", "Forma", "Quadrato", "Libro", "Prestito", "Colore", "Scoperto", "Conto"],
    "member": ["'saldo'", "'vuoto'", "'valido'", "'preleva'"],
    "kind": ["property", "classmethod", "staticmethod"],
    "compare": ["==", "!=", "<", "<=", ">", ">="],
    "equal": ["==", "!="],
    "sign": ["+", "-", "*", "//", "%"],
}
SHAPES = [
    *(f"stesso({value}), descrivi({value})[0]" for value in _VALUES),
    *re.split(
        r"\n(?! )",
        """\
v = $value; stesso([v, {1: (v,)}]) == [v, {1: (v,)}]
somma($date, $duration)
somma($value, $value)
somma($decimal, $p)
quota($p, $n)
quota($n, $p) == pytest.approx($n / $p)
copia_di(Path('dati', $word)) == Path('dati/re.bak')
conta($words).most_common(1), conta($words)['no']
per_lunghezza($words)[$p]
list(ultimi($words).items()), isinstance(ultimi([]), OrderedDict)
d = deque([1, 2, $p]); ruota(d, $n); d
c = Conto(50); c.preleva($p); c.preleva($p); c.preleva($p); c.movimenti
Conto($decimal).interessi()
p = Punto($n, $n); x, y = p; x, p.y, p._asdict(), p._replace(x=9) == (9, y), Punto._fields
P = namedtuple('P', 'a b'); stesso(P($n, $word)).b, descrivi(P(1, $n))
r = Registro(a=$n); r['b'] += $p; r['a'], r == {'a': $n, 'b': $p}, sorted(r)
$colour.prossimo().name, $colour.value, $colour is $colour, str($colour)
[c.name for c in Colore], len(Colore), $colour in Colore, list(Colore.__members__)
Colore($p).name
{Colore.ROSSO: $n, Colore.BLU: $n}[$colour]
$size $compare $p, $size $compare $size
$size + $n, isinstance($size, enum.IntEnum), issubclass(Taglia, int), 'abcd'[$size]
isinstance($object, enum.Enum), issubclass($class, enum.Enum)
p = Permesso.LEGGI | Permesso.SCRIVI; Permesso.LEGGI in p, p.value, (p & Permesso.LEGGI).name
E = enum.Enum('E', 'A B'); stesso(E.B) is E.B, descrivi(E.A)
list(itertools.islice(multipli($p), $p))
g = multipli($p); next(g), g.send($p), next(g), inspect.isgenerator(g), iter(g) is g
g = multipli($p); next(g); g.close(); next(g, 'fine')
primi((n * n for n in itertools.count($n)), $p), primi(iter($list), 2), primi({1: 2}.items(), 1)
e = caught(Conto($n).preleva, 9); e.manca, str(e), e.args, isinstance(e, ValueError)
caught(Conto().preleva, $p).quando
e = caught(numero, $word); type(e).__name__, e.args, str(e), type(e.__cause__).__name__
e = Scoperto($p, None); e.manca, str(e), isinstance(e, Scoperto), stesso(e) is e
$euro $compare $euro
$euro $equal $plain
$plain $equal $euro
$euro $compare $n
$object $equal $object
$euro $sign $euro
$euro $sign $n
$n $sign $euro
$euro * $p - $n == $euro
e = before = $euro; e += $euro; e *= $p; e, before
sum([$euro, $euro]), -$euro, abs($euro), int($euro), f'{$euro:>4}'
bool(Euro(0)), not $euro, bool(Scaffale($list))
sorted([$euro, $euro, $euro]), max($euro, $euro)
len({$euro, $euro, $euro}), $euro in {$euro: 1}
$euro in [$euro, $euro], [$euro, $n] == [$euro, $n]
stesso({$book, $book}) == {$book}, len(conta([$book, $book, $book]))
$word in Scaffale($words), $word not in Scaffale($words)
$n in $object
s = Scaffale($list); len(s), list(s), s[$n:], list(reversed(s))
s = Scaffale([1, 2, $p]); s[$n] = $p; del s[0]; s.cose
s = before = Scaffale($list); s += $list; s is before, before.cose
c = Conto(9)
 with c as same:
     c.preleva($p); c.preleva($p)
 c.saldo, same is c
with Conto($p) as c:
     c.preleva($word)
 c.saldo
with Conto($p) as c:
     raise KeyError($n)
 c.saldo
log = []
 with aperto(log) as n:
     log.append(n)
 log
with $object:
     pass
 True
isinstance(Conto.saldo, property), Conto.saldo.fset is None
isinstance(inspect.getattr_static(Conto, $member), $kind)
isinstance(vars(Conto)[$member], $kind), callable(getattr(Conto, $member))
type(vars(Conto)[$member]) is $kind, type($class) is type, type($object).__name__
Quadrato.area.__annotations__ == {'return': int}
hasattr($class, '__getattr__'), hasattr($object, '__dict__')
[name for name, _ in inspect.getmembers(Quadrato, inspect.isfunction)]
c = Conto($p); c.saldo = $n; c.saldo
Conto.vuoto().saldo, Conto().valido($n), sorted(vars(Conto())), Conto.TASSO
list(inspect.signature(Conto.preleva).parameters), str(inspect.signature(Conto))
dataclasses.is_dataclass($class), dataclasses.is_dataclass($object), inspect.isclass($class)
[(f.name, f.type is int, f.default == 2000) for f in dataclasses.fields(Libro)]
dataclasses.asdict(Prestito($book, $date)), dataclasses.astuple($book)
dataclasses.replace($book, anno=$p), Libro.__dataclass_params__.frozen
b = $book; b.anno = $p; b
$book $compare $book
Prestito($book, $date).scadenza()
p = Prestito($book, $date); copy.copy(p).note is p.note, copy.deepcopy(p).note is p.note
match $book:
     case Libro(title, 2000): seen = title
     case _: seen = None
 seen
inspect.isabstract(Forma), inspect.isabstract($class), issubclass($class, abc.ABC)
sorted(Forma.__abstractmethods__), isinstance(Forma, abc.ABCMeta)
Forma() is None
[c.__name__ for c in $class.__mro__], Quadrato.__bases__ == (Forma,)
hasattr($object, '__len__'), hasattr($class, 'area'), 'descrivi' in vars(Quadrato)
class Cerchio(Forma):
     def __init__(self, r): self.r = r
     def area(self): return 3 * self.r ** 2
 Cerchio($p).descrivi(), isinstance(Cerchio(1), Forma), Cerchio($n).r
class Vuota(Forma): pass
 Vuota() is None
class Caro(Conto):
     def __init__(self, saldo):
         super().__init__(saldo + 20)
     def spesa(self): return super().spesa() + $p
 Caro($p).preleva($p)
class Ricco(Conto):
     TASSO = $decimal
     @property
     def doppio(self): return 2 * self.saldo
 Ricco($p).interessi(), Ricco($p).doppio, type(Ricco.vuoto()) is Ricco
class Grave(Scoperto): pass
 e = Grave($p, None); e.manca, isinstance(e, Scoperto)""",
    ),
]


def generated_suite(seed, rounds):
    draw, module = random.Random(seed), ModuleType("lavoro")

    def filled(text):
        return re.sub(r"\$([a-z]+)", lambda hole: filled(draw.choice(CHOICES[hole[1]])), text)

    with mock.patch.dict(sys.modules, lavoro=module):
        exec(RIGHT, vars(module))
        exec(HEADER, names := {"__name__": "lavoro"})
        tests = [_test(n, filled(shape), names) for n, shape in enumerate(SHAPES * rounds)]
    return HEADER + "".join(tests)


def _test(number, shape, names):
    steps = re.sub(r"; (?=[^;\n]*$)", "\n", shape.replace("\n ", "\n"))
    steps, _, asked = steps.rpartition("\n")
    try:
        exec(f"{steps}\ngot = {asked}", scope := dict(names))
    except Exception as error:
        kind = type(error)
        name = f"dataclasses.{kind.__name__}" if kind.__module__ == "dataclasses" else kind.__name__
        body = f"with pytest.raises({name}):\n" + indent(f"{steps}\n{asked}", "    ")
    else:
        spelt = repr(scope["got"])
        body = f"{steps}\ngot = {asked}\nassert repr(got) == {spelt!r}"
        if not re.search("Euro|Libro|<|datetime.time", spelt):
            body += f"\nassert got == {spelt}"
    return f"\ndef test_{number}():\n{indent(body, '    ')}\n"
