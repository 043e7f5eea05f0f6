"""What the Blackjack suites give to empty and slightly wrong work."""

import doctest
import re

import pytest

from settebello.exercises import find_exercise
from settebello.files import read_text
from settebello.judge import Judge, Program

EXERCISE = find_exercise("blackjack")
MASTER = read_text(EXERCISE.solution)
SKELETON = read_text(EXERCISE.skeleton)


@pytest.fixture(scope="module")
def hidden():
    with Judge(EXERCISE.hidden_suite(), workers=1) as judge:
        yield judge


def passed(judge, source):
    run = judge.run(Program.from_source("blackjack", source))
    assert run.load_failure is None
    return {outcome.check.id for outcome in run.outcomes if outcome.passed}


@pytest.mark.parametrize("body", ["pass", "raise ValueError"])
def test_empty_methods_earn_nothing(hidden, body):
    assert passed(hidden, SKELETON.replace("raise NotImplementedError\n", f"{body}\n")) == set()


@pytest.mark.parametrize("answer", ["True", "0", "52", "'stai'", "Jolly()"])
def test_constant_answers_earn_nothing(hidden, answer):
    source = SKELETON.replace("raise NotImplementedError\n", f"return {answer}\n")
    source = re.sub(r"(?s)(def __init__.*?\n {8})return [^\n]*", r"\1pass", source)
    source += "\nclass Jolly:\n    def __eq__(self, other):\n        return True\n"
    assert passed(hidden, source) == set()


def test_drawing_from_the_bottom_and_dealing_out_of_turn_cost_only_their_own_rules(hidden):
    dealer = "self.banco.mano.aggiungi_carta(self.mazzo.pesca())"
    player = "self.giocatore.mano.aggiungi_carta(self.mazzo.pesca())"
    source = MASTER.replace(".pop(0)", ".pop()").replace(
        f"{dealer}\n            {player}", f"{player}\n            {dealer}"
    )
    failed = {check.id for check in hidden.checks} - passed(hidden, source)
    assert failed == {"test_pesca_dalla_cima", "test_mazzo_in_ordine", "test_distribuzione"}


def test_a_thousand_swaps_are_a_fair_shuffle(hidden):
    swaps = (
        "for _ in range(1000):\n"
        "            i, j = random.sample(range(len(self._carte)), 2)\n"
        "            self._carte[i], self._carte[j] = self._carte[j], self._carte[i]"
    )
    source = MASTER.replace("random.shuffle(self._carte)", swaps)
    assert source != MASTER
    assert passed(hidden, source) == {check.id for check in hidden.checks}


def test_the_handouts_examples_are_true():
    names = {"__name__": "blackjack"}
    exec(MASTER, names)
    text = read_text(EXERCISE.handout).replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, names, "README.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0
    assert result.failed == 0
