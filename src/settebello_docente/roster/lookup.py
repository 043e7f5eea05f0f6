"""Finding a name in a list of names, however it is spelled. It never picks among several."""

import re
from collections import defaultdict
from collections.abc import Iterable

from settebello_docente.submissions.names import name_key, rotations, unaccented, words

_SHORTEST_WORD = 3


class NameLookup:
    """Answers with positions in the list. Case, accents, spacing and word order do not count."""

    def __init__(self, names: Iterable[str], aliases: Iterable[str] = ()) -> None:
        """`aliases` has another spelling, or "", for each name. Only a whole one counts."""
        names = list(names)
        self._words = [words(name) for name in names]
        self._numbers = [_numbers(name) for name in names]
        self._by_text: defaultdict[str, set[int]] = defaultdict(set)
        self._by_tokens: defaultdict[str, set[int]] = defaultdict(set)
        self._by_spelling: defaultdict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        self._by_word: defaultdict[str, set[int]] = defaultdict(set)
        for index, name in (*enumerate(names), *enumerate(aliases)):
            if name:
                self._by_text[name_key(name)].add(index)
                self._by_tokens[_tokens(name)].add(index)
            for spelling in _spellings(words(name)):
                self._by_spelling[spelling].append((index, _numbers(name)))
        for index, parts in enumerate(self._words):
            for word in parts:
                self._by_word[word].add(index)

    def exactly(self, name: str) -> set[int]:
        """But for case, spacing and the kind of apostrophe."""
        return self._by_text[name_key(name)]

    def reordered(self, name: str) -> set[int]:
        """The very same words and numbers, in any order."""
        return self._by_tokens[tokens] if (tokens := _tokens(name)) else set()

    def same(self, name: str) -> set[int]:
        wanted = _numbers(name)
        return {
            index
            for spelling in _spellings(words(name))
            for index, numbers in self._by_spelling[spelling]
            if _numbered_alike(wanted, numbers)
        }

    def partly(self, name: str) -> set[int]:
        """Those of whom `name` is a part (`Finti`, `finti_a`), or who are a part of it."""
        parts = words(name)
        near = {i for word in parts if len(word) >= _SHORTEST_WORD for i in self._by_word[word]}
        found = {i for i in near if _fits(parts, self._words[i]) or {*self._words[i]} <= {*parts}}
        return {i for i in found if _numbered_alike(_numbers(name), self._numbers[i])}

    def related(self, name: str) -> set[int]:
        return {index for word in words(name) for index in self._by_word[word]}


def _numbered_alike(ours: list[str], theirs: list[str]) -> bool:
    """`Postazione 1` is not `Postazione 2`; a number on one side alone tells nothing."""
    return not ours or theirs in ([], ours)


def _tokens(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", unaccented(name))))


def _numbers(name: str) -> list[str]:
    # `(1)` is what a second download adds to a file's name.
    return [digits.lstrip("0") for digits in re.findall(r"\d+", re.sub(r"\(\d+\)", "", name))]


def _spellings(parts: list[str]) -> set[str]:
    return {"".join(order) for order in (*rotations(parts), sorted(parts))} - {""}


def _fits(parts: list[str], whole: list[str]) -> bool:
    initials = {word[0] for word in whole if word not in parts}
    return all(part in whole or part in initials for part in parts)
