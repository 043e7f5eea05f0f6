"""Syntax that Python 3.11 lacks, respelt so that it parses. The result is never run."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from settebello.program.outline import bare

_PARAMETERS = r"\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]"
_NAME = r"[^\W\d]\w*"
_ALIAS = re.compile(rf"^([ \t]*)type[ \t]+({_NAME})[ \t]*(?:{_PARAMETERS})?(?=[ \t]*=)")
_GENERIC = re.compile(rf"^([ \t]*(?:async +)?(?:def|class) +{_NAME} *)(?=\[[*\w]){_PARAMETERS}")
_TYPE_DEFAULT = re.compile(r"^([ \t]*(?:async +)?(?:def|class|type) +\w+ *\[[^\]]*)=")
_BARE_EXCEPTIONS = re.compile(r"^([ \t]*except\*?) +([\w.]+(?: *, *[\w.]+)+) *:")
_STRING_OR_COMMENT = re.compile(r"#.*|(?:\b([A-Za-z]{1,2}))?('''|\"\"\"|'|\")")
_IN_A_FIELD = re.compile(rf"{_STRING_OR_COMMENT.pattern}|[][(){{}}:]|!(?!=)")
_ESCAPE = re.compile(r"\\N\{[^}\n]*\}|\\[^{}]")
# Each may cost a pass over the whole source.
_MOST_UNREADABLE = 10
_PREFIXES = {"f": ("f", "fr", "rf"), "t": ("t", "tr", "rt")}


class Feature(NamedTuple):
    version: tuple[int, int]
    what: str
    respell: Callable[[str], str]


class _Unreadable(Exception):
    """No version of Python can read this string."""


def _end_of_string(source: str, opening: re.Match[str], fields: list[str]) -> int:
    """Follows the rules of Python 3.12, and collects the expressions between braces."""
    prefix, quote, at = (opening[1] or "").lower(), opening[2], opening.end()
    has_fields = any(prefix in prefixes for prefixes in _PREFIXES.values())
    while not source.startswith(quote, at):
        if at >= len(source) or (source[at] == "\n" and len(quote) == 1):
            raise _Unreadable
        if escape := _ESCAPE.match(source, at):
            at = escape.end()
        elif has_fields and source.startswith(("{{", "}}"), at):
            at += 2
        elif has_fields and source[at] == "{":
            at = _end_of_field(source, at + 1, fields)
        elif has_fields and source[at] == "}":
            raise _Unreadable
        else:
            at += 1
    return at + len(quote)


def _end_of_field(source: str, start: int, fields: list[str]) -> int:
    at, depth = start, 0
    while token := _IN_A_FIELD.search(source, at):
        at = _end_of_string(source, token, []) if token[2] else token.end()
        if not depth and token[0] in ("}", ":", "!"):
            fields.append(source[start : token.start()].rstrip().removesuffix("="))
            return _end_of_format(source, token.start(), fields)
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
    raise _Unreadable


def _end_of_format(source: str, at: int, fields: list[str]) -> int:
    if not re.match(r"(?:![rsa])?[:}]", source[at : at + 3]):
        raise _Unreadable
    while at < len(source) and source[at] != "\n":
        if source[at] == "}":
            return at + 1
        at = _end_of_field(source, at + 1, fields) if source[at] == "{" else at + 1
    raise _Unreadable


def _strings_respelt(source: str, letter: str, parses: Callable[[str], bool]) -> str:
    """Each such string that does not parse here, though its fields do, becomes a plain one."""
    parts, done, at, unreadable = [], 0, 0, 0
    while unreadable < _MOST_UNREADABLE and (opening := _STRING_OR_COMMENT.search(source, at)):
        at, fields = opening.end(), list[str]()
        if not opening[2]:
            continue
        try:
            at = _end_of_string(source, opening, fields)
        except (_Unreadable, RecursionError):
            unreadable += 1
            continue
        text = source[opening.start() : at]
        if (opening[1] or "").lower() not in _PREFIXES[letter] or parses(text):
            continue
        inner = (_strings_respelt(field, "f", parses) for field in fields)
        if all(field.strip() and parses(f"({field}\n)") for field in inner):
            # No line is left empty, so that emptying one later shows as a change.
            parts += [source[done : opening.start()], '"""', " \n" * text.count("\n"), '"""']
            done = at
    return "".join([*parts, source[done:]])


def _lines_respelt(pattern: re.Pattern[str], replacement: str, source: str) -> str:
    """Only lines of code, not those inside a string."""
    lines = zip(source.split("\n"), bare(source).split("\n"), strict=False)
    return "\n".join(
        pattern.sub(replacement, line) if pattern.match(code) else line for line, code in lines
    )


def features(parses: Callable[[str], bool]) -> list[Feature]:
    """Every respelling keeps each line's number."""
    strings, lines = partial(_strings_respelt, parses=parses), _lines_respelt
    return [
        Feature((3, 12), "questa f-string", partial(strings, letter="f")),
        Feature((3, 14), "una t-string", partial(strings, letter="t")),
        Feature((3, 13), "un tipo predefinito", partial(lines, _TYPE_DEFAULT, r"\1:")),
        Feature((3, 12), "l'istruzione type", partial(lines, _ALIAS, r"\1\2")),
        Feature((3, 12), "un parametro di tipo", partial(lines, _GENERIC, r"\1")),
        Feature((3, 14), "except senza parentesi", partial(lines, _BARE_EXCEPTIONS, r"\1 (\2):")),
    ]
