"""Whether a program needs a newer Python than this one. It is found without running anything."""

import ast
import builtins
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from settebello.program.code import compiles, shared_statements, statements
from settebello.program.limits import PARSED_CHARACTERS
from settebello.program.model import Program
from settebello.program.newer_syntax import features
from settebello.program.syntax_tree import DefinitionNode, FunctionNode, parameters_of

_LATE_ANNOTATIONS = (3, 14)
# Those that a student's classes may well use.
_NEW_NAMES = {
    name: version
    for version, names in {
        (3, 12): "typing.override typing.TypeAliasType itertools.batched math.sumprod "
        "random.binomialvariate",
        (3, 13): "typing.ReadOnly typing.TypeIs typing.NoDefault copy.replace math.fma "
        "warnings.deprecated",
        (3, 14): "functools.Placeholder operator.is_none operator.is_not_none heapq.heapify_max "
        "heapq.heappush_max heapq.heappop_max",
    }.items()
    for name in names.split()
}


class Need(NamedTuple):
    version: tuple[int, int]
    # In Italian, as the subject of a sentence.
    what: str
    line: int
    file: str = ""


def need_of(program: Program) -> Need | None:
    """The first thing that calls for the newest version."""
    needs = [
        need._replace(file=file)
        for file, source in program.files.items()
        for need in _needs(source)
        if need.version > sys.version_info
    ]
    return max(needs, key=lambda need: need.version, default=None)


def in_older_syntax(source: str) -> str:
    """With newer syntax respelt on the same lines: what still does not parse is a mistake."""
    return _respelt(source)[0]


@lru_cache(maxsize=16)
def _respelt(source: str) -> tuple[str, tuple[Need, ...]]:
    needs = []
    if len(source) <= PARSED_CHARACTERS and not compiles(source):
        for version, what, respell in features(compiles):
            if version > sys.version_info and (older := respell(source)) != source:
                pairs = zip(source.split("\n"), older.split("\n"), strict=False)
                line = next(n for n, (was, now) in enumerate(pairs, 1) if was != now)
                needs.append(Need(version, what, line))
                source = older
    return source, tuple(needs)


@lru_cache(maxsize=64)
def _needs(source: str) -> tuple[Need, ...]:
    needs: tuple[Need, ...] = ()
    if (body := shared_statements(source)) is None:
        older, needs = _respelt(source)
        body = statements(older) or []
    suspect = [name for name in _NEW_NAMES if name.partition(".")[2] in source]
    # A type parameter is a name that the respelling has dropped.
    annotations = () if needs else _late_annotations(body)
    return (*needs, *annotations, *(_new_names(body) if suspect else ()))


def _new_names(body: list[ast.stmt]) -> Iterator[Need]:
    # An import that is tried, or made on a condition, has a way round.
    guarded = (ast.Try, ast.If)
    for node in (n for top in body if not isinstance(top, guarded) for n in ast.walk(top)):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            names = [f"{node.value.id}.{node.attr}"]
        else:
            continue
        yield from (Need(_NEW_NAMES[n], n, node.lineno) for n in names if n in _NEW_NAMES)


def _late_annotations(body: list[ast.stmt]) -> Iterator[Need]:
    """Annotations that fail when evaluated at once, as `Carta` does inside class Carta."""
    imports = (node for node in body if isinstance(node, ast.ImportFrom))
    imported = {(node.module, alias.name) for node in imports for alias in node.names}
    if ("__future__", "annotations") in imported:
        return
    # After `import *` any name may exist, but hardly one that this file goes on to define.
    classes = {node.name for node in body if isinstance(node, ast.ClassDef)}
    has_star = any(name == "*" for _, name in imported)
    for annotation, known in _annotations(body, set(vars(builtins))):
        for node in ast.walk(annotation):
            if isinstance(node, ast.Name):
                fails = node.id not in known and (node.id in classes or not has_star)
            else:
                fails = isinstance(node, ast.BinOp) and any(map(_is_text, (node.left, node.right)))
            if fails:
                yield Need(_LATE_ANNOTATIONS, "questa annotazione", annotation.lineno)
                return


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _annotations(body: list[ast.stmt], known: set[str]) -> Iterator[tuple[ast.expr, set[str]]]:
    """Each annotation that loading evaluates, with the names that exist just then."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _annotations(node.body, set(known))
            known.add(node.name)
        elif isinstance(node, FunctionNode):
            found = [node.returns, *(parameter.annotation for parameter in parameters_of(node))]
            yield from ((annotation, known) for annotation in found if annotation)
            known.add(node.name)
        else:
            known.update(_names_bound(node))
            if isinstance(node, ast.AnnAssign):
                yield node.annotation, known


def _names_bound(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, DefinitionNode):
            yield node.name
