"""A program as the judge takes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from settebello.files import read_text
from settebello.formats import digest_of


class CellSpan(NamedTuple):
    """`length` lines of a source, from `start`, are those of a notebook's `cell` from `first`."""

    start: int
    length: int
    cell: int
    first: int


@dataclass(frozen=True)
class Program:
    """A student's code. `files` maps relative POSIX paths to source text.

    The file `<module>.py` is the one under test; `shown_as` is its name in messages, and `cells`
    tells where its lines were in a notebook. `data` is the other files that the code may open.
    """

    module: str
    files: Mapping[str, str]
    shown_as: str = ""
    cells: tuple[CellSpan, ...] = ()
    data: Mapping[str, bytes] = field(default_factory=dict)
    # Where the file under test really is among the others, if imports or data depend on it.
    home: str = ""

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

    def cell_of(self, line: int) -> tuple[int, int] | None:
        """The cell, and the line in it, of a line of the file under test. All count from 1.

        A saved notebook's cells are counted from the top, text cells too, as in JupyterLab's
        status bar. Those that a kernel has run have the number of their `In [n]`.
        """
        for start, length, cell, first in self.cells:
            if start <= line < start + length:
                return cell, first + line - start
        return None

    @property
    def digest(self) -> str:
        """Of the work itself, which a new text cell does not change: so without `cells`."""
        data = [{name: content.hex() for name, content in self.data.items()}] if self.data else []
        return digest_of(
            self.module, dict(self.files), self.shown_as, *data, *filter(None, [self.home])
        )
