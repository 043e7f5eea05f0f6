"""What the lessons' cells call. Only jupyter.py knows IPython: the rest also runs in the page."""

import sys

from settebello.lessons.charts import grafico_a_barre, grafico_a_linee
from settebello.lessons.own_file import tuo_codice
from settebello.lessons.verdict import verifica
from settebello.venue import Venue, venue

__all__ = ["grafico_a_barre", "grafico_a_linee", "inizia", "tuo_codice", "verifica"]


def inizia() -> None:
    """Da qui in poi i cicli infiniti vengono fermati, e gli errori spiegati in italiano."""
    if venue() is Venue.NOTEBOOK:
        from settebello.lessons.jupyter import take_over

        take_over(sys._getframe(1))
