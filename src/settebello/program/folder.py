"""The source files in a folder on the student's own disk."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from settebello.errors import UserError
from settebello.files import cannot_read
from settebello.program import file_names
from settebello.program.data import DataFile
from settebello.program.limits import ALL_CODE_BYTES
from settebello.program.modules import Source
from settebello.program.reading import source_in

# The folder may be a whole desktop, and `prova --continua` lists it many times a second.
_MOST_ENTRIES = 500
_SIGNS_OF_A_COURSE = {"soluzioni", "nbgrader_config.py"}


@dataclass
class Folder:
    """Texts and problems by `key`, which starts with the folder's name, as in a submission."""

    path: Path
    sources: dict[str, str] = field(default_factory=dict)
    problems: dict[str, UserError] = field(default_factory=dict)
    data: dict[str, DataFile] = field(default_factory=dict)

    @classmethod
    def around(cls, main: Path, *, below: bool = True, top: Path | None = None) -> "Folder":
        """`main`, if it exists, and the files beside it (or in `top`); with `below`, deeper too."""
        folder, size = cls(top or main.parent), 0
        others = [file for file in files_in(folder.path, below=below) if file != main]
        for file in [main, *others] if main.is_file() else others:
            if size > ALL_CODE_BYTES:
                break
            try:
                text = _read(file)
            except UserError as problem:
                folder.problems[folder.key(file)] = problem
                continue
            if text is not None:
                folder.sources[folder.key(file)] = text
                size += len(text)
            else:
                with suppress(OSError):
                    data = DataFile(file.stat().st_size, partial(_content, file))
                    folder.data[folder.key(file)] = data
        return folder

    def key(self, file: Path) -> str:
        return file.relative_to(self.path.parent).as_posix()

    def file(self, key: str | PurePosixPath) -> Path:
        return self.path.parent / key

    def source(self, file: Path) -> Source:
        """Raises the reason why the file could not be read."""
        if (key := self.key(file)) not in self.sources:
            raise self.problems.get(key) or UserError(f"Non trovo più {file}.")
        return Source(PurePosixPath(key), self.sources[key])


def files_in(top: Path, *, below: bool = True) -> list[Path]:
    """The files that may be code or data, outermost first. A teacher's course is never searched."""
    files, folders, seen = [], [top], 0
    for folder in folders:
        if seen > _MOST_ENTRIES:
            break
        with suppress(OSError), os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
            names = [entry.name for entry in entries]
            seen += len(names)
            if folder != top and file_names.is_virtual_environment(names):
                continue
            descend = below and _SIGNS_OF_A_COURSE.isdisjoint(names)
            for entry in entries:
                name = entry.name
                if file_names.is_junk(name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders += [folder / name] if descend else []
                elif entry.is_file():
                    files.append(folder / name)
    return files


def _read(file: Path) -> str | None:
    try:
        return source_in(file.name, file.stat().st_size, file.read_bytes)
    except OSError as error:
        raise cannot_read(file, error) from error


def _content(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None


def is_project(top: Path, module: str) -> bool:
    """Whether `top` has one `src/<module>.py`, or a `main.py` that names its folder."""
    files = files_in(top)
    found = [file for file in files if file.name == f"{module}.py"]
    found = found or [file for file in files if file.parts[-2:] == (module, "__init__.py")]
    if len(found) != 1 or found[0].parent == top:
        return False
    package = found[0].relative_to(top).parts[0]
    entries = (file for file in files if file.parent == top and file.suffix == ".py")
    texts = ((_content(file) or b"") for file in entries)
    return package == "src" or any(package.encode() in text for text in texts)
