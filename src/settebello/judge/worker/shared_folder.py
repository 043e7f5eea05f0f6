"""Keeping two folders alike through messages, so that neither side opens the other's files."""

import errno
import os
from contextlib import suppress
from typing import TypeAlias

# A relative path with "/", and a file's bytes, True for a folder, or None for what has gone.
Change: TypeAlias = tuple[str, bytes | bool | None]
# The clock of a file system is too coarse to tell two quick writes apart.
_ALWAYS_READ_BYTES = 65536


class SharedFolder:
    def __init__(self, root: str, agreed: dict[str, bytes]) -> None:
        self._root = root
        self._agreed: dict[str, bytes | bool] = dict(agreed)
        self._stamps: dict[str, tuple[int, int]] = {}

    def changes(self, withheld: frozenset[str] = frozenset()) -> list[Change]:
        """Since the last call. Links and devices are passed over."""
        found: dict[str, bytes | bool] = {}
        pending = [""]
        while pending:
            folder = pending.pop()
            with suppress(OSError), os.scandir(os.path.join(self._root, folder)) as entries:
                for entry in entries:
                    name = folder + entry.name
                    if entry.is_dir(follow_symlinks=False):
                        found[name] = True
                        pending.append(f"{name}/")
                    elif entry.is_file(follow_symlinks=False) and name not in withheld:
                        with suppress(OSError):
                            found[name] = self._content(name, entry.path)
        before, self._agreed = self._agreed, found
        gone: list[Change] = [(name, None) for name in sorted(before.keys() - found, reverse=True)]
        return gone + [(name, new) for name, new in found.items() if before.get(name) != new]

    def apply(self, changes: list[Change]) -> None:
        for name, content in changes:
            path = os.path.join(self._root, name)
            try:
                if os.path.isdir(path) and content is not True:
                    os.rmdir(path)
                elif os.path.isfile(path) and not isinstance(content, bytes):
                    os.unlink(path)
                if content is None:
                    self._agreed.pop(name, None)
                    continue
                os.makedirs(path if content is True else os.path.dirname(path), exist_ok=True)
                if isinstance(content, bytes):
                    with open(path, "wb") as file:
                        file.write(content)
                self._agreed[name] = content
            except OSError as error:
                # Any other error comes of a name that this system cannot have.
                if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO):
                    raise

    def _content(self, name: str, path: str) -> bytes | bool:
        status = os.stat(path)
        stamp, before = (status.st_size, status.st_mtime_ns), self._stamps.get(name)
        self._stamps[name] = stamp
        if stamp == before and status.st_size > _ALWAYS_READ_BYTES and name in self._agreed:
            return self._agreed[name]
        with open(path, "rb") as file:
            return file.read()
