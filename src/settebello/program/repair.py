"""Making a program with syntax errors run, at the cost of the parts that hold them.

Nothing is guessed but a class's colon. Every line keeps its number.
"""

import keyword
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from settebello.program.code import quietly
from settebello.program.limits import PARSED_CHARACTERS
from settebello.program.logical_lines import LogicalLine, logical_lines
from settebello.program.model import Program
from settebello.program.newer_python import in_older_syntax

# Beyond this it is not a program with some errors.
_MAX_DAMAGES = 100
_PASTED = re.compile(r"```|~~~|(?:!|%%?)[a-z]+(?:\s+[-\w\"]|\d*$)")
_CLASS = re.compile(r"[Cc]lass\s+(\w+)")
_CLASS_WITHOUT_COLON = re.compile(r"class\s+\w+\s*(?:\([^()]*\))?")
_DEF = re.compile(r"(?:async\s+)?[Dd]ef(?:\s+|(?=__))(\w*)|(\w+)\(self\b[^()]*\)\s*:$")
_TAKES_SELF = re.compile(r"\(\s*(?:self|cls)\b")
_OPENS_BLOCK = re.compile(r"(?i:if|elif|else|for|while|with|try|except|finally|class|def)\b|.*:$")
_ONLY_IN_FUNCTIONS = re.compile(r"(?:return|yield|elif|else|break|continue)\b|.*\bself\.")
_DEFINES = re.compile(r"(?:[Cc]lass\s+|import\s+|from\s.*\simport\s+)?(\w+)")


class Cost(Enum):
    FUNCTION = auto()
    STATEMENT = auto()
    # These two cost only a notice.
    COLON = auto()
    PASTED = auto()


class Error(NamedTuple):
    """Python's own account."""

    kind: str
    text: str
    line: int
    column: int


@dataclass(frozen=True)
class Damage:
    file: str
    error: Error
    cost: Cost
    # The function, as `Mano.punteggio`, or the name that the statement would have defined.
    name: str = ""


class Repair(NamedTuple):
    program: Program
    damages: tuple[Damage, ...]


def repaired(program: Program, *, keep_newer: bool = False) -> Repair:
    """A broken function raises its SyntaxError when called. A file beyond repair stays as it is.

    With `keep_newer`, syntax that only a newer Python reads is no error.
    """
    files, damages = dict(program.files), list[Damage]()
    for file, source in program.files.items():
        if len(source) <= PARSED_CHARACTERS and "\0" not in source and _error_in(source):
            older = in_older_syntax(source) if keep_newer else source
            mender = _Mender(file, older)
            if mender.mend():
                lines = zip(source.split("\n"), older.split("\n"), mender.lines, strict=True)
                files[file] = "\n".join(own if now == was else now for own, was, now in lines)
                damages += sorted(mender.damages, key=lambda damage: damage.error.line)
    return Repair(replace(program, files=files), tuple(damages))


