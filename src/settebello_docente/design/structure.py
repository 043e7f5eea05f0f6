"""A program's classes and functions, over all its files, each walked once."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from settebello.program.code import shared_statements, statements
from settebello.program.model import Program
from settebello.program.newer_python import in_older_syntax
from settebello.program.repair import repaired
from settebello.program.syntax_tree import DefinitionNode, FunctionNode, last_name, parameters_of
from settebello_docente.design.remark import Kind

_Node = TypeVar("_Node", bound=ast.AST)
_LEAVES = (ast.Name, ast.Constant)


@dataclass(eq=False)
class Unit:
    """A function, a method or, with no `node`, the loose statements of a file or of a class."""

    file: str
    body: list[ast.stmt]
    node: FunctionNode | None = None
    owner: str = ""

    def __post_init__(self) -> None:
        self.method = self.node.name if self.node else ""
        self.name = ".".join(filter(None, (self.owner, self.method)))
        self.line = self.node.lineno if self.node else 1
        self.nodes: defaultdict[type, list[Any]] = defaultdict(list)
        # ast.walk takes three times as long.
        waiting: list[Any] = list(self.body)
        for node in waiting:
            self.nodes[type(node)].append(node)
            if isinstance(node, ast.AST) and type(node) not in _LEAVES:
                for name in node._fields:
                    child = getattr(node, name, None)
                    if type(child) is list:
                        waiting += child
                    elif isinstance(child, ast.AST) and child._fields:
                        waiting.append(child)

    def every(self, kind: type[_Node]) -> list[_Node]:
        return self.nodes.get(kind, [])

    @cached_property
    def parameters(self) -> list[str]:
        return [parameter.arg for parameter in parameters_of(self.node)] if self.node else []

    @cached_property
    def decorators(self) -> set[str]:
        return set(map(last_name, self.node.decorator_list if self.node else ()))

    @cached_property
    def self_name(self) -> str:
        is_bound = self.owner and self.parameters and "staticmethod" not in self.decorators
        return self.parameters[0] if is_bound else "self"

    def is_self(self, node: ast.AST) -> bool:
        return bool(self.owner) and isinstance(node, ast.Name) and node.id == self.self_name

    @cached_property
    def declared_global(self) -> set[str]:
        return {name for node in self.every(ast.Global) for name in node.names}

    @cached_property
    def assigned(self) -> set[str]:
        return {node.id for node in self.every(ast.Name) if isinstance(node.ctx, ast.Store)}

    @cached_property
    def local_names(self) -> set[str]:
        inner = (argument.arg for argument in self.every(ast.arg))
        return {*self.parameters, *inner, *self.assigned} - self.declared_global

    @cached_property
    def stores(self) -> set[str]:
        """The attributes that it gives to its own object or class."""
        if not self.node:
            return self.assigned
        stored = (node for node in self.every(ast.Attribute) if isinstance(node.ctx, ast.Store))
        return {node.attr for node in stored if self.is_self(node.value)}

    @cached_property
    def length(self) -> int:
        return sum(len(nodes) for kind, nodes in self.nodes.items() if issubclass(kind, ast.stmt))

    @cached_property
    def is_unwritten(self) -> bool:
        return all(isinstance(node, ast.Pass | ast.Raise) for node in self.body)

    def assignments(self) -> Iterator[tuple[ast.expr, ast.expr]]:
        for node in self.every(ast.Assign):
            yield from ((target, node.value) for target in node.targets)
        yield from ((n.target, n.value) for n in self.every(ast.AnnAssign) if n.value)


@dataclass(eq=False)
class Class:
    name: str
    bases: list[str]
    fields: Unit
    methods: dict[str, Unit] = field(default_factory=dict)

    @cached_property
    def members(self) -> set[str]:
        units = (self.fields, *self.methods.values())
        return {*self.methods, *(name for unit in units for name in unit.stores)}


class Finding(NamedTuple):
    """Findings of one kind and `topic` are one remark, and the exercise itself may excuse it."""

    kind: Kind
    unit: Unit
    line: int
    topic: str
    reason: str


class Structure:
    """A later definition replaces an earlier one, as when a notebook's cell is written again."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.classes: dict[str, Class] = {}
        self.top_levels: list[Unit] = []
        self._ancestors: dict[str, list[Class]] = {}
        functions: dict[tuple[str, str], Unit] = {}
        main = f"{program.module}.py"
        for file in sorted(program.files, key=lambda name: name == main):
            loose = []
            for node in _readable(program.files[file]):
                if isinstance(node, ast.ClassDef):
                    self.classes[node.name] = _class(file, node)
                elif isinstance(node, FunctionNode):
                    functions[file, node.name] = Unit(file, _code(node.body), node)
                else:
                    loose.append(node)
            self.top_levels.append(Unit(file, loose))
        methods = [unit for found in self.classes.values() for unit in found.methods.values()]
        self.functions = sorted([*functions.values(), *methods], key=lambda u: (u.file, u.line))

    def ancestors(self, name: str) -> list[Class]:
        """Those that the program defines, nearest first."""
        if name not in self._ancestors:
            names = [name] if name in self.classes else []
            for each in names:
                names += [b for b in self.classes[each].bases if b in self.classes.keys() - names]
            self._ancestors[name] = [self.classes[each] for each in names[1:]]
        return self._ancestors[name]

    def lineage(self, name: str) -> set[str]:
        return {name, *(found.name for found in self.ancestors(name))}

    def are_related(self, one: str, other: str) -> bool:
        return bool(one and other and self.lineage(one) & self.lineage(other))

    def inherited(self, unit: Unit) -> Unit | None:
        """The method that this one overrides."""
        found = (parent.methods.get(unit.method) for parent in self.ancestors(unit.owner))
        return next(filter(None, found), None)

    def place(self, unit: Unit, line: int) -> tuple[str, int, int]:
        """The file as students call it, the notebook's cell or 0, and the line."""
        if unit.file != f"{self.program.module}.py":
            return unit.file, 0, line
        return self.program.main_name, *(self.program.cell_of(line) or (0, line))


def _readable(source: str) -> list[ast.stmt]:
    """A syntax error hides only the function that holds it."""
    if (body := shared_statements(source)) is None:
        mended, _ = repaired(Program.from_source("_", in_older_syntax(source)))
        body = statements(mended.files["_.py"])
    return body or []


def _class(file: str, node: ast.ClassDef) -> Class:
    loose = [each for each in node.body if not isinstance(each, DefinitionNode)]
    bases = [last_name(b.value if isinstance(b, ast.Subscript) else b) for b in node.bases]
    found = Class(node.name, bases, Unit(file, loose, owner=node.name))
    for each in node.body:
        if isinstance(each, FunctionNode):
            unit = Unit(file, _code(each.body), each, node.name)
            found.methods[each.name + "=" * ("setter" in unit.decorators)] = unit
    return found


def _code(body: list[ast.stmt]) -> list[ast.stmt]:
    return [n for n in body if not (isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant))]
