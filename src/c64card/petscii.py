"""PETSCII, the codes that PRINT sends, and screen codes, the bytes in screen memory."""

import re
import unicodedata

from c64card.errors import C64Error

RETURN, DELETE, QUOTE, SPACE, PI = 13, 20, 34, 32, 255
RIGHT = b"\x1d"

# The code that selects each of the 16 colours.
COLOURS = bytes([144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155])

# Both alphabets are laid out in blocks of 32. Control codes show reversed, inside quotes.
_SCREEN_BLOCKS = (128, 32, 0, 64, 192, 96, 64, 96)
TO_SCREEN = bytes(_SCREEN_BLOCKS[code >> 5] + code % 32 for code in range(255)) + bytes([94])
_PETSCII_BLOCKS = (64, 32, 192, 160, 0, 32, 128, 160)

# The names used between braces by the usual listing tools, without spaces or hyphens.
_NAMES = {
    3: "stop", 5: "wht white", 8: "dish", 9: "ensh", 13: "return enter cr", 14: "swlc",
    17: "down", 18: "rvon rvson reverseon", 19: "home", 20: "del delete backspace", 28: "red",
    29: "rght right", 30: "grn green", 31: "blu blue", 32: "space", 92: "pound", 129: "orng orange",
    133: "f1", 134: "f3", 135: "f5", 136: "f7", 137: "f2", 138: "f4", 139: "f6", 140: "f8",
    141: "sret", 142: "swuc", 144: "blk black", 145: "up", 146: "rvof rvsoff reverseoff",
    147: "clr clear", 148: "inst insert", 149: "brn brown", 150: "lred lightred pink",
    151: "gry1 gray1 grey1 darkgray darkgrey", 152: "gry2 gray2 grey2 gray grey",
    153: "lgrn lightgreen", 154: "lblu lightblue", 155: "gry3 gray3 grey3 lightgray lightgrey",
    156: "pur purple", 157: "left", 158: "yel yellow", 159: "cyn cyan", 160: "shiftspace",
    255: "pi",
}  # fmt: skip
_COMMODORE_KEYS = "kit@g+m£ nqdzspaerwhjlyuo fcxvb"  # they print the codes from 161 on
NAMED = {name: code for code, names in _NAMES.items() for name in names.split()}
NAMED |= {f"cbm{key}": code for code, key in enumerate(_COMMODORE_KEYS, 161) if key != " "}
NAMED |= {f"shift{chr(97 + letter)}": 193 + letter for letter in range(26)}
NAMED |= {f"ctrl{chr(97 + letter)}": 1 + letter for letter in range(26)}
NAMED |= {"cbm-": 220, "cbm*": 223, "cbmpound": 168, "shift*": 192, "shift+": 219, "shift-": 221}
NAMED |= {"shift@": 186, "shiftpound": 169, "shift^": PI, "cbm^": PI, "cbmspace": 160}
NAMED |= {f"ctrl{key}": code for key, code in enumerate([146, *COLOURS[:8], 18])}
NAMED |= {f"cbm{key}": code for key, code in enumerate(COLOURS[8:], 1)}
NAMED |= {"ctrl[": 27, "ctrl:": 27, "ctrlpound": 28, "ctrl]": 29, "ctrl;": 29, "ctrl^": 30}
NAMED |= {"ctrl=": 31, "ctrl_": 6, "^": 94, "_": 95, "*": 42}
# CBM prg Studio's words for the same keys.
_SYNONYMS = {"cm": "cbm", "sh": "shift", "ct": "ctrl", "asterisk": "*", "£": "pound"}
_SYNONYMS |= {"up arrow": "^", "arrow up": "^", "left arrow": "_", "arrow left": "_"}
_SYNONYM = re.compile(r"^(?:cm|sh|ct)(?= )|asterisk|£|(?:up|left) arrow|arrow (?:up|left)")

# The suits and the euro are those of CARD's character set.
_SIGNS = {"£": 92, "↑": 94, "←": 95, "π": PI, "~": PI, "♠": 160, "♣": 161, "♦": 162, "♥": 163}
_SIGNS |= {"€": 191, "\t": SPACE, "\n": RETURN}
_LOOKALIKES = str.maketrans("‘’`“”„–—−×", "'''\"\"\"---*", "\ufeff\ufe0f")
_ESCAPE = re.compile(r"(\{[^{}]*\})")
_REPEATED = re.compile(r"(\d{1,3}) +(.+)|(.+?) *[*:] *(\d{1,3})")


def from_screen(code: int, quoted: bool) -> int:
    """What the editor reads back from a cell."""
    code = code if quoted else code & 127
    return PI if code == 94 else _PETSCII_BLOCKS[code >> 5] + code % 32


def encode(text: str, shift_capitals: bool = False) -> bytes:
    """Turn text with {clr}-style escapes into PETSCII; C64Error names what has no code."""
    codes = bytearray()
    for index, piece in enumerate(_ESCAPE.split(text)):
        if index % 2:
            codes += _expand(piece)
            continue
        for char in _simplify(piece):
            code = _code_of(char)
            if code is None:
                raise C64Error(f"il carattere {char!r} non esiste sul C64")
            codes.append(code + 128 if shift_capitals and "A" <= char <= "Z" else code)
    return bytes(codes)


def screen_codes(text: str) -> bytes:
    """Plain text as the screen shows it: capitals only, E' for È, and ? for the rest."""
    codes = (_code_of(char) or 0 for char in _simplify(text))
    return bytes(
        255 if code == _SIGNS["€"] else TO_SCREEN[code] if code >= SPACE else ord("?")
        for code in codes
    )


def to_text(codes: bytes) -> str:
    """Spell out a name from a disk, so that it is safe to print and can be typed back."""
    return "".join(chr(code) if SPACE <= code < 96 else f"{{${code:02x}}}" for code in codes)


def _simplify(text: str) -> str:
    """Accents become apostrophes, as Italians typed them on the C64."""
    text = unicodedata.normalize("NFKD", text.translate(_LOOKALIKES))
    text = re.sub("[\u0300\u0301]", "'", text)
    return "".join(char for char in text if not unicodedata.combining(char))


def _code_of(char: str) -> int | None:
    return ord(char.upper()) if " " <= char <= "z" else _SIGNS.get(char)


def _expand(escape: str) -> bytes:
    name, count = escape[1:-1].strip().lower(), 1
    if match := _REPEATED.fullmatch(name):
        name, count = match[2] or match[3], int(match[1] or match[4])
    if re.fullmatch(r"\$[0-9a-f]{2}", name):
        code = int(name[1:], 16)
    elif re.fullmatch(r"[0-9]{1,3}", name):
        code = int(name)
    else:
        name = _SYNONYM.sub(lambda word: _SYNONYMS[word[0]], name)
        code = NAMED.get(re.sub(r"[- ](?=.)", "", name), 256)
    if code > 255:
        raise C64Error(f"non conosco il codice {escape[:30]!r}")
    return bytes([code]) * count
