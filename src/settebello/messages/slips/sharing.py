"""One list or object where there should be two."""

import ast
from collections.abc import Iterator

from settebello.messages.slips.model import LIKELY, POSSIBLE, REMOTE, Kind, Slip
from settebello.program.syntax_tree import Definition, Tree, after, before, instead_of, last_name

_MUTABLE = (ast.List, ast.Dict, ast.Set, ast.Call, ast.ListComp)
_RESIZING = {"remove", "pop", "append", "insert"}


def class_attributes(tree: Tree, owner: str) -> Iterator[Slip]:
    for node in tree.classes[owner].body:
        match node:
            case ast.Assign([ast.Name(name)], value) if isinstance(value, _MUTABLE):
                message = (
                    f"«{name}» è un attributo della classe: ce n'è uno solo, in comune tra tutti "
                    f"gli oggetti {owner}. Ciò che è di ciascun oggetto nasce in __init__."
                )
                own = f"_ = object.__new__(cls); _.{name} = {tree.text(value)}; return _"
                fix = instead_of(node, f"def __new__(cls, *_, **__): {own}")
                yield Slip(message, node.lineno, Kind.SHARED, (fix,), LIKELY, f"{owner}.__init__")


def shared_default(tree: Tree, found: Definition) -> Iterator[Slip]:
    arguments, first = found.node.args, found.node.body[0]
    for argument, default in zip(arguments.args[::-1], arguments.defaults[::-1], strict=False):
        if isinstance(default, _MUTABLE):
            name = argument.arg
            message = (
                f"Il valore predefinito di «{name}» nasce una volta sola, con il def: tutte le "
                "chiamate che non lo passano ricevono lo stesso oggetto."
            )
            fresh = f"if {name} is ...: {name} = {tree.text(default)}\n{tree.indent(first)}"
            fix = instead_of(default, "..."), before(first, fresh)
            yield Slip(message, default.lineno, Kind.SHARED, fix, LIKELY)


def shared_items(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.nodes:
        match node:
            case ast.BinOp(ast.List([item]), ast.Mult(), times) if isinstance(item, _MUTABLE):
                message = "Moltiplicare una lista non copia i suoi elementi: sono tutti lo stesso."
                fix = instead_of(node, f"[{tree.text(item)} for _ in range({tree.text(times)})]")
                yield Slip(message, node.lineno, Kind.SHARED, (fix,), LIKELY)


def missing_copy(tree: Tree, found: Definition) -> Iterator[Slip]:
    lists = _list_attributes(tree)
    for node in found.nodes:
        match node:
            case ast.Assign([ast.Attribute(_, kept)], ast.Name(name) as value) if kept in lists:
                if name in found.parameters:
                    why = f"Questa riga tiene proprio la lista «{name}» che ha ricevuto"
                    yield _copying(value, why, LIKELY)
            case ast.Return(ast.Attribute(_, name) as value) if name in lists:
                yield _copying(value, f"Qui esce proprio la lista «{name}»", POSSIBLE)
            case ast.Return(ast.Call(ast.Name(made), given, named)) if made in tree.classes:
                for handed in (*given, *(keyword.value for keyword in named)):
                    held = handed.value if isinstance(handed, ast.Subscript) else handed
                    if isinstance(held, ast.Attribute) and held.attr in lists:
                        why = f"Qui {made} riceve proprio la lista «{held.attr}»"
                        yield _copying(handed, why, POSSIBLE)
            case ast.Assign([ast.Name()], ast.Attribute(_, name) as value) if name in lists:
                yield _copying(value, f"Qui «{name}» prende solo un secondo nome", REMOTE)


def _copying(value: ast.expr, why: str, odds: float) -> Slip:
    message = f"{why}, non una copia: chi cambia l'una cambia anche l'altra."
    return Slip(message, value.lineno, Kind.COPY, (before(value, "list("), after(value, ")")), odds)


def _list_attributes(tree: Tree) -> set[str]:
    names = set()
    for found in tree.definitions.values():
        for node in found.nodes if found.owner else ():
            match node:
                case ast.Assign([ast.Attribute(_, name)], ast.List() | ast.ListComp()):
                    names.add(name)
                case ast.Attribute(ast.Attribute(_, name), method) if method in _RESIZING:
                    names.add(name)
    return names


def changed_in_loop(tree: Tree, found: Definition) -> Iterator[Slip]:
    for loop in found.every(ast.For):
        if not isinstance(loop.iter, ast.Name | ast.Attribute | ast.Subscript):
            continue
        calls = (node.func for node in ast.walk(loop) if isinstance(node, ast.Call))
        resized = {
            tree.text(call.value): call.attr
            for call in calls
            if isinstance(call, ast.Attribute) and last_name(call) in _RESIZING
        }
        is_same = tree.text(loop.iter) in resized
        # Another name may stand for the same list.
        if is_same or "remove" in resized.values():
            message = (
                "La lista cambia mentre questo ciclo la scorre, e così il ciclo salta degli "
                "elementi."
            )
            fix = before(loop.iter, "list("), after(loop.iter, ")")
            odds = LIKELY if is_same else REMOTE
            yield Slip(message, loop.lineno, Kind.CHANGED_IN_LOOP, fix, odds)
