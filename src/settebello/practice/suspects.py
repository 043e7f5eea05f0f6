"""A wrong answer has no line of its own, but the test's calls say where to look."""

import re
from collections.abc import Iterator

from settebello.exercises import Exercise
from settebello.judge import Failure, Program
from settebello.program.outline import Outline, outline_of

_MAX_SUSPECTS = 3


def suspects_of(
    failure: Failure, program: Program, exercise: Exercise, level: str
) -> dict[int, str]:
    """By line, the definitions of this level that the test ran, the last one first."""
    source = program.files[f"{program.module}.py"]
    used = dict(found for call in reversed(failure.calls) for found in _definitions(call, source))
    # A later level may reopen an earlier one's method, and then that is all there is.
    names = [name for name in used if exercise.level_of(name) == level] or list(used)
    return {used[name]: name for name in names[:_MAX_SUSPECTS]}


def _definitions(call: str, source: str) -> Iterator[tuple[str, int]]:
    """The name and line of each definition that a line of the test's story runs, last first."""
    call = re.sub(r'"(?:[^"\\]|\\.)*"', "", call).partition("#")[0]
    flat = call
    while flat != (flatter := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", flat)):
        flat = flatter
    *path, name = flat.rpartition(" = ")[2].strip().split(".")
    if special := re.match(r"(str|repr|len|hash)\(([\w.]+)", call):
        path, name = special[2].split("."), f"__{special[1]}__"
    elif comparison := re.match(r"([\w.]+) [=!]= ", flat):
        path, name = comparison[1].split("."), "__eq__"
    outline = outline_of(source)
    if path:
        yield from _method(path[-1], name, outline)
    elif function := outline.functions.get(name):
        yield name, function.line
    if (first := (path or [name])[0]) in outline.classes:
        yield from _method(first, "__init__", outline)


def _method(receiver: str, name: str, outline: Outline) -> Iterator[tuple[str, int]]:
    # The story names an object after its class: mano, mano2.
    stem = receiver.lower().rstrip("0123456789")
    owners = [owner for owner in outline.classes if owner.lower() == stem]
    family = outline.lineage(owners[0]) if owners else outline.classes
    found = [(f"{n}.{name}", c.methods[name].line) for n, c in family.items() if name in c.methods]
    yield from found[:1] if owners or len(found) == 1 else ()
