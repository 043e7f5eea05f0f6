"""Who has which profile, from the roster's `Profilo` column."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from settebello.errors import UserError
from settebello_docente.roster.people import Person
from settebello_docente.submissions.names import name_key

_NONE = ("", "no", "nessuno")
_REFERENCE = re.compile(r" \[.*\]\Z")


def profile_key(typed: str | None) -> str:
    """`P.D.P.` is `pdp`, and `obiettivi minimi` is `obiettivi_minimi`."""
    return re.sub(r"[\W_]", "", name_key(typed or ""))


def names_a_profile(person: Person) -> bool:
    return profile_key(person.profile) not in _NONE


class Profiles:
    """Its errors name a row, never the student."""

    def __init__(self, people: Sequence[Person], known: Collection[str], roster: Path | None):
        self._by_label: dict[str, str] = {}
        for person in people:
            if not (known and names_a_profile(person)):
                self._by_label[person.label] = ""
                continue
            found = [name for name in known if profile_key(name) == profile_key(person.profile)]
            if len(found) != 1:
                raise UserError(
                    f"{roster}, riga {person.line}: il profilo «{person.profile}» "
                    f"{'può essere più di uno' if found else 'non è'} tra quelli delle "
                    f"impostazioni ({', '.join(known)}). Correggi la cella, o svuotala."
                )
            self._by_label[person.label] = found[0]

    @property
    def used(self) -> list[str]:
        return sorted({*self._by_label.values()} - {""})

    def of(self, student: str) -> str:
        """Empty for none. Two submissions under one name both have that student's."""
        return self._by_label.get(student, self._by_label.get(_REFERENCE.sub("", student), ""))
