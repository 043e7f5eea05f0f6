"""Work that is right on a newer Python than the teacher's."""

import sys

import pytest

from settebello.exercises import find_exercise
from settebello.feedback import assessment
from settebello.feedback.assessment import assess
from settebello.judge import Judge, Program, isolation
from settebello.program.cells import as_project, joined
from settebello.program.magics import piece_of
from settebello.program.newer_python import need_of
from settebello.program.repair import repaired
from support.classes import RIGHT, write_course
from support.judging import failures_of, needs_wasm, program_of

NEWER = {
    "type Punti = int": (3, 12),
    "type Coppia[T] = tuple[T, T]": (3, 12),
    "class Pila[T]:\n    def cima(self) -> T: pass": (3, 12),
    "def primo[T: (int, list[int])](x: list[T]): pass": (3, 12),
    'def g(a): return f"Scegli: {" / ".join(a)}"': (3, 12),
    "def g(a): return f'{a['x']!r:>{a['n']}} {{}}'": (3, 12),
    """def g(a): return f"{'\\n'.join(a)}\"""": (3, 12),
    'def g(a): return f"{a +\n  1}"': (3, 12),
    "from typing import override": (3, 12),
    "import itertools\nitertools.batched('ab', 1)": (3, 12),
    "class Pila[T = int]: pass": (3, 13),
    "try: pass\nexcept ValueError, TypeError: pass": (3, 14),
    'x = t"{1}"': (3, 14),
    "class Carta:\n    def batte(self, altra: Carta): pass": (3, 14),
    "from random import *\ndef pesca() -> list[Carta]: pass\nclass Carta: pass": (3, 14),
    "def pesca() -> 'Carta' | None: pass": (3, 14),
}
ORDINARY = [
    "def f()\n    pass",
    'print(f"{nome")',
    'print(f"{}")',
    'print(f"{a b}")',
    'print(f"ha detto "ciao" {a}")',
    'print(f"{a!x}")',
    'print(f"{a}}")\nprint("{")',
    "type = 3\nprint(type",
    '"""\ntype x = come si fa\n"""\nif x = 3: pass',
    "# f'{a['x']}'\nif x = 3: pass",
    "class Carta: pass\ndef f(c: Carta, d: 'Mano') -> list[int]:\n    x: Ignoto = 1",
    "from __future__ import annotations\ndef f(c: Carta): pass",
    "from typing import *\ndef f(c: List[int]): pass",
    "try:\n    from typing import override\nexcept ImportError:\n    pass",
    "x = " + 'f"{' * 3000,
]


@pytest.fixture(scope="module")
def conti(tmp_path_factory):
    return find_exercise("conti", write_course(tmp_path_factory.mktemp("corso")))


@pytest.fixture(scope="module")
def graded(conti):
    with Judge(conti.hidden_suite(), workers=1) as judge:
        yield lambda source: assess(judge, Program.from_source("conti", source), conti)


@needs_wasm
@pytest.mark.parametrize(("code", "version"), NEWER.items())
def test_it_gets_full_marks_and_a_notice(graded, code, version):
    run = graded(f"{code}\n{RIGHT}")
    assert failures_of(run) == {}
    is_newer = version > sys.version_info
    assert ("WebAssembly" in run.protections) == is_newer
    assert [f"richiede Python 3.{version[1]}" in n for n in run.notices] == [True] * is_newer


@needs_wasm
@pytest.mark.parametrize("code", NEWER, ids=range(len(NEWER)))
def test_a_syntax_error_beside_it_costs_only_its_own_function(code):
    broken = f"def rotta(a):\n    if a = 1: pass\n    return f'{{a +\n 1 +\n 2}}'\n{code}\n"
    program, damages = repaired(program_of(broken), keep_newer=True)
    assert [(damage.name, damage.error.line) for damage in damages] == [("rotta", 2)]
    assert program.files["lavoro.py"].split("\n", 1)[1] == f"\n\n\n\n{code}\n"


@needs_wasm
def test_repaired_work_still_gets_the_newer_python(graded):
    run = graded(f"type Punti = int\nx: Punti = 1\ndef rotta(:\n    pass\n{RIGHT}")
    assert failures_of(run) == {}
    assert len(run.notices) == 1 + (sys.version_info < (3, 12))
    assert "rotta" in run.notices[0]


def test_a_notebook_keeps_the_cell_that_needs_it():
    cells = joined([piece_of(1, "type Punti = int"), piece_of(2, RIGHT)])
    assert "type Punti" in as_project(cells, "conti", [])[0]


@pytest.mark.parametrize("code", ORDINARY, ids=range(len(ORDINARY)))
def test_ordinary_work_and_mistakes_stay_with_this_python(code):
    assert need_of(program_of(code)) is None


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads it")
def test_without_the_worker_the_needed_version_is_named(graded, monkeypatch):
    for module in (isolation, assessment):
        monkeypatch.setattr(module, "has_wasm", lambda: False)
    run = graded(f"\ntype Punti = int\n{RIGHT}")
    assert failures_of(run) == {}
    assert run.notices[:1] == (
        "conti.py, riga 2: l'istruzione type richiede Python 3.12, ma qui c'è Python 3.11: "
        "aggiornalo, oppure riscrivi la riga.",
    )
