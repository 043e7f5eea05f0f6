"""`settebello progressi`: one page on a class's regradings and assignments."""

from pathlib import Path

import click


@click.command("progressi")
@click.argument("risultati", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--uscita",
    type=click.Path(path_type=Path),
    default="progressi.html",
    metavar="FILE",
    help="La pagina da scrivere (se manca: progressi.html).",
)
def command(risultati: tuple[Path, ...], uscita: Path) -> None:
    """Mostra i progressi della classe, e chi è fermo su che cosa.

    RISULTATI sono le cartelle scritte da «correggi» per una classe, nell'ordine dei compiti.
    """
    from settebello.text import one_line
    from settebello_docente.progress.page import write_progress

    for line in write_progress(risultati, uscita):
        click.echo(one_line(line))
