"""State that functions keep outside any object: in the module, or in a class."""

import ast
import re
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
    for unit in code.functions:
        if unit.method in (*decorators, "__init_subclass__", "__new__"):
            continue  # a register of classes or functions, filled as they are defined
        found = [
            (node.lineno, node.id)
            for node in (unit.every(ast.Name) if unit.declared_global else ())
            if node.id in unit.declared_global and isinstance(node.ctx, ast.Store)
        ]
        for root, *rest in _changed(unit, changers):
            if isinstance(root, ast.Call) and last_name(root) == "globals":
                found.append((root.lineno, "globals()"))
            elif isinstance(root, ast.Name) and root.id in variables - unit.local_names:
                found.append((root.lineno, root.id))
            elif rest and (shared := _class_variable(code, unit, root, rest)):
                found.append((root.lineno, shared))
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
        path = [target]
        while isinstance(path[0], ast.Attribute | ast.Subscript):
            path.insert(0, path[0].value)
        yield path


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
                if last_name(target) == name and isinstance(value, ast.List | ast.Dict | ast.Set):
                    return f"{each.name}.{name}"
    return ""
