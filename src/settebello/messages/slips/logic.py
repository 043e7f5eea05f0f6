"""Conditions, limits and loops that are one small change away from another meaning."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from settebello.messages.slips.model import COMMON, EVIDENT, LIKELY, REMOTE, Kind, Slip
from settebello.program.syntax_tree import (
    Definition,
    Edit,
    Tree,
    after,
    before,
    end_of,
    instead_of,
    last_name,
    start_of,
)

# For each comparison: as it is written, one away, and the other way round.
_ORDERINGS = {
    ast.Lt: ("<", "<=", ">"),
    ast.LtE: ("<=", "<", ">="),
    ast.Gt: (">", ">=", "<"),
    ast.GtE: (">=", ">", "<="),
}


def _swap(tree: Tree, left: ast.expr, right: ast.expr, old: str, new: str) -> Edit:
    """The operator between two operands, whose parentheses stay."""
    start, end = end_of(left), start_of(right)
    return Edit(start, end, tree.span(start, end).replace(old, new, 1))


def comparisons(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.every(ast.Compare):
        operands = pairwise([node.left, *node.comparators])
        for operator, (left, right) in zip(node.ops, operands, strict=True):
            if signs := _ORDERINGS.get(type(operator)):
                sign, near, opposite = signs
                pair = f"{tree.text(left)} e {tree.text(right)}"
                message = (
                    f"Questo confronto sbaglia di uno: guarda che cosa fa se {pair} sono uguali."
                )
                yield Slip(
                    message,
                    left.lineno,
                    Kind.OFF_BY_ONE,
                    (_swap(tree, left, right, sign, near),),
                    COMMON,
                )
                message = f"Il confronto tra {pair} è al contrario."
                fix = _swap(tree, left, right, sign, opposite)
                yield Slip(message, left.lineno, Kind.CONDITION, (fix,), REMOTE)
            elif isinstance(operator, ast.Is) and not _is_singleton(right):
                message = "is chiede se due oggetti sono proprio lo stesso, non se sono uguali."
                fix = _swap(tree, left, right, "is", "==")
                yield Slip(message, left.lineno, Kind.CONDITION, (fix,), LIKELY)


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (bool, type(None))


def connectives(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.every(ast.BoolOp):
        word, other = ("or", "and") if isinstance(node.op, ast.Or) else ("and", "or")
        first, *rest = node.values
        alone = [value for value in rest if isinstance(value, ast.Constant) and value.value]
        if isinstance(first, ast.Compare) and alone:
            message = (
                f"Dopo {word} serve un confronto intero: {tree.text(alone[0])}, da solo, è "
                "sempre vero."
            )
            repeated = tree.span(start_of(first), start_of(first.comparators[0]))
            fix = tuple(before(value, repeated) for value in alone)
            yield Slip(message, node.lineno, Kind.CONDITION, fix, EVIDENT)
        else:
            message = f"Controlla questo {word}: devono valere tutte le condizioni, o ne basta una?"
            fix = tuple(_swap(tree, *pair, word, other) for pair in pairwise(node.values))
            yield Slip(message, node.lineno, Kind.CONDITION, fix)


def truth_for_none(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.nodes:
        match node:
            case ast.If(ast.UnaryOp(ast.Not(), value)) | ast.If(value) | ast.IfExp(value):
                fix = after(value, " is not None")
            case ast.BoolOp(ast.Or(), [value, _]):
                fix = after(value, f" if {tree.text(value)} is not None else None")
            case _:
                continue
        if isinstance(value, ast.Name | ast.Attribute) and _may_be_none(tree, found, value):
            message = (
                f"Qui {tree.text(value)} conta come falso anche quando vale 0 o è vuoto, "
                "non solo quando è None."
            )
            yield Slip(message, value.lineno, Kind.CONDITION, (fix,), LIKELY)


def _may_be_none(tree: Tree, found: Definition, value: ast.Name | ast.Attribute) -> bool:
    arguments = found.node.args
    pairs = zip(arguments.args[::-1], arguments.defaults[::-1], strict=False)
    given = [(argument.arg, default) for argument, default in pairs]
    for each in tree.definitions.values() if isinstance(value, ast.Attribute) else [found]:
        given += [(last_name(node.targets[0]), node.value) for node in each.every(ast.Assign)]
    return any(name == last_name(value) and tree.text(v) == "None" for name, v in given)


def limits(tree: Tree, found: Definition) -> Iterator[Slip]:
    ends = "Questo range sbaglia di uno: guarda il primo e l'ultimo valore che produce."
    place = "Questa riga prende l'elemento dalla posizione sbagliata."
    for node in found.nodes:
        match node:
            case ast.Call(ast.Name("range"), [stop] | [_, stop] as bounds):
                changes = [(after(stop, " + 1"), COMMON), (after(stop, " - 1"), REMOTE)]
                changes += [(after(start, " - 1"), REMOTE) for start in bounds[:-1]]
                for fix, odds in changes:
                    yield Slip(ends, node.lineno, Kind.OFF_BY_ONE, (fix,), odds)
            case ast.Subscript(_, ast.Constant(0 | 1 as index) as position):
                fix = instead_of(position, "0" if index else "1")
                yield Slip(place, node.lineno, Kind.OFF_BY_ONE, (fix,), REMOTE)
            case ast.Call(ast.Attribute(_, "pop") as pop, [] | [ast.Constant(0)] as index):
                fix = instead_of(node, f"{tree.text(pop)}({'' if index else 0})")
                yield Slip(place, node.lineno, Kind.OFF_BY_ONE, (fix,))


def swapped_arguments(tree: Tree, found: Definition) -> Iterator[Slip]:
    for call in found.every(ast.Call):
        for callee in tree.named.get(last_name(call), [])[:1]:
            for (one, first), (two, second) in pairwise(
                zip(call.args, callee.parameters, strict=False)
            ):
                message = f"Guarda in che ordine {last_name(call)} vuole i suoi argomenti."
                fix = instead_of(one, tree.text(two)), instead_of(two, tree.text(one))
                names = last_name(one), last_name(two)
                if names[0] != first and names[1] != second:
                    odds = LIKELY if names[0] == second or names[1] == first else REMOTE
                    yield Slip(message, call.lineno, Kind.ORDER, fix, odds)


def loops(tree: Tree, found: Definition) -> Iterator[Slip]:
    for branch in found.every(ast.If):
        inside = [node for statement in branch.body for node in ast.walk(statement)]
        leaves = any(isinstance(node, ast.Return | ast.Raise | ast.Break) for node in inside)
        is_plain = not (leaves or branch.orelse) and tree.text(branch).startswith("if")
        if is_plain and _may_change(branch.test, inside):
            message = "Questo if agisce una volta sola, anche quando una volta non basta."
            line, column = start_of(branch)
            fix = Edit((line, column), (line, column + len("if")), "while")
            yield Slip(message, line, Kind.LOOP, (fix,))
    for loop in (node for node in found.nodes if isinstance(node, ast.For | ast.While)):
        for node in ast.walk(loop):
            match node:
                case ast.Assign([ast.Name(name) as total], value) if _starts_at_0(
                    found, name, loop
                ):
                    message = f"A ogni giro «{name}» viene sostituito, e perde quello che aveva."
                    fix = _swap(tree, total, value, "=", "+=")
                    yield Slip(message, node.lineno, Kind.LOOP, (fix,))


def _may_change(test: ast.expr, body: list[ast.AST]) -> bool:
    """Otherwise trying `while` would only wait for the time limit."""
    tested = {last_name(node) for node in ast.walk(test)} - {""}
    changed = {last_name(node.target) for node in body if isinstance(node, ast.AugAssign)}
    is_repeatable = isinstance(test, ast.Call) and any(isinstance(n, ast.Call) for n in body)
    return bool(tested & changed) or is_repeatable


def _starts_at_0(found: Definition, name: str, loop: ast.stmt) -> bool:
    return any(
        last_name(node.targets[0]) == name and getattr(node.value, "value", None) == 0
        for node in found.every(ast.Assign)
        if node.lineno < loop.lineno
    )


def indentation(tree: Tree, found: Definition) -> Iterator[Slip]:
    """A block's last statement may belong after it, and the one after it may belong inside."""
    for holder in (found.node, *found.every(ast.stmt)):
        block = getattr(holder, "body", [])
        for node, following in zip(block, [*block[1:], None], strict=False):
            if not isinstance(node, ast.For | ast.While | ast.If):
                continue
            last = (node.orelse or node.body)[-1]
            if len(node.orelse or node.body) > 1 and not hasattr(last, "body"):
                message = "Guarda il rientro: questa riga è finita dentro il blocco qui sopra."
                is_early = isinstance(last, ast.Return) and not isinstance(node, ast.If)
                fix = Edit((last.lineno, 0), start_of(last), tree.indent(node))
                odds = LIKELY if is_early else REMOTE
                yield Slip(message, last.lineno, Kind.INDENT, (fix,), odds)
            if isinstance(following, ast.Expr | ast.Assign | ast.AugAssign):
                message = "Guarda il rientro: questa riga è rimasta fuori dal blocco qui sopra."
                fix = Edit((following.lineno, 0), start_of(following), tree.indent(last))
                yield Slip(message, following.lineno, Kind.INDENT, (fix,), REMOTE)
