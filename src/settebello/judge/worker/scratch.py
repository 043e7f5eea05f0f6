"""Measuring and emptying a folder in which untrusted code has been writing."""

import errno
import os
import time
from contextlib import suppress

_ATTEMPTS = 20
_BLOCK = 4096


def holds_more_than(folder: str, most: int, pid: int = 0) -> bool:
    """With `pid`, the files that this process has deleted but keeps open count too (Linux)."""
    size, pending = _deleted_bytes(pid) if pid else 0, [folder]
    while pending and size <= most:
        try:
            with os.scandir(current := pending.pop()) as entries:
                for entry in entries:
                    size += max(_BLOCK, entry.stat(follow_symlinks=False).st_size)
                    if entry.is_dir(follow_symlinks=False) and not _is_junction(entry):
                        pending.append(entry.path)
        except OSError as error:
            if current != folder and error.errno in (errno.EACCES, errno.ENAMETOOLONG):
                return True  # a folder made so that it cannot be measured
    return size > most


def _deleted_bytes(pid: int) -> int:
    sizes = {}
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as entries:
        for entry in entries:
            if not (status := entry.stat()).st_nlink:
                sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def empty_folder(folder: str) -> None:
    """Folders are moved up and not descended into, so that no nesting is too deep."""
    with suppress(OSError):
        while entries := list(os.scandir(folder)):
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False) or _is_junction(entry):
                    _unlink(entry.path)
                    continue
                os.chmod(entry.path, 0o700)
                for inner in list(os.scandir(entry.path)):
                    if inner.is_dir(follow_symlinks=False):
                        os.chmod(inner.path, 0o700)
                    os.rename(inner.path, os.path.join(folder, os.urandom(8).hex()))
                os.rmdir(entry.path)


def remove_folder(folder: str, *, step_out: bool = False) -> None:
    """Tries a few times: Windows keeps a file for a moment after its last user has ended."""
    for _ in range(_ATTEMPTS):
        if step_out:  # each time: Windows keeps a folder that another thread has entered again
            os.chdir(os.path.dirname(folder))
        empty_folder(folder)
        with suppress(OSError):
            os.rmdir(folder)
        if not os.path.exists(folder):
            return
        time.sleep(0.05)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    return bool(getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0))


def _unlink(path: str) -> None:
    try:
        os.unlink(path)
    except PermissionError:
        os.chmod(path, 0o600)  # Windows refuses to delete a read-only file
        os.unlink(path)
