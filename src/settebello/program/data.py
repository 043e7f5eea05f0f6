"""The files beside the code that go with it: those that it names."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from settebello.program import file_names
from settebello.program.limits import DATA_BYTES, DATA_FILES, megabytes
from settebello.program.outline import short_strings

_OPENS = re.compile(r"open\(|read|pathlib|listdir|scandir|glob\(|exists\(|isfile\(|FileType")
# The worker writes these paths, on any system.
_PORTABLE = re.compile(
    r'(?!(?:con|nul|prn|aux|com\d|lpt\d)\b)[^\0-\x1f\\:*?"<>|]{0,60}[^\W_]', re.I
)


class DataFile(NamedTuple):
    size: int
    # None if it cannot be read: the code then finds no such file.
    read: Callable[[], bytes | None]


def opens_files(source: str) -> bool:
    return bool(_OPENS.search(source))


def named_in(
    sources: Iterable[str], files: Mapping[str, DataFile]
) -> tuple[dict[PurePosixPath, bytes], list[str]]:
    """The contents of the files that the code may mean, and a notice for those left out."""
    if not files or not opens_files(code := "\n".join(sources)):
        return {}, []
    texts = [_normal(text) for text in short_strings(code)]
    words = {word for text in texts for word in text.split("/")}
    endings = {
        "." + text.rpartition(".")[2] for text in texts if re.search(r"(^|[*}])\.\w+$", text)
    }
    exact, guessed = [], []
    for path in map(PurePosixPath, sorted(files)):
        name = PurePosixPath(path.name.lower())
        if name.name in words:
            exact.append(path)
        elif not file_names.is_handout(path) and (
            name.suffix in endings or {name.stem, path.parent.name.lower()} & words - {""}
        ):
            guessed.append(path)
    found: dict[PurePosixPath, bytes] = {}
    notices: list[str] = []
    room = DATA_BYTES
    for path in (*exact, *guessed):
        file = files[str(path)]
        if file.size <= room and len(found) < DATA_FILES:
            if (content := file.read()) is not None:
                found[path], room = content, room - len(content)
        elif path in exact and not notices:
            notices.append(
                f"Nelle prove manca «{path.name}»: i file di dati possono essere al massimo "
                f"{DATA_FILES}, per {megabytes(DATA_BYTES)} in tutto."
            )
    return found, notices


def laid_out(
    found: Mapping[PurePosixPath, bytes], root: PurePosixPath, folder: PurePosixPath, code: str
) -> dict[str, bytes]:
    """By their paths from `root`, and from wherever else the student may have run the code.

    Code written on Windows may also spell a path in another case, or with backslashes.
    """
    data: dict[str, bytes] = {}
    starts = [root, *(start for start in (folder, *folder.parents) if root in start.parents)]
    starts += [path.parent for path in found] if "chdir" in code else []
    for start in starts:
        for path, content in found.items():
            parts = path.relative_to(start).parts if start in path.parents else ()
            if parts and all(map(_PORTABLE.fullmatch, parts)):
                data.setdefault("/".join(parts), content)
    by_spelling = {_normal(name): content for name, content in data.items()}
    for text in short_strings(code) if data else ():
        if _normal(text) in by_spelling and len(data) < 4 * DATA_FILES:
            data.setdefault(
                text.replace("\\\\", "\\").removeprefix("./"), by_spelling[_normal(text)]
            )
    return data


def _normal(path: str) -> str:
    return re.sub(r"\\+", "/", path).lower().removeprefix("./")
