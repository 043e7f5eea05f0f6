"""A folder that also holds people's files: Settebello overwrites only what it wrote itself.

It knows its files in two ways. A ledger in the folder holds their digests, which also reveals an
edit. Or a file bears a mark of its own, which only the caller can read.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, auto
from pathlib import Path

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello.formats import require_known_format
from settebello_docente.archives import Files

FORMAT = 1
Ledger = dict[str, list[str]]  # for each file, the digests of the versions that are ours


class Found(Enum):
    NOTHING = auto()
    OURS = auto()
    EDITED = auto()  # ours, until somebody changed it
    FOREIGN = auto()


class ManagedFolder:
    """Files go by their relative POSIX path. If the ledger is lost, `presumed` count as edited."""

    def __init__(
        self,
        path: Path,
        *,
        ledger: str = "",
        presumed: Iterable[str] = (),
        is_marked: Callable[[Path], bool] = lambda _: False,
    ) -> None:
        self.path = path
        self._is_marked = is_marked
        self._ledger_file = file = path / ledger if ledger else None
        stored = read_ledger(file.read_bytes(), file) if file and file.is_file() else None
        self._ledger: Ledger = {name: [] for name in presumed} if stored is None else stored

    def found(self, name: str) -> Found:
        path = self.path / name
        if not (path.exists() or path.is_symlink()):
            return Found.NOTHING
        if name not in self._ledger:
            return Found.OURS if self._is_marked(path) else Found.FOREIGN
        if path.is_symlink() or not path.is_file():
            return Found.FOREIGN
        return Found.OURS if is_among(path.read_bytes(), self._ledger[name]) else Found.EDITED

    def is_free(self, name: str) -> bool:
        """Whether the name can be written with no loss to anyone."""
        return self.found(name) in (Found.NOTHING, Found.OURS)

    def holds(self, name: str, content: bytes) -> bool:
        path = self.path / name
        return path.is_file() and _digest(path.read_bytes()) == _digest(content)

    def refuse_foreign(self, names: Iterable[str], advice: str) -> None:
        for name in names:
            if self.found(name) is Found.FOREIGN:
                raise UserError(
                    f"«{self.path / name}» esiste già e non l'ha scritto Settebello: {advice}."
                )

    def write(self, files: Files, remove: Collection[str] = ()) -> list[str]:
        """Returns the names that changed. The caller has already dealt with what is not free."""
        if self._ledger_file:
            # The ledger goes first and names both versions, so an interruption confuses nothing.
            self._ledger = {
                name: digests
                for name, digests in self._ledger.items()
                if (self.path / name).exists()
            } | {name: self._versions(name, content) for name, content in files.items()}
            write_atomically(self._ledger_file, _ledger_bytes(self._ledger))
        for name in remove:
            (self.path / name).unlink()
        # On Windows a file that is open in Excel cannot be replaced, even by its equal.
        changed = [name for name, content in files.items() if not self.holds(name, content)]
        for name in changed:
            write_atomically(self.path / name, files[name])
        return changed

    def _versions(self, name: str, content: bytes) -> list[str]:
        if self.found(name) is Found.OURS and not self.holds(name, content):
            return [_digest(content), _digest((self.path / name).read_bytes())]
        return [_digest(content)]


def ledger_for(files: Files) -> bytes:
    """The ledger of a folder that holds just these files."""
    return _ledger_bytes({name: [_digest(content)] for name, content in files.items()})


def read_ledger(data: bytes, source: Path) -> Ledger | None:
    """None for a damaged one. A lone digest may stand without its list."""
    try:
        ledger = json.loads(data)
        require_known_format(ledger["formato"], FORMAT, source)
        return {name: [d] if isinstance(d, str) else list(d) for name, d in ledger["file"].items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def is_among(content: bytes, digests: Collection[str]) -> bool:
    # A results folder's ledger may hold the digest of the exact bytes, line ends and all.
    return _digest(content) in digests or hashlib.sha256(content).hexdigest() in digests


def _ledger_bytes(ledger: Mapping[str, list[str]]) -> bytes:
    stored = {"formato": FORMAT, "file": ledger}
    return (json.dumps(stored, indent=1, sort_keys=True) + "\n").encode()


def _digest(content: bytes) -> str:
    # Git on Windows changes line ends, which is nobody's work.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
