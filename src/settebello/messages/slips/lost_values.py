"""Something is named or worked out, and then lost."""

import ast
from collections.abc import Iterator

from settebello.messages.slips.model import EVIDENT, LIKELY, POSSIBLE, Kind, Slip
from settebello.program.syntax_tree import (
    Definition,
    Edit,
    Tree,
    after,
    before,
    between,
    end_of,
    instead_of,
    last_name,
    start_of,
)

IN_PLACE = {"shuffle", "append", "sort", "reverse", "remove", "clear", "extend", "insert"}
_COPYING = {"lower", "upper", "strip", "replace", "capitalize", "sorted", "reversed"}
_BUILT_IN_METHODS = {
    "clear",
    "pop",
    "sort",
    "reverse",
    "copy",
    "lower",
    "upper",
    "strip",
    "isdigit",
}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}


def uncalled(tree: Tree, found: Definition) -> Iterator[Slip]:
    """Passing a method around is fine; as a statement, a condition or a result it is not."""
    called = {id(call.func) for call in found.every(ast.Call)}
    for node in found.every(ast.Attribute):
        name, own = node.attr, tree.named.get(node.attr, [])
        is_method = any(d.owner for d in own) or name in _BUILT_IN_METHODS
        is_data = name in tree.stores or any(d.node.decorator_list for d in own)
        if is_method and not is_data and id(node) not in called:
            message = (
                f"«{name}» è un metodo, e senza le parentesi non viene eseguito: scrivi {name}()."
            )
            odds = EVIDENT if node in _standing_alone(found) else LIKELY
            yield Slip(message, node.lineno, Kind.UNCALLED, (after(node, "()"),), odds)


def _standing_alone(found: Definition) -> Iterator[ast.expr | None]:
    for node in found.nodes:
        match node:
            case ast.Expr(value) | ast.Return(value) | ast.If(value) | ast.While(value):
                yield value
            case ast.UnaryOp(ast.Not(), value):
                yield value
            case ast.BoolOp(_, values):
                yield from values


