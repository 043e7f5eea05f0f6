"""Reaching into another object's private state, by whichever route."""

import ast
import re
from collections.abc import Iterator

from settebello.program.syntax_tree import last_name
from settebello_docente.design.remark import Kind
from settebello_docente.design.structure import Finding, Structure, Unit

_PUBLIC_IN_NAMEDTUPLE = {"_replace", "_asdict", "_fields", "_make", "_field_defaults"}
_BY_NAME = {"getattr", "setattr", "delattr", "hasattr"}
_BY_NAME |= {"__getattribute__", "__setattr__", "__delattr__"}
_MANGLED = re.compile(r"_([A-Za-z]\w*?)(__\w+)")
_EVERYTHING = "__dict__"


def private_accesses(code: Structure) -> Iterator[Finding]:
    modules = {
        alias.asname or alias.name.partition(".")[0]
        for unit in (*code.top_levels, *code.functions)
        for node in unit.every(ast.Import)
        for alias in node.names
    }
    for unit in (*code.functions, *code.top_levels):
        for receiver, name, line in _accesses(unit):
            is_module = getattr(receiver, "id", "") in modules - unit.local_names
            if is_module or _is_own(code, unit, receiver):
                continue
            who = f"`{unit.name}`" if unit.name else "Il programma"
            if name == _EVERYTHING:
                if unit.method.startswith("__") and unit.method != "__init__":
                    continue  # comparing or copying two of a kind
                what = "fruga tra gli attributi di un altro oggetto con `__dict__` o `vars`"
            elif (owner := _stranger(code, unit, receiver, name)) is not None:
                whose = f"`{owner}`" if owner else "un altro oggetto"
                what = f"usa `{name}`, che è privato di {whose}"
            else:
                continue
            reason = f"{who} {what}: passa dai suoi metodi pubblici, così può cambiare dentro "
            reason += "senza rompere il resto."
            yield Finding(Kind.PRIVATE, unit, line, f"{unit.name} {name}", reason)


def _accesses(unit: Unit) -> Iterator[tuple[ast.expr, str, int]]:
    for node in unit.every(ast.Attribute):
        if node.attr == _EVERYTHING or _is_private(node.attr):
            yield node.value, node.attr, node.lineno
    for call in unit.every(ast.Call):
        called = last_name(call)
        if called == "vars" and call.args:
            yield call.args[0], _EVERYTHING, call.lineno
        elif called in _BY_NAME or called in ("attrgetter", "methodcaller"):
            texts = {last_name(target): _text(value) for target, value in unit.assignments()}
            receivers = [getattr(call.func, "value", call), *call.args]
            for receiver, argument in zip(receivers[:2], call.args, strict=False):
                if _is_private(name := _text(argument) or texts.get(last_name(argument), "")):
                    yield receiver, name, call.lineno


def _text(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.BinOp(ast.Constant(str(left)), ast.Add(), ast.Constant(str(right))):
            return left + right
    return ""


def _is_private(name: str) -> bool:
    is_marked = name[:1] == "_" and name[-1] != "_" and name.isidentifier()
    return is_marked and name not in _PUBLIC_IN_NAMEDTUPLE


def _is_own(code: Structure, unit: Unit, receiver: ast.expr) -> bool:
    match receiver:
        case ast.Call(ast.Name("super")):
            return True
        case ast.Call(ast.Name("type"), [inner]) | ast.Attribute(inner, "__class__"):
            return unit.is_self(inner)
    return unit.is_self(receiver) or getattr(receiver, "id", None) in code.lineage(unit.owner)


def _stranger(code: Structure, unit: Unit, receiver: ast.expr, name: str) -> str | None:
    """The class whose secret it is; "" if unknown; None if this code may know it."""
    if mangled := _MANGLED.fullmatch(name):
        return None if mangled[1] == unit.owner else mangled[1]
    owners = [found.name for found in code.classes.values() if name in found.members]
    kin = code.lineage(unit.owner)
    others = [o for o in owners if o not in kin and unit.owner not in code.lineage(o)]
    hint = last_name(receiver).lower()
    named = [owner for owner in others if owner.lower() in hint]
    if len(others) < len(owners):
        # Its own class has one too, so this may be another of its kind.
        others = [other for other in others if not code.are_related(other, unit.owner)]
        is_part = isinstance(receiver, ast.Attribute) and len(others) == 1
        return next(iter(named or (others if is_part else ())), None)
    if others and all(owner.startswith("_") for owner in others):
        return None
    return next(iter(named or (others if len(others) == 1 else ())), "")
