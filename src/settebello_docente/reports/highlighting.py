"""Python as coloured HTML, line by line."""

from functools import lru_cache
from html import escape
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from settebello.program.logical_lines import logical_lines
from settebello.text import printable

_LEXER = PythonLexer()
_STYLES = (
    *((Keyword, "k"), (Operator.Word, "k"), (String, "s"), (Comment, "c"), (Number, "m")),
    *((Name.Function, "d"), (Name.Class, "d"), (Name.Decorator, "d"), (Name.Builtin, "b")),
)
# The lexer's time grows faster than its input.
_LONGEST_STATEMENT = 3000


@lru_cache(maxsize=64)
def highlighted(source: str) -> tuple[str, ...]:
    """Each statement is lexed alone: a class shares most of them, and a typo spoils only one."""
    lines = printable(source).split("\n")
    ends = {line.start: line.stop for line in logical_lines("\n".join(lines))}
    coloured: list[str] = []
    while (start := len(coloured)) < len(lines):
        statement = "\n".join(lines[start : max(ends.get(start, 0), start + 1)])
        if len(statement) > _LONGEST_STATEMENT:
            coloured += escape(statement, quote=False).split("\n")
        else:
            code = statement.lstrip(" \t")
            coloured += (statement[: len(statement) - len(code)] + _coloured(code)).split("\n")
    return tuple(coloured)


@lru_cache(maxsize=8192)
def _coloured(code: str) -> str:
    parts = []
    for _, token, text in _LEXER.get_tokens_unprocessed(code):
        text = escape(text, quote=False)
        if style := _style(token):
            text = "\n".join(f'<i class="{style}">{line}</i>' for line in text.split("\n"))
        parts.append(text)
    return "".join(parts)


@lru_cache(maxsize=256)
def _style(token: Any) -> str:
    return next((style for kind, style in _STYLES if token in kind), "")
