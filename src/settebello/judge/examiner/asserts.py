"""Importing a suite so that a failed `assert` yields what was got and what was expected.

Pytest's own rewriting yields English text with the test's source in it.
"""

import ast
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from settebello.judge.proxy.mirrors import type_as_seen
from settebello.judge.refusal import Refusal

_SOURCE_READERS = frozenset({"getsourcelines", "getsourcefile"})


class Mismatch(AssertionError):
    def __init__(self, operator: str, got: Any, expected: Any, context: Any) -> None:
        super().__init__()
        self.operator, self.got, self.expected, self.context = operator, got, expected, context


class _Rewriter(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        test = node.test
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            operator, expected = type(test.ops[0]).__name__, _load("@expected")
            test.left = _store("@got", test.left)
            test.comparators = [_store("@expected", test.comparators[0])]
        elif isinstance(test, ast.Compare) and len(test.ops) == 2:
            operator = "Between"
            expected = ast.Tuple([_load("@low"), test.comparators[1]], ast.Load())
            test.left = _store("@low", test.left)
            test.comparators[0] = _store("@got", test.comparators[0])
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            operator, expected = "Truth", ast.Constant(False)
            test.operand = _store("@got", test.operand)
        else:
            operator, expected = "Truth", ast.Constant(True)
            test = _store("@got", test)
        parts = [ast.Constant(operator), _load("@got"), expected, node.msg or ast.Constant("")]
        failure = ast.Raise(ast.Call(_load("@Mismatch"), parts, []))
        check = ast.If(ast.UnaryOp(ast.Not(), test), [failure], [])
        return ast.fix_missing_locations(ast.copy_location(check, node))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        # An expression holds no statement, and walking them is most of the cost.
        return node if isinstance(node, ast.expr) else super().generic_visit(node)


def _refuse_source(*args: object) -> NoReturn:
    raise Refusal(
        "inspect non può aprire il file dello studente",
        "usa inspect.getsource",
    )


def _rewrite_introspection(tree: ast.AST) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("type"), [value], []) if type(value) is not ast.Starred:
                node.args.insert(0, node.func)
                node.func = ast.copy_location(_load("@type"), node.func)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _SOURCE_READERS:
                node.func = ast.copy_location(_load("@source"), node.func)


def _store(name: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(name, ast.Store()), value)


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


class SuiteImporter:
    """An import hook for the suite's modules. Each starts with the names in `given`."""

    def __init__(self, folder: Path, files: Mapping[str, str], given: dict[str, Any]) -> None:
        self._folder = folder
        self._files = files
        self._given = given

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if f"{name}.py" not in self._files:
            return None
        spec = ModuleSpec(name, self, origin=str(self._folder / f"{name}.py"))  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        origin = str(module.__file__)
        source = self._files[Path(origin).name]
        tree = ast.parse(source, origin)
        if "type(" in source or "getsource" in source:
            _rewrite_introspection(tree)
            vars(module).update({"@type": type_as_seen, "@source": _refuse_source})
        tree = _Rewriter().visit(tree)
        vars(module).update({"@Mismatch": Mismatch, **self._given})
        exec(compile(tree, origin, "exec", dont_inherit=True), vars(module))
