"""From the bytes of one file to its Python source."""

from collections.abc import Callable

from c64card.encoding import SAVE_AGAIN, decode
from settebello.program.errors import NotCode, TooLarge, UnusableFile
from settebello.program.file_names import is_code, is_notebook, is_plain_text
from settebello.program.limits import CODE_BYTES, NOTEBOOK_BYTES, megabytes
from settebello.program.notebook import notebook_code

_SIGNATURES = {
    b"%PDF": "un PDF",
    b"{\\rtf": "un documento RTF",
    b"\xd0\xcf\x11\xe0": "un documento di Word",
    b"PK\x03\x04": "un documento di Word o uno zip",
    b"\x89PNG": "un'immagine",
    b"\xff\xd8\xff": "un'immagine",
}


def source_in(name: str, size: int, read: Callable[[], bytes]) -> str | None:
    """None for a file that is not meant as code. Raises UnusableFile for one that is."""
    if is_code(name):
        return _source(name, size, read)
    if not is_plain_text(name):
        return None
    try:
        text = _source(name, size, read)
    except UnusableFile:
        return None
    return text if "class " in text or "def " in text else None


def _source(name: str, size: int, read: Callable[[], bytes]) -> str:
    if size > (limit := NOTEBOOK_BYTES if is_notebook(name) else CODE_BYTES):
        raise TooLarge(f"«{name}» supera il limite di {megabytes(limit)}.")
    data = read()
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), "")
    if (text := "" if kind else decode(data)) is None:
        raise NotCode(f"«{name}» {SAVE_AGAIN}.")
    # Some editors and copies pad a file with NULs, or end it with Ctrl-Z.
    text = text.rstrip("\0\x1a")
    if kind or "\0" in text:
        raise NotCode(f"«{name}» è in realtà {kind or 'un file binario'}, non codice Python.")
    if text.strip() and (is_notebook(name) or (text.lstrip()[0] == "{" and '"cells"' in text)):
        return notebook_code(name, text)
    return text
