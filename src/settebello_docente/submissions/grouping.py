"""Opening the folders and zips that hold several students, such as `Fila A/`, at any depth."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from settebello.program import file_names
from settebello_docente.submissions import layout, limits, people_names
from settebello_docente.submissions.archive import open_zip
from settebello_docente.submissions.model import Entry, Item, State, Unusable
from settebello_docente.submissions.platforms import is_moodles, platform_entries
from settebello_docente.submissions.reader import Reader
from settebello_docente.submissions.works import Work, distinct

_NUMBERED_COPY = re.compile(r"\(\d+\)$")


def students_in(items: list[Item], reader: Reader, folder: str = "") -> list[Entry]:
    """`folder` is the path of the group that holds the items, with its last slash."""
    single, entries = [], []
    for item in items:
        inside = _group_members(item, reader) if folder.count("/") < limits.FOLDER_DEPTH else []
        if not inside:
            single.append(item)
            continue
        reader.forget([item])
        path = f"{folder}{item.name}/"
        downloaded, rest = platform_entries(inside, reader)
        entries += [_within(path, entry) for entry in downloaded]
        entries += students_in(rest, reader, path)
    return entries + [_within(folder, entry) for entry in layout.entries_of(single, reader)]


def _within(folder: str, entry: Entry) -> Entry:
    kind, _, place = entry.key.partition(":")
    return replace(entry, folder=folder, key=f"{kind}:{folder}{place}")


def _group_members(item: Item, reader: Reader) -> list[Item]:
    """Nothing, where the item is one student's."""
    module, label = reader.exercise.name, layout.label_of(item)
    if not (item.children or layout.is_zip(item)):
        return []
    if not people_names.names_a_group(module, label):
        is_lone_file = item.children and _is_lone_file(_inside(item, reader))
        if is_lone_file or not _are_several_students(module, label, reader.works([item])):
            return []
        return _inside(item, reader)
    inside = _inside(item, reader)
    if len(inside) == 1:
        is_named = people_names.names_somebody(module, layout.label_of(inside[0]))
        return inside if is_named or _group_members(inside[0], reader) else []
    authors = {work.author or work.path for work in reader.works([item])}
    is_one = len(authors) < 2 and layout.is_one_student(inside, reader, packed=True)
    return [] if is_one else inside


def _is_lone_file(items: list[Item]) -> bool:
    return len(items) == 1 and not (items[0].children or layout.is_zip(items[0]))


def _inside(item: Item, reader: Reader) -> list[Item]:
    try:
        if item.children:
            items = item.children()
        elif item.read and item.size <= limits.ARCHIVE_BYTES:
            # Opening it as a group must not get a zip round the limits.
            if reader.look_at([item]).state is State.REFUSED:
                return []
            items = open_zip(item.name, item.read())
        else:
            return []
    except Unusable:
        return []
    return [item for item in layout.visible(items) if not layout.is_teachers_file(item)]


def _are_several_students(module: str, label: str, works: list[Work]) -> bool:
    """For a folder or zip whose name does not say that it is a group."""
    paths = [PurePosixPath(work.path) for work in works]
    if len({part for path in paths for part in path.parts[1:] if is_moodles(part)}) > 1:
        return True
    if people_names.names_somebody(module, label):
        authors = distinct(module, (_sure_author(module, work) for work in works))
        is_owner = any(people_names.agree(module, label, author) for author in authors)
        return len(authors) > 1 and not is_owner
    if len(distinct(module, (work.author for work in works))) > 1:
        return True
    # Drive numbers the files of students who kept the skeleton's name.
    is_numbered = any(_NUMBERED_COPY.search(file_names.stem(path.name)) for path in paths)
    return is_numbered and len(works) > 1 and not all(work.signature for work in works)


def _sure_author(module: str, work: Work) -> str:
    if people_names.is_full_signature(module, work.signature):
        return work.signature
    return work.filed_as if people_names.capitalised_words(module, work.filed_as) > 1 else ""
