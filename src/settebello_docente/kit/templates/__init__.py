"""The kit's fixed files."""

from pathlib import Path

from settebello_docente.templating import filled


def template(name: str, **blanks: str) -> bytes:
    return filled(Path(__file__).parent / name, **blanks)
