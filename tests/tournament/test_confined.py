"""Students' strategies, in real sandboxes."""

import re
from textwrap import indent

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Program
from settebello_docente.scopa.rules import Rules
from settebello_docente.scopa.tournament.legs import Leg, play_leg, qualify
from settebello_docente.scopa.tournament.model import Conditions, Entrant
from support.judging import needs_wasm

SCOPA = find_exercise("scopa", None)
SOLUTION = SCOPA.solution.read_text(encoding="utf-8")
SKELETON = SCOPA.skeleton.read_text(encoding="utf-8")
AVIDO = Entrant("avido", "avido")
GREEDY = """
def peso(c):
    return (10 + 15 * (c.seme == "quadri") + {7: 30, 6: 12, 1: 7}.get(c.valore, 0)
            + 80 * (c.seme == "quadri" and c.valore == 7))

def scegli(vista):
    def voto(mossa):
        carta, presa = mossa
        if not presa:
            return -peso(carta) / 2
        return sum(map(peso, [carta, *presa])) + 100 * (len(presa) == len(vista.piatto))
    return max(vista.mosse, key=voto)
"""


def student(source):
    return Entrant("Anna", Program("scopa", {"scopa.py": source}, "anna.py"))


def strategy(*lines):
    return "\ndef scegli(vista):\n" + "".join(f"    {line}\n" for line in lines)


def against_avido(entrant, decks=2, **settings):
    return play_leg(Leg((entrant, AVIDO), 0, range(decks), Conditions(decks, 1, **settings)))


def forfeits(source, decks=2, **settings):
    return [forfeit for _, forfeit in against_avido(student(source), decks, **settings) if forfeit]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("rest", ["", SKELETON, SOLUTION], ids=["bare", "skeleton", "solution"])
def test_a_copy_of_avido_plays_exactly_as_avido(rest, rules):
    copy = student(rest + GREEDY)
    assert against_avido(copy, 5, rules=rules) == against_avido(AVIDO, 5, rules=rules)


@needs_wasm
def test_a_strategy_plays_the_same_in_webassembly():
    copy = student(f"{SOLUTION}\nimport sys\nif sys.platform == 'wasi':{indent(GREEDY, ' ')}")
    assert against_avido(copy, isolation="wasm") == against_avido(AVIDO)


def test_the_vista_is_made_of_the_students_own_classes():
    source = SOLUTION + strategy(
        "assert type(vista) is Vista and type(vista.mano[0]) is Carta",
        "assert vista.regole is REGOLE_TRADIZIONALI",
        "carta = vista.mano[0]",
        "presa = (prese_possibili(carta, vista.piatto, vista.regole) or [[]])[-1]",
        "return Carta(carta.seme, carta.valore), presa[::-1]",
    )
    assert forfeits(source, rules=Rules.TRADITIONAL) == []


def test_a_carta_whose_equality_is_wrong_is_replaced():
    source = SOLUTION + "Carta.__eq__ = lambda a, b: True\n"
    source += strategy("assert vista.mano.count(vista.mano[0]) == 1", "return vista.mosse[0]")
    assert forfeits(source) == []


def test_the_vista_shows_no_hidden_card():
    source = strategy(
        "assert list(vars(vista)) == 'mano piatto mie_prese sue_prese mosse regole'.split()",
        "viste = vista.mano + vista.piatto + vista.mie_prese + vista.sue_prese",
        "raise ValueError(f'ne vedo {len(viste)}')",
    )
    assert ["ne vedo 7" in forfeit.reason for forfeit in forfeits(source)] == [True, True]


def test_changing_the_vista_changes_nothing_in_the_deal():
    meddler = strategy(
        "mossa = vista.mosse.pop(0)",
        "vista.mie_prese += vista.piatto + vista.sue_prese",
        "vista.piatto.clear()",
        "return mossa",
    )
    honest = strategy("return vista.mosse[0]")
    assert against_avido(student(meddler)) == against_avido(student(honest))


def test_top_level_input_and_prints_do_no_harm():
    assert (
        forfeits("nome = input('Nome? ')" + strategy("print(vista)", "return vista.mosse[0]")) == []
    )


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (strategy("return vista.mosse[99]"), r"^anna\.py, riga 3, in scegli: "),
        (strategy("return vista.mano[0], vista.mano"), "Mossa non permessa"),
        (strategy("return vista.mano[0]"), "non ha restituito una coppia"),
        (strategy("pass"), "non ha restituito una coppia"),
        (strategy("return input()"), "input"),
        (strategy("import os", "os._exit(1)"), "."),
        (SKELETON, r"^anna\.py, riga \d+, in scegli: "),
        ("def scegli(vista)\n    pass\n", r"^anna\.py, riga 1, colonna \d+: "),
        ("def scelgi(vista): pass\n", "non c'è la funzione scegli"),
    ],
    ids=["error", "illegal", "card", "none", "input", "exit", "skeleton", "syntax", "missing"],
)
def test_a_fault_forfeits_the_deal_and_says_why(source, reason):
    outcomes = against_avido(student(source))
    assert [lead for lead, _ in outcomes] == [-4, -4]
    for _, forfeit in outcomes:
        assert forfeit.player == "Anna"
        assert re.search(reason, forfeit.reason)


def test_a_forfeit_does_not_wipe_out_the_scope_suffered():
    source = strategy("assert len(vista.mie_prese + vista.sue_prese) < 24", "return vista.mosse[0]")
    leads = {lead for lead, forfeit in against_avido(student(source), 12) if forfeit}
    assert max(leads) == -4
    assert min(leads) < -4


def test_a_timeout_costs_only_its_own_deal():
    source = strategy(
        "while len(vista.mano + vista.piatto + vista.mie_prese + vista.sue_prese) == 7"
        " and vista.mano[0].seme == 'quadri': pass",
        "return vista.mosse[0]",
    )
    outcomes = against_avido(student(source), 8, move_seconds=0.1)
    healthy = against_avido(student(strategy("return vista.mosse[0]")), 8)
    lost = [forfeit for _, forfeit in outcomes if forfeit]
    assert {forfeit.reason for forfeit in lost} == {"Tempo scaduto: più di 0,1 s per una mossa."}
    assert 0 < len(lost) < 5
    assert all(got == want for got, want in zip(outcomes, healthy, strict=True) if not got[1])


def test_a_strategy_that_always_hangs_is_withdrawn_and_never_run_again():
    hanging = qualify(student(strategy("while True: pass")), Conditions(1, 1, move_seconds=0.05))
    assert "Tempo scaduto" in hanging.withdrawn
    assert {(lead, f.reason) for lead, f in against_avido(hanging, 25)} == {(-4, hanging.withdrawn)}


def test_a_strategy_that_only_raises_stays_in():
    assert qualify(student(strategy("1 / 0")), Conditions(1, 1)).withdrawn == ""


def test_a_failed_import_is_named_beside_the_error_that_it_causes():
    source = "import numpy as np" + strategy("return vista.mosse[np.argmax([1])]")
    assert re.match(r"anna\.py, riga 1: .*numpy", forfeits(source)[0].example)


def test_a_hang_at_the_top_level_is_found_once_and_skipped_from_then_on():
    source = strategy("return vista.mosse[0]") + "__import__('threading').Event().wait()\n"
    qualified = qualify(student(source), Conditions(1, 1))
    assert (qualified.withdrawn, qualified.skipped) == ("", (("scopa.py", 4),))
    assert [forfeit for _, forfeit in against_avido(qualified)] == [None, None]
