"""Questions about a source's text, answered without running it."""

import ast
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from settebello.program.limits import PARSED_CHARACTERS
from settebello.program.outline import bare

_STUB = re.compile(r"^[ \t]+raise NotImplementedError(?:\(\))?[ \t]*$", re.M)
_FUNCTION = re.compile(r"\bdef[ \t]+(\w+)")
_HEADER = re.compile(r"\A[\s\S]{0,500}?\)(?: *->[^:\n]*)? *(?::|$)", re.M)
_PLACEHOLDER = re.compile(
    r'|pass|\.\.\.|[rf]?""|@.*|async|print\((?:"")?\)|raise NotImplementedError.*'
    r'|return(?: +(?:None|True|False|0|""|\[\]))?'
)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t].*|.*(?:import_module|__import__)\(.*", re.M)
_PARSER = threading.RLock()


@contextmanager
def quietly() -> Iterator[None]:
    """For parsing. Neither the filters of warnings nor Python 3.11's `ast` bear two threads."""
    with _PARSER, warnings.catch_warnings(action="ignore"):
        yield


def parsed(source: str) -> ast.Module:
    """`ast.parse`, for code that may run beside other threads."""
    with quietly():
        return ast.parse(source)


def count_stubs(source: str) -> int:
    return len(_STUB.findall(source))


def without_docstrings(source: str) -> str:
    return "".join(source.split('"""')[::2])


def code_lines(source: str) -> set[str]:
    return {line.partition("#")[0].strip() for line in source.split("\n")} - {""}


def imported_words(source: str) -> set[str]:
    """Every word of every import line: a superset of the modules that the file needs."""
    lines = (line for line in source.split("\n") if "import" in line and _IMPORT.match(line))
    return set(re.findall(r"\w+", " ".join(lines)))


def statements(source: str) -> list[ast.stmt] | None:
    """None for a syntax error. A source too large to parse cheaply has none to show."""
    if len(source) > PARSED_CHARACTERS:
        return []
    try:
        return parsed(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=12)
def shared_statements(source: str) -> list[ast.stmt] | None:
    """One parse for all who read a submission's file, so nobody may change it."""
    return statements(source)


def compiles(code: str | ast.stmt, flags: int = 0) -> bool:
    """A source too large to parse gets the benefit of the doubt: the judge will tell."""
    if isinstance(code, str) and len(code) > PARSED_CHARACTERS:
        return True
    try:
        with quietly():
            whole = code if isinstance(code, str) else ast.Module([code], [])
            compile(whole, "", "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def written_parts(definition: str) -> list[str]:
    """The functions in it that do something, and "" for a class's own fields."""
    fields, *rest = _FUNCTION.split(bare(definition))
    bodies = [
        (name, _HEADER.sub("", text, 1)) for name, text in zip(rest[::2], rest[1::2], strict=True)
    ]
    return [
        name
        for name, body in [("", fields.partition(":")[2]), *bodies]
        if not all(_PLACEHOLDER.fullmatch(line.strip()) for line in body.split("\n"))
    ]


def ready_made(definition: str) -> set[str]:
    """The functions of a skeleton's definition that have no gap to fill."""
    parts = _FUNCTION.split(definition)[1:]
    return {
        name for name, text in zip(parts[::2], parts[1::2], strict=True) if not count_stubs(text)
    }
