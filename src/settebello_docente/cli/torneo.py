"""`settebello torneo`."""

import math
import secrets
from dataclasses import replace
from pathlib import Path

import click

from settebello.cli.options import course_option
from settebello.console import console, progress_bar
from settebello.errors import UserError
from settebello.text import printable
from settebello_docente.cli.options import isolation_option


@click.command("torneo", short_help="Fa giocare a scopa le strategie, tutte contro tutte.")
@click.argument("giocatori", nargs=-1, required=True, metavar="GIOCATORE...")
@click.option(
    "--smazzate",
    type=click.IntRange(min=1),
    metavar="N",
    help="Smazzate di ogni incontro. Se manca: da 200 a 20, secondo quanti sono i giocatori.",
)
@click.option(
    "--seme",
    "--seed",
    "seed",
    type=int,
    metavar="S",
    help="Con lo stesso seme il torneo si ripete uguale.",
)
@click.option(
    "--regole",
    type=click.Choice(["c64", "tradizionali"], case_sensitive=False),
    default="c64",
    help="Le regole del gioco. Se manca: c64.",
)
@click.option(
    "--tempo",
    type=click.FloatRange(0.01, 60),
    default=0.5,
    metavar="SECONDI",
    help="Tempo di calcolo concesso per ogni mossa. Se manca: 0.5.",
)
@click.option(
    "--pagina",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Scrive anche la pagina da proiettare in classe.",
)
@click.option("--json", "as_json", is_flag=True, help="Stampa i risultati in JSON.")
@click.option(
    "--processi",
    type=click.IntRange(min=1),
    metavar="N",
    help="Quanti incontri giocare insieme. Se manca: uno per ogni core.",
)
@isolation_option
@course_option
def command(
    giocatori: tuple[str, ...],
    smazzate: int | None,
    seed: int | None,
    regole: str,
    tempo: float,
    pagina: Path | None,
    as_json: bool,
    processi: int | None,
    isolamento: str | None,
    corso: Path | None,
) -> None:
    """Fa giocare a scopa le strategie, tutte contro tutte.

    Un GIOCATORE è casuale, avido, c64, un file .py con la funzione scegli(vista), oppure una
    cartella o uno zip di consegne. Ogni mazzo si gioca due volte, a posti scambiati.

    \b
    Esempio: settebello torneo consegne avido --pagina torneo.html
    """
    from settebello.exercises import find_exercise
    from settebello.files import write_atomically
    from settebello.judge.isolation import choose_isolation
    from settebello_docente.scopa.rules import Rules
    from settebello_docente.scopa.tournament.entrants import read_entrants
    from settebello_docente.scopa.tournament.model import Conditions
    from settebello_docente.scopa.tournament.reports.as_json import to_json
    from settebello_docente.scopa.tournament.reports.page import to_page
    from settebello_docente.scopa.tournament.reports.terminal import show_results
    from settebello_docente.scopa.tournament.round_robin import default_decks, play_round_robin
    from settebello_docente.scopa.tournament.standings import Ranking, rank

    _check(tempo, pagina)
    notes = console(stderr=True)
    entrants, exclusions = read_entrants(giocatori, find_exercise("scopa", corso))
    decks = math.ceil(smazzate / 2) if smazzate else default_decks(len(entrants))
    if smazzate and smazzate % 2:
        notes.print(f"Ogni mazzo si gioca due volte, quindi le smazzate saranno {2 * decks}.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    settings = Conditions(decks, seed, Rules(regole), tempo)
    if not all(isinstance(entrant.player, str) for entrant in entrants):
        settings = replace(settings, isolation=choose_isolation(isolamento))
    with progress_bar("Smazzate", 2 * decks * math.comb(len(entrants), 2)) as advance:
        matches = play_round_robin(entrants, settings, processi, advance)
    results = Ranking(settings, matches, rank(entrants, matches), exclusions)
    if as_json:
        click.echo(to_json(results))
    else:
        show_results(results, console())
    if pagina:
        write_atomically(pagina, to_page(results))
        notes.print(printable(f"Pagina da proiettare: {pagina}"), soft_wrap=True)


def _check(tempo: float, pagina: Path | None) -> None:
    if math.isnan(tempo):
        raise UserError("--tempo vuole un numero di secondi, come 0.5.")
    # `--pagina anna.py bruno.py`, with the page's name forgotten, must not destroy Anna's work.
    if pagina and pagina.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"Il nome della pagina deve finire con .html, e «{pagina}» non lo fa.")
