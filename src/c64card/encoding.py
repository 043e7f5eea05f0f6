"""Bytes to text. It lives in the lowest package, so that all three read files alike."""

import math

SAVE_AGAIN = "non è un testo che so leggere: salvalo di nuovo con la codifica UTF-8"
# Offered more, the library takes short Italian text for one of them. UTF-16 and -32 need a BOM.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, *, keep_line_ends: bool = False) -> str | None:
    """The text, with Unix line ends; None where the bytes are text in none of the encodings."""
    from charset_normalizer import from_bytes

    # Code full of card suits is no sign of a wrong encoding, and a `coding:` line is often stale.
    best = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if best is None:
        return None
    return str(best) if keep_line_ends else str(best).replace("\r\n", "\n").replace("\r", "\n")
