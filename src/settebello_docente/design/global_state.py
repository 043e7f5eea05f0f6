"""State that functions keep outside any object: in the module, or in a class."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

from settebello.program.syntax_tree import last_name
from settebello_docente.design.remark import Kind
from settebello_docente.design.structure import Finding, Structure, Unit

_CHANGERS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "add"}
_CHANGERS |= {"update", "discard", "setdefault", "popitem", "popleft", "appendleft"}
# Remembering answers changes none of them.
_CACHE = re.compile("cache|memo", re.I)


def global_state(code: Structure) -> Iterator[Finding]:
    variables = {name for top in code.top_levels for name in top.assigned}
    decorators = {name for unit in code.functions for name in unit.decorators}
    changers = _CHANGERS | {
        unit.method
        for unit in code.functions
        if unit.owner and any(unit.is_self(path[0]) for path in _changed(unit, _CHANGERS))
    }
    shared = {name: _shared_attributes(code, name, variables) for name in code.classes}
    for unit in code.functions:
        if unit.method in (*decorators, "__init_subclass__", "__new__"):
            continue  # a register of classes or functions, filled as they are defined
        found = [
            (node.lineno, node.id)
            for node in (unit.every(ast.Name) if unit.declared_global else ())
            if node.id in unit.declared_global and isinstance(node.ctx, ast.Store)
        ]
        for path in _changed(unit, changers):
            root, *rest = _through_aliases(unit, path, shared.get(unit.owner, {}))
            if isinstance(root, ast.Call) and last_name(root) == "globals":
                found.append((root.lineno, "globals()"))
            elif isinstance(root, ast.Name) and root.id in variables - unit.local_names:
                found.append((root.lineno, root.id))
            elif rest and (name := _class_variable(code, unit, root, rest)):
                found.append((root.lineno, name))
        for line, name in sorted(found):
            if not _CACHE.search(name):
                what = "la variabile di classe" if "." in name else "la variabile globale"
                reason = f"`{unit.name}` modifica {what} `{name}`, che è una sola per tutto il "
                reason += "programma: tienila in un attributo dell'oggetto, o passala e "
                reason += "restituiscila."
                yield Finding(Kind.GLOBAL, unit, line, name, reason)


def _changed(unit: Unit, changers: set[str]) -> Iterator[list[ast.expr]]:
    """For each change made inside something, the way to it: `a`, `a.b`, `a.b[0]`."""
    parts: list[ast.Attribute | ast.Subscript] = [
        *unit.every(ast.Attribute),
        *unit.every(ast.Subscript),
    ]
    targets: list[ast.expr] = [node for node in parts if not isinstance(node.ctx, ast.Load)]
    for call in unit.every(ast.Call):
        if isinstance(call.func, ast.Attribute) and call.func.attr in changers:
            targets.append(call.func)
        elif last_name(call) in ("shuffle", "setattr") and call.args:
            targets.append(ast.Attribute(call.args[0], "", ast.Load()))
    for target in targets:
        yield _path(target)


def _path(node: ast.expr) -> list[ast.expr]:
    path = [node]
    while isinstance(path[0], ast.Attribute | ast.Subscript):
        path.insert(0, path[0].value)
    return path


def _shared_attributes(code: Structure, name: str, variables: set[str]) -> dict[str, ast.expr]:
    """Attributes that are only ever another name for a global, as in `self.carte = CARTE`."""
    values: defaultdict[str, list[ast.expr | None]] = defaultdict(list)
    for unit in code.classes[name].methods.values():
        for target, value in unit.assignments():
            if isinstance(target, ast.Attribute) and unit.is_self(target.value):
                is_global = getattr(value, "id", "") in variables - unit.local_names
                values[target.attr].append(value if is_global else None)
    return {attribute: given[0] for attribute, given in values.items() if given[0] and all(given)}


def _through_aliases(
    unit: Unit, path: list[ast.expr], shared: dict[str, ast.expr]
) -> list[ast.expr]:
    root, *rest = path
    if unit.is_self(root) and len(rest) > 1 and last_name(rest[0]) in shared:
        return [ast.Name(last_name(shared[last_name(rest[0])]), lineno=root.lineno), *rest[1:]]
    if isinstance(root, ast.Name) and root.id not in unit.parameters:
        values = [v for target, v in unit.assignments() if getattr(target, "id", "") == root.id]
        if len(values) == 1 and isinstance((meant := _path(values[0]))[0], ast.Name):
            is_copy = any(isinstance(getattr(part, "slice", None), ast.Slice) for part in meant)
            return path if is_copy else [*meant, *rest]
    match root, rest:
        case ast.Call(ast.Name("type"), [inner]), _ if unit.is_self(inner):
            return [ast.Name(unit.owner, lineno=root.lineno), *rest]
        case _, [ast.Attribute(_, "__class__"), _, *_] if unit.is_self(root):
            return [ast.Name(unit.owner, lineno=root.lineno), *rest[1:]]
    return path


def _class_variable(code: Structure, unit: Unit, root: ast.expr, rest: list[ast.expr]) -> str:
    first, name = rest[0], last_name(rest[0])
    if isinstance(root, ast.Name) and root.id in code.classes.keys() - unit.local_names:
        is_call = len(rest) == 1 and isinstance(getattr(first, "ctx", None), ast.Load)
        # Counting or listing its objects is what a class variable is taught for.
        is_tally = root.id == unit.owner and (
            any(node.target is first for node in unit.every(ast.AugAssign))
            or "classmethod" in unit.decorators
            or (unit.method == "__init__" and last_name(rest[-1]) in ("append", "add"))
        )
        return "" if is_call or is_tally else f"{root.id}.{name}"
    if unit.is_self(root) and len(rest) > 1 and "classmethod" not in unit.decorators:
        family = [code.classes[each] for each in sorted(code.lineage(unit.owner))]
        if any(name in method.stores for each in family for method in each.methods.values()):
            return ""
        for each in family:
            for target, value in each.fields.assignments():
                is_field = isinstance(target, ast.Name) and target.id == name
                if is_field and isinstance(value, ast.List | ast.Dict | ast.Set):
                    return f"{each.name}.{name}"
    return ""
