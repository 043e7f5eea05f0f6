"""Where a student is reading, so that advice names something that can be done there."""

import sys
from enum import Enum, auto


class Venue(Enum):
    TERMINAL = auto()
    NOTEBOOK = auto()
    PAGE = auto()


def venue() -> Venue:
    if sys.platform == "emscripten":
        return Venue.PAGE
    ipython = sys.modules.get("IPython")
    has_kernel = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    return Venue.NOTEBOOK if has_kernel else Venue.TERMINAL


def how_to_play(exercise: str) -> str:
    cell = f'from settebello.games import gioca; gioca("{exercise}")'
    return {
        Venue.TERMINAL: f"Lancia: settebello gioca {exercise}",
        Venue.NOTEBOOK: f"In una cella esegui: {cell}",
        Venue.PAGE: "Apri la scheda «Gioca».",
    }[venue()]


def how_to_reach_the_kit() -> str:
    if venue() is Venue.NOTEBOOK:
        return "Questo notebook deve stare nella cartella «lezioni» del kit."
    return "Vai nella cartella del kit."
