"""Every renderer gives all of the advice."""

import html
import re
from dataclasses import replace

import pytest
from rich.console import Console, Group

from settebello.feedback.excerpts import excerpt_for
from settebello.feedback.html import failure_html
from settebello.feedback.terminal import failure_blocks
from settebello.feedback.text import failure_text
from settebello.judge import Cause, Failure, Place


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
