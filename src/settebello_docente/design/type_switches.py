"""Asking an object what it is, where each class could answer with a method of its own."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from settebello.program.syntax_tree import last_name
from settebello_docente.design.remark import Kind
from settebello_docente.design.structure import Finding, Structure, Unit

_TAG = re.compile(r"_*(tipo|tipologia|type|kind|ruolo|role|specie|classe)(_\w+)?|\w+_(tipo|type)")
_FLAG = re.compile(r"_*(?:e|è|is|sono|sei)_?(\w+)")
_CLASS = "il tipo"


class _Question(NamedTuple):
    """`about` is _CLASS or a tag's name. If not `decisive`, one alone is no switch."""

    about: str
    answer: str
    decisive: bool


def type_switches(code: Structure) -> Iterator[Finding]:
    reader = _Reader(code)
    for unit in code.functions:
        asked: defaultdict[str, list[tuple[int, _Question]]] = defaultdict(list)
        for line, question in sorted(reader.questions(unit)):
            asked[question.about].append((line, question))
        # An operator has to look at what stands on its other side.
        is_operator = unit.method.startswith("__") and len(unit.parameters) == 2
        for about, found in asked.items():
            if about == _CLASS and is_operator and unit.method != "__init__":
                continue
            if len({q.answer for _, q in found}) > 1 or any(q.decisive for _, q in found):
                clue = "il tipo dell'oggetto" if about == _CLASS else f"l'etichetta `{about}`"
                reason = f"`{unit.name}` sceglie che cosa fare guardando {clue}: ogni classe "
                reason += "può avere la sua versione di un metodo, e qui basta chiamarlo."
                topic = unit.name if about == _CLASS else f"{about}\n{unit.name}"
                yield Finding(Kind.TYPE_SWITCH, unit, found[0][0], topic, reason)


