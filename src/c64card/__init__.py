"""A Commodore 64 screen with the CARD library, and the BASIC to drive it."""

from c64card.errors import C64Error

__all__ = ["C64", "C64Error", "Frame", "Outcome"]

# Not typing's: under `python -m`, the current folder could still stand in for any import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from c64card.basic.interpreter import Outcome
    from c64card.frame import Frame
    from c64card.machine import C64
else:
    # Commands that only draw a card or translate a message need not load the interpreter.
    _HOMES = {"C64": "machine", "Frame": "frame", "Outcome": "basic.interpreter"}

    def __getattr__(name):
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
