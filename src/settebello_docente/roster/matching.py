"""Giving each submission to a student of the roster. What is not certain is reported instead."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import IntEnum

from settebello.errors import UserError
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.people import Person
from settebello_docente.submissions import names, namesakes
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.reader import Reader

_HOW_TO_SETTLE = "Se sai di chi è, scrivi «{}» nella colonna Consegna dell'elenco."
_CLASS_NAME = re.compile(r"(?<![^\W_])\d[ °^]?[A-Za-z]{1,3}(?![^\W_])")


class Evidence(IntEnum):
    PART_OF_NAME = 1
    NAME = 2
    SPELLING = 3
    PLATFORM = 4
    TEACHER = 5


@dataclass(frozen=True)
class Claim:
    """`people` are the positions in the list of those whose work the entry may be."""

    entry: Entry
    people: set[int]
    evidence: Evidence
    # The one of them whose work it is, if that is certain.
    owner: int | None = None


def attribute(
    entries: list[Entry], people: list[Person], reader: Reader, *, growing: bool = False
) -> list[Claim]:
    """A claim for each entry. A `growing` list is one that takes in the names that it lacks."""
    claims = _Claims(entries, people, reader, growing).all
    rivals: defaultdict[int, list[Claim]] = defaultdict(list)
    for claim in claims:
        for index in claim.people:
            rivals[index].append(claim)

    def is_certain(claim: Claim) -> bool:
        others = (other for index in claim.people for other in rivals[index] if other is not claim)
        return len(claim.people) == 1 and all(other.evidence < claim.evidence for other in others)

    return [replace(c, owner=min(c.people)) if is_certain(c) else c for c in claims]


def match_roster(
    entries: list[Entry], people: list[Person], reader: Reader
) -> tuple[list[Entry], list[str]]:
    """The entries under the roster's names, one more for each who handed nothing in, and doubts."""
    claims = attribute(entries, people, reader)
    owners = {claim.owner for claim in claims}
    absent = {index: person for index, person in enumerate(people) if index not in owners}
    matched, doubts, in_doubt = [], [], set()
    for claim in claims:
        entry = claim.entry
        if claim.owner is not None:
            matched.append(_given_to(people[claim.owner], claim))
            continue
        candidates = claim.people or _misspelt(entry.name, absent)
        in_doubt |= candidates
        matched.append(replace(entry, identity=replace(entry.identity, in_doubt=True)))
        doubts.append(_doubt(claim, sorted(people[index].label for index in candidates)))
    for index, person in absent.items():
        identity = replace(person.identity, in_doubt=index in in_doubt)
        key = f"elenco:{person.reference or person.name}"
        matched.append(Entry(person.label, identity=identity, key=key, shared_name=person.name))
    return matched, doubts


def _misspelt(name: str, people: dict[int, Person]) -> set[int]:
    """Those whose name is only a few letters away: enough for a hint, never for a match."""
    spellings = {
        "".join(order): index
        for index, person in people.items()
        for order in names.rotations(names.words(person.name))
    }
    return {spellings[near] for near in get_close_matches(names.letters(name), spellings, 2, 0.8)}


class _Claims:
    def __init__(
        self, entries: list[Entry], people: list[Person], reader: Reader, growing: bool
    ) -> None:
        self._people, self._reader, self._growing = people, reader, growing
        self._module = reader.exercise.name
        self._lookup = NameLookup((p.label for p in people), (p.account for p in people))
        self._by_id = {
            p.identity.moodle_id: i for i, p in enumerate(people) if p.identity.moodle_id
        }
        self._assigned: defaultdict[Entry, set[int]] = defaultdict(set)
        for index, person in enumerate(people):
            if person.work:
                self._assigned[_named_by_teacher(person, entries)].add(index)
        self.all = [self._claim(entry) for entry in entries]

    def _claim(self, entry: Entry) -> Claim:
        if self._assigned and entry in self._assigned:
            return Claim(entry, self._assigned[entry], Evidence.TEACHER)
        moodle_id, name = entry.identity.moodle_id, entry.name
        if moodle_id in self._by_id and (
            self._by_id[moodle_id] in self._lookup.related(name) or is_anonymous(name)
        ):
            return Claim(entry, {self._by_id[moodle_id]}, Evidence.PLATFORM)
        # Such a list took its names from earlier entries, so their spelling tells people apart.
        if self._growing and (spelt := self._spelt_like(entry)):
            return Claim(entry, spelt, Evidence.SPELLING)
        people, evidence = self._by_name(name)
        # Whose a Moodle folder, or a newcomer's, is does not depend on what is typed inside it.
        if len(people) > 1 or not (people or moodle_id or self._growing):
            signed, by = self._by_name(self._reader.look_at(entry.items).declared_name)
            if signed and (not people or signed < people):
                people, evidence = signed, min(by, evidence) if people else by
        return Claim(entry, people, evidence)

    def _spelt_like(self, entry: Entry) -> set[int]:
        return self._lookup.exactly(entry.student) or self._lookup.reordered(entry.name)

    def _by_name(self, name: str) -> tuple[set[int], Evidence]:
        bare = _CLASS_NAME.sub(" ", re.sub(re.escape(self._module), " ", name, flags=re.I))
        if same := self._lookup.same(name) or self._lookup.same(bare):
            return same, Evidence.NAME
        found = self._lookup.partly(bare)
        if self._growing:
            found = {index for index in found if not self._says_more(bare, self._people[index])}
        return found, Evidence.PART_OF_NAME

    def _says_more(self, name: str, person: Person) -> bool:
        """`Finti Anna Maria` may be a newcomer; `finti_a` and `Finti Anna compito` are not."""
        more = {word for word in names.words(name) if len(word) > 1} - {*names.words(person.name)}
        return not names.tells_no_author(self._module, " ".join(more))


def is_anonymous(name: str) -> bool:
    """What Moodle calls everyone when marking is blind."""
    return names.letters(name) in ("partecipante", "participant")


def _named_by_teacher(person: Person, entries: list[Entry]) -> Entry:
    wanted = names.name_key(person.work)
    found = [e for e in entries if names.name_key(e.origin) == wanted] or [
        e
        for e in entries
        for text in (e.name, namesakes.label(e.name, e.reference), e.identity.moodle_id)
        if names.name_key(text) == wanted
    ]
    if len(found) != 1:
        raise UserError(
            f"L'elenco dà a {person.label} la consegna «{person.work}», che non trovo: "
            "nella colonna Consegna va il nome del file o della cartella."
        )
    return found[0]


def _given_to(person: Person, claim: Claim) -> Entry:
    entry = claim.entry
    notices = entry.notices
    if claim.evidence is Evidence.PART_OF_NAME:
        notices += (f"La consegna «{entry.origin}» è stata riconosciuta da una parte del nome.",)
    moodle_id = entry.identity.moodle_id or person.identity.moodle_id
    identity = replace(person.identity, moodle_id=moodle_id)
    return Entry(person.label, entry.items, notices, identity, entry.key, person.name)


def _doubt(claim: Claim, candidates: list[str]) -> str:
    entry, whose = claim.entry, " o di ".join(candidates)
    if not claim.people:
        problem = "non corrisponde a nessuno dell'elenco" + f": forse è di {whose}" * bool(whose)
    elif len(candidates) > 1:
        problem = f"può essere di {whose}"
    else:
        problem = f"non è l'unica che può essere di {whose}"
    settle = _HOW_TO_SETTLE.format(entry.reference)
    return f"La consegna «{entry.origin}» {problem}. {settle}"
