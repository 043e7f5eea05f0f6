"""The student's own Blackjack and Scopa, played on the CARD screen."""

import os
import sys
from pathlib import Path

__all__ = ["gioca"]


def gioca(
    esercizio: str, *, file: str | os.PathLike[str] | None = None, seed: int | None = None
) -> None:
    """Gioca a "blackjack" o a "scopa" con le tue classi, in Jupyter o nel terminale.

    `file` è il tuo programma, se non è al solito posto. Lo stesso `seed` dà le stesse carte.
    """
    from settebello.errors import UserError
    from settebello.games.sitting import open_sitting
    from settebello.text import printable

    try:
        sitting = open_sitting(esercizio, None if file is None else Path(file), seed)
        if _in_notebook():
            from settebello.games.notebook import play_in_notebook

            play_in_notebook(sitting)
        else:
            from settebello.games.terminal import play_in_terminal

            play_in_terminal(sitting)
    except UserError as error:
        print(printable(str(error)), file=sys.stderr)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
