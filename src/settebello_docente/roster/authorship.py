"""Checking each entry's name against what its files say. Doubts name classmates; notices never."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from settebello_docente.roster.lookup import NameLookup
from settebello_docente.submissions import people_names
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.people_names import CLASS_NAME
from settebello_docente.submissions.reader import Reader
from settebello_docente.submissions.works import Work, distinct

_NOT_THEIRS = "Un file consegnato porta il nome di un'altra persona: controlla la riga STUDENTE."
_SETTLE = (
    "Se sai di chi è, scrivi «{}» nella colonna Consegna dell'elenco (--elenco), oppure metti "
    "lo stesso nome sul file e nella riga STUDENTE."
)
_KEEP_ONE = "lascia solo il file che vale; se sono due, dai a ciascuna un nome diverso."
# What a second download or a later version adds to a file's name.
_VERSION = re.compile(r"\(\d+\)|(?<![^\W_])v\d+", re.I)


class Authorship:
    """`pupils` are the names known in the class; `complete` when a roster gives them."""

    def __init__(self, pupils: Iterable[str], reader: Reader, *, complete: bool) -> None:
        self._reader, self._module, self._complete = reader, reader.exercise.name, complete
        self._pupils = [self._bare(name) for name in pupils]
        self._lookup = NameLookup(self._pupils)

    def checked(self, entry: Entry, owner: str = "") -> list[Entry]:
        """The entry, and one more for each other person whose program lies in it."""
        owner, works = owner or entry.filed_as or entry.name, self._reader.works(entry.items)
        if not entry.is_vouched:
            owner = self._completed(owner, works)
        foreign = {work: name for work in works if (name := self._other_author(owner, work))}
        if entry.is_vouched:
            return [self._noticed(entry, works, foreign) if foreign else entry]
        if foreign and len(works) > 1:
            return self._apart(entry, owner, works, foreign)
        if foreign and self._is_somebody(owner):
            problem = f"porta il nome di {owner}, ma dentro c'è quello di {foreign[works[0]]}"
            return [_disputed(entry, problem, foreign[works[0]])]
        return [self._with_versions_checked(entry, owner, works)]

    def with_repeats_flagged(self, entries: list[Entry]) -> list[Entry]:
        """Where no roster tells a second submission from a namesake's."""
        bare = [self._bare(entry.name) for entry in entries]
        lookup, flagged = NameLookup(bare), []
        for index, entry in enumerate(entries):
            others = sorted(lookup.same(bare[index]) - {index})
            if others and not entry.is_vouched and not entry.doubts:
                problem = f"ha lo stesso nome di «{entries[others[0]].origin}»"
                entry = _doubted(entry, f"{problem}. Se è la stessa persona, {_KEEP_ONE}")
            flagged.append(entry)
        return flagged

    def _bare(self, name: str) -> str:
        words = people_names.person_words(self._module, name)
        numbers = re.findall(r"\d+", _VERSION.sub(" ", CLASS_NAME.sub(" ", name)))
        initials = re.findall(r"(?<![^\W_])[^\W\d_](?![\w'’])", CLASS_NAME.sub(" ", name))
        return " ".join((*words, *initials, *numbers)) if words else ""

    def _known(self, name: str) -> set[int]:
        return self._lookup.same(bare := self._bare(name)) or self._lookup.partly(bare)

    def _is_somebody(self, label: str) -> bool:
        if self._complete and not self._known(label):
            return people_names.capitalised_words(self._module, label) > 1
        return bool(people_names.person_words(self._module, label))

    def _completed(self, owner: str, works: list[Work]) -> str:
        """`Finti` becomes the first of its signatures that says which Finti."""
        if len(people_names.person_words(self._module, owner)) == 1:
            for work in works:
                is_full = people_names.is_full_signature(self._module, work.signature)
                if is_full and people_names.agree(self._module, owner, work.signature):
                    return owner if self._is_classmate(owner, work.signature) else work.signature
        return owner

    def _other_author(self, owner: str, work: Work) -> str:
        module, signature, filed_as = self._module, work.signature, work.filed_as
        if not people_names.person_words(module, owner):
            return ""
        is_full = people_names.is_full_signature(module, signature)
        if self._is_classmate(owner, signature) or (is_full and self._differs(owner, signature)):
            return signature
        if self._is_classmate(owner, filed_as):
            return filed_as
        is_name = people_names.capitalised_words(module, filed_as) > 1
        is_stranger = is_name and not (self._complete or signature)
        return filed_as if is_stranger and self._differs(owner, filed_as) else ""

    def _is_classmate(self, owner: str, name: str) -> bool:
        named, own = self._known(name), self._known(owner)
        if not named or named & own:
            return False
        is_whole = len(self._bare(name).split()) > 1 and self._lookup.same(self._bare(name))
        return bool(is_whole and own) or not people_names.agree(self._module, owner, name)

    def _differs(self, owner: str, name: str) -> bool:
        # An account such as `st042` tells nothing about its owner's name.
        if re.search(r"[^\W\d]\d", _VERSION.sub(" ", owner)) and " " not in self._bare(
            re.sub(r"\d", "", owner)
        ):
            return False
        # The roster has nobody of this name, so half of the owner's own is a slip or a nickname.
        if self._complete and people_names.share_a_word(self._module, owner, name):
            return False
        return not people_names.agree(self._module, owner, name)

    def _noticed(self, entry: Entry, works: list[Work], foreign: dict[Work, str]) -> Entry:
        """The platform has said whose the entry is, so only the choice of the file can change."""
        has_own = any(work.fingerprint and work not in foreign for work in works)
        outcome = "ho corretto un altro suo file" if has_own else "il voto resta a chi lo ha dato"
        doubts = tuple(
            f"Nella consegna di {entry.name}, «{work.path}» porta il nome di {name}: {outcome}. "
            "Chiedi di chi è e, se serve, ritocca il voto."
            for work, name in foreign.items()
        )
        without = frozenset(work.path for work in foreign if has_own)
        return replace(entry, notices=(*entry.notices, _NOT_THEIRS), doubts=doubts, without=without)

    def _apart(
        self, entry: Entry, owner: str, works: list[Work], foreign: dict[Work, str]
    ) -> list[Entry]:
        by_author: dict[str, list[Work]] = {}
        for work in works:
            by_author.setdefault(foreign.get(work, ""), []).append(work)
        entries = []
        for author, own in by_author.items():
            part = replace(entry, without=frozenset(w.path for w in works if w not in own))
            if author:
                path = own[0].path
                key = f"file:{entry.folder}{path}"
                part = replace(part, student=author, filed_as=author, part=path, key=key)
            elif not self._is_somebody(owner):
                # It was named after a signature that belongs to one of the other parts.
                part = replace(part, student=entry.filed_as or entry.student)
            if not author:
                others = ", ".join(dict.fromkeys(foreign.values()))
                part = _disputed(part, f"contiene anche il lavoro di {others}, corretto a parte")
            elif self._is_somebody(owner):
                part = _disputed(part, f"porta il nome di {author}, ma sta tra i file di {owner}")
            elif self._other_author(author, own[0]):
                part = _disputed(part, f"porta i nomi di {author} e di {own[0].filed_as}")
            entries.append(part)
        return entries

    def _with_versions_checked(self, entry: Entry, owner: str, works: list[Work]) -> Entry:
        module, written = self._module, [work for work in works if work.fingerprint]
        if len({work.fingerprint for work in written}) < 2:
            return entry
        label = entry.filed_as or entry.name
        is_one_person = len(self._known(label)) == 1 and self._is_somebody(label)
        unsigned = [work.filed_as for work in written if not work.signature]
        strangers = [name for name in unsigned if not people_names.agree(module, owner, name)]
        if not self._complete and (
            len(distinct(module, strangers)) > 1
            or any(people_names.capitalised_words(module, name) for name in strangers)
        ):
            problem = "contiene programmi che possono essere di persone diverse"
        elif not is_one_person and not written[0].signature and any(w.author for w in written):
            problem = "contiene più programmi, e quello più avanti non è firmato"
        elif len({work.path.partition("/")[0] for work in written}) > 1:
            problem = "è arrivata più volte, con programmi diversi"
        else:
            return entry
        graded = f"ho corretto «{written[0].path}»"
        return _doubted(entry, f"{problem}: {graded}. Se la persona è una, {_KEEP_ONE}")


def with_signatures_noticed(
    entries: list[Entry], names: Mapping[str, str], reader: Reader
) -> list[Entry]:
    """For work filed under accounts. `names` has the name of each account of the course."""
    pupils = {entry.key: entry.name for entry in entries} | {a: n for a, n in names.items() if n}
    authorship = Authorship(pupils.values(), reader, complete=False)
    return [authorship.checked(replace(e, is_vouched=True), pupils[e.key])[0] for e in entries]


def _doubted(entry: Entry, problem: str) -> Entry:
    doubts = (*entry.doubts, f"La consegna «{entry.origin}» {problem}")
    return replace(entry, doubts=doubts, identity=replace(entry.identity, in_doubt=True))


def _disputed(entry: Entry, problem: str, rival: str = "") -> Entry:
    doubted = _doubted(entry, f"{problem}. {_SETTLE.format(entry.reference)}")
    return replace(doubted, claimed_by=(entry.filed_as or entry.name, rival))
