"""`settebello corso`: write an nbgrader course."""

from pathlib import Path

import click

from settebello.cli.options import course_option
from settebello.text import printable
from settebello_docente.cli.options import up_to_option


@click.command("corso")
@click.argument("cartella", metavar="DIR", type=click.Path(path_type=Path))
@up_to_option
@course_option
def command(cartella: Path, fino_a: str | None, corso: Path | None) -> None:
    """Prepara un corso nbgrader, con un compito per esercizio.

    Se il corso esiste già aggiunge solo ciò che manca: non cambia nessun file.
    """
    from settebello_docente.nbgrader_course.scaffold import write_course

    written = write_course(cartella, corso, fino_a)
    click.echo(printable(f"Il corso è in {cartella.resolve()}"))
    if written.kept:
        click.echo(f"Compiti già presenti, lasciati com'erano: {', '.join(written.kept)}.")
    if written.added:
        click.echo(f"Compiti nuovi: {', '.join(written.added)}.")
        click.echo("La cartella source contiene le soluzioni: non darla agli studenti.")
        click.echo(f"Ora, dentro il corso: nbgrader generate_assignment {written.added[0]}")
