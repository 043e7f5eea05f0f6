"""Pictures of the cards in a failed test's calls, found as the manifest's [carte] says."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from settebello.errors import UserError
from settebello.feedback.html import Passage, Picture
from settebello.judge.model import Call, Failure


class CardPictures:
    def __init__(self, table: Mapping[str, Any]) -> None:
        self._pattern = None
        if not table:
            return
        try:
            self._pattern = re.compile(table["modello"])
            self._values = {str(key): int(value) for key, value in table["valori"].items()}
            self._suits = {str(key): int(value) for key, value in table["semi"].items()}
            valid = (
                {"valore", "seme"} <= self._pattern.groupindex.keys()
                and all(1 <= value <= 14 for value in self._values.values())
                and all(0 <= suit <= 3 for suit in self._suits.values())
            )
        except (KeyError, TypeError, ValueError, AttributeError, re.error):
            valid = False
        if not valid:
            raise UserError(
                "In esercizio.toml la tabella «carte» vuole «modello» (un'espressione regolare con "
                "i gruppi valore e seme), «valori» (da 1 a 14) e «semi» (da 0 a 3)."
            )

    def illustrate(self, failure: Failure) -> list[Passage]:
        """Split the calls where a row of cards belongs; cards given one by one share a row."""
        passages = [Passage()]
        one_by_one = False
        for call, objects in zip(failure.calls, _objects(failure), strict=False):
            # An object may hold several lists, as a player's view does: they are set apart too.
            lists = (part for each in objects for part in re.split(r"[\[\]]", ", ".join(each)))
            groups = list(filter(None, map(self._cards, lists)))
            single = sum(map(len, groups)) == 1
            if single and one_by_one:
                passages[-1].groups[-1] += groups[0]
            else:
                if passages[-1].groups:
                    passages.append(Passage())
                passages[-1].groups = groups
            passages[-1].calls.append(call)
            one_by_one = single
        return passages

    def _cards(self, spelt: str) -> list[Picture]:
        if self._pattern is None:
            return []
        found = self._pattern.finditer(spelt)
        return [
            Picture(_data_uri(self._values[value], self._suits[suit]), f"{value} {suit}")
            for value, suit in (card.group("valore", "seme") for card in found)
            if value in self._values and suit in self._suits
        ]


def _objects(failure: Failure) -> list[list[tuple[str, ...]]]:
    """For each call, the objects in it, argument by argument."""
    if failure.call_details:
        return list(map(_objects_in, failure.call_details))
    # Results stored before calls were data hold only their lines, in a notation that is now fixed.
    return [[(call.partition("  # ")[0],)] for call in failure.calls]


def _objects_in(call: Call) -> list[tuple[str, ...]]:
    # An object being built is spelt with its arguments, which would be drawn twice.
    is_container = call.method == "__init__" and any(call.arguments)
    return [() if is_container else (call.subject,), *call.arguments]


@lru_cache(maxsize=64)
def _data_uri(value: int, suit: int) -> str:
    # One picture for each card, so that a row can wrap on a phone and a class needs only 52.
    from c64card.render import hand_data_uri

    return hand_data_uri([(value, suit)])
