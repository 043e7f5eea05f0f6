"""Subclasses that do again what their parent does, or keep it from doing it."""

import ast
from collections.abc import Iterator, Mapping

from settebello_docente.design.remark import Kind
from settebello_docente.design.shapes import Step
from settebello_docente.design.structure import Finding, Structure, Unit


def repeated_parents(code: Structure, steps: Mapping[Unit, list[Step]]) -> Iterator[Finding]:
    for unit in code.functions:
        parent = code.inherited(unit)
        if not parent or parent not in steps or unit.is_unwritten or parent.is_unwritten:
            continue
        own, inherited = ([step.shape for step in steps[each]] for each in (unit, parent))
        again = sorted(unit.stores & parent.stores)
        calls_parent = any(node.attr == unit.method for node in _upwards(code, unit))
        kind = Kind.REPEATS_PARENT
        if unit.method == "__init__" and not calls_parent:
            kind = Kind.SKIPS_SUPER
            harm = f"ripete ciò che fa già `{parent.name}`"
            harm = harm if again else f"salta ciò che prepara `{parent.name}`"
            reason = f"non chiama `super().__init__()`, e così {harm}."
        elif unit.method == "__init__":
            if not (again := _set_alike(unit, parent)):
                continue
            reason = f"assegna di nuovo `{again[0]}`, che `{parent.name}` ha appena preparato."
        elif own == inherited and _is_same_but_for_names(unit, parent):
            reason = f"è uguale a `{parent.name}`: si eredita, senza riscriverlo."
        elif not calls_parent and _holds_most_of(own, inherited):
            reason = f"ricopia `{parent.name}`: chiama `super().{unit.method}()` e scrivi "
            reason += "solo ciò che cambia."
        elif not calls_parent and _is_reworded(unit, parent):
            reason = f"rifà con altre parole ciò che fa già `{parent.name}`: si può ereditare."
        else:
            continue
        yield Finding(kind, unit, unit.line, unit.name, f"`{unit.name}` {reason}")


def _upwards(code: Structure, unit: Unit) -> Iterator[ast.Attribute]:
    for node in unit.every(ast.Attribute):
        match node.value:
            case ast.Call(ast.Name("super")):
                yield node
            case ast.Name(name) | ast.Attribute(_, name) if name in code.lineage(unit.owner):
                yield node


def _set_alike(unit: Unit, parent: Unit) -> list[str]:
    one, other = (
        {
            (target.attr, ast.dump(value))
            for target, value in each.assignments()
            if isinstance(target, ast.Attribute) and each.is_self(target.value)
        }
        for each in (unit, parent)
    )
    return sorted(name for name, _ in one & other)


def _is_same_but_for_names(unit: Unit, parent: Unit) -> bool:
    """Steps do not tell `return a - b` from `return b - a`, nor `x[0]` from `x[1]`."""

    def traits(each: Unit) -> list[object]:
        names = [*each.parameters, *(node.id for node in each.every(ast.Name))]
        order = [names.index(name) for name in names if name in each.local_names]
        indexes = [ast.dump(n.slice) for n in each.every(ast.Subscript) if _is_fixed(n.slice)]
        return [order, indexes, [node.attr for node in each.every(ast.Attribute)]]

    return traits(unit) == traits(parent)


def _is_reworded(unit: Unit, parent: Unit) -> bool:
    """The same calls in a loop, with nothing else to tell them apart."""

    def traits(each: Unit) -> list[object]:
        used = sorted(each.every(ast.Attribute), key=lambda node: node.attr)
        values = {node.value for node in each.every(ast.Constant)} - {True, False}
        return [[node.attr for node in used], values, bool(each.every(ast.BinOp))]

    loops = all(each.every(ast.While) for each in (unit, parent))
    return loops and len(parent.every(ast.Call)) >= 3 and traits(unit) == traits(parent)


def _is_fixed(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant | ast.UnaryOp)


def _holds_most_of(own: list[tuple[object, ...]], inherited: list[tuple[object, ...]]) -> bool:
    shared = set(own) & set(inherited)
    is_much = len(shared) >= 2 and sum(map(len, shared)) >= 10
    return is_much and len(shared) >= 0.8 * len(set(inherited))
