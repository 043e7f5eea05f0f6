"""Options that several of the teacher's commands share."""

import click

isolation_option = click.option(
    "--isolamento",
    type=click.Choice(["wasm", "processo"], case_sensitive=False),
    help="Dove gira il codice degli studenti. Se manca: processo dove il sistema lo protegge "
    "(Linux), altrimenti wasm.",
)
