"""Files and folders on disk as items. Links are never followed."""

import os
import re
import stat
from functools import partial
from pathlib import Path

from settebello.files import describe_os_error
from settebello_docente.submissions.model import Item, State, Unusable
from settebello_docente.submissions.names import tidy

LOCK_FILE = ".in-uso-da-settebello"
_SIGNS_OF_OUTPUT = {LOCK_FILE, ".cache-settebello", ".scritti-da-settebello.json"}
_OUR_RESULTS = re.compile(rb'\{\s*"formato": \d+,\s*"esercizio":')
_WINDOWS_JUNCTION = 0xA0000003


def disk_item(path: Path, leave_out: Path | None = None) -> Item:
    name = tidy(path.name)
    try:
        status = path.lstat()
    except OSError:
        return Item(name, read=partial(_read, path, 0))
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        return Item(name, is_link=True)
    if stat.S_ISDIR(status.st_mode):
        return Item(name, children=partial(_children, path, leave_out))
    if stat.S_ISREG(status.st_mode):
        return Item(name, status.st_size, partial(_read, path, status.st_size))
    # Reading a pipe or a device would block.
    return Item(name, is_link=True)


def _children(folder: Path, leave_out: Path | None) -> list[Item]:
    try:
        paths = [folder / name for name in sorted(os.listdir(folder))]
    except OSError as error:
        raise _unreadable(folder, error) from error
    return [
        disk_item(path, leave_out) for path in paths if path != leave_out and not _is_output(path)
    ]


def _is_output(path: Path, depth: int = 3) -> bool:
    """Results that a teacher keeps beside the submissions, even half written or in a sub-folder."""
    try:
        held = set() if path.is_symlink() else set(os.listdir(path))
    except OSError:
        return False
    if {"risultati.json", "classe.html"} <= held:
        return True
    if any(name.lower().endswith((".py", ".ipynb")) for name in held):
        return False
    if held & _SIGNS_OF_OUTPUT or _are_our_results(path / "risultati.json"):
        return True
    inner = [path / name for name in held if not name.startswith(".")]
    return bool(depth and inner) and all(_is_output(folder, depth - 1) for folder in inner)


def _are_our_results(path: Path) -> bool:
    """A student's game may save its scores under the same name."""
    try:
        return path.is_file() and bool(_OUR_RESULTS.match(_read(path, 100)))
    except (OSError, Unusable):
        return False


def _read(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: OSError) -> Unusable:
    """The machine's doing: what is left of the work must not be marked in its place."""
    message = f"Non riesco a leggere «{tidy(path.name)}»: {describe_os_error(error)}."
    return Unusable(State.FAULT, message)
