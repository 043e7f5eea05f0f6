"""The model solution, cut into the parts that can stand in for a student's."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from settebello.exercises import LEVELS, Exercise
from settebello.formats import digest_of
from settebello.judge.model import DIAGNOSES_FILE
from settebello.program.code import parsed
from settebello.program.syntax_tree import DefinitionNode, FunctionNode
from settebello_docente.masters import BEGIN, skeleton_of

_Definitions = dict[str, list[ast.stmt]]


@dataclass(frozen=True, order=True)
class Part:
    """A function, a method, or a class without its methods: its bases and its own attributes."""

    name: str
    # An index into LEVELS.
    level: int
    is_class: bool = False
    # Already written in the skeleton, so it is nobody's work.
    is_given: bool = False

    @property
    def owner(self) -> str:
        """The name at the top of the module."""
        return self.name.partition(".")[0]

    @property
    def member(self) -> str:
        return self.name.partition(".")[2]


@dataclass
class ModelClass:
    node: ast.ClassDef
    # These four hold what it inherits too.
    members: _Definitions = field(default_factory=dict)
    helpers: _Definitions = field(default_factory=dict)
    public_attributes: list[str] = field(default_factory=list)
    private_attributes: list[str] = field(default_factory=list)


class Solution:
    """A helper is what a student need not have: it goes wherever a part that uses it goes."""

    def __init__(self, master: str, exercise: Exercise, tests: Mapping[str, str]) -> None:
        tests = {name: text for name, text in tests.items() if name != DIAGNOSES_FILE}
        self.digest = digest_of(master, tests, [level.names for level in exercise.levels])
        self.master = master
        self.skeleton = skeleton_of(master)
        self.parts: dict[str, Part] = {}
        self.classes: dict[str, ModelClass] = {}
        self.helpers: _Definitions = {}
        self._exercise = exercise
        self._tested_words = set(re.findall(r"\w+", " ".join(tests.values())))
        self._in_skeleton = _definitions(parsed(self.skeleton))
        self.definitions = _definitions(parsed(master))
        for name, nodes in self.definitions.items():
            self._sort(name, nodes)

    def _sort(self, name: str, nodes: list[ast.stmt]) -> None:
        owner, _, member = name.partition(".")
        if member and owner not in self.classes:
            return
        node = nodes[-1]
        if not self._is_public(name, node):
            (self.classes[owner].helpers if member else self.helpers)[member or name] = nodes
            return
        if member:
            self.classes[owner].members[member] = nodes
            self.classes[owner].helpers.pop(member, None)
        elif isinstance(node, ast.ClassDef):
            self.classes[name] = self._class(node)
        level = self._exercise.level_of(name)
        is_class = isinstance(node, ast.ClassDef) and not member
        if level and (is_class or isinstance(node, FunctionNode)):
            given = BEGIN in self.master and self._is_as_in_skeleton(name)
            self.parts[name] = Part(name, LEVELS.index(level), is_class, given)

    def _is_public(self, name: str, node: ast.stmt) -> bool:
        if any(listed == name for level in self._exercise.levels for listed in level.names):
            return True
        owner, _, member = name.partition(".")
        is_definition = isinstance(node, DefinitionNode)
        if name in self._in_skeleton and is_definition and not self._is_as_in_skeleton(name):
            return True
        if member:
            return isinstance(node, ast.AnnAssign) or self._is_known(member, name)
        # A student may have changed a constant, but an object has to be the student's own.
        is_object = is_definition or any(isinstance(n, ast.Call) for n in ast.walk(node))
        return is_object and name in self._in_skeleton and not owner.startswith("_")

    def _is_known(self, member: str, name: str = "") -> bool:
        if member.startswith("_"):
            return member.startswith("__") and member.endswith("__")
        return name in self._in_skeleton or member in self._tested_words

    def _is_as_in_skeleton(self, name: str) -> bool:
        theirs = self._in_skeleton.get(name, [])
        return list(map(ast.dump, theirs)) == list(map(ast.dump, self.definitions[name]))

    def _class(self, node: ast.ClassDef) -> ModelClass:
        found = ModelClass(node)
        attributes: list[str] = []
        for base in reversed(node.bases):
            if parent := self.classes.get(ast.unparse(base)):
                found.members |= parent.members
                found.helpers |= parent.helpers
                attributes += parent.public_attributes + parent.private_attributes
        for inner in ast.walk(node):
            match inner:
                case ast.Attribute(ast.Name("self"), attribute, ast.Store()):
                    attributes.append(attribute)
        for name in dict.fromkeys(attributes):
            known = self._is_known(name)
            (found.public_attributes if known else found.private_attributes).append(name)
        return found


def _definitions(module: ast.Module) -> _Definitions:
    """By dotted name. A property and its setter share one."""
    found: _Definitions = {}
    for statement in module.body:
        for name, node in _bound(statement):
            found.setdefault(name, []).append(node)
        if isinstance(statement, ast.ClassDef):
            for name, node in (pair for inner in statement.body for pair in _bound(inner)):
                found.setdefault(f"{statement.name}.{name}", []).append(node)
    return found


def _bound(node: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name, node
        case ast.Import():
            yield from ((a.asname or a.name.partition(".")[0], ast.Import([a])) for a in node.names)
        case ast.ImportFrom(module, names) if module != "__future__":
            yield from ((a.asname or a.name, ast.ImportFrom(module, [a], 0)) for a in names)
        case ast.Assign() | ast.AnnAssign():
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from ((n.id, node) for n in ast.walk(target) if isinstance(n, ast.Name))
