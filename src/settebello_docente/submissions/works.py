"""The separate programs among some files, and what each says about its author."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from settebello.program import file_names
from settebello.program.assignment import Assignment
from settebello.program.choice import Chooser
from settebello_docente.submissions.names import declared_name
from settebello_docente.submissions.people_names import agree, person_words


@dataclass(frozen=True)
class Work:
    path: str
    # Both are "" where they name nobody. `filed_as` is a file or folder inside the entry.
    signature: str
    filed_as: str
    # Equal for copies of one program; 0 for a skeleton that was only signed.
    fingerprint: int

    @property
    def author(self) -> str:
        return self.signature or self.filed_as


def works_in(sources: dict[str, str], assignment: Assignment) -> list[Work]:
    """The one that would be graded comes first. A module of another program is not one."""
    module, works = assignment.module, []
    candidates = Chooser(assignment, sources).candidates()
    parts = {part for candidate in candidates for part in candidate.modules}
    for candidate in candidates:
        main, best = candidate.main, candidates[0]
        signature = declared_name(main.text)
        signature = signature if person_words(module, signature) else ""
        filed_as = _name_in(module, main.path)
        written = assignment.required & main.defined.keys()
        is_part = main in parts or not (written & best.defined.keys() or signature or filed_as)
        changed = candidate.is_begun(assignment)
        if candidate is best or ((changed or signature) and not is_part):
            code = ("".join(candidate.defined.get(n, "").split()) for n in assignment.required)
            works.append(Work(str(main.path), signature, filed_as, changed and hash(tuple(code))))
    return works


def _name_in(module: str, path: PurePosixPath) -> str:
    labels = map(file_names.stem, reversed(path.parts[1:]))
    named = [label for label in labels if person_words(module, label)]
    return max(named, key=lambda label: label[0].isupper(), default="")


def distinct(module: str, authors: Iterable[str]) -> list[str]:
    """One spelling for each person, the longest."""
    found: list[str] = []
    for author in sorted(filter(None, authors), key=lambda author: (-len(author), author)):
        if not any(agree(module, author, other) for other in found):
            found.append(author)
    return found
