"""From what a kernel accepts in one cell to plain Python, each line staying where it was.

Shell lines and magics do nothing, except those that write a file or wrap Python.
"""

import ast
import re
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

from settebello.program.code import compiles, statements
from settebello.program.limits import PARSED_CHARACTERS

_WRAPPERS = {"time", "timeit", "capture", "prun"}
_WRITERS = {"writefile", "file"}
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*%%(\S*)(.*)\n?")
_ESCAPE = re.compile(r"^([ \t]*(?:\w+ *= *)?)(?:!(?!=)|%(?=[a-z])(\w+) *)(.*)", re.M)
_KERNEL_CALL = re.compile(r"^([ \t]*)([\w, .]+= *)?(get_ipython\(\)\.\w+\(.*\))[ \t]*$", re.M)
_SIBLING = re.compile(r"(?:^|\s)[\"']?(?:\./)?((?:[^\W\d]\w*/)*[^\W\d]\w*)(?:\.py|\.ipynb|$)")
# IPython reads the whole cell again for each magic in it.
_MOST_CHARACTERS_READ = 2_000_000


class Piece(NamedTuple):
    """Code that begins at line `first` of `cell`; of the file, where `cell` is 0."""

    cell: int
    first: int
    code: str
    written_to: str = ""
    appends: bool = False

    @property
    def is_python(self) -> bool:
        return not self.written_to or self.written_to.endswith(".py")


def piece_of(cell: int, text: str, first: int = 1) -> Piece:
    while magic := _CELL_MAGIC.match(text):
        text, first = text[magic.end() :], first + magic[0].count("\n")
        if magic[1] in _WRITERS:
            name, appends = re.subn(r"(?:^|\s)(?:-a|--append)(?=\s|$)", "", magic[2])
            name = re.sub(r"^(?:\./|/content/)", "", name.strip(" \t\"'").replace("\\", "/"))
            return Piece(cell, first, text.rstrip("\n"), name, bool(appends))
        if magic[1] not in _WRAPPERS:
            return Piece(cell, first, "")
    code = text.lstrip("\n")
    return Piece(cell, first + len(text) - len(code), _python(code.rstrip("\n")))


def without_magics(source: str) -> str:
    """For a whole file, which is neither dedented nor stripped of prompts."""
    if _ESCAPE.search(source) and not compiles(source):
        source = _as_kernel_calls(source, is_cell=False)
    return _KERNEL_CALL.sub(_effect, source) if "get_ipython" in source else source


def kernel_call(line: str) -> tuple[str, list[str]]:
    """The method and the arguments of `get_ipython().method("...")`; nothing for other lines."""
    match statements(line) if line.startswith("get_ipython().") else None:
        case [ast.Expr(ast.Call(ast.Attribute(attr=method), arguments))]:
            texts = [each.value for each in arguments if isinstance(each, ast.Constant)]
            return method, [encodable(text) for text in texts if isinstance(text, str)]
    return "", []


def encodable(text: str) -> str:
    """JSON and string literals can spell lone surrogates, which no source file can hold."""
    return text.encode("utf-8", "replace").decode("utf-8")


def _python(cell: str) -> str:
    if compiles(cell):
        return without_magics(cell)
    code = without_magics(_as_kernel_calls(cell, is_cell=True))
    # Before version 9, which Colab lacks, IPython removes only the first line's indentation.
    if (indent := cell[: len(cell) - len(cell.lstrip(" \t"))]) and not compiles(code):
        older = without_magics("\n".join(line.removeprefix(indent) for line in cell.split("\n")))
        code = older if compiles(older) else code
    return code if compiles(code) else _without_awaits(code)


def _as_kernel_calls(source: str, *, is_cell: bool) -> str:
    if len(source) > PARSED_CHARACTERS:
        return source
    try:
        from IPython.core.inputtransformer2 import TransformerManager
    except ImportError:  # a kit without the lessons: the common forms are still understood
        return _ESCAPE.sub(_as_line_magic, source)
    manager: Any = TransformerManager()
    lines = [f"{line}\n" for line in source.split("\n")]
    # It raises whatever its tokenizer does; the loader will then name the syntax error.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        for transform in manager.cleanup_transforms if is_cell else ():
            cleaned = transform(lines)
            lines = ["\n"] * (len(lines) - len(cleaned)) + cleaned
        for _ in range(_MOST_CHARACTERS_READ // (len(source) + 1000)):
            changed, after = manager.do_one_token_transform(lines)
            if not changed or after == lines:
                break
            at = next(n for n, line in enumerate(after) if line != lines[n]) + 1
            lines = [*after[:at], *["\n"] * (len(lines) - len(after)), *after[at:]]
    return "".join(lines).removesuffix("\n")


def _as_line_magic(found: re.Match[str]) -> str:
    return f"{found[1]}get_ipython().run_line_magic({found[2] or 'sx'!r}, {found[3]!r})"


def _effect(found: re.Match[str]) -> str:
    indent, target, call = found.groups("")
    match kernel_call(call):
        case "run_line_magic", ["time", code] if compiles(target + code) and "\n" not in code:
            return indent + target + code
        case "run_line_magic", ["run" | "load", name] if sibling := _SIBLING.search(name):
            if not indent and not target:
                return f"from {sibling[1].replace('/', '.')} import *"
    return indent + (f"{target}[]" if target else "pass")


def _without_awaits(code: str) -> str:
    """No event loop runs in a worker, so a statement that waits for one is left out."""
    if "await" not in code and "async" not in code:
        return code
    lines = code.split("\n")
    for statement in statements(code) or ():
        if not compiles(statement) and compiles(statement, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            for number in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[number] = ""
    return "\n".join(lines)
