"""Telling a class's folder or zip from one student's, and whose each entry is."""

from dataclasses import replace
from itertools import islice

from settebello.program import file_names
from settebello.program.code import imported_words
from settebello.program.outline import definitions
from settebello_docente.submissions import names, people_names
from settebello_docente.submissions.contents import holds_code
from settebello_docente.submissions.model import Entry, Item, Submission
from settebello_docente.submissions.reader import Reader

_TEACHERS_FILES = (".toml", ".csv", ".xlsx", ".xls", ".ods", ".md", ".json")
_PROJECT_FOLDERS = {"src", "test", "tests", "docs", "immagini", "dati", "data", "assets"}
_ENTRY_POINTS = ("__init__.py", "__main__.py", "main.py")
_HANDED_IN = (".zip", *file_names.DOCUMENTS, *file_names.OTHER_ARCHIVES)
# One student may leave this many versions of the work side by side.
_MOST_VERSIONS = 3
_MOST_MODULES = 20


def visible(items: list[Item]) -> list[Item]:
    return [item for item in items if not file_names.is_junk(item.name)]


def is_zip(item: Item) -> bool:
    return item.read is not None and item.name.lower().endswith(".zip")


def is_teachers_file(item: Item) -> bool:
    name = item.name.lower()
    if item.children or not name.endswith(_TEACHERS_FILES) or ".ipynb" in name:
        return False
    return not (name.endswith(".json") and holds_code(item))


def is_one_student(items: list[Item], reader: Reader, *, packed: bool) -> bool:
    """Whether these are one program's files. `packed`: they came in a zip or a lone sub-folder."""
    if _is_package_project(items, reader):
        return True
    own, others = [], []
    for item in items:
        if not item.children and file_names.is_named_after(reader.exercise.name, item.name):
            own.append(item)
        elif item.name.lower() not in _PROJECT_FOLDERS and not is_teachers_file(item):
            others.append(item)
    if not own:
        if not others:
            return any(item.children for item in items)
        return packed and _is_one_program(others, reader)
    if packed:
        own += [i for i in others if not i.children and reader.exercise.name in i.name.lower()]
    if len({file_names.stem(item.name) for item in own}) > (_MOST_VERSIONS if packed else 1):
        return False
    versions = [reader.look_at([item]) for item in own]
    if len({version.declared_name for version in versions} - {""}) > 1:
        return False
    # What the main file imports is a part of it, not a classmate's work.
    imported = {word for version in versions for word in _imports(version)}
    others = [item for item in others if label_of(item) not in imported and item not in own]
    if not packed and any(i.children or i.name.lower().endswith(_HANDED_IN) for i in others):
        return False
    return not any(_stands_alone(item, reader) for item in others)


def _is_package_project(items: list[Item], reader: Reader) -> bool:
    """A package's own files, or a `main.py` beside the one folder that has the work."""
    if not any(item.name in _ENTRY_POINTS for item in items):
        return False
    works = {item: work for item in items if (work := reader.look_at([item])).program}
    if any(item.name == "__init__.py" for item in items):
        # Classmates' files would all define the same names.
        texts = (w.program.source_of(w.program.shown_as) for w in works.values() if w.program)
        defined = [name for text in texts for name in definitions(text)]
        return len(defined) == len(set(defined))
    return len(works) == 1 and all(item.children and item.name.islower() for item in works)


def _imports(submission: Submission) -> set[str]:
    program = submission.program
    return imported_words("\n".join(program.files.values())) if program else set()


def _stands_alone(item: Item, reader: Reader) -> bool:
    submission = reader.look_at([item])
    return submission.program is not None and reader.exercise.name not in _imports(submission)


def _is_one_program(items: list[Item], reader: Reader) -> bool:
    """For files of which none is named after the exercise."""
    if any(item.children or item.name.lower().endswith(_HANDED_IN) for item in items):
        return False
    programs = (s for item in items if (s := reader.look_at([item])).program)
    parts = list(islice(programs, _MOST_MODULES + 1))
    if len(parts) == 1:
        return sum(item.name.lower().endswith(file_names.CODE_SUFFIXES) for item in items) <= 1
    imported = {word for part in parts for word in _imports(part)}
    return sum(file_names.stem(part.file) not in imported for part in parts) == 1


def entries_of(items: list[Item], reader: Reader) -> list[Entry]:
    """One entry for each name: `Rossi.py`, `rossi.zip` and `Rossi/` are one student's."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(names.name_key(label_of(item)), []).append(item)
    entries: dict[str, Entry] = {}
    for group in groups.values():
        for own in _by_author(group, reader):
            entry = named(label_of(own[0]), own, reader)
            while entry.key in entries:  # a zip may have a file and a folder of one name
                entry = replace(entry, key=f"{entry.key}/")
            entries[entry.key] = entry
    return list(entries.values())


def _by_author(items: list[Item], reader: Reader) -> list[list[Item]]:
    """In a Classroom folder `compito.py` and `Compito.ipynb` are two students' files."""
    if len(items) == 1 or people_names.names_somebody(reader.exercise.name, label_of(items[0])):
        return [items]
    groups: dict[str, list[Item]] = {}
    for item in items:
        author = names.name_key(reader.look_at([item]).declared_name)
        groups.setdefault(author or f"/{item.name}", []).append(item)
    return list(groups.values())


def label_of(item: Item) -> str:
    return item.name if item.children else file_names.stem(item.name)


def named(label: str, items: list[Item], reader: Reader) -> Entry:
    """Where the file is named after the exercise, the STUDENTE line says whose it is."""
    module = reader.exercise.name
    in_name = label
    if module in label.lower() or not people_names.names_somebody(module, label):
        # Classroom calls each student's copy of an attachment `Name - title`.
        authors = [part for part in label.split(" - ") if people_names.names_somebody(module, part)]
        in_name = authors[0].strip() if len(authors) == 1 else label
        label = reader.look_at(items).declared_name or in_name
    key = "file:" + "/".join(item.name for item in items)
    return Entry(label, tuple(items), key=key, filed_as=in_name)
