"""Figures and sentences that the terminal and the page share."""

from settebello_docente.scopa.rules import Rules
from settebello_docente.scopa.tournament.estimates import Estimate
from settebello_docente.scopa.tournament.model import FORFEIT_POINTS
from settebello_docente.scopa.tournament.standings import Ranking

REASONS_SHOWN = 3
FORFEIT_RULE = f"Chi perde a tavolino cede {FORFEIT_POINTS} punti, più le scope già subite."
HOW_TO_READ = (
    "Il margine dice quanti punti a smazzata un giocatore fa, in media, più degli avversari. "
    "Il numero dopo ± è l'incertezza dovuta alle carte (intervallo di confidenza al 95%): "
    "tra due giocatori con intervalli molto sovrapposti può aver deciso la fortuna. "
    "V-N-P: incontri vinti, pari e persi."
)


def signed(number: float, digits: int = 2) -> str:
    rounded = round(number, digits)
    return (f"{rounded:+.{digits}f}" if rounded else f"{0:.{digits}f}").replace(".", ",")


def give_or_take(lead: Estimate) -> str:
    return "± ?" if lead.half_width is None else f"± {lead.half_width:.2f}".replace(".", ",")


def deals(count: int) -> str:
    return "1 smazzata" if count == 1 else f"{count:,} smazzate".replace(",", ".")


def summary(results: Ranking) -> str:
    settings = results.settings
    rules = "regole del C64" if settings.rules is Rules.C64 else "regole tradizionali"
    return (
        f"{len(results.standings)} giocatori, {deals(2 * settings.decks)} per incontro, "
        f"{rules}, seme {settings.seed}"
    )
