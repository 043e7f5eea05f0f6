"""Whatever this system offers to confine a worker. Prepared once, entered by each worker."""

import os
import sys
from contextlib import suppress

from ..limits import FILE_BYTES, MEMORY_BYTES, OPEN_FILES
from . import audit


class Confinement:
    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._readable = _standard_library()
        if sys.platform == "linux":
            from .linux import Kernel

            self._kernel = Kernel(self._readable, scratch)

    def enter(self) -> list[str]:
        """Returns the names of the protections that took hold."""
        in_force = _limit_resources()
        if sys.platform == "linux":
            in_force += self._kernel.enter()
        if not {"Landlock", "seccomp"} <= set(in_force):
            audit.install(self._readable, self._scratch)
            in_force.append("audit hook")
        return in_force


def _standard_library() -> list[str]:
    """Entry by entry, since site-packages, with the solutions in it, often lies inside."""
    folders = [folder for folder in sys.path if os.path.isdir(folder) and folder != sys.prefix]
    return [path for path in sys.path if os.path.isfile(path)] + [
        os.path.join(folder, name)
        for folder in folders
        for name in os.listdir(folder)
        if name not in ("site-packages", "dist-packages")
    ]


def _limit_resources() -> list[str]:
    if sys.platform == "win32":
        return []
    import resource

    for limit, value in (
        (resource.RLIMIT_AS, MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, FILE_BYTES),
        (resource.RLIMIT_NOFILE, OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        # macOS refuses RLIMIT_AS; there the watchdog measures memory instead.
        with suppress(ValueError, OSError):
            resource.setrlimit(limit, (value, value))
    return ["rlimit"]
