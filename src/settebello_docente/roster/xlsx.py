"""The cells of an xlsx file, as text."""

import io
import warnings
from pathlib import Path

import openpyxl

from settebello.errors import UserError

_Tabs = dict[str, list[list[object]]]
_MOST_COLUMNS = 200


def read_tabs(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            values, typed = _cells(data, computed=True), _cells(data, computed=False)
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise UserError(
            f"{path} non è un xlsx, o è danneggiato: aprilo e salvalo come xlsx o come CSV UTF-8."
        ) from error
    for tab, rows in values.items():
        for line, (row, as_typed) in enumerate(zip(rows, typed[tab], strict=True), 1):
            if any(v is None and t is not None for v, t in zip(row, as_typed, strict=True)):
                raise UserError(
                    f"{path}, riga {line}: una formula non è stata calcolata. "
                    "Apri il file con un foglio di calcolo e salvalo di nuovo."
                )
    return {tab: [list(map(_text, row)) for row in rows] for tab, rows in values.items()}


def _cells(data: bytes, *, computed: bool) -> _Tabs:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
    tabs: _Tabs = {}
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            tab.reset_dimensions()  # some programs state them wrongly
            tabs[tab.title] = [
                # A formula that gives "" has been computed, though it has no value either.
                ["" if c.value is None and c.data_type == "str" else c.value for c in row]
                for row in tab.iter_rows(max_col=_MOST_COLUMNS)
            ]
    return tabs


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)
