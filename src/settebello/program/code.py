"""Questions about a source's text, answered without running it."""

import ast
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from settebello.program.limits import PARSED_CHARACTERS

_STUB = re.compile(r"^[ \t]+raise NotImplementedError(?:\(\))?[ \t]*$", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t].*|.*(?:import_module|__import__)\(.*", re.M)
_PARSER = threading.RLock()


@contextmanager
def quietly() -> Iterator[None]:
    """For parsing. Neither the filters of warnings nor Python 3.11's `ast` bear two threads."""
    with _PARSER, warnings.catch_warnings(action="ignore"):
        yield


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
        with quietly():
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def compiles(source: str) -> bool:
    """A source too large to parse gets the benefit of the doubt: the judge will tell."""
    return statements(source) is not None
