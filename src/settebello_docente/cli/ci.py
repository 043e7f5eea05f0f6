"""`settebello ci`: the hidden tests, packed to run on GitHub or Gradescope."""

from pathlib import Path

import click

from settebello.cli.options import course_option
from settebello.errors import UserError
from settebello.text import printable
from settebello_docente.cli.options import isolation_option, up_to_option


@click.command("ci")
@click.argument(
    "servizio",
    type=click.Choice(["github", "gradescope"], case_sensitive=False),
    metavar="SERVIZIO",
)
@click.argument("esercizio")
@click.argument("destinazione", type=click.Path(path_type=Path))
@click.option(
    "--impostazioni",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="File TOML con pesi, soglie, scala dei voti e seme.",
)
@click.option(
    "--esiti-subito",
    is_flag=True,
    help="Gradescope mostra gli esiti a ogni consegna, senza aspettare che tu li pubblichi.",
)
@isolation_option
@up_to_option
@course_option
def command(
    servizio: str,
    esercizio: str,
    destinazione: Path,
    impostazioni: Path | None,
    esiti_subito: bool,
    isolamento: str | None,
    fino_a: str | None,
    corso: Path | None,
) -> None:
    """Prepara la correzione automatica su GitHub o Gradescope.

    SERVIZIO è github (DESTINAZIONE è la cartella del tuo repository privato) oppure gradescope
    (DESTINAZIONE è lo zip da caricare).
    """
    from settebello.exercises import find_exercise
    from settebello_docente.ci import write_github, write_gradescope
    from settebello_docente.grading.settings import read_settings

    exercise, stated = find_exercise(esercizio, corso), read_settings(impostazioni).up_to
    if fino_a and stated and fino_a != stated:
        raise UserError(f'{impostazioni} dice già fino_a = "{stated}": togli --fino-a.')
    exercise = exercise.up_to(fino_a or stated)
    if servizio == "gradescope":
        advice = write_gradescope(
            destinazione, exercise, impostazioni, at_once=esiti_subito, isolation=isolamento
        )
    elif esiti_subito:
        raise UserError("--esiti-subito vale solo per gradescope.")
    else:
        advice = write_github(destinazione, exercise, impostazioni, isolation=isolamento)
    if read_settings(impostazioni).profiles:
        advice += "\nI profili restano sul tuo computer: lì tutti sono valutati come la classe."
    click.echo(printable(advice))
