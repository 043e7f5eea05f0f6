"""Stand-ins for what beginners use to dress up a terminal, which a worker does not have."""

import os
import sys
from types import ModuleType
from typing import Any

_SIZE = os.terminal_size((80, 24))
_USER = "studente"


class _NoColour:
    def __getattr__(self, name: str) -> str:
        return ""


def _nothing(*args: object, **kwargs: object) -> None:
    pass


def forgive(source: str) -> None:
    colours = dict.fromkeys(("Fore", "Back", "Style"), _NoColour())
    set_up = dict.fromkeys(("init", "deinit", "just_fix_windows_console"), _nothing)
    _provide("colorama", colours | set_up)
    _provide("termcolor", {"colored": lambda text, *a, **k: str(text), "cprint": _nothing})
    _provide("winsound", dict.fromkeys(("Beep", "MessageBeep"), _nothing))
    # The data files are laid out so that they are found without changing folder.
    vars(os).update(get_terminal_size=lambda fd=1: _SIZE, getlogin=lambda: _USER, chdir=_nothing)
    os.environ.setdefault("USER", _USER)
    os.environ.setdefault("USERNAME", _USER)
    if "IPython.display" in source:
        shown = ("display", "clear_output", "HTML", "Markdown", "Image")
        _provide("IPython.display", dict.fromkeys(shown, _nothing))
        _provide("IPython", {"display": sys.modules["IPython.display"]})
    if "setlocale" in source:
        import locale

        vars(locale).update(setlocale=lambda *args, **kwargs: "C")
    if "shutil" in source:
        import shutil

        # A confined worker may not set modes or times, and `copy` would fail on that alone.
        vars(shutil).update(copymode=_nothing, copystat=_nothing)
    if "subprocess" in source:
        _forgive_clearing_the_screen()


def _provide(name: str, contents: dict[str, Any]) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(contents)


def _forgive_clearing_the_screen() -> None:
    import subprocess

    def unless_clearing(start: Any, result: object) -> Any:
        def run(command: Any, *args: Any, **kwargs: Any) -> Any:
            clears = command in ("cls", "clear", ["cls"], ["clear"])
            return result if clears else start(command, *args, **kwargs)

        return run

    vars(subprocess).update(
        call=unless_clearing(subprocess.call, 0),
        run=unless_clearing(subprocess.run, subprocess.CompletedProcess("clear", 0)),
    )
