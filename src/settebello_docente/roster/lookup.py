"""Finding a name in a list of names, however it is spelled. It never picks among several."""

import re
from collections import defaultdict
from collections.abc import Iterable

from settebello_docente.submissions.names import rotations, words

_SHORTEST_WORD = 3


class NameLookup:
    """Answers with positions in the list. Case, accents, spacing and word order do not count."""

    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        self._words = [words(name) for name in names]
        self._numbers = [_numbers(name) for name in names]
        self._by_spelling: defaultdict[str, set[int]] = defaultdict(set)
        self._by_word: defaultdict[str, set[int]] = defaultdict(set)
        for index, parts in enumerate(self._words):
            for spelling in _spellings(parts):
                self._by_spelling[spelling].add(index)
            for word in parts:
                self._by_word[word].add(index)

    def same(self, name: str) -> set[int]:
        found = {i for spelling in _spellings(words(name)) for i in self._by_spelling[spelling]}
        return self._numbered_alike(name, found)

    def partly(self, name: str) -> set[int]:
        """Those of whom `name` is a part (`Finti`, `finti_a`), or who are a part of it."""
        parts = words(name)
        near = {i for word in parts if len(word) >= _SHORTEST_WORD for i in self._by_word[word]}
        found = {i for i in near if _fits(parts, self._words[i]) or {*self._words[i]} <= {*parts}}
        return self._numbered_alike(name, found)

    def related(self, name: str) -> set[int]:
        return {index for word in words(name) for index in self._by_word[word]}

    def _numbered_alike(self, name: str, found: set[int]) -> set[int]:
        """`Postazione 1` is not `Postazione 2`; a number on one side alone tells nothing."""
        wanted = _numbers(name)
        return {i for i in found if not wanted or self._numbers[i] in ([], wanted)}


def _numbers(name: str) -> list[str]:
    # `(1)` is what a second download adds to a file's name.
    return [digits.lstrip("0") for digits in re.findall(r"\d+", re.sub(r"\(\d+\)", "", name))]


def _spellings(parts: list[str]) -> set[str]:
    return {"".join(order) for order in (*rotations(parts), sorted(parts))} - {""}


def _fits(parts: list[str], whole: list[str]) -> bool:
    initials = {word[0] for word in whole if word not in parts}
    return all(part in whole or part in initials for part in parts)
