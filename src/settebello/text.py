"""Showing people's text without obeying it."""

import html
import re

# Control characters, bidirectional overrides and lone surrogates; tab and newline stay.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out whatever a terminal, XML or UTF-8 would act on or reject."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def markdown_text(text: str) -> str:
    """For a heading or a table's cell."""
    return re.sub(r"[\\`*_\[\]|<>&#$~]", _as_entity, one_line(text))


def html_text(text: str) -> str:
    """On one line and with no sign of a formula, so that Markdown around it leaves it alone."""
    return re.sub(r"[\n$\\]", _as_entity, html.escape(printable(text)))


def _as_entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
