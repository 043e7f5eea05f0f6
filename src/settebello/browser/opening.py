"""Bringing work into the editor: a file from the disk, or the parts of a longer skeleton."""

import ast
import base64
import tempfile
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import find_exercise, list_exercises
from settebello.program.reading import source_in
from settebello.program.syntax_tree import DefinitionNode, first_line
from settebello.program.work import holds_work


def read(exercise: str, name: str, size: int, content: str) -> dict[str, str]:
    """The file's source, and the exercise that it is for: the one at hand, if in doubt."""
    source = source_in(name, size, lambda: base64.b64decode(content))
    if source is None:
        raise UserError(f"«{name}» non è codice Python: scegli un file .py, o un notebook.")
    if not source.strip():
        raise UserError(f"«{name}» è vuoto: ho lasciato il tuo lavoro com'era.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lavoro.py").write_text(source, encoding="utf-8", errors="replace")
        fitting = [each.name for each in list_exercises() if holds_work(each, Path(folder))]
    return {
        "source": source,
        "exercise": exercise if exercise in fitting else [*fitting, exercise][0],
    }


def completed(exercise: str, source: str) -> str:
    """With the skeleton's imports, constants, classes, functions and methods that it lacks."""
    skeleton = find_exercise(exercise).skeleton.read_text(encoding="utf-8")
    try:
        own = ast.parse(source)
    except (SyntaxError, ValueError):
        raise UserError(
            "Prima sistema gli errori di sintassi: «Prova» ti dice dove sono."
        ) from None
    lines, given = source.split("\n"), skeleton.split("\n")
    additions: dict[int, list[str]] = {}

    def complete(body: list[ast.stmt], wanted: list[ast.stmt], after: int) -> None:
        present, indent = {_name(node): node for node in body}, body[0].col_offset if body else 0
        for node in filter(_name, wanted):
            if not (mine := present.get(_name(node))):
                first = first_line(node)
                margin = lines[body[0].lineno - 1][:indent] if body else ""
                part = [
                    margin + line[node.col_offset :] for line in given[first - 1 : node.end_lineno]
                ]
                gap = [""] * (1 if indent else 2 if isinstance(node, DefinitionNode) else 0)
                additions.setdefault(after, []).extend([*gap, *map(str.rstrip, part)])
                continue
            after = max(after, mine.end_lineno or 0)
            if isinstance(mine, ast.ClassDef) and isinstance(node, ast.ClassDef):
                complete(mine.body, node.body, after)

    complete(own.body, ast.parse(skeleton).body, 0)
    for after in sorted(additions, reverse=True):
        lines[after:after] = additions[after]
    return "\n".join(lines)


def _name(node: ast.stmt) -> str:
    match node:
        case ast.Assign(targets=[ast.Name(name)]):
            return name
        case ast.Import() | ast.ImportFrom():
            return ast.unparse(node)
    return node.name if isinstance(node, DefinitionNode) else ""
