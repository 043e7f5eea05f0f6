"""What a feedback page puts first, and how it draws cards."""

import pytest

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello.feedback.problems import problems_of
from settebello.judge import Cause, Check, Failure, Outcome, Place
from settebello.judge.model import Call
from settebello_docente.reports.cards import CardPictures


def failed(test, level="base", cause=Cause.WRONG, **details):
    return Outcome(Check(test, level, ""), Failure(cause, "", **details))


def grouped(*outcomes):
    return [[check.id for check in problem.checks] for problem in problems_of(outcomes)]


def test_consequences_go_under_their_root_cause():
    outcomes = failed("c", follows_from="a"), failed("b", follows_from="a"), failed("a")
    assert grouped(*outcomes, failed("d", "iniziale")) == [["d"], ["a", "c", "b"]]


def test_one_diagnosis_is_one_problem_and_another_is_not_hidden():
    assert grouped(
        failed("a", diagnosis_id="x"),
        failed("b", diagnosis_id="x"),
        failed("c", diagnosis_id="y", follows_from="a"),
    ) == [["a", "b"], ["c"]]


def test_unwritten_parts_are_grouped_after_their_levels_mistakes():
    def unwritten(test, function, line):
        return failed(test, cause=Cause.UNWRITTEN, place=Place("x.py", line, function))

    outcomes = unwritten("a", "due", 9), unwritten("b", "uno", 3), failed("c")
    assert grouped(*outcomes) == [["c"], ["a", "b"]]
    assert problems_of(outcomes)[1].unwritten_parts == ["uno", "due"]


def test_tests_that_depend_on_each_other_lose_nothing():
    assert grouped(failed("a", follows_from="b"), failed("b", follows_from="a")) == [["a"], ["b"]]


def drawn(exercise, *calls, details=()):
    """With no details, as in the results that the first release stored."""
    failure = Failure(Cause.WRONG, "", calls, call_details=details)
    passages = CardPictures(find_exercise(exercise).cards).illustrate(failure)
    return [[[card.description for card in group] for group in p.groups] for p in passages]


def test_cards_given_one_by_one_share_a_row():
    calls = [f'mano.aggiungi_carta(Carta("cuori", "{rank}"))' for rank in ("A", "K")]
    rows = drawn("blackjack", "mano = Mano()", *calls, "mano.punteggio()  # → 11")
    assert rows == [[["A cuori", "K cuori"]], []]


def test_lists_are_set_apart_and_results_are_not_drawn():
    call = 'prese(Carta("fiori", 8), [Carta("quadri", 7), Carta("x", 1)])  # → Carta("cuori", 2)'
    assert drawn("scopa", call) == [[["8 fiori"], ["7 quadri"]]]


def test_cards_are_found_in_the_details_and_not_in_the_lines():
    king, seven, ace = 'Carta("fiori", 10)', 'Carta("quadri", 7)', 'Carta("cuori", 1)'
    details = (Call("Carta", "x", ((seven, f"Mano([{ace}])"), ()), king, subject=king),)
    rows = drawn("scopa", 'Carta("picche", 2)', details=details)
    assert rows == [[["10 fiori"], ["7 quadri"], ["1 cuori"]]]


def test_the_cards_of_an_object_being_built_are_drawn_once():
    king = 'Carta("fiori", 10)'
    deck = Call("Mazzo", "__init__", ((king,),), subject=f"Mazzo([{king}])")
    card = Call("Carta", "__init__", ((), ()), subject=king)
    for call in (deck, card):
        assert drawn("scopa", call.subject, details=(call,)) == [[["10 fiori"]]]


def test_a_bad_card_table_is_named():
    with pytest.raises(UserError, match="carte"):
        CardPictures({"modello": "(", "valori": {}, "semi": {}})
