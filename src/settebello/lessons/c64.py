"""The C64 of the lessons, which says why a BASIC program did not reach its end."""

import warnings

from c64card import machine
from c64card.basic.interpreter import Outcome

# Far more than any lesson needs, and well within a cell's time.
STEPS = 20_000


class C64(machine.C64):
    def run(self, listing: str, *, keys: str = "", steps: int | None = STEPS) -> Outcome:
        with warnings.catch_warnings(record=True) as notes:
            warnings.simplefilter("always")
            outcome = super().run(listing, keys=keys, steps=steps)
        for note in filter(None, [*(str(note.message) for note in notes), unfinished(outcome)]):
            print(f"⚠️ {note}")
        return outcome


def unfinished(outcome: Outcome) -> str:
    """BASIC's own errors are on the screen."""
    line = "" if outcome.line is None else f" alla riga {outcome.line}"
    if outcome.reason == "steps":
        return f"Il programma BASIC non finisce: l'ho fermato{line}. Cerca un ciclo infinito."
    if outcome.reason == "keys":
        return f"Il programma BASIC aspetta un tasto{line}, ma non ce ne sono altri in keys."
    return ""
