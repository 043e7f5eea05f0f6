"""A copy of a program that tells which functions it enters, what it assigns, and any chance."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from settebello.program.code import parsed, statements
from settebello.program.model import Program
from settebello.program.syntax_tree import Definition, DefinitionNode, Tree, end_of, last_name

INSIDE = "_settebello_orale_dentro"
_CHANCY_MODULES = {"random", "secrets", "uuid"}
_CHANCY_CALLS = {"now", "today", "utcnow", "urandom", "getpid", "getcwd", "id", "hash"}
_CLOCKS = {"time", "time_ns", "perf_counter", "monotonic", "process_time", "localtime", "ctime"}
_ORDERING = {"list", "tuple", "iter", "enumerate", "zip", "map", "filter", "max", "min"}
_ORDERING |= {"join", "extend", "deque", "str", "repr", "combinations", "permutations", "fromkeys"}


class Probe(NamedTuple):
    """The start of a function or, with a `variable`, an assignment on `line`."""

    file: str
    function: str
    first: int
    last: int
    line: int = 0
    variable: str = ""


def probed(program: Program, skeleton: str) -> tuple[Program, list[Probe]]:
    """Functions that the skeleton already had get no probe: they are not the student's."""
    given = {ast.dump(found.node) for found in Tree(skeleton).definitions.values()}
    trees = {file: Tree(source) for file, source in program.files.items()}
    chancy = _chancy_names([node for tree in trees.values() for node in tree.body])
    files, probes = dict(program.files), list[Probe]()
    for file, tree in trees.items():
        try:
            own = [
                found for found in tree.definitions.values() if ast.dump(found.node) not in given
            ]
            for definition in own:
                _add_probes(definition, file, probes)
            module = ast.Module(tree.body, [])
            _ChanceMarker(chancy).visit(module)
            futures = sum(getattr(node, "module", "") == "__future__" for node in module.body)
            start = futures + bool(futures and ast.get_docstring(module))
            module.body.insert(start, _statement(f"import {INSIDE}"))
            text = ast.unparse(module)
        except (RecursionError, ValueError):
            continue
        if tree.body and statements(text):
            files[file] = text
    return replace(program, files=files), probes


def _statement(text: str) -> ast.stmt:
    return parsed(text).body[0]


def _add_probes(definition: Definition, file: str, probes: list[Probe]) -> None:
    node = definition.node
    start = Probe(file, definition.name, node.lineno, end_of(node)[0])
    on_line = Counter(each.lineno for each in (node, *definition.every(ast.stmt)))
    # In a recursion, "the second time" could mean two things.
    is_recursive = any(last_name(call) == node.name for call in definition.every(ast.Call))
    is_askable = not is_recursive or node.name == "__init__"

    def probe(what: Probe) -> ast.stmt:
        probes.append(what)
        return _statement(f"{INSIDE}.reached({len(probes) - 1}, {what.variable})")

    def with_probes(block: list[ast.stmt]) -> Iterator[ast.stmt]:
        for each in block:
            yield each
            is_alone = on_line[each.lineno] == 1 and end_of(each)[0] == each.lineno
            if is_askable and is_alone and (variable := _computed(each)):
                yield probe(start._replace(line=each.lineno, variable=variable))
            elif not isinstance(each, DefinitionNode):
                for name in ("body", "orelse"):
                    if inner := getattr(each, name, None):
                        inner[:] = list(with_probes(inner))

    has_text = ast.get_docstring(node) is not None
    node.body[has_text:] = [probe(start), *with_probes(node.body[has_text:])]


def _computed(node: ast.stmt) -> str:
    """The variable that the statement works out; "" if its value can simply be read there."""
    match node:
        case ast.Assign(value=ast.Constant() | ast.Name() | ast.List([]) | ast.Dict([])):
            return ""
        case ast.Assign(value=ast.List(items)) if all(isinstance(i, ast.Constant) for i in items):
            return ""
        case ast.Assign([target]) | ast.AugAssign(target):
            pass
        case ast.Expr(ast.Call(ast.Attribute(target, "append" | "extend" | "remove" | "insert"))):
            pass
        case _:
            return ""
    text = ast.unparse(target)
    return text if all(part.isidentifier() and part[:2] != "__" for part in text.split(".")) else ""


def _is_chancy(node: ast.AST, names: set[str]) -> bool:
    if isinstance(node, ast.Call) and (called := last_name(node)):
        return called in _CHANCY_CALLS or (called in _CLOCKS and not node.args)
    return isinstance(node, ast.Name | ast.Attribute) and last_name(node) in names


def _chancy_names(top: list[ast.stmt]) -> set[str]:
    """What is imported from a source of chance, or is made from one as the program loads."""
    names = set(_CHANCY_MODULES)
    for node in (part for statement in top for part in ast.walk(statement)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if getattr(node, "module", alias.name) in _CHANCY_MODULES:
                    names.add(alias.asname or alias.name)
    fields = [each for node in top if isinstance(node, ast.ClassDef) for each in node.body]
    makers = {
        node.name
        for node in (*top, *fields)
        if isinstance(node, DefinitionNode) and any(_is_chancy(p, names) for p in ast.walk(node))
    }
    variables: set[str] = set()
    for node in (*top, *fields):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr):
            parts = list(ast.walk(node))
            targets = (p for p in parts if isinstance(getattr(p, "ctx", None), ast.Store))
            variables |= (stored := set(map(last_name, targets)) - {""})
            if any(_is_chancy(part, names | makers) for part in parts):
                # A bare call changes what it is given, as `random.shuffle(CARTE)` does.
                names |= stored or variables & set(map(last_name, parts))
    return names


class _ChanceMarker(ast.NodeTransformer):
    def __init__(self, chancy: set[str]) -> None:
        self._chancy = chancy

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef) and node.name == "__hash__":
            return node
        is_chancy = _is_chancy(node, self._chancy)
        node = self.generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _through("in_order", node.iter)
            case ast.Starred(ctx=ast.Load()):
                node.value = _through("in_order", node.value)
            case ast.Call(ast.Attribute(_, "pop") as method, []):
                method.value = _through("in_order", method.value)
            case ast.Call() if last_name(node) in _ORDERING:
                node.args = [
                    each if isinstance(each, ast.Starred) else _through("in_order", each)
                    for each in node.args
                ]
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if is_chancy and is_read and isinstance(node, ast.expr):
            return _through("by_chance", node)
        return node


def _through(function: str, value: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(INSIDE, ast.Load()), function, ast.Load()), [value], [])
