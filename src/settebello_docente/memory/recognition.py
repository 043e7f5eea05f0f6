"""Recognising, in a batch of submissions, the work and the class that a folder already holds."""

from collections import defaultdict
from collections.abc import Iterable

from settebello_docente.grading.results import StudentResult, work_digest
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.submissions import names
from settebello_docente.submissions.model import Entry, State
from settebello_docente.submissions.reader import Reader

_MOST_LATECOMERS = 5


def is_anybody(name: str, module: str) -> bool:
    """`blackjack (1)` is whoever's file was downloaded second."""
    return names.tells_no_author(module, name)


def with_work(students: Iterable[StudentResult]) -> list[StudentResult]:
    return [student for student in students if student.state is not State.MISSING]


def is_another_class(
    entries: list[Entry],
    earlier: list[StudentResult],
    reader: Reader,
    listed: list[str],
    *,
    few_may_be_late: bool,
) -> bool:
    """Mostly strangers, and too many to be latecomers. Nobody `listed` is a stranger."""
    module = reader.exercise.name
    named = [entry for entry in entries if not is_anybody(entry.name, module)]
    spellings = [name for s in earlier for name in (s.student, s.declared_name)]
    lookup = NameLookup(name for name in (*spellings, *listed) if not is_anybody(name, module))
    origins = {student.origin for student in earlier}
    strangers = [
        entry
        for entry in named
        if entry.origin not in origins
        and not _is_among(entry.name, lookup)
        and not _is_among(reader.signature(entry), lookup)
    ]
    if len(strangers) < 2 or 4 * (len(named) - len(strangers)) >= len(named):
        return False
    most_late = min(_MOST_LATECOMERS, len(earlier) // 2 if listed else len(earlier) - 1)
    if few_may_be_late and len(strangers) <= most_late:
        return False
    # Files that were only renamed hold the same work, each unlike any other.
    renamed = same_work(strangers, with_work(earlier), reader)
    return 2 * len(renamed) <= len(strangers)


def _is_among(name: str, lookup: NameLookup) -> bool:
    return bool(lookup.same(name) or lookup.partly(name))


def same_work(
    entries: list[Entry], students: list[StudentResult], reader: Reader
) -> list[tuple[Entry, StudentResult]]:
    """The pairs that alone share one work."""
    old, new = defaultdict(list), defaultdict(list)
    for student in students:
        if student.work_digest:
            old[student.work_digest].append(student)
    for entry in entries if old else ():
        new[digest_in(entry, reader)].append(entry)
    return [(new[d][0], old[d][0]) for d in old if len(old[d]) == len(new[d]) == 1]


def digest_in(entry: Entry, reader: Reader) -> str:
    return work_digest(reader.peek(entry).program)
