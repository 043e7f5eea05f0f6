"""Where each character is on the keyboard's grid of 8 by 8 keys."""

from c64card.petscii import NAMED

NO_KEY = 64
SHIFT, COMMODORE, CONTROL = 1, 2, 4

# In the order of their codes, as PETSCII; a zero stands for a key that only modifies others.
_KEYS = (
    b"\x14\r\x1d\x88\x85\x86\x87\x11" b"3WA4ZSE\0" b"5RD6CFTX" b"7YG8BHUV"
    b"9IJ0MKON" b"+PL-.:@," b"\\*;\x13\0=^/" b"1_\x002 \0Q\x03"
)  # fmt: skip
_SHIFTED = dict(zip(b"123456789:;,./", b"!\"#$%&'()[]<>?", strict=True))
_SHIFTED |= {code: code + 128 for code in b"\x14\r\x1d\x11\x13 "}
_SHIFTED |= {code: code + 4 for code in range(133, 137)}  # the even function keys


def _positions() -> dict[int, tuple[int, int]]:
    keys = {code: position for position, code in enumerate(_KEYS) if code}
    found = {code: (position, 0) for code, position in keys.items()}
    found |= {shifted: (keys[code], SHIFT) for code, shifted in _SHIFTED.items()}
    for prefix, modifier in (("shift", SHIFT), ("cbm", COMMODORE), ("ctrl", CONTROL)):
        for code, position in keys.items():
            if (modified := NAMED.get(prefix + chr(code).lower())) is not None:
                found.setdefault(modified, (position, modifier))
    return found


# For each PETSCII code: the key's code, as PEEK(197) gives it, and its modifiers, as PEEK(653).
POSITIONS = _positions()
