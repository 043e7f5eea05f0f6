"""What a source imports, read from its lines so that a syntax error hides nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from settebello.program.outline import bare

_STATEMENT = re.compile(
    r"(?:^|[;:])[ \t]*+(?:from(?=[ \t.])[ \t]*+(\.*+)([\w.]*+)[ \t]*+)?"
    r"import\b[ \t]*+(\([^()]*+\)|(?:\\\n|[^\n;])*+)",
    re.M,
)
_CALL = re.compile(r"(?:import_module|__import__)\(\s*f?[\"'](\.*+)([\w.]*+)(\{?)")
_ITEM = re.compile(r"([\w.]++|\*)(?:\s++as\s++(\w+))?")


class Import(NamedTuple):
    """`from ..a.b import c as d` is level 2, module `a.b`, name `c` and alias `d`."""

    level: int
    module: str
    name: str = ""
    alias: str = ""

    @property
    def bound(self) -> str:
        return self.alias or self.name or self.module.partition(".")[0]

    def __str__(self) -> str:
        origin = "." * self.level + self.module
        text = f"from {origin} import {self.name}" if self.name else f"import {origin}"
        return f"{text} as {self.alias}" if self.alias else text


def imports_in(source: str) -> Iterator[Import]:
    if "import" not in source:
        return
    for dots, module, items in _STATEMENT.findall(bare(source)):
        for name, alias in _ITEM.findall(items):
            yield (
                Import(len(dots), module, name, alias)
                if dots or module
                else Import(0, name, "", alias)
            )
    for dots, module, computed in _CALL.findall(source):
        yield Import(len(dots), module.rstrip("."), "*" if computed else "")
