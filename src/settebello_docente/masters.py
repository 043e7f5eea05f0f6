"""Deriving the skeleton, and solutions cut off at a level, from the marked master."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.files import read_text
from settebello.messages.syntax import explain_syntax_error
from settebello.program.code import parsed
from settebello.program.syntax_tree import DefinitionNode, first_line, indent_of

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"
_NOTHING_GIVEN = "# Scrivi qui il tuo codice."
_ENDS_HEADER = re.compile(r":\s*(#.*)?$")


@lru_cache(maxsize=8)
def skeleton_of(master: str) -> str:
    return _strip(master, keep=lambda owner: False)


def cut_off(exercise: Exercise, level: str) -> str:
    """The solution of a student who finished `level` and wrote nothing after it."""
    return partly_written(read_text(exercise.solution), exercise.up_to(level).assigns)


def partly_written(master: str, is_written: Callable[[str], bool]) -> str:
    """`is_written` is asked about dotted names. What the skeleton lacks whole is left out whole."""
    given = dict(definitions_in(parsed_master(skeleton_of(master))))
    tree = parsed_master(master)
    unwritten: dict[str, list[ast.stmt]] = {}
    for name, node in definitions_in(tree):
        if name not in given and not is_written(name):
            unwritten.setdefault(name, []).append(node)
    for name, assignment, methods in aliases_in(tree):
        if methods & unwritten.keys():
            unwritten.setdefault(name, []).append(assignment)
    return _strip(without(master, [*chain(*unwritten.values())]), keep=is_written)


def assigned_part(exercise: Exercise, master: str) -> str:
    """The master without the later levels' parts, but for those that the others need."""
    if not exercise.later:
        return master
    tree = parsed_master(master)
    later = {node for name, node in definitions_in(tree) if not exercise.assigns(name)}
    while True:
        used = set(_words(tree, later))
        needed = {node for node in later if node.name in used}
        if not needed:
            return without(master, list(later), and_comments=True)
        later -= needed


def definitions_in(
    parent: ast.Module | ast.ClassDef, prefix: str = ""
) -> Iterator[tuple[str, DefinitionNode]]:
    """Classes, their methods and functions, by dotted name."""
    for node in parent.body:
        if isinstance(node, DefinitionNode):
            yield prefix + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from definitions_in(node, f"{prefix}{node.name}.")


def aliases_in(tree: ast.Module) -> Iterator[tuple[str, ast.Assign, set[str]]]:
    """Members made of other methods, as in `__rmul__ = __mul__`, with those methods' names."""
    defined = dict(definitions_in(tree))
    for owner, node in defined.items():
        for member in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(member, ast.Assign):
                used = {f"{owner}.{n.id}" for n in ast.walk(member) if isinstance(n, ast.Name)}
                for target in member.targets if used & defined.keys() else ():
                    yield f"{owner}.{ast.unparse(target)}", member, used


def without(source: str, nodes: Sequence[ast.stmt], *, and_comments: bool = False) -> str:
    """With `and_comments`, what stands above each goes too, but for the markers around it."""
    lines = source.split("\n")
    gone: set[int] = set()
    blocks = _blocks(lines)
    for node in nodes:
        first, last = first_line(node) - 1, (node.end_lineno or node.lineno) - 1
        own = [end for begin, end in blocks if first < begin <= last]
        gone.update(range(first, max([last, *own]) + 1))
        while and_comments and first and re.match(r"\s*(#|$)", lines[first - 1]):
            if lines[first - 1].strip() == END:
                break
            first -= 1
            if lines[first].strip() != BEGIN:
                gone.add(first)
    kept = (line for index, line in enumerate(lines) if index not in gone)
    return _with_no_empty_class("\n".join(kept))


def is_well_marked(master: str) -> bool:
    try:
        parsed_master(skeleton_of(master))
    except UserError:
        return False
    return True


def marker_problems(master: str) -> list[str]:
    """Each begins with its line. A misspelt marker would leave the solution in the skeleton."""
    problems, opened = [], 0
    for number, line in _markers(master.split("\n")):
        is_begin = "BEGIN" in line.upper()
        if line.strip() != (meant := BEGIN if is_begin else END):
            problems.append(f"riga {number}: dovrebbe essere «{meant}», da solo sulla riga.")
        if is_begin and opened:
            problems.append(f"riga {opened}: manca «{END}» prima della riga {number}.")
        elif not (is_begin or opened):
            problems.append(f"riga {number}: prima di questa riga manca «{BEGIN}».")
        opened = number if is_begin else 0
    return problems + [f"riga {opened}: dopo questa riga manca «{END}»."] * bool(opened)


def _markers(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if re.search(r"#\s*(BEGIN|END)[\s_-]*SOLU", line, re.IGNORECASE):
            yield number, line


def _blocks(lines: list[str]) -> list[tuple[int, int]]:
    if problems := marker_problems("\n".join(lines)):
        raise UserError("\n".join(f"Nella soluzione, {problem}" for problem in problems))
    indices = [number - 1 for number, _ in _markers(lines)]
    return list(zip(indices[::2], indices[1::2], strict=True))


def parsed_master(master: str) -> ast.Module:
    try:
        return parsed(master)
    except SyntaxError as error:
        advice = explain_syntax_error(error)
        raise UserError(f"Nella soluzione, riga {error.lineno}: {advice}") from error


def _strip(master: str, keep: Callable[[str], bool]) -> str:
    lines, tree = master.split("\n"), parsed_master(master)
    for first, last in reversed(_blocks(lines)):
        indent = _indent_of_code(lines[first : last + 1])
        owners = list(_enclosing(tree, first + 1, len(indent)))
        if keep(".".join(owner.name for owner in owners)):
            lines[first : last + 1] = lines[first + 1 : last]
        elif owners and not isinstance(owners[-1], ast.ClassDef):
            lines[first : last + 1] = [f"{indent}raise NotImplementedError"]
        else:
            while first and not lines[first - 1].strip():
                first -= 1
            del lines[first : last + 1]
    text = "\n".join(lines).rstrip("\n")
    return _with_no_empty_class(text if text.strip() else _NOTHING_GIVEN) + "\n"


def _indent_of_code(block: list[str]) -> str:
    """That of the code between the markers, wherever these were typed."""
    line = next((line for line in block if line.strip()[:1] not in ("", "#")), block[0])
    return indent_of(line)


def _with_no_empty_class(source: str) -> str:
    lines = source.split("\n")
    while True:
        try:
            parsed(text := "\n".join(lines))
        except SyntaxError as error:
            if found := re.search(r"after class definition on line (\d+)", error.msg):
                header = int(found[1]) - 1
                end = next(n for n in range(header, len(lines)) if _ENDS_HEADER.search(lines[n]))
                lines.insert(end + 1, f"{indent_of(lines[header])}    pass")
                continue
        return text


def _words(node: ast.AST, skipped: set[DefinitionNode]) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            if isinstance(child, ast.Name | ast.Attribute):
                yield child.id if isinstance(child, ast.Name) else child.attr
            yield from _words(child, skipped)


def _enclosing(
    node: ast.Module | DefinitionNode, line: int, column: int
) -> Iterator[DefinitionNode]:
    earlier = [child for child in node.body if child.lineno < line]
    if earlier and isinstance(last := earlier[-1], DefinitionNode) and last.col_offset < column:
        yield last
        yield from _enclosing(last, line, column)
