"""Joining a notebook's cells into one source, in which no cell harms another."""

import re
from collections.abc import Collection, Iterable, Iterator

from settebello.program.code import compiles, count_stubs, imported_words, written_parts
from settebello.program.file_names import is_named_after
from settebello.program.magics import Piece
from settebello.program.model import CellSpan
from settebello.program.newer_python import in_older_syntax
from settebello.program.outline import bare, definitions, has_definition, without_definitions

_FUTURE = re.compile(r"^from __future__ import [\w, ]+$", re.M)
_DISPLAY = "from IPython.display import display"


class NotebookCode(str):
    """All the Python in a notebook, or in its export, which remembers the pieces it is made of."""

    pieces: tuple[Piece, ...] = ()
    cells: tuple[CellSpan, ...] = ()


def joined(pieces: Iterable[Piece]) -> NotebookCode:
    pieces = tuple(pieces)
    lines: list[str] = []
    cells = []
    for piece in pieces:
        if piece.code and piece.is_python:
            # The lines of an exported file keep their numbers.
            lines += [""] * (bool(lines) if piece.cell else piece.first - 1 - len(lines))
            own = piece.code.split("\n")
            if piece.cell:
                cells.append(CellSpan(len(lines) + 1, len(own), piece.cell, piece.first))
            lines += own
    code = NotebookCode("\n".join(lines) + "\n")
    code.pieces, code.cells = pieces, tuple(cells)
    return code


def as_project(
    code: NotebookCode, module: str, wanted: Collection[str]
) -> tuple[NotebookCode, dict[str, str]]:
    """The notebook's own code as work on `module`, and the other files that it writes."""
    files: dict[str, list[Piece]] = {}
    for piece in code.pieces:
        if piece.written_to and not piece.appends:
            files[piece.written_to] = []
        files.setdefault(piece.written_to, []).append(piece)
    own = files.pop("", [])
    imported = imported_words(code)
    defined = {name for piece in own for name in definitions(piece.code)}
    written: dict[str, str] = {}
    for name, pieces in files.items():
        text, base = "".join(f"{piece.code}\n" for piece in pieces), name.rpartition("/")[2]
        brings = {*wanted} & definitions(text).keys() - defined
        is_module = base.removesuffix(".py") in imported or "/" in name
        is_work = name == f"{module}.py" or (
            not is_module and (brings or is_named_after(module, base))
        )
        if name.endswith(".py") and is_work:
            own += pieces
        else:
            written[name] = text
    order = {id(piece): number for number, piece in enumerate(code.pieces)}
    own.sort(key=lambda piece: order[id(piece)])
    return joined(_with_preamble(list(_harmless(own, wanted)))), written


def _harmless(pieces: list[Piece], wanted: Collection[str]) -> Iterator[Piece]:
    """Of the cells that do not compile, only the definitions that nothing corrects are kept."""
    sound = [compiles(in_older_syntax(piece.code)) for piece in pieces]
    if all(sound):
        yield from pieces
        return
    defined = [definitions(piece.code) for piece in pieces]
    last = {name: number for number, names in enumerate(defined) for name in names}
    working = {n: t for ok, each in zip(sound, defined, strict=True) if ok for n, t in each.items()}
    finished = {n for n, text in working.items() if written_parts(text) and not count_stubs(text)}
    used = {*wanted, *_words("\n".join(working.values()))}
    absent = {name.lower() for name in wanted if name not in last}
    for number, piece in enumerate(pieces):
        own = defined[number]
        if sound[number]:
            yield piece
            continue
        corrected = [name for name in own if last[name] > number]
        replaced = {*corrected, *(own.keys() & finished)}
        code = without_definitions(piece.code, replaced)
        is_needed = (own.keys() - replaced) & used or (corrected and compiles(code))
        # `clas Carta:` defines nothing, and is still the student's attempt at it.
        if is_needed or (has_definition(code) and absent & _words(code.lower())):
            yield piece._replace(code=code)


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", bare(code)))


def _with_preamble(pieces: list[Piece]) -> list[Piece]:
    """What a file must say at its top, and a kernel takes anywhere or knows already."""
    code = "\n".join(piece.code for piece in pieces)
    preamble = sorted(set(_FUTURE.findall(code)))
    if re.search(r"(?<![\w.])display\(", code) and "display" not in imported_words(code):
        preamble.append(_DISPLAY)
    elif not preamble or compiles(code):
        return pieces
    rest = [piece._replace(code=_FUTURE.sub("", piece.code)) for piece in pieces]
    return [Piece(0, 1, "\n".join(preamble)), *rest]
