"""Putting the markers into a plain solution. In doubt, a line goes between them."""

import ast
import io
import re
import tokenize
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from settebello.program.code import parsed
from settebello.program.syntax_tree import (
    DefinitionNode,
    FunctionNode,
    first_line,
    indent_of,
    is_docstring,
)
from settebello_docente.masters import BEGIN, END, definitions_in, skeleton_of

_TABLES = (ast.Dict, ast.List, ast.Set, ast.Tuple, ast.Lambda, ast.comprehension)
_DISABLED_CODE = re.compile(r"#+\s*((def|class|return|for|if|while)\b|[\w.\[\]]+(\(| *[-+*]?= ))")
_SIGNATURE = 'STUDENTE = ""  # cognome e nome'


@dataclass
class _Block:
    """Lines count from 0, and `last` is included."""

    first: int
    last: int
    indent: str
    note: str = ""


def marked(solution: str, tested: Collection[str], left_out: Collection[str] = ()) -> str:
    """`tested` are the words of the tests. The student writes the names in `left_out` whole."""
    source = _with_signature(_bodies_on_their_own_lines(solution.rstrip() + "\n"))
    lines, tree = source.split("\n"), parsed(source)
    hidden = _hidden_whole(tree, tested, left_out)
    blocks, enumerations = [], _enumerations(tree)
    for node in tree.body:
        if node in hidden:
            blocks.append(_whole(node, lines, _note(node, tested)))
        elif isinstance(node, DefinitionNode):
            blocks += _inside(node, lines, tested, enumerations)
    blocks += _disabled_code(source, blocks)
    for block in reversed(_merged(blocks, lines)):
        lines.insert(block.last + 1, block.indent + END)
        lines[block.first : block.first] = [*filter(None, [block.note]), block.indent + BEGIN]
    return "\n".join(lines)


def asked_names(master: str, tested: Collection[str]) -> list[str]:
    """The top-level names at which the student has something to write."""
    given = {ast.dump(node) for node in parsed(skeleton_of(master)).body}
    return list(
        dict.fromkeys(
            name
            for node in parsed(master).body
            if ast.dump(node) not in given
            for name in names_bound(node)
            if name in tested or (isinstance(node, DefinitionNode) and not is_private(name))
        )
    )


def names_bound(node: ast.stmt) -> list[str]:
    match node:
        case ast.Assign(targets=targets):
            return [n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)]
        case ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
    return [node.name] if isinstance(node, DefinitionNode) else []


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def work_of(function: FunctionNode) -> list[ast.stmt]:
    """Its statements after the docstring; none for an abstract or empty one."""
    body = function.body[is_docstring(function.body[0]) :]
    idle = r"pass|\.\.\.|raise NotImplementedError.*"
    return [] if all(re.fullmatch(idle, ast.unparse(node)) for node in body) else body


def _bodies_on_their_own_lines(source: str) -> str:
    lines = source.split("\n")
    functions = (n for _, n in definitions_in(parsed(source)) if isinstance(n, FunctionNode))
    for function in reversed([function for function in functions if work_of(function)]):
        first = work_of(function)[0]
        line = lines[first.lineno - 1].encode()
        before, code = line[: first.col_offset].decode(), line[first.col_offset :].decode()
        if before.strip():
            indent = indent_of(lines[function.lineno - 1])
            step = "\t" if "\t" in indent else "    "
            lines[first.lineno - 1] = f"{before.rstrip()}\n{indent}{step}{code}"
    return "\n".join(lines)


def _with_signature(source: str) -> str:
    body, lines = parsed(source).body, source.split("\n")
    if any("STUDENTE" in names_bound(node) for node in body):
        return source
    at = 0
    for node in body:
        if not (isinstance(node, ast.Import | ast.ImportFrom) or (is_docstring(node) and not at)):
            break
        at = node.end_lineno or at
    at = at or int(source.startswith("#!"))
    head, rest = "\n".join(lines[:at]), "\n".join(lines[at:]).lstrip("\n")
    return f"{head}\n\n{_SIGNATURE}\n\n\n{rest}".lstrip("\n")


def _hidden_whole(
    tree: ast.Module, tested: Collection[str], left_out: Collection[str]
) -> set[ast.stmt]:
    hidden: set[ast.stmt] = set()
    unusable: set[str] = set()
    has_definitions = any(isinstance(node, DefinitionNode) for node in tree.body)
    for node in tree.body:
        names = names_bound(node)
        if isinstance(node, DefinitionNode):
            is_given = node.name in tested or not is_private(node.name)
        elif names:
            is_simple = _is_simple(getattr(node, "value", None)) and has_definitions
            is_given = names == ["STUDENTE"] or (is_simple and names[0].isupper())
        else:
            is_about = node is tree.body[0] and is_docstring(node)
            is_given = is_about or isinstance(node, ast.Import | ast.ImportFrom)
        # The skeleton must load: what stands on a hidden part, such as a subclass, goes with it.
        if not is_given or {*names} & {*left_out} or unusable & set(_needed_to_load(node)):
            hidden.add(node)
            unusable.update(names)
        elif isinstance(node, FunctionNode):
            unusable.update(names)
    return hidden


def _is_simple(value: ast.expr | None) -> bool:
    return isinstance(value.operand if isinstance(value, ast.UnaryOp) else value, ast.Constant)


