"""The outline of a student's source, found by scanning lines: only the worker parses it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

_TEXT_OR_COMMENT = re.compile(
    r'"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)'
    r"|\"(?:[^\"\\\n]|\\.)*+\"?|'(?:[^'\\\n]|\\.)*+'?|#.*"
)
_TOP_LEVEL = re.compile(r"^(?:class|def)[ \t]+(\w+).*(?:\n(?![^\s#)\]}]).*)*+", re.M)
_DECORATED = re.compile(rf"(?:^@.*\n){{0,20}}{_TOP_LEVEL.pattern}", re.M)
_ANY_LEVEL = re.compile(r"^[ \t]*(?:class|def)\s", re.M)
_INDENTED = re.compile(r"^[ \t]+(?:class|def)[ \t]+(\w+)", re.M)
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


def short_strings(source: str) -> list[str]:
    """What is between single or double quotes, as it is spelled: no docstring, no comment."""
    found = _TEXT_OR_COMMENT.findall(source)
    return [text[1:-1] for text in found if not text.startswith(("#", '"""', "'''"))]


def definitions(source: str) -> dict[str, str]:
    """The latest text of each top-level class and function, in a source of any length.

    Strings are not told from code here: one unclosed quote must not hide all that follows it.
    """
    return {found[1]: found[0] for found in _TOP_LEVEL.finditer(source)}


def definition_ends(source: str) -> list[tuple[str, int]]:
    """The name and the last line of each top-level class and function."""
    code, ends = bare(source), []
    line, position = 1, 0
    for found in _TOP_LEVEL.finditer(code):
        line += code.count("\n", position, found.end())
        position = found.end()
        ends.append((found[1], line))
    return ends


def without_definitions(source: str, names: Collection[str]) -> str:
    """Their decorators go too, or they would fall on the next one. Other lines keep their place."""
    return _DECORATED.sub(
        lambda found: "\n" * found[0].count("\n") if found[1] in names else found[0], source
    )


def has_definition(source: str) -> bool:
    """At any indentation."""
    return bool(_ANY_LEVEL.search(source))


def indented_definitions(source: str) -> set[str]:
    return set(_INDENTED.findall(source))


@lru_cache(maxsize=4)
def outline_of(source: str) -> Outline:
    """The inside of each definition, as far as real work goes: `_MAX_LINES`."""
    outline = Outline()
    code = "\n".join(bare(source).split("\n", _MAX_LINES)[:_MAX_LINES])
    line, position = 1, 0
    for found in _TOP_LEVEL.finditer(code):
        line += code.count("\n", position, found.start())
        position = found.start()
        functions = outline.functions
        if header := _CLASS.match(found[0][:_MAX_WIDTH]):
            outline.classes[header[1]] = Class(line, header[2] or "")
            functions = outline.classes[header[1]].methods
        functions.update(_functions(found[0], line))
    return outline


def _functions(definition: str, first_line: int) -> dict[str, Function]:
    functions, previous = {}, ""
    function: Function | None = None
    for number, line in enumerate(definition.split("\n"), first_line):
        line = line[:_MAX_WIDTH].rstrip().expandtabs(4)
        code = line.lstrip()
        if code in ("", '""'):
            continue
        indent = len(line) - len(code)
        if function and indent <= function.indent and not code.startswith((")", "]", "}")):
            function = None
        if found := _DEF.match(line):
            defined = Function(found[2], number, indent, found[3], previous.startswith("@"))
            if function:
                function.nested[defined.name] = defined
            else:
                function = functions[defined.name] = defined
        elif function:
            function.lines.append((number, code))
        previous = code
    return functions
