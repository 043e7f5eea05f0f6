"""A source cut into logical lines, even when Python's own tokenizer would give up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""#.*|\"\"\"|'''|"(?:[^"\\\n]|\\[\s\S])*+"?|'(?:[^'\\\n]|\\[\s\S])*+'?|\\\n|[][(){}\n]"""
)
_CLOSER = {q: re.compile(rf"(?:[^\\{q[0]}]|\\[\s\S]|(?!{q}){q[0]})*+{q}") for q in ('"""', "'''")}
_DOCSTRING_OPENS = re.compile(r"[ \t]*(?:def|class) .*:\s*\n[ \t]*r?(?:\"\"\"|''')")
_NEVER_IN_BRACKETS = re.compile(r"[ \t]*(?:def|class|return|import|while|raise|elif|try)\b")
_GOES_ON = re.compile(r"[ \t]*(?:[])}\"'#\n]|\d)")
_INDENT = re.compile(r"[ \t\f]*")


@dataclass(frozen=True)
class LogicalLine:
    """Lines `start` to `stop` of the source, counted from 0 as in a slice."""

    start: int
    stop: int
    indent: str
    # Without comments, and with "" for each string.
    code: str
    # False when a bracket or a string opens here and never closes.
    closed: bool

    @property
    def depth(self) -> int:
        return _width(self.indent)


def logical_lines(source: str) -> Iterator[LogicalLine]:
    source += "\n"
    position = line = 0
    while position < len(source):
        indent = _indent_at(source, position)
        end, code, closed = _read(source, position + len(indent), _width(indent))
        stop = line + source.count("\n", position, end)
        if code := code.strip():
            yield LogicalLine(line, stop, indent, code, closed)
        position, line = end, stop


def _read(source: str, position: int, depth: int) -> tuple[int, str, bool]:
    code, brackets, closed = "", 0, True
    # Where the line ends, should its bracket prove to be unclosed.
    retreat: tuple[int, str, bool] | None = None
    while token := _TOKEN.search(source, position):
        text = token[0]
        code += source[position : token.start()]
        position = token.end()
        if text in _CLOSER:
            code += '""'
            if not (end := _end_of_string(source, position, text)):
                return source.index("\n", position) + 1, code, False
            position = end
        elif text[0] in "\"'":
            code += '""'
            closed = closed and len(text) > 1 and text[-1] == text[0]
        elif text in "([{)]}":
            code += text
            brackets = max(brackets + (1 if text in "([{" else -1), 0)
        elif text == "\n":
            if not brackets:
                return position, code, closed
            if _NEVER_IN_BRACKETS.match(source, position):
                return retreat or (position, code, False)
            outside = _width(_indent_at(source, position)) <= depth
            if outside and not retreat and not _GOES_ON.match(source, position):
                retreat = position, code, False
    return retreat or (len(source), code, not brackets)


def _end_of_string(source: str, position: int, quotes: str) -> int | None:
    """None also when what seems to close it is the start of a later definition's docstring."""
    if not (found := _CLOSER[quotes].match(source, position)):
        return None
    previous = source.rfind("\n", position, max(source.rfind("\n", position, found.end()), 0))
    swallowed = previous >= 0 and _DOCSTRING_OPENS.fullmatch(source, previous + 1, found.end())
    return None if swallowed else found.end()


def _indent_at(source: str, position: int) -> str:
    found = _INDENT.match(source, position)
    return found[0] if found else ""


def _width(indent: str) -> int:
    return len(indent.expandtabs(4))
