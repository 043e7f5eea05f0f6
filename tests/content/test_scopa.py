"""The Scopa solution against recorded deals, its own invariants and its handout."""

import doctest
import json
import random
import re
import sys
from collections import Counter
from copy import deepcopy
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from settebello.exercises import find_exercise

EXERCISE = find_exercise("scopa")
DEALS = Path(__file__).parents[1] / "data" / "scopa-deals.jsonl"
SUITS = {"p": "picche", "f": "fiori", "q": "quadri", "c": "cuori"}
CODES = [f"{value}{suit}" for suit in SUITS for value in range(1, 11)]
quick = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def load(path):
    module = sys.modules[f"scopa_content_{path.stem}"] = ModuleType(f"scopa_content_{path.stem}")
    exec(compile(path.read_text(encoding="utf-8"), path, "exec"), vars(module))
    return module


scopa = load(EXERCISE.solution)
referee = load(EXERCISE.hidden_dir / "aiuti_scopa_arbitro.py")
RULES = {"c64": scopa.REGOLE_C64, "tradizionali": scopa.REGOLE_TRADIZIONALI}


def card(code):
    return scopa.Carta(SUITS[code[-1]], int(code[:-1]))


def move(text):
    played, *taken = map(card, re.findall(r"\d+\w", text))
    return played, taken


def unordered(moves):
    return Counter((str(played), frozenset(map(str, taken))) for played, taken in moves)


def recorded_deals():
    deals = [json.loads(line) for line in DEALS.read_text(encoding="utf-8").splitlines()]
    assert len(deals) == 80
    return deals


def test_solution_replays_the_recorded_deals():
    for record in recorded_deals():
        deck = scopa.Mazzo([card(code) for code in record["deck"].split()])
        deal = scopa.Smazzata(deck, RULES[record["rules"]])
        for turn in record["turns"]:
            assert unordered(deal.mosse()) == unordered(map(move, turn["legal"].split()))
            deal.gioca(*move(turn["played"]))
        assert deal.finita
        assert list(deal.punti()) == record["points"]


def test_the_suites_referee_replays_the_recorded_deals():
    for record in recorded_deals():
        deck = [str(card(code)) for code in record["deck"].split()]
        deal = referee.Arbitro(deck, record["rules"] == "tradizionali")
        for turn in record["turns"]:
            assert unordered(deal.mosse()) == unordered(map(move, turn["legal"].split()))
            played, taken = move(turn["played"])
            deal.gioca(str(played), list(map(str, taken)))
        assert list(deal.punti()) == record["points"]


def test_the_manuals_primiera_is_78_to_74():
    def pile(**ranks):
        return [
            scopa.Carta(suit, "A234567JQK".index(rank) + 1)
            for suit in ranks
            for rank in ranks[suit]
        ]

    first = pile(cuori="6542K", quadri="7654KJ", fiori="654J", picche="7652")
    second = pile(cuori="7A3QJ", quadri="A32Q", fiori="7A32KQ", picche="A43KQJ")
    assert (scopa.primiera(first), scopa.primiera(second)) == (78, 74)
    assert scopa.conta_punti([first, second], [0, 0])["primiera"] == (1, 0)


def state(deal):
    deck = deepcopy(deal.mazzo)
    places = [deal.piatto, *deal.prese, *(hand.carte for hand in deal.mani)]
    places.append([deck.pesca() for _ in range(len(deck))])
    return [list(place) for place in places], list(deal.scope), deal.turno


def new_deal(rng, rules):
    return scopa.Smazzata(scopa.Mazzo([card(code) for code in rng.sample(CODES, 40)]), RULES[rules])


@quick
@given(st.integers(), st.sampled_from(sorted(RULES)))
def test_forty_cards_are_always_accounted_for(seed, rules):
    rng = random.Random(seed)
    deal = new_deal(rng, rules)
    for _ in range(36):
        assert not deal.finita
        deal.gioca(*rng.choice(deal.mosse()))
        places, _, _ = state(deal)
        assert Counter(c for place in places for c in place) == Counter(map(card, CODES))
    assert deal.finita
    assert len(deal.prese[0]) + len(deal.prese[1]) == 40


@quick
@given(st.integers(), st.sampled_from(sorted(RULES)))
def test_an_illegal_move_changes_nothing(seed, rules):
    rng = random.Random(seed)
    deal = new_deal(rng, rules)
    while not deal.finita:
        before, legal = state(deal), deal.mosse()
        nearby = deal.piatto + deal.mani[0].carte + deal.mani[1].carte
        attempts = [(rng.choice(nearby), rng.choices(nearby, k=size)) for size in range(4)]
        attempts += [(played, wrong) for played, taken in legal for wrong in (taken[1:], taken * 2)]
        for played, taken in attempts:
            if not any(played == c and Counter(taken) == Counter(t) for c, t in legal):
                with pytest.raises(ValueError):
                    deal.gioca(played, taken)
        assert state(deal) == before
        deal.gioca(*rng.choice(legal))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("opener", [0, 1])
def test_a_match_ends_at_eleven_with_a_lead(rules, opener):
    random.seed(opener)
    match = scopa.Partita(RULES[rules], primo=opener)
    winner = match.gioca_partita([scopa.scegli, scopa.scegli])
    assert match.totali[winner] >= 11
    assert match.totali[winner] > match.totali[1 - winner]


def test_the_handouts_examples_are_right():
    random.seed(0)
    result = doctest.testfile(
        str(EXERCISE.handout), module_relative=False, globs=vars(scopa), encoding="utf-8"
    )
    assert result.attempted > 20
    assert result.failed == 0


def test_the_handouts_pictures_are_those_in_its_folder():
    shown = re.findall(r"\]\((immagini/[^)]+)\)", EXERCISE.handout.read_text(encoding="utf-8"))
    stored = (EXERCISE.public_dir / "immagini").iterdir()
    assert set(shown) == {f"immagini/{picture.name}" for picture in stored}
