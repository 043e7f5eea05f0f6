"""`settebello importa`: an exercise from a solution and the tests that it already has."""

from pathlib import Path

import click

from settebello.errors import UserError
from settebello.text import printable
from settebello_docente.cli.options import new_course_option, typed_path


@click.command("importa")
@click.argument("soluzione", type=click.Path(path_type=Path))
@click.argument("prove", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--pubblica",
    multiple=True,
    metavar="PROVA",
    help="Dà agli studenti questa prova, classe o file di prove. Se manca, restano tutte nascoste.",
)
@click.option(
    "--livello",
    multiple=True,
    metavar="LIVELLO=NOMI",
    help="Ciò che va in un livello, come avanzato=Prestito,Libro.scadenza. Se manca, c'è un "
    "livello solo: base.",
)
@click.option("--da-zero", is_flag=True, help="Classi e funzioni le scrive tutte lo studente.")
@click.option("--titolo", metavar="TESTO", help="Se manca, lo prendo dalla soluzione.")
@click.option("--nome", metavar="NOME", help="Il modulo che le prove importano, se non è chiaro.")
@new_course_option
def command(
    soluzione: Path,
    prove: tuple[Path, ...],
    pubblica: tuple[str, ...],
    livello: tuple[str, ...],
    da_zero: bool,
    titolo: str | None,
    nome: str | None,
    corso: Path,
) -> None:
    """Crea un esercizio da una soluzione e dalle prove che hai già.

    SOLUZIONE è un file .py. PROVE sono file per pytest o unittest, o una cartella che li
    contiene. Non cambia né sovrascrive nessun file.
    """
    from settebello_docente.authoring.importing.conversion import Choices, converted
    from settebello_docente.authoring.importing.sources import read_sources
    from settebello_docente.authoring.scaffold import require_free, write_files

    try:
        for path in prove:
            if not path.exists() and not path.suffix:
                raise UserError(f"Non trovo {path}. Se è dove vuoi l'esercizio: --esercizi {path}")
        sources = read_sources(soluzione, prove, nome)
        require_free(name := sources.name, corso, "toglila, o cambia cartella con --esercizi")
        result = converted(sources, Choices(titolo, livello, pubblica, da_zero))
    except UserError as error:
        raise UserError(f"{error}\nNon ho creato l'esercizio.") from error
    exercise = write_files(name, corso, result.files)
    lines = (
        f"Ho creato «{name}» in {exercise.root}.",
        *(f"  livello {each.name}: {', '.join(each.names) or name}" for each in exercise.levels),
        *result.notes,
        "Rileggi ciò che va agli studenti:",
        f"  esercizi/{name}/README.md, la traccia: l'ho abbozzata con le docstring",
        f"  esercizi/{name}/{name}.py, lo scheletro: si cambia da soluzioni/{name}/{name}.py",
        f"Poi: settebello verifica {name} --esercizi {typed_path(corso)} --aggiorna",
    )
    click.echo(printable("\n".join(lines)))
