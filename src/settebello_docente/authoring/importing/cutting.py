"""Finding the tests in a teacher's files, and copying some of them word for word."""

import ast
import copy
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import TypeGuard

from settebello.program.code import parsed
from settebello.program.syntax_tree import FunctionNode, first_line, is_docstring
from settebello_docente.authoring.importing.marking import names_bound
from settebello_docente.masters import definitions_in, without

# What pytest and unittest call with no test naming it.
_IMPLICIT = re.compile(r"(?i)set_?up.*|tear_?down.*|pytest.*|__\w+__|maxDiff|longMessage")


@dataclass(frozen=True)
class Written:
    """A test as it stands in a file, however many cases pytest makes of it."""

    file: str
    dotted: str
    line: int

    def is_behind(self, check_id: str) -> bool:
        *owners, function = check_id.partition("[")[0].split(".")
        *own, name = self.dotted.split(".")
        return name == function and {*owners} <= {*own, PurePath(self.file).stem}

    def answers_to(self, pattern: str, origin: PurePath) -> bool:
        """Its name, its class's or its file's, or a node id of pytest; `*` stands for any text."""
        *_, last = re.split(r"[/\\]", pattern)
        names = {self.dotted, *self.dotted.split("."), origin.name, origin.stem}
        names |= {f"{origin.name}.{name}" for name in names}
        return any(fnmatchcase(name, last.replace("::", ".")) for name in names)


def tests_in(files: Mapping[str, str]) -> dict[Written, ast.stmt]:
    return {
        Written(file, name, node.lineno): node
        for file, text in files.items()
        for name, node in definitions_in(parsed(text))
        if _is_test(node)
    }


def words_in(*nodes: ast.AST) -> set[str]:
    """Every name that the code may mean, also as a fixture or in a string."""
    return {
        word
        for node in nodes
        for part in ast.walk(node)
        for field in ("id", "attr", "arg", "name", "value")
        if isinstance(text := getattr(part, field, None), str)
        for word in (text.split(".") if re.fullmatch(r"[\w.]+", text) else ())
    }


def only(file: str, text: str, kept: Collection[Written]) -> str:
    """The file without its other tests."""
    gone = [
        node
        for name, node in definitions_in(parsed(text))
        if _is_test(node) and Written(file, name, node.lineno) not in kept
    ]
    return without(text, gone, and_comments=True).strip("\n") + "\n" if gone else text


def extract(files: Mapping[str, str], kept: Collection[Written]) -> dict[str, str]:
    """These tests and what they use. No other test, table, fixture or comment comes along."""
    trees = {file: parsed(text) for file, text in files.items()}
    chosen: set[ast.stmt] = {
        node
        for file, tree in trees.items()
        for name, node in definitions_in(tree)
        if Written(file, name, node.lineno) in kept
    }
    live = {test.file for test in kept} | {"conftest.py"}
    needed: set[ast.stmt] = set()
    while True:
        words = words_in(*(part for node in needed for part in _own_parts(node)))
        imports = [n for file in live & trees.keys() for n in trees[file].body if _is_import(n)]
        for node in imports:
            words |= {alias.name for alias in node.names if alias.asname in words}
        live |= {f"{module}.py" for node in imports for module in _used_modules(node, words)}
        found = {
            node
            for file in live & trees.keys()
            for node in _needed(trees[file].body, chosen, words)
        }
        if found == needed:
            break
        needed = found
    modules = {PurePath(file).stem for file in files}
    return {
        file: _text(tree.body, files[file], needed, words, modules).strip("\n") + "\n"
        for file, tree in trees.items()
        if needed & set(tree.body)
    }


def _is_test(node: ast.stmt) -> bool:
    if not isinstance(node, FunctionNode):
        return False
    return node.name.startswith("test") and "fixture" not in words_in(*node.decorator_list)


def _is_import(node: ast.stmt) -> TypeGuard[ast.Import | ast.ImportFrom]:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _used_modules(node: ast.Import | ast.ImportFrom, words: set[str]) -> list[str]:
    used = [alias.name for alias in node.names if alias.name in {"*", *words}]
    return used if isinstance(node, ast.Import) else [node.module or ""] * bool(used)


def _own_parts(node: ast.stmt) -> list[ast.AST]:
    if isinstance(node, ast.ClassDef):
        return [*node.bases, *node.keywords, *node.decorator_list]
    return [node]


def _needed(body: list[ast.stmt], chosen: set[ast.stmt], words: set[str]) -> Iterator[ast.stmt]:
    bound = {name for node in body for name in names_bound(node)}
    for node in body:
        names = names_bound(node)
        if isinstance(node, ast.ClassDef):
            if node.name in words or chosen & set(ast.walk(node)):
                yield node
                yield from _needed(node.body, chosen, words)
        elif _is_test(node):
            yield from chosen & {node}
        elif names:
            marks = words_in(*getattr(node, "decorator_list", ()))
            is_implicit = "autouse" in marks or any(map(_IMPLICIT.fullmatch, names))
            is_renamed_fixture = "name" in marks and (marks - {"pytest", "fixture", "name"}) & words
            if is_implicit or is_renamed_fixture or words & {*names}:
                yield node
        elif not (_is_import(node) or is_docstring(node)):
            # It fills a table that is needed, or it is an import within `try`.
            own = words_in(node)
            imports = isinstance(node, ast.Try) and _is_import(node.body[0])
            if "__name__" not in own and (imports or own & bound & words):
                yield node


def _text(
    body: list[ast.stmt], source: str, needed: set[ast.stmt], words: set[str], modules: set[str]
) -> str:
    lines, text = source.split("\n"), ""
    for node in body:
        gap = "\n" if node.col_offset else "\n\n"
        if _is_import(node):
            text += _import(node, words, modules)
        elif isinstance(node, ast.ClassDef) and node in needed:
            indent = lines[node.lineno - 1][: node.col_offset]
            outline = copy.copy(node)
            outline.body = [ast.Pass()]
            *header, empty = (indent + line for line in ast.unparse(outline).split("\n"))
            members = _text(node.body, source, needed, words, modules).strip("\n") or empty
            text += gap + "\n".join([*header, members]) + "\n"
        elif node in needed:
            text += gap + "\n".join(lines[first_line(node) - 1 : node.end_lineno]) + "\n"
    return text


def _import(node: ast.Import | ast.ImportFrom, words: set[str], modules: set[str]) -> str:
    """Of the suite's own modules, only what came along."""
    origin = getattr(node, "module", None)
    node.names = [
        a for a in node.names if (origin or a.name) not in modules or a.name in {"*", *words}
    ]
    return f"{' ' * node.col_offset}{ast.unparse(node)}\n" if node.names else ""
