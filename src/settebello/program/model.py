"""A program as the judge takes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from settebello.files import read_text
from settebello.formats import digest_of


@dataclass(frozen=True)
class Program:
    """A student's code. `files` maps relative POSIX paths to source text.

    The file `<module>.py` is the one under test; `shown_as` is its name in messages.
    """

    module: str
    files: Mapping[str, str]
    shown_as: str = ""

    @classmethod
    def from_source(cls, module: str, source: str) -> "Program":
        return cls(module, {f"{module}.py": source})

    @classmethod
    def from_file(cls, module: str, path: Path, *, siblings: bool = False) -> "Program":
        """Read one file, and with `siblings` the other modules of its folder."""
        others = sorted(path.parent.glob("*.py")) if siblings else []
        files = {p.name: read_text(p) for p in others if p != path and p.is_file()}
        return cls(module, files | {f"{module}.py": read_text(path)}, path.name)

    @property
    def main_name(self) -> str:
        """The file under test, as messages call it."""
        return self.shown_as or f"{self.module}.py"

    def source_of(self, shown_file: str) -> str:
        """The text of the file that a failure's place names; "" if it is not one of these."""
        is_main = shown_file == self.shown_as
        return self.files.get(f"{self.module}.py" if is_main else shown_file, "")

    @property
    def digest(self) -> str:
        return digest_of(self.module, dict(self.files), self.shown_as)