def _error_in(source: str) -> Error | None:
    try:
        with quietly():
            compile(source, "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return Error(type(error).__name__, error.msg, error.lineno or 1, error.offset or 0)
    except (ValueError, RecursionError, MemoryError):
        return Error("SyntaxError", "invalid syntax", 0, 0)
    return None


@dataclass
class _Function:
    decorators: list[LogicalLine]
    header: LogicalLine
    name: str
    owner: LogicalLine | None
    last: LogicalLine

    @property
    def start(self) -> int:
        return (self.decorators or [self.header])[0].start


class _Mender:
    def __init__(self, file: str, source: str) -> None:
        self.lines = source.split("\n")
        self.damages: list[Damage] = []
        self._file = file

    def mend(self) -> bool:
        self._mend_harmless()
        functions = list(_functions(self._logical()))
        indents = Counter((f.owner, f.header.indent) for f in functions).most_common()
        usual = {owner: indent for (owner, indent), _ in reversed(indents)}
        for function in functions:
            if len(self.damages) < _MAX_DAMAGES:
                indent = usual[function.owner] or "    " if function.owner else ""
                self._mend_function(function, indent)
        for _ in range(_MAX_DAMAGES - len(self.damages)):
            if not (error := _error_in("\n".join(self.lines))):
                return True
            if not error.line or not self._drop_statement(error):
                break
        return False

    def _logical(self) -> list[LogicalLine]:
        return list(logical_lines("\n".join(self.lines)))

    def _mend_harmless(self) -> None:
        for line in self._logical():
            number, text = line.start + 1, self.lines[line.start]
            if _PASTED.match(line.code):
                is_command = line.indent and line.code[0] in "!%"
                self.lines[line.start] = f"{line.indent}pass" if is_command else ""
                self._record(Error("SyntaxError", "invalid syntax", number, 0), Cost.PASTED)
            elif _CLASS_WITHOUT_COLON.fullmatch(line.code) and text.strip().startswith(line.code):
                self.lines[line.start] = f"{line.indent}{line.code}:"
                self._record(Error("SyntaxError", "expected ':'", number, 0), Cost.COLON)

    def _mend_function(self, function: _Function, indent: str) -> None:
        start, stop = function.start, function.last.stop
        text = "\n".join(self.lines[start:stop]) + "\n"
        context = f"class _:\n{indent}pass\n" if indent else ""
        if not _error_in(context + text):
            return
        # Again at its own line, which Python's message may quote.
        padding = "\n" * (start - context.count("\n"))
        error = _error_in(padding + context + text)
        assert error
        shift = max(context.count("\n") - start, 0)
        error = error._replace(line=min(max(error.line - shift, start + 1), stop))
        self.lines[start:stop] = [""] * (stop - start)
        if function.name.isidentifier() and not keyword.iskeyword(function.name):
            for decorator in function.decorators:
                if re.fullmatch(r"@\w+(?:\.\w+)*", decorator.code):
                    self.lines[decorator.start] = indent + decorator.code
            raising = f"raise SyntaxError({error.text!r}, ({self._file!r}, {error.line}, 0, ''))"
            self.lines[function.header.start] = f"{indent}def {function.name}(*_, **__): {raising}"
        owner = _CLASS.match(function.owner.code) if function.owner else None
        self._record(
            error, Cost.FUNCTION, f"{owner[1]}.{function.name}" if owner else function.name
        )

    def _drop_statement(self, error: Error) -> bool:
        """With the block that it opens, which cannot stand without it."""
        lines = self._logical()
        if unclosed := next((line for line in lines if not line.closed), None):
            alone = "\n".join(self.lines[unclosed.start : unclosed.stop]).lstrip()
            own = _error_in("\n" * unclosed.start + alone) or error
            error = own._replace(line=unclosed.start + 1)
        before = [line for line in lines if line.start < error.line]
        if not before:
            return False
        index = len(before) - 1
        # Python notices an empty block on the next line, which is innocent.
        if index and _opens_nothing(before[-2], before[-1]):
            index -= 1
            error = error._replace(line=lines[index].start + 1, column=0)
        line, stop = lines[index], lines[index].stop
        if _OPENS_BLOCK.match(line.code):
            for inner in lines[index + 1 :]:
                if inner.depth <= line.depth and not re.match(r"el(se|if)\b", inner.code):
                    break
                stop = inner.stop
        self.lines[line.start : stop] = [""] * (stop - line.start)
        is_first = index and lines[index - 1].code.endswith(":")
        rest = next((other for other in lines if other.start >= stop), None)
        if is_first and line.depth > lines[index - 1].depth >= (rest.depth if rest else 0):
            self.lines[line.start] = f"{line.indent}pass"
        defined = _DEFINES.match(line.code)
        self._record(error, Cost.STATEMENT, defined[1] if defined else "")
        return True

    def _record(self, error: Error, cost: Cost, name: str = "") -> None:
        self.damages.append(Damage(self._file, error, cost, name))


def _opens_nothing(line: LogicalLine, following: LogicalLine) -> bool:
    is_empty = line.code.endswith(":") and following.depth <= line.depth
    return is_empty or (line.code[0] == "@" and not re.match("@|def|class", following.code))


def _functions(lines: list[LogicalLine]) -> Iterator[_Function]:
    """Those at the top level or in a top-level class, however badly they are indented."""
    owner: LogicalLine | None = None
    method_depth, in_block, index = 0, False, 0
    while index < len(lines):
        line, first = lines[index], index
        index += 1
        if header := _DEF.match(line.code):
            if in_block and line.depth:
                continue
            while first and lines[first - 1].code[0] == "@":
                first -= 1
            decorators = lines[first : index - 1]
            index = _end_of_function(lines, index)
            takes_self = bool(_TAKES_SELF.search(line.code))
            if line.depth:
                is_method = takes_self or line.depth >= method_depth - 1
            else:
                is_method = takes_self and index < len(lines) and lines[index].depth > 0
            if not is_method:
                owner = None
            method_depth, in_block = method_depth or line.depth, False
            yield _Function(decorators, line, header[1] or header[2] or "", owner, lines[index - 1])
        elif _CLASS.match(line.code) and not line.depth:
            owner, method_depth, in_block = line, 0, False
        elif _OPENS_BLOCK.match(line.code) and (not line.depth or _CLASS.match(line.code)):
            in_block = in_block or not line.depth
            if line.depth:  # a class inside another is left whole
                while index < len(lines) and lines[index].depth > line.depth:
                    index += 1


def _end_of_function(lines: list[LogicalLine], index: int) -> int:
    """`index` is that of the line after the header."""
    header, body = lines[index - 1], index
    while index < len(lines):
        line = lines[index]
        if _DEF.match(line.code) or _CLASS.match(line.code) or line.code[0] == "@":
            if line.depth <= header.depth or line.depth < lines[body].depth - 1:
                break
        elif line.depth <= header.depth:
            following = lines[index + 1] if index + 1 < len(lines) else header
            step = lines[body].depth - header.depth
            if not _has_strayed(lines[index - 1], line, following, header.depth, step):
                break
        index += 1
    return index


def _has_strayed(
    previous: LogicalLine, line: LogicalLine, following: LogicalLine, depth: int, step: int
) -> bool:
    """Whether a line that is not indented under a `def` at `depth` is part of it all the same."""
    if _ONLY_IN_FUNCTIONS.match(line.code):
        return True
    own_block = line.depth + step if _OPENS_BLOCK.match(line.code) else 0
    if following.depth > max(depth, own_block) and not _DEF.match(following.code):
        return previous.stop == line.start or following.depth == depth + step
    is_garbled = not line.code[0].isalpha() and not (line.code == '""' and line.closed)
    return previous.stop == line.start and (is_garbled or previous.code.endswith(":"))
