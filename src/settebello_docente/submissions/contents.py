"""Walking one student's folders and zips, within the limits, down to the text of each file."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from c64card.encoding import SAVE_AGAIN, decode
from settebello_docente.submissions import limits, names
from settebello_docente.submissions.archive import open_zip
from settebello_docente.submissions.limits import megabytes
from settebello_docente.submissions.model import Item, State, Unusable
from settebello_docente.submissions.notebook import notebook_code

_SIGNATURES = {
    b"%PDF": "un PDF",
    b"{\\rtf": "un documento RTF",
    b"\xd0\xcf\x11\xe0": "un documento di Word",
    b"PK\x03\x04": "un documento di Word o uno zip",
    b"\x89PNG": "un'immagine",
    b"\xff\xd8\xff": "un'immagine",
}


@dataclass
class Contents:
    """`sources` maps paths to text; `problems` tells why other files could not be used."""

    sources: dict[str, str] = field(default_factory=dict)
    problems: list[Unusable] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    _files: int = 0
    _expanded: int = 0
    _code: int = 0

    @classmethod
    def of(cls, items: Iterable[Item]) -> "Contents":
        """Raises Unusable when the whole submission is refused."""
        contents = cls()
        for item in items:
            contents._visit(item, item.name, 0)
        return contents

    def _visit(self, item: Item, path: str, zips: int) -> None:
        self._admit(item, path, zips)
        try:
            inside = self._open(item, path)
        except Unusable as problem:
            self.problems.append(problem.with_traceback(None))
            return
        if _is_virtual_environment(inside):
            return
        for child in inside:
            if not names.is_junk(child.name):
                self._visit(child, f"{path}/{child.name}", zips + (item.read is not None))

    def _admit(self, item: Item, path: str, zips: int) -> None:
        self._files += 1
        # Outside a zip one large file, such as a video, is harmless: it is never read.
        self._expanded += item.size if zips else min(item.size, limits.NOTEBOOK_BYTES)
        if item.refusal:
            reason = item.refusal
        elif self._files > limits.FILES:
            reason = f"La consegna contiene troppi file: il limite è {limits.FILES}."
        elif path.count("/") > limits.FOLDER_DEPTH:
            reason = f"Troppe cartelle una dentro l'altra: il limite è {limits.FOLDER_DEPTH}."
        elif zips > limits.ARCHIVE_DEPTH:
            reason = f"Troppi zip uno dentro l'altro: il limite è {limits.ARCHIVE_DEPTH}."
        elif self._expanded > limits.EXPANDED_BYTES:
            reason = (
                f"Aperti gli zip, i file superano il limite di {megabytes(limits.EXPANDED_BYTES)}."
            )
        elif self._code > limits.ALL_CODE_BYTES:
            reason = f"Il codice supera in tutto il limite di {megabytes(limits.ALL_CODE_BYTES)}."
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
        if name.endswith(".zip"):
            return open_zip(item.name, _read(item, limits.ARCHIVE_BYTES))
        if name.endswith((*names.CODE_SUFFIXES, ".py.txt", ".ipynb.txt", ".ipynb.json")):
            self._keep(path, _text(item))
        elif (name.endswith(".txt") or "." not in name) and item.size <= limits.CODE_BYTES:
            self._keep_if_text(item, path)
        else:
            self.other_files.append(item.name)
        return []

    def _keep_if_text(self, item: Item, path: str) -> None:
        try:
            text = _text(item)
        except Unusable:
            text = ""
        if "class " in text or "def " in text:
            self._keep(path, text)
        else:
            self.other_files.append(item.name)

    def _keep(self, path: str, text: str) -> None:
        self._code += len(text)
        # Two spellings of one folder's name can hold files of the same name.
        while self.sources.get(path, text) != text:
            path = f"copia/{path}"
        self.sources[path] = text


def _is_virtual_environment(items: list[Item]) -> bool:
    files = [item.name.lower() for item in items]
    return "pyvenv.cfg" in files and not any(name.endswith(names.CODE_SUFFIXES) for name in files)


def _read(item: Item, limit: int) -> bytes:
    if item.size > limit:
        raise Unusable(State.REFUSED, f"«{item.name}» supera il limite di {megabytes(limit)}.")
    assert item.read
    return item.read()


def _text(item: Item) -> str:
    is_notebook = ".ipynb" in item.name.lower()
    data = _read(item, limits.NOTEBOOK_BYTES if is_notebook else limits.CODE_BYTES)
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), "")
    if (text := "" if kind else decode(data)) is None:
        raise Unusable(State.WRONG_FORMAT, f"«{item.name}» {SAVE_AGAIN}.")
    # Some editors and copies pad a file with NULs, or end it with Ctrl-Z.
    text = text.rstrip("\0\x1a")
    if kind or "\0" in text:
        message = f"«{item.name}» è in realtà {kind or 'un file binario'}, non codice Python."
        raise Unusable(State.WRONG_FORMAT, message)
    if text.strip() and (is_notebook or (text.lstrip()[0] == "{" and '"cells"' in text)):
        text = notebook_code(item.name, text)
    return text
