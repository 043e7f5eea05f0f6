"""Options that several commands share."""

from pathlib import Path

import click

course_option = click.option(
    "--esercizi",
    "--corso",
    "corso",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Cartella con i tuoi esercizi, oltre a quelli inclusi.",
)
