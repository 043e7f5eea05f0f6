"""The outline of a student's source, found by scanning lines: only the worker parses it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

_TEXT_OR_COMMENT = re.compile(
    r'"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)'
    r"|\"(?:[^\"\\\n]|\\.)*+\"?|'(?:[^'\\\n]|\\.)*+'?|#.*"
)
_CLASS = re.compile(r"class\s+(\w+)\s*(?:\(\s*(\w*))?")
_DEF = re.compile(r"(\s*)def\s+(\w+)\s*\(\s*(\w*)")
_MAX_LINES, _MAX_WIDTH, _MAX_ANCESTORS = 3000, 200, 20


@dataclass
class Function:
    name: str
    line: int
    indent: int
    first_parameter: str
    decorated: bool
    lines: list[tuple[int, str]] = field(default_factory=list)
    nested: dict[str, "Function"] = field(default_factory=dict)

    def line_with(self, pattern: str) -> int | None:
        return next((number for number, code in self.lines if re.search(pattern, code)), None)

    @property
    def returns_nothing(self) -> bool:
        return not self.line_with(r"\breturn\s*\S|\byield\b|\bNotImplementedError\b")


@dataclass
class Class:
    line: int
    base: str
    methods: dict[str, Function] = field(default_factory=dict)


@dataclass
class Outline:
    classes: dict[str, Class] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    @property
    def methods(self) -> list[Function]:
        return [method for found in self.classes.values() for method in found.methods.values()]

    @property
    def everything(self) -> list[Function]:
        return [*self.methods, *self.functions.values()]

    def lineage(self, name: str) -> dict[str, Class]:
        """The class and its ancestors, nearest first."""
        family: dict[str, Class] = {}
        while name in self.classes and name not in family and len(family) < _MAX_ANCESTORS:
            family[name] = self.classes[name]
            name = self.classes[name].base
        return family


def bare(source: str) -> str:
    """The code alone, on the same lines: comments go, and each string becomes ""."""
    return _TEXT_OR_COMMENT.sub(
        lambda found: "" if found[0][0] == "#" else '""' + "\n" * found[0].count("\n"), source
    )


@lru_cache(maxsize=4)
def outline_of(source: str) -> Outline:
    outline, previous = Outline(), ""
    owner: Class | None = None
    function: Function | None = None
    for number, line in enumerate(bare(source).split("\n")[:_MAX_LINES], 1):
        line = line[:_MAX_WIDTH].rstrip().expandtabs(4)
        code = line.lstrip()
        if code in ("", '""'):
            continue
        indent = len(line) - len(code)
        if function and indent <= function.indent and not code.startswith((")", "]", "}")):
            function = None
        if indent == 0:
            owner = None
        if found := _CLASS.match(line):
            owner = outline.classes[found[1]] = Class(number, found[2] or "")
        elif found := _DEF.match(line):
            defined = Function(found[2], number, indent, found[3], previous.startswith("@"))
            if function:
                function.nested[defined.name] = defined
            else:
                function = (owner.methods if owner else outline.functions)[defined.name] = defined
        elif function:
            function.lines.append((number, code))
        previous = code
    return outline
