"""A student's program with some of the model's parts in it, and nothing else of the model.

The student's source is never parsed here. A part goes in as text, after the definition that it
replaces, and graft.py puts it in place as the module loads.
"""

import ast
import copy
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from settebello.files import read_text
from settebello.formats import digest_of
from settebello.program.code import parsed
from settebello.program.model import Program
from settebello.program.outline import definition_ends, outline_of
from settebello.program.syntax_tree import DefinitionNode, FunctionNode
from settebello_docente.grading.follow_through import graft
from settebello_docente.grading.follow_through.solution import Part, Solution

_GRAFT_MODULE = "_settebello_graft"
_GRAFT_SOURCE = read_text(Path(graft.__file__))


@dataclass(frozen=True)
class StandIn:
    """Some parts of one class, or one function. `maker` is a private copy, free to change."""

    owner: str
    maker: ast.FunctionDef
    # The names of the model's helpers that came along.
    helpers: tuple[str, ...]

    @property
    def text(self) -> str:
        return ast.unparse(self.maker)


def stand_in(
    solution: Solution, parts: Collection[Part], spelling: Mapping[str, str] = {}, salt: str = ""
) -> StandIn:
    """The parts have one owner. `spelling` gives the student's names for private attributes.

    With the program's digest as `salt`, no line of that program can name the model's helpers.
    """
    (owner,) = {part.owner for part in parts}
    members = {p.member: solution.definitions[p.name] for p in sorted(parts) if p.member}
    if owner not in solution.classes:
        return _function(solution, owner, solution.definitions[owner])
    return _class(solution, owner, members, spelling, salt, whole=any(p.is_class for p in parts))


def helper_as(solution: Solution, helper: str, name: str, spelling: Mapping[str, str]) -> StandIn:
    """One of the model's helpers, in place of the student's function or method `name`."""
    owner, _, member = name.partition(".")
    if not member:
        return _function(solution, name, solution.helpers[helper])
    nodes = copy.deepcopy(solution.classes[owner].helpers[helper])
    for node in nodes:
        vars(node)["name"] = member
    return _class(solution, owner, {member: nodes}, spelling, "", whole=False)


def with_stand_ins(program: Program, texts: Mapping[str, str]) -> Program:
    """`texts` is by owner. One that the student lacks goes after the main file's definitions."""
    files, main = dict(program.files), f"{program.module}.py"
    ends = {file: definition_ends(source) for file, source in files.items()}
    defined = {name for found in ends.values() for name, _ in found}
    for file, found in ends.items():
        lines = files[file].split("\n")
        places = [
            (line, texts[name]) for name, line in _after_bases(files[file], found) if name in texts
        ]
        if file == main:
            last = found[-1][1] if found else len(lines)
            places += [(last, text) for name, text in texts.items() if name not in defined]
        for line, text in reversed(places):
            lines.insert(line, text)
        files[file] = "\n".join(lines)
    return replace(program, files=files | {f"{_GRAFT_MODULE}.py": _GRAFT_SOURCE})


