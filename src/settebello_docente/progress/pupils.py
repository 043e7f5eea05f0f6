"""Who is who across folders. Only a whole name joins two results, as it does for the roster."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from settebello_docente.grading.results import StudentResult
from settebello_docente.memory.recognition import is_anybody
from settebello_docente.progress.folders import Folder
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.matching import is_anonymous
from settebello_docente.submissions import namesakes
from settebello_docente.submissions.collection import in_register_order
from settebello_docente.submissions.model import Entry, State
from settebello_docente.submissions.names import name_key

_HOW_TO_JOIN = "ricorreggi le cartelle con lo stesso --elenco"


@dataclass(eq=False)
class Pupil:
    # By the folder's position.
    results: dict[int, StudentResult] = field(default_factory=dict)
    is_certain: bool = True

    @property
    def named(self) -> StudentResult:
        """The latest result, or better one that took its name from a roster."""
        latest_first = [self.results[position] for position in sorted(self.results, reverse=True)]
        return max(latest_first, key=lambda result: bool(result.identity.surname))

    @property
    def name(self) -> str:
        return self.named.student


def pupils_of(folders: Sequence[Folder]) -> list[Pupil]:
    """In register order."""
    by_spelling: dict[str, Pupil] = {}
    apart = []
    for position, folder in enumerate(folders):
        for student in folder.results.students:
            pupil = by_spelling.setdefault(name_key(student.student), Pupil())
            if position in pupil.results or not _is_certain(student, folder.results.exercise):
                apart.append(pupil := Pupil(is_certain=False))
            pupil.results[position] = student
    pupils = [*_joined([pupil for pupil in by_spelling.values() if pupil.results]), *apart]
    entries = (Entry(p.name, identity=p.named.identity, key=str(n)) for n, p in enumerate(pupils))
    return [pupils[int(entry.key)] for entry in in_register_order(entries)]


def _is_certain(student: StudentResult, exercise: str) -> bool:
    name = student.student
    if is_anybody(name, exercise) or is_anonymous(name) or namesakes.is_label(name):
        return False
    return student.state is State.MISSING or not student.identity.in_doubt


def _joined(spellings: list[Pupil]) -> Iterator[Pupil]:
    """`anna_finti` is `Finti Anna`, unless some folder has them both."""
    names = [pupil.name for pupil in spellings]
    lookup, numbers = NameLookup(names), [re.findall(r"\d+", name) for name in names]
    alike = [
        {own} | {other for other in lookup.same(name) if numbers[other] == numbers[own]}
        for own, name in enumerate(names)
    ]
    for own, group in enumerate(alike):
        results = [pair for other in group for pair in spellings[other].results.items()]
        if len(dict(results)) < len(results) or any(alike[other] != group for other in group):
            yield spellings[own]
        elif own == min(group):
            yield Pupil(dict(results))


def doubts_about(pupils: Sequence[Pupil], folders: Sequence[Folder]) -> Iterator[str]:
    if len(folders) < 2:
        return
    for position, folder in enumerate(folders):
        here = [pupil for pupil in pupils if position in pupil.results]
        if all(len(pupil.results) == 1 for pupil in here):
            yield (
                f"Nessuno studente di «{folder.name}» è anche nelle altre cartelle. "
                f"Se la classe è la stessa, {_HOW_TO_JOIN}."
            )
        if unknown := [f"«{pupil.name}»" for pupil in here if not pupil.is_certain]:
            yield (
                f"In «{folder.name}» non è certo chi sia {', '.join(unknown)}: resta a parte, "
                "finché non lo chiarisci nell'elenco e ricorreggi."
            )
    known = [pupil for pupil in pupils if pupil.is_certain and len(pupil.results) < len(folders)]
    lookup = NameLookup(pupil.name for pupil in known)
    near = ((n, lookup.same(p.name) | lookup.partly(p.name)) for n, p in enumerate(known))
    for first, second in sorted({(min(n, m), max(n, m)) for n, others in near for m in others}):
        if not known[first].results.keys() & known[second].results.keys():
            yield (
                f"Tengo distinti «{known[first].name}» e «{known[second].name}». "
                f"Se sono una persona sola, {_HOW_TO_JOIN}."
            )
