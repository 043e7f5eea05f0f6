"""From the bytes of one file to its Python source."""

from collections.abc import Callable

from c64card.encoding import SAVE_AGAIN, decode
from settebello.program.errors import NotCode, TooLarge, UnusableFile
from settebello.program.exports import script_code
from settebello.program.file_names import is_code, is_notebook, is_plain_text
from settebello.program.limits import CODE_BYTES, NOTEBOOK_BYTES, megabytes
from settebello.program.notebook import notebook_code

_NOTEBOOK_KEYS = (b'"cell_type"', b'"nbformat"')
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
        if size > (limit := NOTEBOOK_BYTES if is_notebook(name) else CODE_BYTES):
            raise TooLarge(f"«{name}» supera il limite di {megabytes(limit)}.")
        data = read()
        return _source(name, data, as_notebook=is_notebook(name) or _is_notebook(data))
    if not is_plain_text(name):
        return None
    if size > NOTEBOOK_BYTES:
        return None
    data = read()
    if _is_notebook(data):
        return _source(name, data, as_notebook=True)
    if size > CODE_BYTES or name.lower().endswith(".json"):
        return None
    try:
        text = _source(name, data)
    except UnusableFile:
        return None
    return text if "class " in text or "def " in text else None


def _is_notebook(data: bytes) -> bool:
    """In any of the encodings that `decode` reads."""
    starts_well = data[:200].lstrip(b"\0\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{")
    return starts_well and any(key in data.replace(b"\0", b"") for key in _NOTEBOOK_KEYS)


def _source(name: str, data: bytes, *, as_notebook: bool = False) -> str:
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), "")
    if (text := "" if kind else decode(data)) is None:
        raise NotCode(f"«{name}» {SAVE_AGAIN}.")
    # Some editors and copies pad a file with NULs, or end it with Ctrl-Z.
    text = text.rstrip("\0\x1a")
    if kind or "\0" in text:
        raise NotCode(f"«{name}» è in realtà {kind or 'un file binario'}, non codice Python.")
    return notebook_code(name, text) if as_notebook and text.strip() else script_code(text)
