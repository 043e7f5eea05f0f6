"""Stand-ins for what beginners use to dress up a terminal, which a worker does not have."""

import sys
from types import ModuleType
from typing import Any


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
