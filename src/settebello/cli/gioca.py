"""`settebello gioca`: play with the student's own classes."""

from pathlib import Path

import click

from settebello.cli.options import course_option


@click.command("gioca")
@click.argument("esercizio", metavar="ESERCIZIO")
@click.option(
    "--file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Il programma con cui giocare, se non è al solito posto.",
)
@click.option(
    "--seme", "--seed", "seed", type=int, metavar="N", help="Lo stesso numero dà le stesse carte."
)
@course_option
def command(esercizio: str, file: Path | None, seed: int | None, corso: Path | None) -> None:
    """Gioca a blackjack o a scopa, con le tue classi."""
    from settebello.games.sitting import open_sitting
    from settebello.games.terminal import play_in_terminal

    play_in_terminal(open_sitting(esercizio, file, seed, corso))
