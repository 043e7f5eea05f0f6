"""Small changes to a part of the model: mostly, what a student may have left out."""

import ast
from collections.abc import Collection, Iterator

from settebello.program.code import parsed
from settebello.program.syntax_tree import DefinitionNode

_OFF_BY_ONE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_KEPT = DefinitionNode | ast.Import | ast.ImportFrom | ast.Pass


def mutants_of(maker: ast.FunctionDef, callables: Collection[str]) -> list[str]:
    """The maker's text with each change. `callables` are the names that the model defines."""
    texts = []
    definitions = [node for node in maker.body if isinstance(node, DefinitionNode)]
    for node in [inner for definition in definitions for inner in ast.walk(definition)]:
        for name, changed in _changes(node, callables):
            original = getattr(node, name)
            setattr(node, name, changed)
            texts.append(ast.unparse(maker))
            setattr(node, name, original)
    return list(dict.fromkeys(texts))


def _changes(node: ast.AST, callables: Collection[str]) -> Iterator[tuple[str, object]]:
    """A field of the node, and another value for it."""
    for name in ("body", "orelse"):
        if isinstance(block := getattr(node, name, None), list):
            for statement in (s for s in block if not isinstance(s, _KEPT)):
                yield name, [ast.Pass() if s is statement else s for s in block]
    match node:
        case ast.If() | ast.IfExp():
            yield from (("test", ast.Constant(always)) for always in (True, False))
        case ast.BoolOp(_, values):
            yield from (("values", [v for v in values if v is not gone]) for gone in values)
        case ast.comprehension(ifs=[_, *_]):
            yield "ifs", []
        case ast.Compare(_, [operator]) if type(operator) in _OFF_BY_ONE:
            yield "ops", [_OFF_BY_ONE[type(operator)]()]
        case ast.Constant(value) if type(value) is int:
            yield "value", value + 1
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), args, keywords) if name in callables:
            if args:
                yield "args", args[:-1]
            yield from (("keywords", [k for k in keywords if k is not gone]) for gone in keywords)
        case ast.FunctionDef(_, arguments, body):
            positional = [*arguments.posonlyargs, *arguments.args]
            optional = [
                *zip(positional[::-1], arguments.defaults[::-1], strict=False),
                *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
            ]
            for parameter, default in optional:
                if default:
                    ignored = parsed(f"{parameter.arg} = {ast.unparse(default)}").body
                    yield "body", ignored + body
