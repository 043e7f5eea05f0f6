"""A wrong answer has no line of its own, but the test's calls say where to look."""

import re

from settebello.exercises import Exercise
from settebello.judge.model import Failure
from settebello.messages.lint import special_name
from settebello.program.outline import Function, Outline

_MAX_SUSPECTS = 3
# The special methods that Python runs on meeting these names.
_IMPLIED = {
    **{name: f"__{name}__" for name in ("str", "repr", "len", "hash")},
    **dict.fromkeys(("remove", "index", "count"), "__eq__"),
    "set": "__hash__",
    "__ne__": "__eq__",
}


def suspects_of(
    failure: Failure, outline: Outline, exercise: Exercise, level: str
) -> list[tuple[str, int]]:
    """The name and line of the definitions of this level that the test ran, the last one first."""
    calls = failure.call_details[::-1]
    wanted = [(call.receiver, call.method) for call in calls]
    wanted += [(call.receiver, "__init__") for call in calls if call.receiver]
    used = dict(found for pair in wanted for found in definition_of(*pair, outline))
    # A later level may reopen an earlier one's method, and then that is all there is.
    names = [name for name in used if exercise.level_of(name) == level] or list(used)
    return [(name, used[name].line) for name in names[:_MAX_SUSPECTS]]


def definition_of(receiver: str, method: str, outline: Outline) -> list[tuple[str, Function]]:
    """What a call runs, with its full name; nothing when the source leaves a doubt."""
    if not receiver and method in outline.functions:
        return [(method, outline.functions[method])]
    family = outline.lineage(receiver) if receiver else outline.classes
    found = [(f"{n}.{method}", c.methods[method]) for n, c in family.items() if method in c.methods]
    return found[:1] if receiver or len(found) == 1 else []


def could_run(failure: Failure, outline: Outline) -> list[Function]:
    """The functions that the test named, those that these name in turn, and so on.

    A misspelt special method counts as the one that was meant.
    """
    waiting = {name: [function] for name, function in outline.functions.items()}
    for owner in outline.classes:
        for found in outline.lineage(owner).values():
            for method in found.methods.values():
                meant = special_name(method.name) or method.name
                waiting.setdefault(owner if meant == "__init__" else meant, []).append(method)
    calls = failure.call_details
    names = [failure.missing_name, *(name for c in calls for name in (c.receiver, c.method))]
    # An argument is spelt as Python, so it begins with its class.
    names += [spelt.partition("(")[0] for c in calls for each in c.arguments for spelt in each]
    reached = []
    while names:
        name = names.pop()
        for function in waiting.pop(name, []) + waiting.pop(_IMPLIED.get(name, ""), []):
            reached.append(function)
            names += (word for _, code in function.lines for word in re.findall(r"\w+", code))
    return reached
