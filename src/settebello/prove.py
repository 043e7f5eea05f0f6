"""Helpers for hidden suites. They give the same verdicts under plain pytest and in the judge."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from operator import itemgetter
from typing import Any, TypeVar

from settebello.judge import test_context

__all__ = [
    "a_campione",
    "diagnosi",
    "dietro_le_quinte",
    "generatore",
    "in_blocco",
    "per_consegna",
    "per_ogni",
]

Caso = TypeVar("Caso")
Risposta = TypeVar("Risposta")
Sonda = TypeVar("Sonda", bound=Callable[[], None])
_SHRINK_ATTEMPTS = 60
_MAX_SHUFFLE_ROUNDS = 40


def generatore() -> random.Random:
    """Random numbers that depend only on the run's seed and the test's name."""
    return random.Random(f"{test_context.current.seed}:{test_context.current.test_name}")


def in_blocco(funzione: Callable[[Caso], Any], casi: Iterable[Caso]) -> list[Any]:
    """`[funzione(caso) for caso in casi]`, crossing to the student's process once.

    `funzione` may build, call, read attributes and index, but not look at what it gets.
    """
    return test_context.current.batch(funzione, list(casi))


def per_ogni(casi: Iterable[Caso], controlla: Callable[[Caso], object]) -> None:
    """Check each case. A failing case that is a list is first shrunk, by dropping elements."""
    for caso in casi:
        if failure := _attempt(controlla, caso):
            error, calls = _shrink(controlla, caso, failure) if type(caso) is list else failure
            test_context.current.show_calls(calls)
            raise error
    test_context.current.show_calls(None)


def a_campione(
    casi: Iterable[Caso],
    calcola: Callable[[Caso], Any],
    controlla: Callable[[Caso, Any], object],
    *,
    riprova: Callable[[Caso], object] | None = None,
) -> None:
    """`controlla(caso, calcola(caso))` for each case, with the answers taken `in_blocco`.

    A wrong case is repeated alone and shrunk, as by `per_ogni`. With `riprova`, that function
    does the repeating and has the last word, also when the batch raises.
    """
    casi = list(casi)
    try:
        risposte = in_blocco(calcola, casi)
    except Exception:
        if riprova is None:
            raise
        return per_ogni(casi, riprova)
    for caso, risposta in zip(casi, risposte, strict=True):
        try:
            controlla(caso, risposta)
        except AssertionError:
            per_ogni([caso], riprova or (lambda solo: controlla(solo, calcola(solo))))
            if riprova is None:
                raise AssertionError("Ripetendo la chiamata il risultato cambia.") from None


def dietro_le_quinte(funzione: Callable[[], Risposta]) -> Callable[[], Risposta]:
    """Decorate a test's groundwork: it runs once a test, and its calls are never shown."""
    return _remembered(funzione, lambda: test_context.current.groundwork)


def per_consegna(funzione: Callable[[], Risposta]) -> Callable[[], Risposta]:
    """As `dietro_le_quinte`, but once a submission. So it must return plain data."""
    return _remembered(funzione, lambda: test_context.current.findings)


def _remembered(
    function: Callable[[], Risposta], memory: Callable[[], dict[object, Any]]
) -> Callable[[], Risposta]:
    @wraps(function)
    def once() -> Risposta:
        answers: dict[object, Risposta] = memory()
        if function not in answers:
            with test_context.current.unseen():
                answer = function()
            answers[function] = answer
        return answers[function]

    return once


def diagnosi(*prove: str) -> Callable[[Sonda], Sonda]:
    """Mark a probe that passes only on one mistake, and name the tests that it explains."""

    def mark(sonda: Sonda) -> Sonda:
        vars(sonda)["explains"] = prove
        return sonda

    return mark


def scambia_con_tutti(rimescola: Callable[[], Iterable[Sequence[int]]], quanti: int) -> bool:
    """Whether a shuffle is the biased one that swaps each item in turn with any position.

    Each call of `rimescola` gives some new shuffles of `range(quanti)`, which is best 40 or more.
    We bet on each next item at that shuffle's odds, once for each direction of its loop. Against
    a fair shuffle the bet is fair, so its gain reaches 1e8 with probability 1e-8 at most (Ville).
    """
    odds = _swapping_odds(quanti)
    tables, gains = (odds, [row[::-1] for row in odds[::-1]]), [0.5, 0.5]
    for _ in range(_MAX_SHUFFLE_ROUNDS):
        orders = list(map(tuple, rimescola()))
        if len(set(orders)) < len(orders):
            return False  # far worse than that one
        for order in orders:
            for direction, table in enumerate(tables):
                # The last two are left out: a thousand swaps may give only even permutations.
                for place in range(quanti - 2):
                    left = itemgetter(*order[place:])(table[place])
                    gains[direction] *= left[0] * len(left) / sum(left)
        if not 1e-4 < sum(gains) < 1e8:
            break
    return sum(gains) >= 1e8


def _swapping_odds(size: int) -> list[list[float]]:
    """For each place, how likely each item is to end there, in proportion."""
    after = [math.pow(1 - 1 / size, steps) for steps in range(size)]
    return [
        [
            after[item] + after[-1 - place] * (1 - after[item] if item <= place else 1)
            for item in range(size)
        ]
        for place in range(size)
    ]


_Failed = tuple[Exception, slice]


def _attempt(check: Callable[[Any], object], case: object) -> _Failed | None:
    start = test_context.current.calls_made()
    test_context.current.show_calls(slice(start, None))
    try:
        check(case.copy() if type(case) is list else case)
    except Exception as error:
        return error, slice(start, test_context.current.calls_made())
    return None


def _shrink(check: Callable[[Any], object], case: Any, failure: _Failed) -> _Failed:
    index = 0
    for _ in range(_SHRINK_ATTEMPTS):
        if index >= len(case) or len(case) == 1:
            break
        smaller = case[:index] + case[index + 1 :]
        again = _attempt(check, smaller)
        if again and type(again[0]) is type(failure[0]):
            case, failure, index = smaller, again, 0
        else:
            index += 1
    return failure