def _after_bases(source: str, ends: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """A class that was written above its base can be made only below it."""
    classes, first = outline_of(source).classes, dict(reversed(ends))
    moved = [
        (max(line, first.get(classes[name].base, 0) if name in classes else 0), -line, name)
        for name, line in ends
    ]
    return [(name, line) for line, _, name in sorted(moved)]


def _function(solution: Solution, name: str, nodes: list[ast.stmt]) -> StandIn:
    helpers = _needed(nodes, solution.helpers, {})
    return _made(solution, name, f"function({name!r})", helpers, nodes[-1], {})


def _class(
    solution: Solution,
    owner: str,
    members: Mapping[str, list[ast.stmt]],
    spelling: Mapping[str, str],
    salt: str,
    *,
    whole: bool,
) -> StandIn:
    model = solution.classes[owner]
    # With the underscore, the class's own name still means the student's.
    holder = copy.copy(model.node)
    holder.name = f"_{owner}"
    holder.body = [n for n in model.node.body if whole and not isinstance(n, FunctionNode)]
    if not whole:
        holder.bases, holder.keywords, holder.decorator_list = [], [], []
    holder.body += [node for nodes in members.values() for node in nodes]
    helpers = _needed([holder], solution.helpers, model.helpers)
    inner = [name for name in model.helpers if f".{name}" in helpers]
    holder.body += [n for name in inner for n in model.helpers[name] if n not in holder.body]
    holder.body = holder.body or [ast.Pass()]
    renamed = {name: f"_{digest_of(salt, name)[:12]}" for name in inner}
    if whole:
        inherited = [m for m in model.members if f"{owner}.{m}" not in solution.definitions]
        assigned = [*model.public_attributes, *spelling.values()] if "__init__" in members else []
        call = f"whole_class({owner!r}, {[*inherited, *assigned]!r})"
    else:
        call = f"methods({owner!r}, {[*members, *renamed.values()]!r})"
    return _made(solution, owner, call, helpers, holder, {**spelling, **renamed})


def _needed(
    nodes: Iterable[ast.stmt],
    outer: Mapping[str, list[ast.stmt]],
    inner: Mapping[str, list[ast.stmt]],
) -> list[str]:
    """The helpers that the nodes use, however indirectly. A class's own begin with a dot."""
    available = {**outer, **{f".{name}": found for name, found in inner.items()}}
    needed, waiting = [], list(nodes)
    while waiting:
        for name in sorted(_mentions(waiting.pop()) & available.keys()):
            needed.append(name)
            waiting += available.pop(name)
    return needed


def _mentions(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(name, ast.Load()):
            return {name}
    found = {name for child in ast.iter_child_nodes(node) for name in _mentions(child)}
    if isinstance(node, ast.Attribute):
        found.add(f".{node.attr}")
    elif isinstance(node, FunctionNode):
        for inner in (inner for statement in node.body for inner in ast.walk(statement)):
            if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                found.discard(inner.id)
    return found


def _made(
    solution: Solution,
    owner: str,
    call: str,
    helpers: list[str],
    made: ast.stmt,
    renamed: Mapping[str, str],
) -> StandIn:
    header = f"@__import__({_GRAFT_MODULE!r}).{call}\ndef _stand_in(): return {vars(made)['name']}"
    (maker,) = parsed(header).body
    assert isinstance(maker, ast.FunctionDef)
    outer = [node for name, nodes in solution.helpers.items() if name in helpers for node in nodes]
    # Through text, which is a quick way to a copy and leaves the comments behind.
    body = parsed("\n".join(map(ast.unparse, dict.fromkeys([*outer, made])))).body
    for node in (inner for statement in body for inner in ast.walk(statement)):
        _strip(node)
        _rename(node, renamed)
    maker.body[:0] = body
    return StandIn(owner, maker, tuple(name.lstrip(".") for name in helpers))


def _strip(node: ast.AST) -> None:
    """Docstrings go, and so do a function's annotations: they may name what is not there."""
    if isinstance(node, DefinitionNode):
        texts = [n for n in node.body if isinstance(n, ast.Expr) and type(n.value) is ast.Constant]
        node.body = [n for n in node.body if n not in texts] or [ast.Pass()]
    if isinstance(node, FunctionNode):
        node.returns = None
    elif isinstance(node, ast.arg):
        node.annotation = None


def _rename(node: ast.AST, renamed: Mapping[str, str]) -> None:
    if isinstance(node, ast.Attribute):
        node.attr = renamed.get(node.attr, node.attr)
    for member in node.body if isinstance(node, ast.ClassDef) else ():
        match member:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                member.name = renamed.get(member.name, member.name)
            case ast.Assign([ast.Name() as target]):
                target.id = renamed.get(target.id, target.id)
