"""A value that the skeleton gave, and the student changed."""

import ast

from settebello.messages.slips.model import Kind, Slip
from settebello.program.syntax_tree import Tree, instead_of


def changed_constants(tree: Tree, skeleton: Tree) -> dict[str, Slip]:
    own, given = _constants(tree), _constants(skeleton)
    return {
        name: Slip(
            f"{name} non ha più il valore che aveva nello scheletro: rimettilo com'era.",
            value.lineno,
            Kind.CONSTANT,
            (instead_of(value, f"({skeleton.text(given[name])})"),),
        )
        for name, value in own.items()
        if name in given and _literals(value) != _literals(given[name])
    }


def _constants(tree: Tree) -> dict[str, ast.expr]:
    return {
        target.id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name)
    }


def _literals(value: ast.expr) -> list[object]:
    """A list in place of a tuple is no change."""
    return [node.value for node in ast.walk(value) if isinstance(node, ast.Constant)]
