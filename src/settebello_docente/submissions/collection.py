"""Listing a class's submissions at once, and reading each only when it is asked for."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello_docente.submissions import layout, names
from settebello_docente.submissions.archive import ESCAPING, open_class_zip
from settebello_docente.submissions.disk import disk_item
from settebello_docente.submissions.grouping import students_in
from settebello_docente.submissions.model import Entry, Item, Submission, Unusable
from settebello_docente.submissions.namesakes import told_apart
from settebello_docente.submissions.platforms import platform_entries
from settebello_docente.submissions.reader import Reader


class Submissions:
    """Sized and iterable, in register order. Iterating reads the files and keeps nothing."""

    def __init__(
        self, entries: Iterable[Entry], exercise: Exercise, ignored: Iterable[str] = ()
    ) -> None:
        self.entries = in_register_order(entries)
        self.ignored = tuple(ignored)
        self._reader = Reader(exercise)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Submission]:
        return map(self._reader.read, self.entries)


class Listing(NamedTuple):
    """Entries under the names that they claim, and the files that are nobody's work."""

    entries: list[Entry]
    ignored: tuple[str, ...] = ()


def in_register_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=_place_in_register)


def _place_in_register(entry: Entry) -> tuple[str, ...]:
    identity = entry.identity
    if identity.surname:
        return names.sort_key(identity.surname)[0], *names.sort_key(entry.student)
    name = names.surname_first(entry.name) if identity.surname_last else entry.student
    return names.sort_key(name)[0], entry.student


def collect(
    path: Path, exercise: Exercise, *, leave_out: Path | None = None, student: str | None = None
) -> Submissions:
    """`path` is a file, a zip, or a folder with an entry per student (but for `leave_out`).

    With `student`, all of it is that student's work, however it is laid out.
    """
    reader = Reader(exercise)
    entries, ignored = list_class(path, reader, leave_out, student)
    submissions = Submissions(told_apart(entries), exercise, ignored)
    submissions._reader = reader
    return submissions


def list_class(
    path: Path, reader: Reader, leave_out: Path | None = None, student: str | None = None
) -> Listing:
    if not path.exists():
        raise UserError(f"Non trovo le consegne: «{path}» non esiste.")
    path = path.resolve()
    root = disk_item(path, leave_out.resolve() if leave_out else None)
    if student is not None:
        return Listing(
            [Entry(names.tidy(student), (root,), key=f"file:{root.name}", is_vouched=True)]
        )
    listed = _listed(path, root)
    entries, items = _from_platform(listed or [root], reader)
    if not entries:
        if listed is None or (found := _class_items(listed, layout.is_zip(root), reader)) is None:
            only = platform_entries([root], reader)[0] or students_in([root], reader)
            return Listing(in_register_order(only))
        items = found
    handed_in = [item for item in items if not layout.is_teachers_file(item)]
    if not entries and len(handed_in) == 1 and root.children and layout.is_zip(handed_in[0]):
        # A folder that holds only the downloaded zip of the class.
        for archive in (p for p in path.iterdir() if names.tidy(p.name) == handed_in[0].name):
            return list_class(archive, reader)
    if not entries and not handed_in:
        raise UserError(f"In «{path}» non c'è nessuna consegna.")
    entries += students_in(handed_in, reader)
    ignored = tuple(item.name for item in items if layout.is_teachers_file(item))
    return Listing(in_register_order(entries), ignored)


def _listed(path: Path, root: Item) -> list[Item] | None:
    """What a folder or a sound zip holds."""
    packed = layout.is_zip(root)
    try:
        items = open_class_zip(path) if packed else root.children() if root.children else None
    except Unusable as problem:
        if packed:
            return None
        raise UserError(str(problem)) from problem
    return None if items is None else layout.visible(items)


def _from_platform(items: list[Item], reader: Reader) -> tuple[list[Entry], list[Item]]:
    """Looks through the folders that unzipping a download wraps around it."""
    for _ in range(3):
        entries, rest = platform_entries(items, reader)
        inner = [item for item in rest if not layout.is_teachers_file(item)]
        if entries or len(inner) != 1 or not inner[0].children:
            break
        try:
            items = layout.visible(inner[0].children())
        except Unusable:
            break
    return entries, rest


def _class_items(items: list[Item], packed: bool, reader: Reader) -> list[Item] | None:
    """The students' entries, or None where the items are all one student's."""
    inside = [item for item in items if item.name != ESCAPING]
    if packed and len(inside) < 2:
        return _unwrapped(items, reader, least=2)
    if layout.is_one_student(inside, reader, packed=packed):
        return None
    return _unwrapped(items, reader, least=3) or items


def _unwrapped(items: list[Item], reader: Reader, least: int) -> list[Item] | None:
    """Zipping or unzipping a class often wraps it in one more folder."""
    for _ in range(2):
        inner = [item for item in items if not layout.is_teachers_file(item)]
        if len(inner) != 1 or not inner[0].children:
            break
        try:
            items = layout.visible(inner[0].children())
        except Unusable:
            break
        if any(item.name == ESCAPING for item in items):
            break
        if len(items) >= least and not layout.is_one_student(items, reader, packed=True):
            return items
    return None
