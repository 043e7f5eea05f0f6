"""A syntax error costs the function that holds it, and nothing else."""

import ast
import random
import warnings

import pytest

from settebello.exercises import find_exercise
from settebello.program.model import Program
from settebello.program.repair import Cost, repaired

SOURCE = '''\
import random
SEMI = ("a", "b")

class Mano:
    """Una mano."""
    def __init__(self):
        """Vuota."""
        self.carte = [
            1,
        ]
        self.n = 0

    @property
    def punti(self):
        """La somma."""
        for c in self.carte:
            self.n += int(c)
        return self.n

    def svuota(self):
        self.carte.clear()
        self.n = 0

def doppio(n):
    return 2 * n

if __name__ == "__main__":
    print(doppio(2))
'''
F, S = Cost.FUNCTION, Cost.STATEMENT


def repair(source):
    program, damages = repaired(Program.from_source("lavoro", source))
    return program.files["lavoro.py"], damages


def functions(source):
    found = {}
    for node in ast.parse(source).body:
        owner = f"{node.name}." if isinstance(node, ast.ClassDef) else ""
        for part in node.body if owner else [node]:
            if isinstance(part, ast.FunctionDef):
                found[owner + part.name] = ast.dump(part)
    return found


@pytest.mark.parametrize(
    ("right", "wrong", "cost", "name", "line"),
    [
        ("self.carte:", "self.carte", F, "Mano.punti", 16),
        ("int(c)", "int(c", F, "Mano.punti", 17),
        ("int(c)", "int(c))", F, "Mano.punti", 17),
        ("        ]\n", "\n", F, "Mano.__init__", 8),
        ('Vuota."""', "Vuota.", F, "Mano.__init__", 7),
        ("clear()", 'clear("a)', F, "Mano.svuota", 21),
        ("def svuota(self):", "def svuota(self)", F, "Mano.svuota", 20),
        ("def svuota(self):", "svuota(self):", F, "Mano.svuota", 20),
        ("def __init__", "def__init__", F, "Mano.__init__", 6),
        ("    def svuota", "     def svuota", F, "Mano.svuota", 20),
        ("    def svuota", "  def svuota", F, "Mano.svuota", 20),
        ("    def svuota", "\tdef svuota", F, "Mano.svuota", 20),
        ("    @property\n    def", "    @property\ndef", F, "Mano.punti", 14),
        ("        self.carte.clear", "self.carte.clear", F, "Mano.svuota", 21),
        ("        self.carte.clear", "\tself.carte.clear", F, "Mano.svuota", 21),
        ("        return self.n", "    return self.n", F, "Mano.punti", 18),
        ("    return 2 * n", "return 2 * n", F, "doppio", 25),
        ("        for c", "for c", F, "Mano.punti", 18),
        ("    return 2 * n", "", F, "doppio", 24),
        ("def doppio", " def doppio", F, "doppio", 24),
        ('"b")', '"b"', S, "SEMI", 2),
        ("SEMI", "  SEMI", S, "SEMI", 2),
        ("doppio(2))", "doppio(2)", S, "print", 28),
        ('"__main__":', '"__main__"', S, "if", 27),
        ('Una mano."""', "Una mano.", S, "", 5),
        ("class Mano:", "class Mano  # la mano", Cost.COLON, "", 4),
        ("import random", "!pip install x", Cost.PASTED, "", 1),
        ("\n\n    def svuota", "\n```python\n    def svuota", Cost.PASTED, "", 19),
    ],
)
def test_what_an_error_costs(right, wrong, cost, name, line):
    broken = SOURCE.replace(right, wrong, 1)
    source, damages = repair(broken)
    assert [(d.cost, d.name, d.error.line) for d in damages] == [(cost, name, line)]
    assert source.count("\n") == broken.count("\n")
    before, after = functions(SOURCE), functions(source)
    assert after.keys() == before.keys()
    assert [f for f in before if before[f] != after[f]] == ([name] if cost is F else [])


def test_each_error_in_each_file_is_found():
    broken = SOURCE.replace("int(c)", "int(c").replace("2 * n", "2 n")
    files = {"lavoro.py": broken, "aiuti.py": "def f(:\n    pass\n"}
    damages = repaired(Program("lavoro", files)).damages
    assert [d.name for d in damages] == ["Mano.punti", "doppio", "f"]


def test_code_kept_in_a_string_is_left_alone():
    old = '"""\ndef doppio(n:\n```\nclass A\n"""\n'
    source, damages = repair(old + SOURCE.replace("2 * n", "2 n"))
    assert source.startswith(old)
    assert [d.name for d in damages] == ["doppio"]


@pytest.mark.parametrize("source", ["x = 1\0", "(" * 5000, "a b\n" * 500, "-" * 9000 + "1", ""])
def test_what_is_no_program_is_left_as_it_is_or_compiles(source):
    mended, damages = repair(source)
    assert compile(mended, "", "exec") if damages else mended == source


def damaged(source, chance):
    """One slip of the keyboard in a line of a function, and that function's name."""
    lines = source.split("\n")
    nodes = ast.parse(source).body
    owned = [(f"{c.name}.", f) for c in nodes if isinstance(c, ast.ClassDef) for f in c.body]
    every = [(o, f) for o, f in owned + [("", f) for f in nodes] if isinstance(f, ast.FunctionDef)]
    owner, function = chance.choice(every)
    number = chance.randrange(function.lineno, function.end_lineno)
    line = lines[number]
    at = chance.randrange(len(line) + 1)
    typed = chance.choice([*"([{)]}:'\"=,\t \\$", '"""', ""])
    lines[number] = line[:at] + typed + line[at + (not typed) :]
    return "\n".join(lines), owner + function.name


@pytest.mark.parametrize("seed", range(2))
def test_a_random_slip_costs_at_most_its_function(seed, rounds=25):
    chance = random.Random(seed)
    source = find_exercise(["blackjack", "scopa"][seed % 2]).solution.read_text(encoding="utf-8")
    before = functions(source)
    for _ in range(rounds):
        broken, name = damaged(source, chance)
        with warnings.catch_warnings(action="ignore"):
            mended, damages = repair(broken)
            after = functions(mended)
        assert mended.count("\n") == source.count("\n")
        assert {f for f in before if before[f] != after.get(f)} <= {name}, damages
        assert [d.name for d in damages] in ([], [name])
