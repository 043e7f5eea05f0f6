"""Walking one student's folders and zips, within the limits, down to the text of each file."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from settebello.program import file_names
from settebello.program.data import DataFile, opens_files
from settebello.program.errors import Damaged, NotCode, TooLarge, UnusableFile
from settebello.program.limits import ALL_CODE_BYTES, NOTEBOOK_BYTES, megabytes
from settebello.program.reading import source_in
from settebello_docente.submissions import limits
from settebello_docente.submissions.archive import open_zip
from settebello_docente.submissions.model import Item, State, Unusable, Writing
from settebello_docente.submissions.writings import may_hold_an_answer, writing_in

_STATES = {TooLarge: State.REFUSED, NotCode: State.WRONG_FORMAT, Damaged: State.UNREADABLE}


@dataclass
class Contents:
    """`sources` maps paths to text; `problems` tells why other files could not be used."""

    sources: dict[str, str] = field(default_factory=dict)
    problems: list[Unusable] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    data: dict[str, DataFile] = field(default_factory=dict)
    writings: list[Writing] = field(default_factory=list)
    _with_writings: bool = False
    _files: int = 0
    _expanded: int = 0
    _code: int = 0

    @classmethod
    def of(cls, item: Item, *, with_writings: bool = False) -> "Contents":
        """Raises Unusable when the whole submission is refused."""
        contents = cls(_with_writings=with_writings)
        contents._visit(item, item.name, 0)
        if item.read and contents.sources and not any(map(opens_files, contents.sources.values())):
            contents.data.clear()  # they would keep the whole zip in memory
        return contents

    @classmethod
    def joined(cls, parts: Iterable["Contents"]) -> "Contents":
        """One student's several items, which share the limits."""
        whole = cls()
        for part in parts:
            whole._files += part._files
            whole._expanded += part._expanded
            whole._admit_totals()
            for path, text in part.sources.items():
                whole._keep(path, text)
            whole.problems += part.problems
            whole.other_files += part.other_files
            whole.data |= part.data
            whole.writings += part.writings
        return whole

    def _visit(self, item: Item, path: str, zips: int) -> None:
        self._admit(item, path, zips)
        try:
            inside = self._open(item, path)
        except Unusable as problem:
            if problem.state is State.FAULT:
                raise
            self.problems.append(problem.bare())
            return
        if file_names.is_virtual_environment([child.name for child in inside]):
            return
        for child in inside:
            if not file_names.is_junk(child.name):
                self._visit(child, f"{path}/{child.name}", zips + (item.read is not None))

    def _admit(self, item: Item, path: str, zips: int) -> None:
        self._files += 1
        # Outside a zip one large file, such as a video, is harmless: it is never read.
        self._expanded += item.size if zips else min(item.size, NOTEBOOK_BYTES)
        if item.refusal:
            reason = item.refusal
        elif path.count("/") > limits.FOLDER_DEPTH:
            reason = f"Troppe cartelle una dentro l'altra: il limite è {limits.FOLDER_DEPTH}."
        elif zips > limits.ARCHIVE_DEPTH:
            reason = f"Troppi zip uno dentro l'altro: il limite è {limits.ARCHIVE_DEPTH}."
        else:
            self._admit_totals()
            return
        raise Unusable(State.REFUSED, reason)

    def _admit_totals(self) -> None:
        if self._files > limits.FILES:
            reason = f"La consegna contiene troppi file: il limite è {limits.FILES}."
        elif self._expanded > limits.EXPANDED_BYTES:
            reason = (
                f"Aperti gli zip, i file superano il limite di {megabytes(limits.EXPANDED_BYTES)}."
            )
        elif self._code > ALL_CODE_BYTES:
            reason = f"Il codice supera in tutto il limite di {megabytes(ALL_CODE_BYTES)}."
        else:
            return
        raise Unusable(State.REFUSED, reason)

    def _open(self, item: Item, path: str) -> list[Item]:
        """Take in a file, or return what a folder or a zip holds."""
        name = item.name.lower()
        if item.is_link:
            message = f"«{item.name}» è un collegamento, non un vero file: non lo seguo."
            raise Unusable(State.REFUSED, message)
        if item.children:
            return item.children()
        if self._with_writings and may_hold_an_answer(item):
            data = _read(item, NOTEBOOK_BYTES)
            self.writings.append(writing_in(item.name, data))
            item = replace(item, read=lambda: data)
        if name.endswith(".zip"):
            return open_zip(item.name, _read(item, limits.ARCHIVE_BYTES))
        if (source := _source(item)) is None:
            self.other_files.append(item.name)
            self.data[path] = DataFile(item.size, partial(_content, item))
        else:
            self._keep(path, source)
        return []

    def _keep(self, path: str, text: str) -> None:
        self._code += len(text)
        # Two spellings of one folder's name can hold files of the same name.
        while self.sources.get(path, text) != text:
            path = f"copia/{path}"
        self.sources[path] = text


def _read(item: Item, limit: int) -> bytes:
    if item.size > limit:
        raise Unusable(State.REFUSED, f"«{item.name}» supera il limite di {megabytes(limit)}.")
    assert item.read
    return item.read()


def _content(item: Item) -> bytes | None:
    try:
        return _read(item, item.size)
    except Unusable as problem:
        if problem.state is State.FAULT:
            raise
        return None


def _source(item: Item) -> str | None:
    assert item.read
    try:
        return source_in(item.name, item.size, item.read)
    except UnusableFile as error:
        raise Unusable(_STATES[type(error)], str(error)) from error
    except Unusable as problem:
        if problem.state is State.FAULT or file_names.is_code(item.name):
            raise
        return None


def holds_code(item: Item) -> bool:
    """Also when it is too damaged to be read: that is for its author to be told."""
    try:
        return item.read is not None and _source(item) is not None
    except Unusable:
        return True
