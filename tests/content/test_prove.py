"""`a_campione`: one batch, then the wrong case alone."""

import pytest

from settebello.prove import a_campione

CASES = [[1, 2], [5, 700, 8], [900, 1]]


def is_the_sum(case, answer):
    assert answer == sum(case), f"case {case}"


def wrong_once():
    answers = iter([-1])
    return lambda case: next(answers, sum(case))


def crash(case):
    raise ZeroDivisionError


def test_right_answers_are_asked_for_once():
    asked = []
    a_campione(iter(CASES), lambda case: asked.append(case) or sum(case), is_the_sum)
    assert asked == CASES


def test_the_first_wrong_case_is_shrunk():
    with pytest.raises(AssertionError, match=r"case \[700\]"):
        a_campione(CASES, lambda case: sum(n % 100 for n in case), is_the_sum)


def test_an_answer_that_is_right_only_when_repeated_fails():
    with pytest.raises(AssertionError, match="il risultato cambia"):
        a_campione(CASES, wrong_once(), is_the_sum)


def test_an_exception_in_the_batch_fails():
    with pytest.raises(ZeroDivisionError):
        a_campione(CASES, crash, is_the_sum)


@pytest.mark.parametrize(("calcola", "suspects"), [(wrong_once(), CASES[:1]), (crash, CASES)])
def test_riprova_has_the_last_word(calcola, suspects):
    repeated = []
    a_campione(CASES, calcola, is_the_sum, riprova=repeated.append)
    assert repeated == suspects
