"""Downloads from Moodle and Canvas, where each name says whose the file is."""

import re
from collections import defaultdict
from dataclasses import replace

from settebello.program import file_names
from settebello_docente.submissions import names
from settebello_docente.submissions.model import Entry, Identity, Item
from settebello_docente.submissions.reader import Reader

_MOODLE = re.compile(
    r"(?P<owner>(?P<name>.+?)_(?P<id>\d{1,18}))_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?"
)
# Canvas lowers the name's case and keeps its underscores, but for those around a number.
_CANVAS = re.compile(
    r"(?P<name>(?:LATE_)?anon|[^\WA-Z]+?)(?P<late>_LATE)?_(?P<id>\d+|(?<=anon_)[^\W_]+)"
    r"_(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)
# Canvas calls a file that is handed in again `carte-1.py`, which no import would find.
_RESUBMITTED = re.compile(r"-\d+(?=\.py$)")


def platform_entries(items: list[Item], reader: Reader) -> tuple[list[Entry], list[Item]]:
    """An entry for each student that a platform names, and the items that are not a platform's."""
    moodle = {item.name: m for item in items if (m := _MOODLE.fullmatch(item.name))}
    if moodle:
        found, entries = moodle, [_from_moodle(group) for group in _by_student(items, moodle)]
    else:
        found = {i.name: m for i in items if not i.children and (m := _CANVAS.fullmatch(i.name))}
        # A student can happen on such a name; only Canvas gives one to most of a class.
        others = [item.name for item in items if item.name not in found]
        if len(others) > len(found) or any(
            file_names.is_named_after(reader.exercise.name, name) for name in others
        ):
            return [], items
        entries = [_from_canvas(group, reader) for group in _by_student(items, found)]
    return entries, [item for item in items if item.name not in found]


def is_moodles(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name))


_Group = list[tuple[Item, re.Match[str]]]


def _by_student(items: list[Item], matches: dict[str, re.Match[str]]) -> list[_Group]:
    groups: defaultdict[tuple[str, str], _Group] = defaultdict(list)
    for item in items:
        if match := matches.get(item.name):
            groups[match["name"], match["id"]].append((item, match))
    return list(groups.values())


def _from_moodle(group: _Group) -> Entry:
    first = group[0][1]
    files = [replace(item, name=match["file"] or item.name) for item, match in group]
    if not all(item.children for item in files):
        files = [_folder(first["owner"], files)]
    identity = Identity(surname_last=True, moodle_id=first["id"])
    return Entry(
        first["name"].strip(),
        tuple(files),
        identity=identity,
        key=f"moodle:{first['owner']}",
        is_vouched=True,
    )


def _from_canvas(group: _Group, reader: Reader) -> Entry:
    first = group[0][1]
    files = [replace(item, name=match["file"] or item.name) for item, match in group]
    plain = [replace(item, name=_RESUBMITTED.sub("", item.name)) for item in files]
    if len({item.name for item in plain}) == len(files):
        files = plain
    name = first["name"].removeprefix("LATE_")
    owner, late = f"{name}_{first['id']}", "LATE_" in first[0][: first.start("id")]
    entry = Entry(
        owner if name == "anon" else name,
        (_folder(owner, files),),
        ("Secondo Canvas la consegna è arrivata in ritardo.",) if late else (),
        key=f"canvas:{owner}",
        is_vouched=True,
    )
    # Canvas runs surname and name together; the STUDENTE line can put the spaces back.
    declared = reader.look_at(entry.items).declared_name
    for spelling in names.rotations(declared.split()):
        if names.letters(" ".join(spelling)) == names.letters(entry.student):
            return replace(entry, student=" ".join(spelling))
    return entry


def _folder(name: str, files: list[Item]) -> Item:
    return Item(name, children=lambda: files)
