"""What the Scopa suites give to work that is unfinished, hollow or wrong in one place."""

import pytest

from settebello.exercises import find_exercise
from settebello.judge import Judge, Program
from settebello_docente.masters import cut_off

EXERCISE = find_exercise("scopa")
MASTER = EXERCISE.solution.read_text(encoding="utf-8")
SKELETON = EXERCISE.skeleton.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def hidden():
    with Judge(EXERCISE.hidden_suite(), workers=1) as judge:
        yield judge


def passed(judge, source):
    run = judge.run(Program.from_source("scopa", source))
    return {outcome.check.id for outcome in run.outcomes if outcome.passed}


@pytest.mark.parametrize("answer", ["0", "True", "[]", "(0, 0)"])
def test_constant_answers_earn_nothing(hidden, answer):
    # With working cards, so that the higher levels fail for their own answers.
    source = cut_off(EXERCISE, "iniziale").replace("raise NotImplementedError", f"return {answer}")
    assert passed(hidden, source) == {c.id for c in hidden.checks if c.level == "iniziale"}


def test_empty_methods_and_an_always_true_equality_earn_nothing(hidden):
    source = SKELETON.replace("raise NotImplementedError", "pass")
    assert passed(hidden, source + "\nCarta.__eq__ = lambda self, altra: True\n") == set()


def test_a_wrong_dealing_order_costs_only_the_tests_of_dealing(hidden):
    three_at_a_time = "for mano in self.mani:\n            for _ in range(3):"
    one_at_a_time = "for _ in range(3):\n            for mano in self.mani:"
    earned = passed(hidden, MASTER.replace(three_at_a_time, one_at_a_time))
    assert {c.id for c in hidden.checks} - earned == {"test_distribuzione", "test_carte_nuove"}
