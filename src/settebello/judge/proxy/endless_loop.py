"""From the frames that a call never leaves to one line, the same in every run."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from settebello.judge.protocol import Where

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_Loop = ast.While | ast.For


class Span(NamedTuple):
    """The lines of one frame that were seen to run."""

    file: str
    function: str
    first: int
    last: int


def endless_line(spans: list[Span], files: Mapping[str, str]) -> Where | None:
    """The header of the innermost loop that was never left. `spans` go from inner to outer."""
    trees = {file: _parsed(files[file]) for file in {span.file for span in spans}}
    loops = [(span, loop) for span in spans for loop in _loops_around(span, trees[span.file])]
    # A long count may outlast the watch, but it does end.
    for span, loop in sorted(loops, key=lambda found: _is_a_count(found[1])):
        return Where(span.file, loop.lineno, span.function)
    if not spans:
        return None
    span = spans[0]
    is_recursive = sum(other[:2] == span[:2] for other in spans) > 1
    if is_recursive or span.first != span.last:
        for node in _around(span, trees[span.file]):
            if isinstance(node, _SCOPES):
                return Where(span.file, node.lineno, span.function)
    return Where(span.file, span.first, span.function)


def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _around(span: Span, tree: ast.Module) -> list[ast.stmt]:
    """The statements that hold the whole span, innermost first."""
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt)
        and node.lineno <= span.first <= span.last <= (node.end_lineno or 0)
    ][::-1]


def _loops_around(span: Span, tree: ast.Module) -> Iterator[_Loop]:
    if span.function.startswith("<") and span.function != "<module>":
        return  # a comprehension or a lambda: the frame that runs it comes next
    for node in _around(span, tree):
        if isinstance(node, _SCOPES):
            return
        if isinstance(node, _Loop):
            yield node


def _is_a_count(loop: _Loop) -> bool:
    match loop:
        case ast.For(iter=ast.Call(func=ast.Name("range"))):
            return True
    return False
