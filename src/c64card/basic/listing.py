"""Text listings, in capitals as printed in a manual or in lower case as petcat writes them."""

import re
from typing import NamedTuple

from c64card import petscii
from c64card.basic.scanner import LAST_LINE
from c64card.basic.tokens import crunch
from c64card.errors import C64Error
from c64card.memory import LONGEST_LINE

_NUMBERED = re.compile(rb"([0-9][0-9 ]*)?(.*)", re.DOTALL)
_NOT_BASIC = re.compile(r"|[;#].*|ready\.", re.IGNORECASE)
_FREE_TEXT = re.compile(r'"[^"\n]*"?|^[;#].*|rem.*|data.*', re.IGNORECASE | re.MULTILINE)
_PETCAT_SIGNS = re.compile(r"\{|^;|chr\$\(14\)|53272", re.MULTILINE)
_LONGEST_TEXT = 20 * LONGEST_LINE


class Line(NamedTuple):
    number: int | None  # None for a command to run at once
    tokens: bytes


RUN = Line(None, crunch(b"RUN"))


def read_listing(text: str) -> list[Line]:
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    shift_capitals = _is_petcat(text)
    lines = []
    for count, row in enumerate(text.split("\n"), 1):
        if not _NOT_BASIC.fullmatch(row.strip()):
            try:
                lines.append(_read_line(row.strip(), shift_capitals))
            except C64Error as error:
                raise C64Error(f"Riga {count} del testo: {error}.") from None
    return lines


def _is_petcat(text: str) -> bool:
    """There a capital means a shifted letter. In a plain `print "Ciao"` it is only a capital."""
    letters = re.findall("[A-Za-z]", _FREE_TEXT.sub("", text))
    lower_case = 2 * sum(letter.islower() for letter in letters) > len(letters)
    return lower_case and bool(_PETCAT_SIGNS.search(text))


def _read_line(row: str, shift_capitals: bool) -> Line:
    too_long = C64Error(f"è troppo lunga, il BASIC arriva a {LONGEST_LINE} caratteri")
    if (
        len(row) > _LONGEST_TEXT
        or len(codes := petscii.encode(row, shift_capitals)) > _LONGEST_TEXT
    ):
        raise too_long
    match = _NUMBERED.match(codes)
    assert match
    tokens = crunch(match[2])
    if len(tokens) > LONGEST_LINE:
        raise too_long
    if 0 in tokens:
        raise C64Error("il codice 0 non può stare in una riga, usa CHR$(0)")
    if match[1] is None:
        return Line(None, tokens)
    number = int(match[1].replace(b" ", b"").lstrip(b"0")[:6] or b"0")
    if number > LAST_LINE:
        raise C64Error(f"i numeri di riga arrivano a {LAST_LINE}")
    return Line(number, tokens)
