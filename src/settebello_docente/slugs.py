"""Names of files and ids, made from what people call things."""

import re
import unicodedata

_LONGEST = 60
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(text: str, separator: str = "-", *, as_typed: bool = False) -> str:
    """Its ASCII words. `as_typed` keeps capitals, underscores and the whole length."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    if as_typed:
        return separator.join(re.findall(r"\w+", letters))
    return separator.join(re.findall("[a-z0-9]+", letters.lower()))[:_LONGEST]


def is_windows_device(name: str) -> bool:
    """No file or folder on Windows can have such a name."""
    return bool(_WINDOWS_DEVICES.fullmatch(name))
