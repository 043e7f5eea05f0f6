"""The gradebook as a roster, for work that came from outside nbgrader."""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from nbgrader.api import Gradebook

from settebello_docente.roster.matching import Evidence, attribute
from settebello_docente.roster.people import Person
from settebello_docente.slugs import is_windows_device, name_slug
from settebello_docente.submissions.model import Entry, Identity
from settebello_docente.submissions.reader import Reader


@dataclass
class Placement:
    """Both mappings are by entry key. An entry that is in neither is among the `doubts`."""

    ids: dict[str, str] = field(default_factory=dict)
    newcomers: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def enrol(self, gradebook: Gradebook) -> None:
        taken = {student.id.lower() for student in gradebook.students}
        for key, name in self.newcomers.items():
            self.ids[key] = _new_id(name, taken)
            taken.add(self.ids[key])
            # Nothing tells which words are the surname, so the whole name is kept as one.
            gradebook.add_student(self.ids[key], last_name=_as_stored(name), first_name="")


def place(entries: list[Entry], students: list[Any], reader: Reader) -> Placement:
    """Which of the gradebook's `students` handed in each entry."""
    people = [Person(full_name(s) or s.id, Identity(), account=s.id) for s in students]
    stored = [replace(entry, student=_as_stored(entry.student)) for entry in entries]
    placement = Placement()
    for entry, claim in zip(entries, attribute(stored, people, reader, growing=True), strict=True):
        name, ids = entry.student, [people[index].account for index in sorted(claim.people)]
        if entry.claimed_by:
            placement.doubts += entry.doubts
        elif claim.owner is not None:
            placement.ids[entry.key] = ids[0]
            if claim.evidence is Evidence.PART_OF_NAME:
                placement.notes.append(f"Ho dato «{name}» a {ids[0]}, da una parte del nome.")
        elif not ids:
            placement.newcomers[entry.key] = name
        elif len(ids) > 1:
            placement.doubts.append(
                f"«{name}» può essere più di uno studente del corso: {', '.join(ids)}."
            )
        else:
            placement.doubts.append(f"«{name}» non è l'unica consegna che può essere di {ids[0]}.")
    return placement


def names_by_account(gradebook: Gradebook) -> dict[str, str]:
    return {student.id: full_name(student) for student in gradebook.students}


def full_name(student: Any) -> str:
    return " ".join(filter(None, (student.last_name, student.first_name)))


def _as_stored(name: str) -> str:
    """The formgrader puts names into its pages as they are."""
    return " ".join(re.sub(r'[<>"&\x00-\x1f\ud800-\udfff]', " ", name).split())[:128]


def _new_id(name: str, taken: set[str]) -> str:
    base = name_slug(name.replace("'", ""), "_") or "studente"
    if is_windows_device(base):
        base += "_"
    candidates = (f"{base}_{number}" if number > 1 else base for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
