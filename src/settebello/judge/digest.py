"""Which engine made a run, so that no run of another is ever taken for one of ours."""

import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

from settebello.formats import digest_of

_SOURCE_ROOT = Path(__file__).parents[2]
_LIBRARIES = ("pytest",)


def engine_files() -> list[Path]:
    """More than the judge imports, so that nothing has to be remembered when that changes."""
    package = _SOURCE_ROOT / "settebello"
    # An installed package also holds the exercises, whose suites have their own digests.
    ours = [path for path in package.rglob("*.py") if package / "contenuti" not in path.parents]
    return [*ours, *(_SOURCE_ROOT / "c64card").glob("*.py")]


@cache
def engine_digest() -> str:
    """Changes with anything but the program, the suite and the seed that can change a Run."""
    from importlib.metadata import version  # slow to import, and `prova` does not need it

    sources = {
        path.relative_to(_SOURCE_ROOT).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in engine_files()
    }
    return digest_of(sys.platform, sys.version_info[:2], list(map(version, _LIBRARIES)), sources)
