"""The command group: lazy loading, and messages in place of tracebacks."""

import atexit
import gc
import importlib
import io
import sys
from collections.abc import Mapping
from typing import Any

import click

from c64card.italian import translate_click
from settebello.errors import UserError
from settebello.files import describe_os_error
from settebello.text import printable


class _LazyGroup(click.Group):
    def __init__(self, modules: Mapping[str, str]) -> None:
        super().__init__(
            "settebello",
            help="Programmazione a oggetti in Python, con Blackjack e Scopa.",
            context_settings={"help_option_names": ["-h", "--help"]},
        )
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        command: click.Command = importlib.import_module(self._modules[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(printable(str(error))) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise  # click ends quietly when the reader of its output has gone
            message = f"{error.filename or 'Non posso continuare'}: {describe_os_error(error)}."
            raise click.ClickException(printable(message)) from error
        except MemoryError as error:
            raise click.ClickException("La memoria del computer è esaurita.") from error


def _show_version(ctx: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked:
        from settebello import __version__

        click.echo(f"settebello {__version__}")
        ctx.exit()


def run(modules: Mapping[str, str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A cp1252 console cannot show every name or card suit.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    atexit.register(gc.freeze)  # taking every module apart at the end would only cost time
    translate_click()
    version = click.option(
        "--version",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_show_version,
        help="Mostra la versione ed esce.",
    )
    version(_LazyGroup(modules)).main(prog_name="settebello", windows_expand_args=True)
