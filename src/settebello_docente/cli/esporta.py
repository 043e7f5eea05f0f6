"""`settebello esporta`: results for a CI service."""

from pathlib import Path

import click

from settebello.errors import UserError
from settebello.text import printable

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("esporta")
@click.argument("risultati", type=click.Path(path_type=Path))
@click.option("--junit", type=_FILE, metavar="FILE", help="Scrive gli esiti in JUnit XML.")
@click.option(
    "--markdown", type=_FILE, metavar="FILE", help="Aggiunge a FILE il riepilogo per GitHub."
)
def command(risultati: Path, junit: Path | None, markdown: Path | None) -> None:
    """Converte i risultati per un servizio di CI.

    RISULTATI è la cartella scritta da «correggi», oppure il suo risultati.json.
    """
    from settebello.files import write_atomically
    from settebello_docente.grading.results_file import RESULTS_FILE, read_results
    from settebello_docente.platforms.github import job_summary
    from settebello_docente.platforms.junit import junit_xml

    if not (junit or markdown):
        raise UserError("Scegli che cosa scrivere: --junit FILE, --markdown FILE o entrambi.")
    source = risultati / RESULTS_FILE if risultati.is_dir() else risultati
    results = read_results(source)
    if source.resolve() in (path.resolve() for path in (junit, markdown) if path):
        raise UserError(f"{source} contiene i risultati: scegli un altro file da scrivere.")
    if junit:
        write_atomically(junit, junit_xml(results))
        click.echo(printable(f"JUnit XML: {junit}"))
    if markdown:
        with markdown.open("a", encoding="utf-8") as file:
            file.write(job_summary(results))
        click.echo(printable(f"Riepilogo: {markdown}"))
