"""Giving each submission to a student of the roster. What is not certain is reported instead."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import IntEnum

from settebello.errors import UserError
from settebello.program.assignment import Assignment
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.people import Person
from settebello_docente.submissions import layout, names
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.reading import read_entry

_HOW_TO_SETTLE = "Se sai di chi è, scrivi «{}» nella colonna Consegna dell'elenco."
_CLASS_NAME = re.compile(r"(?<![^\W_])\d[ °^]?[A-Za-z]{1,3}(?![^\W_])")


class _Evidence(IntEnum):
    PART_OF_NAME = 1
    NAME = 2
    PLATFORM = 3
    TEACHER = 4


@dataclass(frozen=True)
class _Claim:
    entry: Entry
    people: set[int]
    evidence: _Evidence


def match_roster(
    entries: list[Entry], people: list[Person], assignment: Assignment
) -> tuple[list[Entry], list[str]]:
    """The entries under the roster's names, one more for each who handed nothing in, and doubts."""
    claims = _Claims(entries, people, assignment).all
    rivals: defaultdict[int, list[_Claim]] = defaultdict(list)
    for claim in claims:
        for index in claim.people:
            rivals[index].append(claim)
    owners = {
        index: claim
        for index, own in rivals.items()
        for claim in own
        if len(claim.people) == 1
        and all(other is claim or other.evidence < claim.evidence for other in own)
    }
    matched = [_given_to(people[index], claim) for index, claim in owners.items()]
    absent = {index: person for index, person in enumerate(people) if index not in owners}
    doubts, in_doubt = [], set()
    for claim in claims:
        if not any(owners.get(index) is claim for index in claim.people):
            entry = layout.as_claimed(claim.entry)
            candidates = claim.people or _misspelt(entry.student, absent)
            in_doubt |= candidates
            matched.append(replace(entry, identity=replace(entry.identity, in_doubt=True)))
            doubts.append(_doubt(claim, sorted(people[index].name for index in candidates)))
    matched += [
        Entry(person.name, identity=replace(person.identity, in_doubt=index in in_doubt))
        for index, person in absent.items()
    ]
    return layout.with_unique_names(matched), doubts


def _misspelt(name: str, people: dict[int, Person]) -> set[int]:
    """Those whose name is only a few letters away: enough for a hint, never for a match."""
    spellings = {
        "".join(order): index
        for index, person in people.items()
        for order in names.rotations(names.words(person.name))
    }
    return {spellings[near] for near in get_close_matches(names.letters(name), spellings, 2, 0.8)}


class _Claims:
    def __init__(self, entries: list[Entry], people: list[Person], assignment: Assignment) -> None:
        self._people, self._assignment = people, assignment
        self._lookup = NameLookup(person.name for person in people)
        self._by_id = {
            p.identity.moodle_id: i for i, p in enumerate(people) if p.identity.moodle_id
        }
        self._assigned: defaultdict[Entry, set[int]] = defaultdict(set)
        for index, person in enumerate(people):
            if person.work:
                self._assigned[_named_by_teacher(person, entries)].add(index)
        self.all = [self._claim(entry) for entry in entries]

    def _claim(self, entry: Entry) -> _Claim:
        if self._assigned and entry in self._assigned:
            return _Claim(entry, self._assigned[entry], _Evidence.TEACHER)
        moodle_id, name = entry.identity.moodle_id, layout.as_claimed(entry).student
        if moodle_id in self._by_id and (
            self._by_id[moodle_id] in self._lookup.related(name) or is_anonymous(name)
        ):
            return _Claim(entry, {self._by_id[moodle_id]}, _Evidence.PLATFORM)
        people, evidence = self._by_name(name)
        # Whose a Moodle folder is does not depend on what is typed inside it.
        if len(people) > 1 or not (people or moodle_id):
            signed, by = self._by_name(read_entry(entry, self._assignment).declared_name)
            if signed and (not people or signed < people):
                people, evidence = signed, min(by, evidence) if people else by
        return _Claim(entry, people, evidence)

    def _by_name(self, name: str) -> tuple[set[int], _Evidence]:
        bare = re.sub(re.escape(self._assignment.module), " ", name, flags=re.I)
        bare = _CLASS_NAME.sub(" ", bare)
        if same := self._lookup.same(name) or self._lookup.same(bare):
            return same, _Evidence.NAME
        return self._lookup.partly(bare), _Evidence.PART_OF_NAME


def is_anonymous(name: str) -> bool:
    """What Moodle calls everyone when marking is blind."""
    return names.letters(name) in ("partecipante", "participant")


def _named_by_teacher(person: Person, entries: list[Entry]) -> Entry:
    wanted = names.name_key(person.work)
    found = [e for e in entries if names.name_key(e.origin) == wanted] or [
        e for e in entries if wanted in (names.name_key(e.student), e.identity.moodle_id)
    ]
    if len(found) != 1:
        raise UserError(
            f"L'elenco dà a {person.name} la consegna «{person.work}», che non trovo: "
            "nella colonna Consegna va il nome del file o della cartella."
        )
    return found[0]


def _given_to(person: Person, claim: _Claim) -> Entry:
    entry = layout.as_claimed(claim.entry)
    notices = entry.notices
    if claim.evidence is _Evidence.PART_OF_NAME:
        notices += (f"La consegna «{entry.origin}» è stata riconosciuta da una parte del nome.",)
    moodle_id = entry.identity.moodle_id or person.identity.moodle_id
    return Entry(person.name, entry.items, notices, replace(person.identity, moodle_id=moodle_id))


def _doubt(claim: _Claim, candidates: list[str]) -> str:
    entry, whose = claim.entry, " o di ".join(candidates)
    if not claim.people:
        problem = "non corrisponde a nessuno dell'elenco" + f": forse è di {whose}" * bool(whose)
    elif len(candidates) > 1:
        problem = f"può essere di {whose}"
    else:
        problem = f"non è l'unica che può essere di {whose}"
    settle = _HOW_TO_SETTLE.format(entry.identity.moodle_id or entry.origin)
    return f"La consegna «{entry.origin}» {problem}. {settle}"
