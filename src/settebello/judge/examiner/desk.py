"""The folder in which tests run. The worker has a copy, and what comes back is untrusted."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from settebello.exercises.model import Suite
from settebello.judge.limits import MAX_SHARED_FILES, SCRATCH_BYTES
from settebello.judge.protocol import WireError
from settebello.judge.suite_items import uses_files
from settebello.judge.worker.scratch import empty_folder
from settebello.judge.worker.shared_folder import Change, SharedFolder

_TEMPORARY = "file-temporanei"
# A suite may well put its folder on sys.path, and nothing of the student's may be imported here.
_CODE = re.compile(r"\.(py[cdwoz]?|so|dll|pth)[. ]*$", re.IGNORECASE)
_PART = re.compile(r'[^\0-\x1f\\:*?"<>|]*[^\0-\x1f\\:*?"<>|. ]' if os.name == "nt" else r"[^\0]+")
_MAX_PATH = 1000


class Desk:
    def __init__(self, folder: Path, suite: Suite) -> None:
        self.path = folder
        self.temporary = folder / _TEMPORARY
        self.is_shared = bool(suite.hidden_data) or uses_files(suite.files.values())
        self._suite = suite
        self._as_collected: list[Change] = []
        self._folder = SharedFolder(str(folder), {})
        self._withheld = frozenset(suite.hidden_data)
        self._received: dict[str, int] = {}

    def lay_out_suite(self) -> None:
        suite = self._suite
        sources = {Path(name).name: text.encode() for name, text in suite.files.items()}
        self.path.mkdir(exist_ok=True)
        self._fill([*(sources | {"pytest.ini": b""}).items(), (f"{_TEMPORARY}/pytest", True)])
        self._folder.apply([*suite.data.items(), *suite.hidden_data.items()])

    def put_away_suite(self) -> None:
        """What is left, with any file that the suite wrote as it loaded, awaits each test."""
        found = SharedFolder(str(self.path), {}).changes()
        self._as_collected = [c for c in found if not _CODE.search(c[0]) and c[0] != "pytest.ini"]

    def tidy(self) -> None:
        self._fill(self._as_collected)
        self._folder = SharedFolder(str(self.path), dict(self._suite.data))
        self._withheld, self._received = frozenset(self._suite.hidden_data), {}

    def hand_over(self, arguments: Iterable[object]) -> None:
        """A hidden file reaches the student's code once the test gives it, or its folder."""
        for value in arguments if self._withheld else ():
            if type(value) in (list, tuple):
                self.hand_over(v for v in value if isinstance(v, str | Path))  # type: ignore[attr-defined]
            elif type(value) is str or issubclass(type(value), Path):
                given = Path(os.path.abspath(str(value)))
                if given != self.path and given.is_relative_to(self.path):
                    kept = (n for n in self._withheld if not (self.path / n).is_relative_to(given))
                    self._withheld = frozenset(kept)

    def is_for_tests(self, file: str) -> bool:
        """It is in this folder, or the suite itself spells out its path or its folder's."""
        path = Path(os.path.abspath(file))
        if file == os.devnull or path.is_relative_to(self.path):
            return True
        forms = (form for p in (path, path.parent) for form in (str(p), p.as_posix()) if p.name)
        quoted = "|".join(re.escape(form).replace(r"\\", r"\\+") for form in forms) or "(?!)"
        return any(re.search(rf"""["']({quoted})/?["']""", s) for s in self._suite.files.values())

    def may_open(self, file: str) -> bool:
        path = Path(os.path.abspath(file))
        if not path.is_relative_to(self.path):
            return file == os.devnull
        name = path.relative_to(self.path).as_posix().lower()
        return not _CODE.search(name) and name not in map(str.lower, self._withheld)

    def cwd(self) -> str | None:
        """From the desk; None if the test has left it."""
        here = Path.cwd()
        return here.relative_to(self.path).as_posix() if here.is_relative_to(self.path) else None

    def changes(self) -> list[Change]:
        return self._folder.changes(self._withheld)

    def take_in(self, changes: object) -> None:
        if type(changes) is not tuple:
            raise WireError("no list of changes")
        accepted: list[Change] = []
        for change in changes:
            if type(change) is not tuple or len(change) != 2 or type(change[0]) is not str:
                raise WireError("no change")
            name, content = change
            if content is not None and content is not True and type(content) is not bytes:
                raise WireError("no content")
            if _is_plain(name) and self.may_open(str(self.path / name)):
                self._received[name] = len(content) if type(content) is bytes else 0
                accepted.append((name, content))
        if len(self._received) > MAX_SHARED_FILES or sum(self._received.values()) > SCRATCH_BYTES:
            raise WireError("too many files")
        self._folder.apply(accepted)

    def _fill(self, contents: list[Change]) -> None:
        os.chdir(self.path)
        empty_folder(str(self.path))
        self._folder.apply(contents)


def _is_plain(name: str) -> bool:
    parts = name.split("/")
    if len(name) > _MAX_PATH or re.search("[\ud800-\udfff]", name) or {".", ".."} & set(parts):
        return False
    is_device = os.name == "nt" and any(PureWindowsPath(part).is_reserved() for part in parts)
    return all(map(_PART.fullmatch, parts)) and not is_device
