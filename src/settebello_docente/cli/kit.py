"""`settebello kit`: write what the students receive."""

from pathlib import Path

import click

from settebello.cli.options import course_option
from settebello.text import printable
from settebello_docente.cli.options import up_to_option


@click.command("kit")
@click.argument("destinazione", type=click.Path(path_type=Path))
@click.option(
    "--solo",
    multiple=True,
    metavar="ESERCIZIO",
    help="Mette nel kit solo questo esercizio. Si può ripetere.",
)
@click.option(
    "--browser",
    is_flag=True,
    help="Aggiunge Settebello.html: tutto il kit in una pagina, senza niente da installare.",
)
@up_to_option
@course_option
def command(
    destinazione: Path, solo: tuple[str, ...], browser: bool, fino_a: str | None, corso: Path | None
) -> None:
    """Prepara il kit per gli studenti, senza soluzioni né prove nascoste.

    DESTINAZIONE è una cartella, oppure un file .zip. In una cartella che ha già un kit
    aggiorna solo i file che nessuno ha modificato.
    """
    from settebello_docente.kit import kit_files, write_folder, write_zip

    is_zip = destinazione.suffix.lower() == ".zip" and not destinazione.is_dir()
    chosen = [name for names in solo for name in names.replace(",", " ").split()]
    files = kit_files(corso, only=chosen, up_to=fino_a, browser=browser)
    delivery = (write_zip if is_zip else write_folder)(destinazione, files)
    lines = [f"Il kit è in {destinazione} (file scritti: {len(delivery.written)})."]
    if delivery.kept:
        lines.append("Questi file erano stati modificati, e li ho lasciati com'erano:")
        lines += [f"  {name}" for name in delivery.kept]
    installing = [
        "Gli studenti cominciano da LEGGIMI.html. Dalla cartella del kit, installano tutto con:",
        "  python -m pip install -r requirements.txt",
    ]
    opening = ["Agli studenti basta Settebello.html: si apre nel browser, anche senza rete."]
    lines += opening if browser else installing
    click.echo(printable("\n".join(lines)))
