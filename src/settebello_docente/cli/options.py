"""Options that several of the teacher's commands share."""

from pathlib import Path

import click

from settebello.exercises import LEVELS

isolation_option = click.option(
    "--isolamento",
    type=click.Choice(["wasm", "processo"], case_sensitive=False),
    help="Dove gira il codice degli studenti. Se manca: processo dove il sistema lo protegge "
    "(Linux), altrimenti wasm.",
)

up_to_option = click.option(
    "--fino-a",
    type=click.Choice(LEVELS, case_sensitive=False),
    metavar="LIVELLO",
    help="Assegna l'esercizio solo fino a questo livello: completarlo vale il punteggio pieno.",
)

new_course_option = click.option(
    "--esercizi",
    "--corso",
    "corso",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="Cartella dei tuoi esercizi, anche nuova. Se manca, è quella in cui ti trovi.",
)


def typed_path(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
