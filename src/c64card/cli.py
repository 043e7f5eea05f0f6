"""The `c64card` command."""

import io
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

import click

from c64card.basic.interpreter import Outcome, enter
from c64card.basic.state import State
from c64card.card import DEFAULT_K1
from c64card.console import Console
from c64card.errors import C64Error
from c64card.frame import Frame
from c64card.glyphs import load_symbols
from c64card.hardware import Hardware
from c64card.italian import translate_click
from c64card.loading import open_file
from c64card.machine import DEFAULT_STEPS
from c64card.player import terminal_console
from c64card.render import deck_frame, to_ansi, to_png, to_text

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_ENDINGS = {
    "stop": "Il programma si è fermato a uno STOP{where}.",
    "steps": "Fermato{where} dopo {steps} istruzioni: il programma non finisce da solo, "
    "oppure serve un limite più alto (--steps).",
    "keys": "Fermato{where}: il programma aspetta un tasto (puoi darglielo con --keys).",
}

_scale = click.option(
    "--scale", type=click.IntRange(1, 16), default=2, metavar="N", show_default=True,
    help="Ingrandimento dell'immagine.",
)  # fmt: skip
_symbols = click.option(
    "--symbols", type=_EXISTING_FILE, help="Un file CARD SYMBOLS al posto dei simboli inclusi."
)


def _png_name(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    # Also what keeps `c64card deck game.prg` from writing over the game.
    if path and path.suffix.lower() != ".png":
        raise click.BadParameter("il nome dell'immagine deve finire in .png")
    return path


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
def c64card() -> None:
    """Un Commodore 64 con le carte da gioco di CARD."""


@c64card.command()
@click.argument("file", type=_EXISTING_FILE)
@click.option("--headless", is_flag=True, help="Esegue senza attese e stampa lo schermo finale.")
@click.option("--keys", default="", metavar="TASTI", help='Tasti da premere, come "g2{return}".')
@click.option("--seed", type=int, metavar="N", help="Rende ripetibile RND(0).")
@click.option(
    "--steps", type=click.IntRange(0), metavar="N",
    help=f"Si ferma dopo N istruzioni (con --headless: {DEFAULT_STEPS}).",
)  # fmt: skip
@click.option("--screenshot", type=_NEW_FILE, callback=_png_name, help="Salva lo schermo in PNG.")
@_scale
@click.option("--name", metavar="NOME", help="Il programma da caricare da un disco .d64.")
@click.option(
    "--routines", type=click.IntRange(1, 2), default=2, metavar="N", show_default=True,
    help="Versione di CARD ROUTINES, se il disco non ha la sua.",
)  # fmt: skip
@click.option(
    "--k1", type=int, default=DEFAULT_K1, metavar="N", show_default=True,
    help="Indirizzo delle routine.",
)  # fmt: skip
@_symbols
@click.option(
    "--speed", type=click.IntRange(1, 1000), default=1, metavar="N",
    help="Gioca N volte più in fretta di un C64.",
)  # fmt: skip
@click.option("--joystick", is_flag=True, help="Frecce e spazio fanno sempre da joystick.")
def run(
    file: Path,
    headless: bool,
    keys: str,
    seed: int | None,
    steps: int | None,
    screenshot: Path | None,
    scale: int,
    name: str | None,
    routines: int,
    k1: int,
    symbols: Path | None,
    speed: int,
    joystick: bool,
) -> None:
    """Esegue un listato BASIC, un file .prg o un disco .d64.

    In un terminale si gioca alla velocità del C64, e si esce con Esc.
    """
    headless = headless or not (sys.stdin.isatty() and sys.stdout.isatty())
    if headless and steps is None:
        steps = DEFAULT_STEPS
    with _plain_errors():
        hardware = Hardware(routines, k1, seed, joystick)
        state = State(hardware)
        lines = open_file(state, file, name)
        if symbols:
            hardware.use_symbols(load_symbols(symbols))
        if not headless and seed is None:
            hardware.memory.jiffies = random.randrange(3600)  # or RND(-TI) would always deal alike
        script = nullcontext(Console(keys))
        try:
            with script if headless else terminal_console(hardware, keys, speed) as console:
                outcome = enter(state, lines, console, steps, from_file=True)
        except KeyboardInterrupt:
            outcome = Outcome("end", state.line, state.steps)
        finally:
            frame = hardware.memory.frame()
            click.echo(to_text(frame).rstrip("\n") if headless else to_ansi(frame))
            for note in hardware.notes:
                click.echo(note, err=True)
            if screenshot:
                _save(screenshot, frame, scale, border=True)
    _explain(outcome)


@c64card.command()
@click.argument("file", type=_NEW_FILE, callback=_png_name, metavar="FILE.png")
@_scale
@_symbols
def deck(file: Path, scale: int, symbols: Path | None) -> None:
    """Salva un'immagine con tutte le carte."""
    with _plain_errors():
        frame = replace(deck_frame(), symbols=load_symbols(symbols) if symbols else None)
        _save(file, frame, scale, border=False)
    click.echo(f"Ho salvato il mazzo in {click.format_filename(file)}.")


def _explain(outcome: Outcome) -> None:
    where = " in un comando senza numero" if outcome.line is None else f" alla riga {outcome.line}"
    if outcome.error:
        raise click.ClickException(f"il BASIC ha dato ?{outcome.error} ERROR{where}.")
    if outcome.reason in _ENDINGS:
        click.echo(_ENDINGS[outcome.reason].format(where=where, steps=outcome.steps), err=True)


def _save(path: Path, frame: Frame, scale: int, border: bool) -> None:
    picture = to_png(frame, scale, border)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture)
    except OSError as error:
        raise C64Error(
            f"Non riesco a scrivere {click.format_filename(path)}: "
            "controlla il percorso, i permessi e lo spazio sul disco."
        ) from error


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except C64Error as error:
        raise click.ClickException(str(error)) from error


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # cp1252 has no card suits
    translate_click()
    c64card(prog_name="c64card")
