"""Advice goes only where the evidence leads, and every renderer gives all of it."""

import html
import re
from dataclasses import replace

import pytest
from rich.console import Console, Group

from settebello.exercises import find_exercise
from settebello.feedback.advice import advised
from settebello.feedback.excerpts import excerpt_for
from settebello.feedback.html import failure_html
from settebello.feedback.problems import problems_of
from settebello.feedback.terminal import failure_blocks
from settebello.feedback.text import failure_text
from settebello.judge import Cause, Check, Failure, Outcome, Place, Program, Run
from settebello.judge.model import Call

SOURCE = """\
class Mano:
    def svuota(self):
        self.carte == []
    def punteggio(self):
        sum(self.carte)
class Banco:
    def ricomincia(self):
        self.mano.svuota()
    def vuole_carta(self):
        return True
"""


def advise(*failures):
    program = Program("blackjack", {"blackjack.py": SOURCE}, "anna.py")
    outcomes = tuple(Outcome(Check(f"t{n}", "base", ""), f) for n, f in enumerate(failures))
    return advised(Run(outcomes), program, find_exercise("blackjack")).outcomes


def wrong(receiver, method, result="1", **details):
    call = Call(receiver, method, result=result)
    return Failure(Cause.WRONG, "Detto dalla prova.", ("?",), call_details=(call,), **details)


def test_a_slip_is_blamed_only_by_the_tests_that_could_run_it():
    outcomes = advise(
        wrong("Mano", "svuota"), wrong("Banco", "vuole_carta"), wrong("Banco", "ricomincia")
    )
    direct, unrelated, indirect = (outcome.failure for outcome in outcomes)
    assert direct.place == indirect.place == Place("anna.py", 3, text="        self.carte == []")
    assert direct.message.startswith("Detto dalla prova.\nLa causa potrebbe essere qui.")
    assert (unrelated.message, unrelated.place) == ("Detto dalla prova.", None)
    assert unrelated.suspects == (Place("anna.py", 9, "Banco.vuole_carta"),)
    assert [[c.id for c in p.checks] for p in problems_of(outcomes)] == [["t0", "t2"], ["t1"]]


def test_no_guess_stands_beside_a_diagnosis():
    failure = wrong("Banco", "vuole_carta", diagnosis_id="x", diagnosis="Il banco pesca sempre.")
    assert advise(failure)[0].failure == failure


def test_advice_reads_the_data_and_not_the_words():
    none, missing = advise(
        wrong("Mano", "punteggio", "None", got="None"),
        Failure(Cause.MISSING, "Manca «Altro».", missing_name="Bancoo"),
    )
    assert "punteggio non ha un return" in none.failure.message
    assert (none.failure.place.line, missing.failure.place.line) == (4, 6)
    assert missing.failure.message == "La prova cerca «Bancoo», ma qui c'è scritto «Banco»."


def in_terminal(failure):
    console = Console(width=200, color_system=None)
    with console.capture() as text:
        console.print(Group(*failure_blocks(failure, excerpt_for(failure), plain=False)))
    return text.get()


def in_html(failure):
    return html.unescape(re.sub("<[^>]*>", " ", failure_html(failure)))


@pytest.mark.parametrize("render", [in_terminal, in_html, failure_text])
def test_every_renderer_says_it_all_in_one_order_and_as_text(render):
    failure = Failure(
        Cause.EXCEPTION,
        "Messaggio <i>[red]\x1b.",
        ("mano.punteggio(<b>)",),
        got="<uno>",
        expected="<due>",
        place=Place("anna.py", 3, "Mano.svuota", 2, "x = <tre>"),
        error_type="KeyError",
        error_text="<quattro>",
        diagnosis="Diagnosi <u>.",
    )
    said = [
        *("Diagnosi <u>.", "mano.punteggio(<b>)", "ottenuto", "<uno>", "atteso", "<due>"),
        *("anna.py, riga 3, colonna 2, in Mano.svuota", "x = <tre>", "^"),
        *(r"Messaggio <i>[red]\x1b.", "Python dice:", "KeyError: <quattro>"),
    ]
    assert re.search(".*".join(map(re.escape, said)), render(failure), re.S)
    guessed = replace(failure, place=None, suspects=(Place("anna.py", 4, "Mano.punteggio"),))
    assert re.search(r"Dove cercare in anna\.py\s+4 . Mano\.punteggio", render(guessed))
