"""Small edits that turn a master into a made-up student's work."""

import ast
import re
import textwrap


def unmarked(source: str) -> str:
    return re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n", "", source)


def signed(source: str, student: str) -> str:
    return source.replace('STUDENTE = ""', f'STUDENTE = "{student}"', 1)


def with_body(source: str, function: str, body: str) -> str:
    """Rewrite `funzione` or `Classe.metodo`, keeping its docstring."""
    node: ast.Module | ast.ClassDef | ast.FunctionDef = ast.parse(source)
    for name in function.split("."):
        inside = (n for n in node.body if isinstance(n, ast.ClassDef | ast.FunctionDef))
        node = next(child for child in inside if child.name == name)
    first = node.body[1 if ast.get_docstring(node) else 0]
    lines = source.split("\n")
    indented = textwrap.indent(body, " " * first.col_offset)
    lines[first.lineno - 1 : node.body[-1].end_lineno] = [indented]
    return "\n".join(lines)