def _needed_to_load(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield node.id
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, FunctionNode) and child in node.body):
            yield from _needed_to_load(child)


def _inside(
    node: DefinitionNode, lines: list[str], tested: Collection[str], enumerations: set[str]
) -> Iterator[_Block]:
    if not isinstance(node, ast.ClassDef):
        if work := work_of(node):
            block = _whole(work[0], lines)
            while not lines[block.first - 1].strip() or _is_comment(lines[block.first - 1]):
                block.first -= 1
            block.last = _last_line(node, lines)
            yield block
        return
    members = [member for member in node.body if member.lineno != node.lineno]
    hidden = [] if node.name in enumerations else [m for m in members if _holds_an_answer(m, node)]
    for member in members:
        names = {*names_bound(member)}
        is_helper = any(is_private(name) and name not in tested for name in names)
        is_used = any(names & {*_needed_to_load(m)} for m in node.body if m not in hidden)
        # As at the top level, what stands on a hidden part goes with it.
        gone = {name for other in hidden for name in _names_within(other)}
        if member in hidden or gone & {*_needed_to_load(member)}:
            hidden.append(member)
            asked = [name for name in sorted(_names_within(member)) if name in tested]
            note = f"{' ' * member.col_offset}# Scrivi qui {', '.join(asked)}." * bool(asked)
            yield _whole(member, lines, note)
        elif is_helper and not isinstance(member, ast.AnnAssign) and not is_used:
            yield _whole(member, lines)
        elif isinstance(member, DefinitionNode):
            yield from _inside(member, lines, tested, enumerations)


def _enumerations(tree: ast.Module) -> set[str]:
    found: set[str] = set()
    for _, node in definitions_in(tree):
        bases = map(ast.unparse, getattr(node, "bases", ()))
        if any(base in found or base.endswith(("Enum", "Flag")) for base in bases):
            found.add(node.name)
    return found


def _holds_an_answer(member: ast.stmt, owner: ast.ClassDef) -> bool:
    """A table, a lambda, a loop. Fields are the class's outline, whatever their defaults."""
    if isinstance(member, DefinitionNode | ast.Pass) or is_docstring(member):
        return False
    if isinstance(member, ast.AnnAssign):
        outline = " ".join(map(ast.unparse, [*owner.decorator_list, *owner.bases]))
        has_fields = "dataclass" in outline or "NamedTuple" in outline
        if not member.value or (has_fields and "ClassVar" not in ast.unparse(member.annotation)):
            return False
    elif not isinstance(member, ast.Assign):
        return ast.unparse(member) != "..."
    return any(isinstance(part, _TABLES) for part in ast.walk(member.value or member))


def _names_within(member: ast.stmt) -> set[str]:
    """Also those that an `if` or a `for` defines."""
    inner = () if isinstance(member, DefinitionNode) else ast.iter_child_nodes(member)
    return {*names_bound(member)}.union(
        *(_names_within(child) for child in inner if isinstance(child, ast.stmt))
    )


def _note(node: ast.stmt, tested: Collection[str]) -> str:
    names = [n for n in names_bound(node) if n in tested or isinstance(node, DefinitionNode)]
    if not names or (is_private(names[0]) and names[0] not in tested):
        return ""
    kind = {ast.ClassDef: "la classe ", ast.FunctionDef: "la funzione "}.get(type(node), "")
    return f"# Scrivi qui {kind}{', '.join(names)}."


def _whole(node: ast.stmt, lines: list[str], note: str = "") -> _Block:
    first = first_line(node) - 1
    indent = indent_of(lines[first])
    while first and _is_comment(lines[first - 1]) and indent_of(lines[first - 1]) == indent:
        first -= 1
    return _Block(first, _last_line(node, lines), indent, note)


def _last_line(node: ast.stmt, lines: list[str]) -> int:
    """With the comments that trail inside it."""
    last = (node.end_lineno or node.lineno) - 1
    for index in range(last + 1, len(lines)):
        if lines[index].strip():
            if not (_is_comment(lines[index]) and len(indent_of(lines[index])) > node.col_offset):
                break
            last = index
    return last


def _disabled_code(source: str, blocks: list[_Block]) -> list[_Block]:
    """An earlier solution may have stayed in the file as a comment."""
    runs: list[list[tokenize.TokenInfo]] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        row = token.start[0] - 1
        is_free = not any(block.first <= row <= block.last for block in blocks)
        if token.type == tokenize.COMMENT and _is_comment(token.line) and is_free:
            if not runs or runs[-1][-1].start[0] != row:
                runs.append([])
            runs[-1].append(token)
    return [
        _Block(run[0].start[0] - 1, run[-1].start[0] - 1, indent_of(run[0].line))
        for run in runs
        if any(_DISABLED_CODE.match(token.string) for token in run)
    ]


def _merged(blocks: list[_Block], lines: list[str]) -> list[_Block]:
    merged: list[_Block] = []
    for block in sorted(blocks, key=lambda block: block.first):
        if merged:
            before = merged[-1]
            touches = not "".join(lines[before.last + 1 : block.first]).strip()
            is_alike = not (block.note or before.note or block.indent or before.indent)
            if block.first <= before.last or (touches and is_alike):
                before.last = max(before.last, block.last)
                continue
        merged.append(block)
    return merged


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#") and not line.rstrip().endswith(('"""', "'''"))
