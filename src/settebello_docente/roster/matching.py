"""Giving each submission to a student of the roster. What is not certain is reported instead."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import IntEnum

from settebello.errors import UserError
from settebello_docente.roster.authorship import Authorship
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.people import Person
from settebello_docente.submissions import names, namesakes, people_names
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.people_names import CLASS_NAME
from settebello_docente.submissions.reader import Reader

_HOW_TO_SETTLE = "Se sai di chi è, scrivi «{}» nella colonna Consegna dell'elenco."


class Evidence(IntEnum):
    # The file's name and its signature disagree: never enough.
    DISPUTED = 0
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
        is_single = len(claim.people) == 1 and claim.evidence is not Evidence.DISPUTED
        return is_single and all(other.evidence < claim.evidence for other in others)

    return [replace(c, owner=min(c.people)) if is_certain(c) else c for c in claims]


def match_roster(
    entries: list[Entry], people: list[Person], reader: Reader
) -> tuple[list[Entry], list[str]]:
    """The entries under the roster's names, one more for each who handed nothing in, and doubts.

    With no `people`, each entry is checked against its own files and the other entries' names.
    """
    if not people:
        named = (entry.filed_as if _is_filed(entry, reader) else entry.name for entry in entries)
        authorship = Authorship(named, reader, complete=False)
        entries = [part for entry in entries for part in authorship.checked(entry)]
        entries = authorship.with_repeats_flagged(entries)
        return entries, [doubt for entry in entries for doubt in entry.doubts]
    authorship = Authorship((person.name for person in people), reader, complete=True)
    entries = [part for entry in entries for part in authorship.checked(entry)]
    claims = attribute(entries, people, reader)
    owners = {claim.owner for claim in claims}
    absent = {index: person for index, person in enumerate(people) if index not in owners}
    matched, doubts, in_doubt = [], _overruled(claims, people, absent, reader), set()
    # A second submission that can only be theirs may be the one that counts.
    repeated = {
        min(claim.people)
        for claim in claims
        if claim.owner is None and len(claim.people) == 1 and not claim.entry.claimed_by
    }
    for claim in claims:
        entry = claim.entry
        if claim.owner in repeated:
            claim = replace(claim, entry=_in_doubt(entry))
        if claim.owner is not None:
            matched.append(_given_to(people[claim.owner], claim))
            doubts += entry.doubts if claim.evidence is not Evidence.TEACHER else ()
            continue
        candidates = claim.people or _misspelt(entry.name, absent)
        in_doubt |= candidates
        matched.append(_in_doubt(entry))
        doubts += entry.doubts
        if not entry.claimed_by:
            doubts.append(_doubt(claim, sorted(people[index].label for index in candidates)))
    for index, person in absent.items():
        identity = replace(person.identity, in_doubt=index in in_doubt)
        key = f"elenco:{person.reference or person.name}"
        matched.append(Entry(person.label, identity=identity, key=key, shared_name=person.name))
    return matched, doubts


def _overruled(
    claims: list[Claim], people: list[Person], absent: dict[int, Person], reader: Reader
) -> list[str]:
    """A `Consegna` left from another assignment may take the only work of a classmate."""
    if not any(person.work for person in people):
        return []
    unaided = attribute([c.entry for c in claims], [replace(p, work="") for p in people], reader)
    return [
        f"L'elenco dà «{claim.entry.origin}» a {people[claim.owner].label}, ma sembra di "
        f"{absent[other.owner].label}. Se la colonna Consegna è di un altro compito, svuotala."
        for claim, other in zip(claims, unaided, strict=True)
        if claim.owner is not None and claim.evidence is Evidence.TEACHER and other.owner in absent
    ]


def _in_doubt(entry: Entry) -> Entry:
    return replace(entry, identity=replace(entry.identity, in_doubt=True))


def _is_filed(entry: Entry, reader: Reader) -> bool:
    """Whether the name of the file or folder says anything about its author."""
    return people_names.names_somebody(reader.exercise.name, entry.filed_as)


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
        if entry.claimed_by:
            claimants = {index for name in entry.claimed_by for index in self._by_name(name)[0]}
            return Claim(entry, claimants, Evidence.DISPUTED)
        moodle_id, name = entry.identity.moodle_id, entry.name
        if moodle_id in self._by_id and (
            self._by_id[moodle_id] in self._lookup.related(name) or is_anonymous(name)
        ):
            return Claim(entry, {self._by_id[moodle_id]}, Evidence.PLATFORM)
        # Such a list took its names from earlier entries, so their spelling tells people apart.
        if self._growing and (spelt := self._spelt_like(entry)):
            return Claim(entry, spelt, Evidence.SPELLING)
        if not (self._growing or entry.is_vouched):
            return self._by_file_and_signature(entry)
        people, evidence = self._by_name(name)
        # Whose a Moodle folder, or a newcomer's, is does not depend on what is typed inside it.
        if len(people) > 1 or not (people or moodle_id or self._growing):
            signed, by = self._by_name(self._reader.signature(entry))
            if signed and (not people or signed < people):
                people, evidence = signed, min(by, evidence) if people else by
        return Claim(entry, people, evidence)

    def _by_file_and_signature(self, entry: Entry) -> Claim:
        signature = self._reader.signature(entry)
        signed, by = self._by_name(signature)
        filed, evidence = self._by_name(entry.filed_as or entry.name)
        is_fragment = evidence is Evidence.PART_OF_NAME
        if not filed or (signed and is_fragment and not _is_filed(entry, self._reader)):
            return Claim(entry, signed, by)
        if both := filed & signed:
            return Claim(entry, both, max(evidence, by))
        is_full = people_names.is_full_signature(self._module, signature)
        fits = (people_names.agree(self._module, signature, self._people[i].name) for i in filed)
        if (signed and by is Evidence.NAME) or (is_fragment and is_full and not any(fits)):
            return Claim(entry, filed | signed, Evidence.DISPUTED)
        return Claim(entry, filed, evidence)

    def _spelt_like(self, entry: Entry) -> set[int]:
        return self._lookup.exactly(entry.student) or self._lookup.reordered(entry.name)

    def _by_name(self, name: str) -> tuple[set[int], Evidence]:
        bare = CLASS_NAME.sub(" ", re.sub(re.escape(self._module), " ", name, flags=re.I))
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
    in_doubt = entry.identity.in_doubt and claim.evidence is not Evidence.TEACHER
    identity = replace(person.identity, moodle_id=moodle_id, in_doubt=in_doubt)
    named = replace(entry, student=person.label, shared_name=person.name, claimed_by=())
    return replace(named, notices=notices, identity=identity)


def _doubt(claim: Claim, candidates: list[str]) -> str:
    entry, whose = claim.entry, " o di ".join(candidates)
    if not claim.people:
        problem = "non corrisponde a nessuno dell'elenco" + f": forse è di {whose}" * bool(whose)
    elif len(candidates) > 1:
        problem = f"può essere di {whose}"
    elif claim.evidence is Evidence.DISPUTED:
        problem = f"può essere di {whose}, ma è firmata con un altro nome"
    else:
        problem = f"non è l'unica che può essere di {whose}: se è una riconsegna, lasciane una"
    settle = _HOW_TO_SETTLE.format(entry.reference)
    return f"La consegna «{entry.origin}» {problem}. {settle}"
