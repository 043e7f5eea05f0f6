"""How a batch of submissions relates to the class that a folder already holds."""

from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from settebello_docente.grading.results import StudentResult
from settebello_docente.memory.recognition import digest_in, is_anybody, same_work, with_work
from settebello_docente.memory.store import Memory
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.submissions import names, namesakes
from settebello_docente.submissions.model import Entry, State
from settebello_docente.submissions.reader import Reader


@dataclass
class Plan:
    """`entries` are to be graded, and `kept` stay as they are. Any other student leaves."""

    entries: list[Entry] = field(default_factory=list)
    kept: list[StudentResult] = field(default_factory=list)
    # By a student's name now, their result before.
    before: dict[str, StudentResult] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [e.student for e in self.entries] + [s.student for s in self.kept]


class Arrivals:
    """A batch answers for the students who came from its source, and leaves the others alone."""

    def __init__(
        self, earlier: list[StudentResult], memory: Memory, source: str, reader: Reader
    ) -> None:
        self._earlier, self._memory, self._source, self._reader = earlier, memory, source, reader
        self._module = reader.exercise.name
        self._by_name = {names.name_key(student.student): student for student in earlier}

    def plan(self, entries: list[Entry], *, keep_absent: bool, only_add: bool) -> Plan:
        """It also brings the memory up to date."""
        handed_in = [self._apart_from_namesake(entry) for entry in entries if entry.items]
        handed_in = self._under_given_names(handed_in)
        present = {entry.student for entry in handed_in}
        before = {e.student: old for e in handed_in if (old := self._namesake(e))}
        gone = self._unmatched(before)
        if not only_add and self._is_whole_source(handed_in, before, gone):
            leaving = {student.student for student in gone if self._is_withdrawn(student)}
        else:
            leaving = set()
        before |= self._renamed(handed_in, before, gone, leaving)
        plan = Plan(before=before)
        plan.kept = [s for s in self._unmatched(before) if s.student not in leaving]
        plan.notes += self._possible_doubles(handed_in, plan) + self._given_twice(handed_in, plan)
        for entry in handed_in:
            self._admit(entry, plan, is_alone=len(handed_in) == 1)
        self._add_absent([e for e in entries if not e.items and e.student not in present], plan)
        taken = {student.student for student in plan.before.values()} | set(plan.names)
        if keep_absent:
            plan.kept += [
                s for s in self._earlier if s.state is State.MISSING and s.student not in taken
            ]
        plan.before = {student.student: student for student in plan.kept} | plan.before
        return plan

    def _namesake(self, entry: Entry) -> StudentResult | None:
        return self._by_name.get(names.name_key(entry.student))

    def _unmatched(self, before: dict[str, StudentResult]) -> list[StudentResult]:
        matched = {student.student for student in before.values()}
        return [s for s in with_work(self._earlier) if s.student not in matched]

    def _source_of(self, student: StudentResult) -> str:
        """Empty in a folder of the first release."""
        return self._memory.fonti.get(student.student, "")

    def _is_inside(self, student: StudentResult) -> bool:
        return self._source_of(student).startswith(f"{self._source}/")

    def _is_withdrawn(self, student: StudentResult) -> bool:
        return self._is_from_here(student) or self._is_inside(student)

    def _is_from_here(self, student: StudentResult) -> bool:
        return self._source_of(student) in (self._source, "")

    def _under_given_names(self, entries: list[Entry]) -> list[Entry]:
        """A nameless file keeps the name that the teacher gave it with --studente."""
        present = {names.name_key(entry.student) for entry in entries}
        nameless = [entry for entry in entries if is_anybody(entry.student, self._module)]
        given = {
            entry.student: old
            for entry, old in same_work(nameless, self._earlier, self._reader)
            if self._source_of(old) == f"{self._source}/{entry.origin}"
            and names.name_key(old.student) not in present
        }
        return [
            replace(e, student=old.student, identity=old.identity)
            if (old := given.get(e.student))
            else e
            for e in entries
        ]

    def _apart_from_namesake(self, entry: Entry) -> Entry:
        """Two files called `compito.py`, or two Moodle participants, are two people.

        Nor does work of disputed authorship replace anybody's.
        """
        old = self._namesake(entry)
        if old is None or old.state is State.MISSING or self._is_from_here(old):
            return entry
        numbers = {entry.identity.moodle_id, old.identity.moodle_id}
        if len(numbers - {""}) == 2:
            reference = entry.identity.moodle_id
        elif (entry.claimed_by or is_anybody(entry.name, self._module)) and (
            digest_in(entry, self._reader) != old.work_digest
        ):
            reference = "/".join(p for p in PurePosixPath(self._source).parts[-2:] if p != "..")
        else:
            return entry
        label = namesakes.label(entry.student, reference)
        return replace(entry, student=label, shared_name=entry.name)

    def _is_whole_source(
        self, entries: list[Entry], before: dict[str, StudentResult], gone: list[StudentResult]
    ) -> bool:
        """A folder that was emptied to take the next latecomers has withdrawn nobody."""
        missing = [student for student in gone if self._is_withdrawn(student)]
        if not missing or (len(entries) == 1 and not self._source_of(missing[0])):
            return False
        newcomers = [entry for entry in entries if entry.student not in before]
        origins = {entry.origin for entry in newcomers if len(entries) > 1}
        renamed = {s.student for _, s in same_work(newcomers, missing, self._reader)}
        renamed |= {student.student for student in missing if student.origin in origins}
        stayed = sum(map(self._is_from_here, with_work(before.values()))) + len(renamed)
        return stayed >= len(missing) - len(renamed)

    def _renamed(
        self,
        entries: list[Entry],
        before: dict[str, StudentResult],
        gone: list[StudentResult],
        leaving: set[str],
    ) -> dict[str, StudentResult]:
        """Equal work alone proves nothing: classmates may hand in the same file."""
        newcomers = [
            e
            for e in entries
            if e.student not in before or before[e.student].state is State.MISSING
        ]
        found = {
            entry.student: old
            for entry, old in same_work(newcomers, gone, self._reader)
            if old.student in leaving or self._may_be_one(entry, old)
        }
        by_number = {s.identity.moodle_id: s for s in gone if s.identity.moodle_id}
        # Unreadable work, and all that the first release graded, has no digest to go by.
        by_origin = {s.origin: s for s in gone if s.student in leaving and not s.work_digest}
        for entry in newcomers:
            if entry.origin in by_origin:
                found[entry.student] = by_origin.pop(entry.origin)
            old = by_number.get(entry.identity.moodle_id)
            if old and NameLookup([old.student]).related(entry.name):
                found[entry.student] = old
        return found

    def _may_be_one(self, entry: Entry, old: StudentResult) -> bool:
        return (
            old.identity.in_doubt
            or is_anybody(old.student, self._module)
            or bool(NameLookup([old.student]).reordered(entry.student))
        )

    def _possible_doubles(self, entries: list[Entry], plan: Plan) -> list[str]:
        newcomers = [entry for entry in entries if entry.student not in plan.before]
        lookup = NameLookup(student.student for student in plan.kept)
        pairs = {(e.student, s.student) for e, s in same_work(newcomers, plan.kept, self._reader)}
        for entry in newcomers:
            near = lookup.same(entry.student) | lookup.partly(entry.student)
            pairs |= {(entry.student, plan.kept[index].student) for index in near}
        return [
            f"Da verificare: «{new}» somiglia a «{old}», per il nome o per il lavoro. Li tengo "
            f'distinti: se sono una persona sola, ripeti con --togli "{old}".'
            for new, old in sorted(pairs)
        ]

    def _given_twice(self, entries: list[Entry], plan: Plan) -> list[str]:
        """One file under two names, as after a slip in --studente. Newcomers are told of above."""
        known = [entry for entry in entries if entry.student in plan.before]
        return [
            f"Da verificare: «{entry.origin}» ora vale sia per {entry.student} sia per "
            f'{old.student}. Se è un errore, ripeti con --togli "{old.student}", poi ricorreggi '
            "la sua vera consegna, se ne ha una."
            for entry, old in same_work(
                known, list(filter(self._is_from_here, plan.kept)), self._reader
            )
            if entry.origin == old.origin
        ]

    def _admit(self, entry: Entry, plan: Plan, *, is_alone: bool) -> None:
        """Grading the class again must not undo a resubmission that came by another way."""
        old, memory = plan.before.get(entry.student), self._memory
        if old and old.state is not State.MISSING and self._source_of(old) != self._source:
            digest = digest_in(entry, self._reader)
            replaced = memory.superate.setdefault(entry.student, [])
            # Work that the disk does not yield may well be the one that was replaced.
            is_replaced = {digest, entry.origin} & {*replaced} or (
                replaced and self._reader.peek(entry).state is State.FAULT
            )
            # What could not be marked, such as another exercise's file, is no resubmission.
            stands = old.score or old.state is State.FAULT
            if stands and not is_alone and digest != old.work_digest and is_replaced:
                plan.kept.append(replace(old, student=entry.student))
                plan.notes.append(
                    f"Per {entry.student} vale ancora la riconsegna "
                    f"«{_within(self._source_of(old), old.origin)}», non "
                    f"«{_within(self._source, entry.origin)}». Per tornare a quella, "
                    "correggila da sola."
                )
                return
            # The first release stored no digest.
            is_unknown = old.score and not old.work_digest
            if old.work_digest != digest and not (is_unknown and not is_alone):
                replaced.append(old.origin if is_unknown else old.work_digest)
            elif old.student == entry.student and (is_alone or self._is_inside(old)):
                plan.entries.append(entry)  # a second look at the same work does not move it
                return
        memory.fonti[entry.student] = self._source
        plan.entries.append(entry)

    def _add_absent(self, absent: list[Entry], plan: Plan) -> None:
        """Those on the roster with nothing in this batch may have handed in before."""
        kept, everyone = (
            NameLookup(s.student for s in plan.kept),
            NameLookup(entry.student for entry in (*absent, *plan.entries)),
        )
        is_unsettled = any(student.identity.in_doubt for student in plan.kept)
        for entry in absent:
            found = kept.exactly(entry.student) or {
                index
                for index in kept.reordered(entry.student)
                if len(everyone.reordered(entry.student)) == 1
            }
            if len(found) == 1:
                old = plan.before[entry.student] = plan.kept[min(found)]
                number = entry.identity.moodle_id or old.identity.moodle_id
                identity = replace(entry.identity, moodle_id=number, in_doubt=False)
                plan.kept[min(found)] = replace(old, student=entry.student, identity=identity)
                self._memory.fonti[entry.student] = self._source_of(old)
                continue
            if earlier := self._namesake(entry):
                plan.before[entry.student] = earlier
                if is_unsettled and earlier.identity.in_doubt:
                    entry = replace(entry, identity=earlier.identity)
            plan.entries.append(entry)


def _within(source: str, origin: str) -> str:
    """A resubmission's file usually has the first one's name."""
    folder = PurePosixPath(source).name
    return origin if folder in ("", "..", origin) else f"{folder}/{origin}"
