"""Names of files and ids, made from what people call things."""

import re
import sys
import unicodedata

_LONGEST = 60
# A letter can take four of the 255 bytes that a file's name may have.
_LONGEST_IN_ANY_SCRIPT = 40
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(text: str, separator: str = "-", *, as_typed: bool = False) -> str:
    """Its ASCII words. `as_typed` keeps capitals, underscores and the whole length."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    if as_typed:
        return separator.join(re.findall(r"\w+", letters))
    return separator.join(re.findall("[a-z0-9]+", letters.lower()))[:_LONGEST]


def name_slug(name: str, separator: str = "-") -> str:
    """A person's name: in its own script where ASCII would lose most of its letters."""
    plain = slug(name, separator)
    own = unicodedata.normalize("NFKC", name).casefold()
    letters = [sign for sign in own if sign.isalpha()]
    if 2 * sum(bool(slug(letter)) for letter in letters) >= len(letters):
        return plain
    # Under an old locale, a file's name cannot hold every letter.
    own = own.encode(encoding := sys.getfilesystemencoding(), "ignore").decode(encoding)
    words = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in own)
    return separator.join(words.split())[:_LONGEST_IN_ANY_SCRIPT]


def is_windows_device(name: str) -> bool:
    """No file or folder on Windows can have such a name."""
    return bool(_WINDOWS_DEVICES.fullmatch(name))
