"""A fence inside Python, for systems without Landlock and seccomp.

It stops a student who opens the solutions, writes elsewhere or starts a program. It lives in
the student's own process, so it is no barrier to an expert (docs/maintainers/security.md).
"""

import os
import sys
from typing import Any

FORBIDDEN = (
    *("socket.", "subprocess.", "ctypes.", "winreg.", "_winapi.", "msvcrt.", "sqlite3.", "gc.get"),
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.startfile", "os.kill"),
    *("os.link", "os.symlink", "sys.setprofile"),
)
CHANGING = frozenset(
    f"os.{name}"
    for name in ("remove", "rename", "rmdir", "mkdir", "chmod", "chown", "truncate", "chdir")
)
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC


def install(readable: list[str], scratch: str) -> None:
    def as_prefix(path: Any) -> str:
        return os.path.normcase(os.path.abspath(os.fsdecode(path))) + os.sep

    writable = tuple(map(as_prefix, (scratch, os.path.realpath(scratch), os.devnull)))
    visible = writable + tuple(map(as_prefix, readable))

    def require(path: Any, allowed: tuple[str, ...]) -> None:
        if not isinstance(path, int) and not as_prefix(path).startswith(allowed):
            raise PermissionError(13, "Permission denied", path)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            require(arguments[0], writable if arguments[2] & _WRITE_FLAGS else visible)
        elif event in CHANGING:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                require(path, writable)
        elif event.startswith(FORBIDDEN):
            raise PermissionError(1, "Operation not permitted")

    sys.addaudithook(hook)
