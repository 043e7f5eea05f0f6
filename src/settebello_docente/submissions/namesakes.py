"""Telling apart, for whoever reads the results, entries that have one name."""

from collections import Counter
from dataclasses import replace

from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.names import name_key

_SHARED_NAME = "Più consegne portano questo nome: sono state corrette una per una."


def label(name: str, reference: str) -> str:
    """Teachers copy it into their overrides, so its spelling is fixed."""
    return f"{name} [{reference}]"


def is_label(student: str) -> bool:
    return " [" in student and student.endswith("]")


def told_apart(entries: list[Entry]) -> list[Entry]:
    """Anyone can type any name in a file, so entries that claim one name are never merged."""
    claims = Counter(name_key(entry.student) for entry in entries)
    return [
        replace(
            entry,
            student=label(entry.student, entry.reference),
            shared_name=entry.name,
            notices=(*entry.notices, _SHARED_NAME),
        )
        if claims[name_key(entry.student)] > 1 and entry.items
        else entry
        for entry in entries
    ]
