"""A table in a CSV or xlsx file, however it was saved. Every error names the file and the row."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

from c64card.encoding import decode
from settebello.errors import UserError
from settebello.files import cannot_read
from settebello_docente.roster import garbled
from settebello_docente.submissions.names import letters, tidy

Row = tuple[int, list[str]]
# For each role, the headings that a column with that role may have.
Columns = Mapping[str, Sequence[str]]

_SEPARATORS = ";\t,|"
# Moodle's worksheet holds the pictures that students paste in their text.
_LARGEST = 100_000_000
_LONGEST_HEADING = 200
_OTHER_FORMATS = (b"\xd0\xcf", b"%PDF")
_MOST_TITLE_ROWS = 30
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\x1a]")
_SAVE_AGAIN = "aprilo e salvalo come xlsx o come CSV UTF-8"


@dataclass(frozen=True)
class Grid:
    """One way to read a file: a tab of a workbook, or its text split at one separator."""

    rows: list[Row]
    tab: str = ""
    separator: str = ""
    # The first row that this reading cannot make sense of.
    broken_at: int = 0
    # By line, the cells with nothing tidied away.
    as_written: Mapping[int, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: list[str]
    places: Mapping[str, int]
    rows: list[Row]
    separator: str = ""
    # The header and then each row, with nothing tidied away.
    as_written: Sequence[list[str]] = ()
    header_line: int = 0

    def cell(self, cells: list[str], role: str) -> str:
        return cells[self.places[role]] if role in self.places else ""

    def error(self, line: int, problem: str) -> UserError:
        return _error(self.path, line, problem)


def read_grids(path: Path) -> list[Grid]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise cannot_read(path, error) from error
    if len(data) > _LARGEST:
        raise UserError(f"{path} è troppo grande per essere l'elenco di una classe.")
    if data.startswith(b"PK"):
        from settebello_docente.roster.xlsx import read_tabs

        tabs = {tab: dict(enumerate(rows, 1)) for tab, rows in read_tabs(path, data).items()}
        return [Grid(_filled(rows), tab, as_written=rows) for tab, rows in tabs.items()]
    text = None if data.startswith(_OTHER_FORMATS) else decode(data, keep_line_ends=True)
    if text is None and b"\0" not in data and not data.startswith(_OTHER_FORMATS):
        raise UserError(f"In {path} gli accenti sono rovinati; {garbled.ADVICE}.")
    if text is None or "\0" in (text := text.rstrip("\0")) or text.lstrip().startswith("<"):
        raise UserError(f"{path} non è un CSV né un xlsx: {_SAVE_AGAIN}.")
    return [_split(text, separator) for separator in _SEPARATORS]


def find_table(
    path: Path, grids: list[Grid], columns: Columns, is_header: Callable[[Set[str]], bool]
) -> Sheet | None:
    """The table under the row with most known headings, or None where no row is a header."""
    roles = {letters(heading): role for role, headings in columns.items() for heading in headings}
    found = []
    for grid in grids:
        for index, (_, cells) in enumerate(grid.rows[:_MOST_TITLE_ROWS]):
            short = (cell for cell in cells if len(cell) <= _LONGEST_HEADING)
            known = {roles[key] for key in map(letters, short) if key in roles}
            if is_header(known):
                found.append(((len(known), len(cells)), grid, index))
    if not found:
        return None
    if len(tabs := list(dict.fromkeys(grid.tab for _, grid, _ in found))) > 1:
        raise UserError(f"{path} ha più fogli adatti ({', '.join(tabs)}): lasciane uno solo.")
    _, grid, index = max(found, key=lambda candidate: candidate[0])
    if grid.broken_at:
        raise _error(path, grid.broken_at, "ci sono virgolette non chiuse, o fuori posto")
    line, header = grid.rows[index]
    places: dict[str, int] = {}
    for place, heading in enumerate(header):
        if (role := roles.get(letters(heading))) and places.setdefault(role, place) != place:
            first = header[places[role]]
            raise _error(path, line, f"tra le colonne «{first}» e «{heading}» ne va tenuta una")
    rows = []
    for line, cells in grid.rows[index + 1 :]:
        if grid.separator and len(cells) > len(header):
            problem = (
                "ha più celle dell'intestazione: un testo o un numero con «{}» va tra virgolette"
            )
            raise _error(path, line, problem.format(grid.separator))
        if cells != header:
            rows.append((line, _fitted(cells, header)))
    lines = (grid.rows[index][0], *(line for line, _ in rows))
    as_written = [_fitted(grid.as_written[line], header) for line in lines]
    return Sheet(path, header, places, rows, grid.separator, as_written, grid.rows[index][0])


def _fitted(cells: list[str], header: list[str]) -> list[str]:
    return (cells + [""] * len(header))[: len(header)]


def _split(text: str, separator: str) -> Grid:
    # Spaces that align columns would otherwise hide a quote.
    unaligned = re.sub(rf'(?<=") +(?=[{re.escape(separator)}\r\n]|\Z)', "", text)
    rows, broken_at = _records(unaligned, separator, skipinitialspace=True)
    # Where spaces hid no quote, they belong to the cells.
    spaced, _ = _records(text, separator, skipinitialspace=False)
    as_written = rows | {
        line: cells
        for line, cells in spaced.items()
        if _without_spaces(cells) == _without_spaces(rows.get(line, []))
    }
    return Grid(_filled(rows), "", separator, broken_at, as_written)


def _records(
    text: str, separator: str, *, skipinitialspace: bool
) -> tuple[dict[int, list[str]], int]:
    """The rows by their first line, and the line at which they stop making sense, or 0."""
    csv.field_size_limit(_LARGEST)
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=skipinitialspace, strict=True)
    rows, line = {}, 1
    try:
        for cells in reader:
            rows[line] = cells
            line = reader.line_num + 1
    except csv.Error:
        return rows, line
    return rows, 0


def _without_spaces(cells: list[str]) -> list[str]:
    return [cell.replace(" ", "") for cell in cells]


def _filled(rows: Mapping[int, list[str]]) -> list[Row]:
    """Without empty rows, comment lines, or empty cells at the end of a row."""
    kept = []
    for line, raw in rows.items():
        cells = list(map(_tidied, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells and not (len(cells) == 1 and cells[0].startswith(("# ", "sep="))):
            kept.append((line, cells))
    return kept


def _tidied(cell: str) -> str:
    return re.sub("\r\n?", "\n", tidy(_INVISIBLE.sub("", cell))).replace("\xa0", " ").strip()


def _error(path: Path, line: int, problem: str) -> UserError:
    return UserError(f"{path}, riga {line}: {problem}.")


def number_in(text: str) -> float | None:
    """`7,5`, `7.5` or `7½`. With three decimals the separator could mean thousands."""
    match = re.fullmatch(r"(\d{1,5})(?:[.,](\d{1,2}|\d{4,20})| ?(½))?", text, re.ASCII)
    return float(f"{match[1]}.{5 if match[3] else match[2] or 0}") if match else None