class _Reader:
    def __init__(self, code: Structure) -> None:
        self._code = code
        self._classes = {name for name in code.classes if not self._is_error(name)}
        heirs = (code.lineage(name) for name in self._classes if code.ancestors(name))
        self._in_family = {name for lineage in heirs for name in lineage}
        self._family_words = {name.lower() for name in self._in_family}
        self._changing = {
            node.attr
            for unit in code.functions
            for node in unit.every(ast.Attribute)
            if isinstance(node.ctx, ast.Store) and unit.method != "__init__"
        }
        self._labels = self._class_labels()

    def _is_error(self, name: str) -> bool:
        bases = (b for each in self._code.lineage(name) for b in self._code.classes[each].bases)
        return any(base.endswith(("Error", "Exception")) for base in bases)

    def _class_labels(self) -> dict[str, set[str]]:
        """Attributes that never change, and that related classes set each to its own value."""
        given: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for name in self._in_family:
            for attribute, value in self._settings(name):
                if isinstance(value, ast.Constant) and value.value is not None:
                    given[attribute][name] = _word(value)
        values = {a: set(each.values()) for a, each in given.items() if a not in self._changing}
        return {attribute: words for attribute, words in values.items() if len(words) > 1}

    def _settings(self, name: str) -> Iterator[tuple[str, ast.expr]]:
        """What a class gives its attributes: by itself, or through its parent's `__init__`."""
        found = self._code.classes[name]
        yield from ((last_name(target), value) for target, value in found.fields.assignments())
        if not (own := found.methods.get("__init__")) or not own.node:
            return
        defaults = dict(zip(own.parameters[::-1], own.node.args.defaults[::-1], strict=False))
        for target, value in own.assignments():
            if isinstance(target, ast.Attribute):
                yield target.attr, defaults.get(getattr(value, "id", ""), value)
        parent = self._code.inherited(own)
        for call in own.every(ast.Call):
            if parent and last_name(call) == "__init__":
                values = [each for each in call.args if not own.is_self(each)]
                passed = dict(zip(parent.parameters[1:], values, strict=False))
                passed |= {each.arg or "": each.value for each in call.keywords}
                for target, value in parent.assignments():
                    if isinstance(value, ast.Name) and value.id in passed:
                        yield last_name(target), passed[value.id]

    def questions(self, unit: Unit) -> Iterator[tuple[int, _Question]]:
        self._unit = unit
        self._aliases = {t.id: value for t, value in unit.assignments() if isinstance(t, ast.Name)}
        branches: list[ast.If | ast.IfExp] = [*unit.every(ast.If), *unit.every(ast.IfExp)]
        for branch in branches:
            if not _is_guard(branch):
                yield from ((branch.lineno, question) for question in self._asked(branch.test))
        for call in unit.every(ast.Call):
            match call:
                case ast.Call(ast.Name("isinstance"), [subject, kinds]) if unit.is_self(subject):
                    yield from ((call.lineno, question) for question in self._about_class(kinds))
        for node in unit.every(ast.Match):
            for case in node.cases:
                for part in ast.walk(case.pattern):
                    if isinstance(part, ast.MatchClass) and last_name(part.cls) in self._classes:
                        yield node.lineno, _Question(_CLASS, last_name(part.cls), False)
                    elif isinstance(part, ast.MatchValue):
                        compared = self._compared(node.subject, part.value)
                        yield from ((node.lineno, question) for question in compared)
        if any(map(_is_class_of, (*unit.every(ast.Call), *unit.every(ast.Attribute)))):
            for table in unit.every(ast.Dict):
                for key in filter(None, table.keys):
                    if (name := _word(key)) in self._classes:
                        yield table.lineno, _Question(_CLASS, name, False)

    def _asked(self, test: ast.expr) -> Iterator[_Question]:
        match self._meant(test):
            case ast.BoolOp(_, values):
                for value in values:
                    yield from self._asked(value) if not isinstance(value, ast.Name) else ()
            case ast.UnaryOp(ast.Not(), inner) if not isinstance(test, ast.Name):
                yield from self._asked(inner)
            case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kinds]):
                yield from self._about_class(kinds)
            case ast.Call(ast.Name("hasattr"), [_, ast.Constant(str(name))]):
                if self._tells_heirs_apart(name):
                    yield _Question(_CLASS, name, True)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [right]):
                yield from (*self._compared(left, right), *self._compared(right, left))
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                for option in getattr(right, "elts", ()):
                    yield from self._compared(left, option)
            case ast.Attribute(_, name) if self._is_flag(name) or self._is_switch(name):
                yield _Question(name, "", True)

    def _meant(self, node: ast.expr) -> ast.expr:
        return self._aliases.get(node.id, node) if isinstance(node, ast.Name) else node

    def _tells_heirs_apart(self, name: str) -> bool:
        """Only a subclass has it, and from the start."""
        owners = [each.name for each in self._code.classes.values() if name in each.members]
        is_fixed = name not in self._changing and self._unit.owner not in owners
        return is_fixed and len(owners) == 1 and bool(self._code.ancestors(owners[0]))

    def _is_switch(self, name: str) -> bool:
        return self._labels.get(name) == {"True", "False"} and self._forks(name)

    def _is_flag(self, name: str) -> bool:
        flag = _FLAG.fullmatch(name.lower())
        return bool(flag and flag[1] in self._family_words)

    def _about_class(self, kinds: ast.expr) -> Iterator[_Question]:
        names = [name for node in ast.walk(kinds) if (name := _word(node)) in self._classes]
        if names:
            yield _Question(_CLASS, names[0], any(map(self._code.ancestors, names)))

    def _compared(self, subject: ast.expr, value: ast.expr) -> Iterator[_Question]:
        subject = self._meant(subject)
        if isinstance(subject, ast.Attribute) and subject.attr in ("__name__", "__qualname__"):
            subject = self._meant(subject.value)
        if _is_class_of(subject):
            yield from self._about_class(value)
        elif isinstance(subject, ast.Attribute) and subject.attr not in self._changing:
            tag, word = subject.attr, _word(value)
            if not word or (isinstance(value, ast.Name) and word in self._unit.local_names):
                return
            if isinstance(value, ast.Attribute) and last_name(value.value) not in self._classes:
                return
            names_a_class = word.lower() in self._family_words
            if names_a_class or word in self._labels.get(tag, ()) or self._is_flag(tag):
                yield _Question(tag, word, True)
            elif _TAG.fullmatch(tag):
                yield _Question(tag, word, self._unit.is_self(subject.value) and self._forks(tag))

    def _forks(self, tag: str) -> bool:
        return any(
            branch.orelse and any(last_name(node) == tag for node in ast.walk(branch.test))
            for branch in self._unit.every(ast.If)
        )


def _word(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        return "" if node.value is None else str(node.value)
    return "" if isinstance(node, ast.Call) else last_name(node)


def _is_class_of(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("type"), [_]) | ast.Attribute(_, "__class__"):
            return True
    return False


def _is_guard(branch: ast.If | ast.IfExp) -> bool:
    """Refusing an argument of the wrong kind, or passing over it, chooses no behaviour."""
    if not isinstance(branch, ast.If):
        return False
    match branch.body, branch.orelse:
        case ([ast.Raise()], _) | ([ast.Continue() | ast.Return(ast.Name("NotImplemented"))], []):
            return True
    return False
