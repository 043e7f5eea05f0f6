"""Listing a class's submissions at once, and reading each only when it is asked for."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.program import file_names
from settebello.program.assignment import Assignment
from settebello_docente.submissions import layout, names
from settebello_docente.submissions.archive import ESCAPING, open_class_zip
from settebello_docente.submissions.disk import disk_item
from settebello_docente.submissions.model import Entry, Item, Submission, Unusable
from settebello_docente.submissions.platforms import platform_entries
from settebello_docente.submissions.reading import read_entry


class Submissions:
    """Sized and iterable, in register order. Iterating reads the files and keeps nothing."""

    def __init__(
        self, entries: Iterable[Entry], exercise: Exercise, ignored: Iterable[str] = ()
    ) -> None:
        self.entries = sorted(entries, key=_register_order)
        self.ignored = tuple(ignored)
        self._assignment = Assignment(exercise)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Submission]:
        return (read_entry(entry, self._assignment) for entry in self.entries)


def _register_order(entry: Entry) -> tuple[str, ...]:
    identity = entry.identity
    if identity.surname:
        return names.sort_key(identity.surname)[0], *names.sort_key(entry.student)
    name = names.surname_first(entry.student) if identity.surname_last else entry.student
    return names.sort_key(name)[0], entry.student


def collect(
    path: Path, exercise: Exercise, *, leave_out: Path | None = None, student: str | None = None
) -> Submissions:
    """`path` is a file, a zip, or a folder with an entry per student (but for `leave_out`).

    With `student`, all of it is that student's work, however it is laid out.
    """
    if not path.exists():
        raise UserError(f"Non trovo le consegne: «{path}» non esiste.")
    assignment = Assignment(exercise)
    path = path.resolve()
    root = disk_item(path, leave_out.resolve() if leave_out else None)
    if student is not None:
        return Submissions([Entry(names.tidy(student), (root,))], exercise)
    listed = _listed(path, root)
    entries, items = _from_platform(listed or [root], assignment)
    if not entries:
        if listed is None or (found := _class_items(listed, _is_zip(root), assignment)) is None:
            only = platform_entries([root], assignment)[0] or [_only_entry(root, assignment)]
            return Submissions(only, exercise)
        items = found
    handed_in = [item for item in items if not layout.is_teachers_file(item)]
    if not entries and len(handed_in) == 1 and root.children and _is_zip(handed_in[0]):
        # A folder that holds only the downloaded zip of the class.
        for archive in (p for p in path.iterdir() if names.tidy(p.name) == handed_in[0].name):
            return collect(archive, exercise)
    if not entries and not handed_in:
        raise UserError(f"In «{path}» non c'è nessuna consegna.")
    entries = layout.with_unique_names(entries + layout.entries_of(handed_in, assignment))
    ignored = (item.name for item in items if layout.is_teachers_file(item))
    return Submissions(entries, exercise, ignored)


def _is_zip(item: Item) -> bool:
    return item.read is not None and item.name.lower().endswith(".zip")


def _only_entry(root: Item, assignment: Assignment) -> Entry:
    label = root.name if root.children else file_names.stem(root.name)
    return layout.named(label, [root], assignment)


def _listed(path: Path, root: Item) -> list[Item] | None:
    """What a folder or a sound zip holds."""
    packed = _is_zip(root)
    try:
        items = open_class_zip(path) if packed else root.children() if root.children else None
    except Unusable as problem:
        if packed:
            return None
        raise UserError(str(problem)) from problem
    return None if items is None else layout.visible(items)


def _from_platform(items: list[Item], assignment: Assignment) -> tuple[list[Entry], list[Item]]:
    """Looks through the folders that unzipping a download wraps around it."""
    for _ in range(3):
        entries, rest = platform_entries(items, assignment)
        inner = [item for item in rest if not layout.is_teachers_file(item)]
        if entries or len(inner) != 1 or not inner[0].children:
            break
        try:
            items = layout.visible(inner[0].children())
        except Unusable:
            break
    return entries, rest


def _class_items(items: list[Item], packed: bool, assignment: Assignment) -> list[Item] | None:
    """The students' entries, or None where the items are all one student's."""
    inside = [item for item in items if item.name != ESCAPING]
    if packed and len(inside) < 2:
        return _unwrapped(items, assignment, least=2)
    if layout.is_one_student(inside, assignment, packed=packed):
        return None
    return _unwrapped(items, assignment, least=3) or items


def _unwrapped(items: list[Item], assignment: Assignment, least: int) -> list[Item] | None:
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
        if len(items) >= least and not layout.is_one_student(items, assignment, packed=True):
            return items
    return None
