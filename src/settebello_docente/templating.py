"""Filling in templates: pages, where all text is escaped, and plain files."""

from pathlib import Path
from string import Template
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from settebello.text import printable


class _Compiled(jinja2.BytecodeCache):
    """Compiling a template costs as much as filling it in for a class, so it is done once."""

    def __init__(self) -> None:
        self._known: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._known.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._known[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def page_templates(*folders: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
    )


class _Blanks(Template):
    delimiter = "@@"  # `$` belongs to the shell and to GitHub


def filled(template: Path, **blanks: str) -> bytes:
    """`@@name` marks a blank."""
    return _Blanks(template.read_text(encoding="utf-8")).substitute(blanks).encode()


def _as_text(value: Any) -> Any:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
