"""`settebello nuovo`: start an exercise from a small one that already works."""

from pathlib import Path

import click

from settebello.text import printable


@click.command("nuovo")
@click.argument("nome", metavar="NOME")
@click.option(
    "--esercizi",
    "--corso",
    "corso",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="Cartella dei tuoi esercizi, anche nuova. Se manca, è quella in cui ti trovi.",
)
def command(nome: str, corso: Path) -> None:
    """Crea un esercizio tuo, da un esempio che funziona già.

    NOME è anche il nome del file che gli studenti consegnano. Non sovrascrive nessun file.
    """
    from settebello_docente.authoring.scaffold import write_exercise

    exercise = write_exercise(nome, corso)
    folder = f'"{corso}"' if " " in str(corso) else str(corso)
    lines = (
        f"Ho creato «{nome}» in {exercise.root}. Per ora è un salvadanaio: trasformalo.",
        f"  esercizi/{nome}/       per gli studenti: traccia, livelli, prove pubbliche",
        f"  soluzioni/{nome}/      la soluzione, da cui nasce lo scheletro: comincia da qui",
        f"  tests_livelli/{nome}/  le prove nascoste, che danno il voto",
        f"Dopo ogni modifica: settebello verifica {nome} --esercizi {folder} --aggiorna",
    )
    click.echo(printable("\n".join(lines)))
