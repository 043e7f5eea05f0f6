"""Small edits that turn a master into a made-up student's work."""

import ast
import re
import textwrap

from settebello_docente.masters import definitions_in


def unmarked(source: str) -> str:
    return re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n", "", source)


def signed(source: str, student: str) -> str:
    return source.replace('STUDENTE = ""', f'STUDENTE = "{student}"', 1)


def with_body(source: str, function: str, body: str) -> str:
    """Rewrite `funzione` or `Classe.metodo`, keeping its docstring."""
    node = next(node for name, node in definitions_in(ast.parse(source)) if name == function)
    first = node.body[1 if ast.get_docstring(node) else 0]
    lines = source.split("\n")
    indented = textwrap.indent(body, " " * first.col_offset)
    lines[first.lineno - 1 : node.body[-1].end_lineno] = [indented]
    return "\n".join(lines)
