"""Text listings, as printed in a manual or as petcat and CBM prg Studio write them."""

import re
from typing import Literal, NamedTuple

from c64card import petscii
from c64card.basic.scanner import LAST_LINE
from c64card.basic.tokens import crunch
from c64card.errors import C64Error
from c64card.memory import LONGEST_LINE

_NUMBERED = re.compile(rb"([0-9][0-9 ]*)?(.*)", re.DOTALL)
_NOT_BASIC = re.compile(r"|[;#!].*|ready\.", re.IGNORECASE)
_FREE_TEXT = re.compile(r'"[^"\n]*"?|^[ \t]*[;#!].*|rem.*|data.*', re.IGNORECASE | re.MULTILINE)
_PETCAT_SIGNS = re.compile(r"\{|^;|^!-|chr\$\(14\)|53272", re.MULTILINE)
_PETCAT_NAMES = re.compile(r"\{(clr|rvon|rvof|rght|wht|blk|grn|blu|yel|cbm-.)\}", re.IGNORECASE)
_STUDIO_SIGNS = re.compile(
    r"^!-|\{(clear\}|reverse o|(cm|sh|ct|ctrl) |[^{}\n]{1,20}\*\d)", re.MULTILINE
)
_STRING = re.compile(r'("[^"\n]*"?)')
_NOT_SHOWN = re.compile(r"\{[^{}\n]*\}|^[ \t]*[;#!].*", re.MULTILINE)
_LONGEST_TEXT = 20 * LONGEST_LINE

# Where a capital means a shifted letter, which is a graphic in the upper-case set.
_Shifted = Literal["everywhere", "in strings", "nowhere"]


class Line(NamedTuple):
    number: int | None  # None for a command to run at once
    tokens: bytes


RUN = Line(None, crunch(b"RUN"))


def read_listing(text: str) -> list[Line]:
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    shifted = _shifted_capitals(text)
    lines = []
    for count, row in enumerate(text.split("\n"), 1):
        if not _NOT_BASIC.fullmatch(row.strip()):
            try:
                lines.append(read_line(_encode(row.strip(), shifted)))
            except C64Error as error:
                raise C64Error(f"Riga {count} del testo: {error}.") from None
    return lines


def _shifted_capitals(text: str) -> _Shifted:
    """It takes the signs of a tool: in a plain `print "Ciao"` a capital is only a capital."""
    if _lower_case_share(_FREE_TEXT.sub("", text)) > 0.5:
        return "everywhere" if _PETCAT_SIGNS.search(text) else "nowhere"
    share = _lower_case_share("".join(_STRING.findall(_NOT_SHOWN.sub("", text))))
    if _PETCAT_NAMES.search(text) or not share:
        return "nowhere"
    # Both tools write {down} and {home}, and so do people: those count only in lower-case text.
    studio = _STUDIO_SIGNS.search(text) or (share > 0.5 and re.search(r"\{|CHR\$\(14\)", text))
    return "in strings" if studio else "nowhere"


def _lower_case_share(text: str) -> float:
    letters = re.findall("[A-Za-z]", text)
    return sum(letter.islower() for letter in letters) / max(len(letters), 1)


def _too_long() -> C64Error:
    return C64Error(f"è troppo lunga, il BASIC arriva a {LONGEST_LINE} caratteri")


def _encode(row: str, shifted: _Shifted) -> bytes:
    if len(row) > _LONGEST_TEXT:
        raise _too_long()
    if shifted != "in strings":
        return petscii.encode(row, shifted == "everywhere")
    return b"".join(petscii.encode(piece, piece.startswith('"')) for piece in _STRING.split(row))


def read_line(codes: bytes) -> Line:
    """Tokenise one line of PETSCII."""
    if len(codes) > _LONGEST_TEXT:
        raise _too_long()
    match = _NUMBERED.match(codes)
    assert match
    tokens = crunch(match[2])
    if len(tokens) > LONGEST_LINE:
        raise _too_long()
    if 0 in tokens:
        raise C64Error("il codice 0 non può stare in una riga, usa CHR$(0)")
    if match[1] is None:
        return Line(None, tokens)
    number = int(match[1].replace(b" ", b"").lstrip(b"0")[:6] or b"0")
    if number > LAST_LINE:
        raise C64Error(f"i numeri di riga arrivano a {LAST_LINE}")
    return Line(number, tokens)