def uncreated(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.every(ast.Assign):
        if isinstance(node.value, ast.Name) and (name := node.value.id) in tree.classes:
            message = f"{name} è la classe: per creare un oggetto servono le parentesi, {name}()."
            yield Slip(message, node.lineno, Kind.UNCALLED, (after(node.value, "()"),), LIKELY)


def assigned_none(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.nodes:
        match node:
            case ast.Assign(value=ast.Call() as call) if last_name(call) in IN_PLACE:
                if (name := last_name(call)) not in tree.named:
                    message = (
                        f"{name} modifica la lista e restituisce None: assegnando il risultato "
                        "perdi la lista. Togli l'assegnazione e lascia solo la chiamata."
                    )
                    fix = Edit(start_of(node), start_of(call), "")
                    yield Slip(message, node.lineno, Kind.NONE, (fix,), EVIDENT)


def idle_statements(tree: Tree, found: Definition) -> Iterator[Slip]:
    for statement in found.nodes:
        if isinstance(statement, ast.Expr | ast.Return) and (idle := _idle(tree, statement)):
            message, fix = idle
            is_last = statement is found.node.body[-1] and found.returns_nothing
            # There it may be a result that lacks its return.
            odds = LIKELY if is_last and result_is_used(tree, found) else EVIDENT
            yield Slip(message, statement.lineno, Kind.NO_EFFECT, (fix,), odds)


def _idle(tree: Tree, statement: ast.Expr | ast.Return) -> tuple[str, Edit] | None:
    value = statement.value
    if value and last_name(value).endswith(("Error", *_own_errors(tree))):
        message = "Qui l'errore viene creato, ma non sollevato: per fermare il metodo serve raise."
        return message, Edit(start_of(statement), start_of(value), "raise ")
    match value if isinstance(statement, ast.Expr) else None:
        case ast.Compare(ast.Name() | ast.Attribute() | ast.Subscript() as left, [ast.Eq()], [new]):
            message = "Questa riga confronta, e non cambia niente: per assegnare serve un solo =."
            return message, between(left, new, " = ")
        case ast.BinOp(ast.Name() | ast.Attribute() | ast.Subscript() as left, sign, right):
            message = "Questa riga fa un calcolo, ma non mette il risultato da nessuna parte."
            return message, between(left, right, f" {_SIGNS.get(type(sign), '+')}= ")
        case ast.Call(ast.Attribute(subject, name)) | ast.Call(ast.Name(name), [subject, *_]):
            if name in _COPYING and name not in tree.named:
                message = f"{name} restituisce un valore nuovo, che questa riga non conserva."
                return message, before(statement, f"{tree.text(subject)} = ")
    return None


def _own_errors(tree: Tree) -> Iterator[str]:
    for name, found in tree.classes.items():
        if any(last_name(base).endswith(("Error", "Exception")) for base in found.bases):
            yield name


def missing_self(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.every(ast.Assign) if found.owner else ():
        if isinstance(target := node.targets[0], ast.Name):
            name, is_unused = target.id, target.id not in found.mentions
            is_own_value = last_name(node.value) == name
            if is_unused or (name not in found.stores and (is_own_value or name in tree.stores)):
                message = (
                    f"Senza self, «{name}» è una variabile che sparisce alla fine di "
                    f"{found.node.name}: scrivi self.{name}."
                )
                odds = LIKELY if is_unused or is_own_value else POSSIBLE
                yield Slip(message, node.lineno, Kind.SELF, (before(node, "self."),), odds)


def result_is_used(tree: Tree, found: Definition) -> bool:
    name = found.node.name
    for caller in tree.definitions.values():
        if name in caller.mentions and name != "__init__":
            idle = {id(statement.value) for statement in caller.every(ast.Expr)}
            if any(last_name(c) == name and id(c) not in idle for c in caller.every(ast.Call)):
                return True
    return False


def no_return(found: Definition) -> Slip:
    message = (
        f"{found.node.name} non ha un return, quindi restituisce None. Calcolare o stampare un "
        "valore non basta: va restituito."
    )
    return Slip(message, found.node.lineno, Kind.PRINT if _prints(found) else Kind.RETURN)


def missing_return(tree: Tree, found: Definition) -> Iterator[Slip]:
    last = found.node.body[-1]
    if found.node.name == "__init__" or isinstance(last, ast.Return | ast.Raise):
        return
    if not found.returns_nothing:
        message = f"In questo ramo {found.node.name} finisce senza return, e restituisce None."
        for end in _endings(last):
            if isinstance(end, ast.Expr):
                yield Slip(message, end.lineno, Kind.RETURN, (_returning(tree, end),), LIKELY)
        return
    slip = no_return(found)._replace(odds=LIKELY)
    if printing := _prints(found):
        fix = tuple(_returning(tree, statement) for statement in printing)
        yield slip._replace(line=printing[-1].lineno, fix=fix)
    elif ends := [end for end in _endings(last) if isinstance(end, ast.Expr)]:
        fix = tuple(_returning(tree, end) for end in ends)
        yield slip._replace(line=ends[-1].lineno, fix=fix)
    assigned = (node.targets[0] for node in found.every(ast.Assign))
    for name in list(dict.fromkeys(map(tree.text, assigned)))[:2]:
        line = Edit(end_of(last), end_of(last), f"\n{tree.indent(last)}return {name}")
        yield slip._replace(fix=(line,))


def _prints(found: Definition) -> list[ast.Expr]:
    ends = (end for end in _endings(found.node.body[-1]) if isinstance(end, ast.Expr))
    return [end for end in ends if last_name(end.value) == "print"]


def _endings(last: ast.stmt) -> Iterator[ast.stmt]:
    pending = [last]
    for statement in pending:
        if isinstance(statement, ast.If):
            pending += [statement.body[-1], *statement.orelse[-1:]]
        else:
            yield statement


def _returning(tree: Tree, statement: ast.Expr) -> Edit:
    match statement.value:
        case ast.Call(ast.Name("print"), [value]):
            return instead_of(statement, f"return ({tree.text(value)})")
        case ast.Call(ast.Name("print"), values):
            parts = "".join(f"{tree.text(value)}, " for value in values)
            return instead_of(statement, f"return ' '.join(map(str, ({parts})))")
    return before(statement, "return ")
