"""All that a teacher's lists say about one class, read before any grading starts."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from settebello_docente.grading.results import Results, StudentResult, work_digest
from settebello_docente.grading.settings import Settings, with_profile
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.matching import match_roster
from settebello_docente.roster.moodle_worksheet import read_worksheet
from settebello_docente.roster.overrides import named_by, read_overrides
from settebello_docente.roster.people import Person, read_roster
from settebello_docente.roster.profiles import Profiles
from settebello_docente.submissions.collection import in_register_order
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.names import name_key
from settebello_docente.submissions.namesakes import label, told_apart
from settebello_docente.submissions.reader import Reader


class ClassRecords:
    """Without a roster, Moodle's worksheet serves as one."""

    def __init__(
        self, output: Path, settings: Settings, roster: Path | None, worksheet: Path | None
    ) -> None:
        self.worksheet = read_worksheet(worksheet) if worksheet else None
        participants = self.worksheet.people if self.worksheet else []
        self.people = read_roster(roster) if roster else participants
        self.profiles = Profiles(self.people, settings.profiles, roster)
        own = {profile: with_profile(settings, profile) for profile in self.profiles.used}
        labels = [person.label for person in self.people] if own else []
        lookup = NameLookup(labels)

        def settings_of(name: str) -> Settings:
            student = next(iter(named_by(name, labels, lookup)), name)
            return own.get(self.profiles.of(student), settings)

        parts = {part for each in (settings, *own.values()) for part in each.parts}
        self.override_rows = read_overrides(output, settings, parts, settings_of)
        self._doubts: list[str] = []

    def identify(
        self, entries: list[Entry], reader: Reader, handed_in: Collection[StudentResult] = ()
    ) -> list[Entry]:
        """The whole class, in register order and under the names that the results will show.

        The work of those who have `handed_in` elsewhere need not be among these entries.
        """
        if self.worksheet:
            self.worksheet.check_belongs(entries)
        earlier = {student.student: student for student in handed_in}
        people = [
            _for_batch(person, old, entries, reader)
            if (old := earlier.get(person.label))
            else person
            for person in self.people
        ]
        entries, self._doubts = match_roster(entries, people, reader)
        entries = told_apart(entries)
        if self.worksheet:
            entries = self.worksheet.number(entries)
        return in_register_order(entries)

    def annotate(self, results: Results) -> Results:
        return replace(results, doubts=tuple(self._doubts))


def _for_batch(person: Person, old: StudentResult, entries: list[Entry], reader: Reader) -> Person:
    """Their `Consegna` meant one file: the next one of that name may be anybody's."""

    def is_another_file(entry: Entry) -> bool:
        is_alike = entry.origin == old.origin and bool(old.work_digest)
        return is_alike and work_digest(reader.peek(entry).program) != old.work_digest

    spellings = {
        name_key(text)
        for e in (entries if person.work else ())
        if not is_another_file(e)
        for text in (e.origin, e.name, label(e.name, e.reference), e.identity.moodle_id)
    }
    return person if name_key(person.work) in spellings else replace(person, work="")
