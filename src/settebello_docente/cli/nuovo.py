"""`settebello nuovo`: start an exercise from a small one that already works."""

from pathlib import Path

import click

from settebello.text import printable
from settebello_docente.cli.options import new_course_option, typed_path


@click.command("nuovo")
@click.argument("nome", metavar="NOME")
@new_course_option
def command(nome: str, corso: Path) -> None:
    """Crea un esercizio tuo, da un esempio che funziona già.

    NOME è anche il nome del file che gli studenti consegnano. Non sovrascrive nessun file.
    Se hai già una soluzione con le sue prove, usa «settebello importa».
    """
    from settebello_docente.authoring.scaffold import write_exercise

    exercise = write_exercise(nome, corso)
    lines = (
        f"Ho creato «{nome}» in {exercise.root}. Per ora è un salvadanaio: trasformalo.",
        f"  esercizi/{nome}/       per gli studenti: traccia, livelli, prove pubbliche",
        f"  soluzioni/{nome}/      la soluzione, da cui nasce lo scheletro: comincia da qui",
        f"  tests_livelli/{nome}/  le prove nascoste, che danno il voto",
        "Se cambi argomento cancella anche le parti facoltative, che parlano del salvadanaio:",
        f"  soluzioni/{nome}/stili/, soluzioni/{nome}/errori.toml, "
        f"tests_livelli/{nome}/diagnosi.py",
        f"Dopo ogni modifica: settebello verifica {nome} --esercizi {typed_path(corso)} --aggiorna",
    )
    click.echo(printable("\n".join(lines)))
