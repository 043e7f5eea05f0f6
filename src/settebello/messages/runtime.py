"""Errors raised while a student's code runs."""

import re
from collections.abc import Iterable, Iterator

from settebello.messages.names import missing_attribute, unknown_name
from settebello.messages.rules import RULES
from settebello.messages.slips import everywhere, lost_values
from settebello.messages.slips.model import Slip
from settebello.messages.slips.spelling import misspelt_specials
from settebello.program.outline import Outline, outline_of
from settebello.program.syntax_tree import Tree, tree_of

_METHOD = r"'(?:method|function|builtin_function_or_method)'"
_NO_SPECIAL_METHOD = r"TypeError: (?:object of type ')?(\w+)(?:\(\) takes no arg|' has no len)"
NO_ATTRIBUTE = re.compile(
    r"AttributeError: (type object )?'(\w+)'(?: object)? has no attribute '(\w+)'"
)
UNKNOWN_NAME = re.compile(r"NameError: name '(\w+)' is not defined")


def explain_error(
    error_type: str, text: str, source: str, line: str = "", known: Iterable[str] = ()
) -> tuple[str, int | None]:
    """The explanation, and the line of `source` at fault when that is not where the error rose.

    `line` is the text of the line that raised; `known`, the attributes that the object does have.
    """
    error = f"{error_type}: {text}"
    if cause := next(_causes(error, source, line, known), None):
        return cause.message, cause.line
    for pattern, advice in RULES:
        if match := re.match(pattern, error):
            return advice.format(*match.groups()), None
    return f"Il codice solleva {error_type} dove non dovrebbe{f': {text}' if text else '.'}", None


def _causes(error: str, source: str, line: str, known: Iterable[str]) -> Iterator[Slip]:
    """What the source says about the error, the likeliest cause first."""
    outline = outline_of(source)
    if match := UNKNOWN_NAME.match(error):
        yield unknown_name(match[1], source)
    elif re.match(r"(?:Type|Attribute)Error: .*\bNoneType\b", error):
        yield from _unexpected_none(error, tree_of(source), line)
    elif re.match(rf"(?:Type|Attribute)Error: .*{_METHOD}(?! object is not sub)", error):
        tree = tree_of(source)
        yield from _nearest(everywhere(tree, lost_values.uncalled), tree, line)
    elif match := NO_ATTRIBUTE.match(error):
        if match[1]:
            yield from _uncreated(tree_of(source), match[2])
        yield missing_attribute(match[2], match[3], source, line, known)
    elif error.startswith("TypeError: object.__init__() takes"):
        yield from _missing_base(outline)
    elif match := re.match(_NO_SPECIAL_METHOD, error):
        yield from misspelt_specials(tree_of(source), match[1])
    elif match := re.match(r"TypeError: (\w+)\.(\w+)\(\) (takes|got multiple|missing)", error):
        if match[3] == "missing":
            yield from _uncreated(tree_of(source), match[1])
        yield from _wrong_self(outline, match[1], match[2], line)
    elif re.match(r"TypeError: '\w+' object is not callable", error):
        yield from _hidden_methods(outline, line)


def _nearest(found: Iterable[Slip], tree: Tree, line: str) -> list[Slip]:
    return sorted(found, key=lambda slip: tree.line(slip.line or 1) != line)


def _uncreated(tree: Tree, owner: str) -> Iterator[Slip]:
    slips = everywhere(tree, lost_values.uncreated)
    return (slip for slip in slips if owner in tree.line(slip.line or 1))


def _unexpected_none(error: str, tree: Tree, line: str) -> Iterator[Slip]:
    special = re.search(r"(__\w+__) returned non-", error)
    name = special[1] if special else "__len__" if "interpreted as an integer" in error else ""
    silent = [found for found in tree.definitions.values() if found.returns_nothing]
    used = [found for found in silent if lost_values.result_is_used(tree, found)]
    near = [found for found in silent if found.node.name == name]
    near += [found for found in used if f"{found.node.name}(" in line]
    yield from map(lost_values.no_return, near)
    yield from everywhere(tree, lost_values.assigned_none)
    yield from map(lost_values.no_return, used)


def _wrong_self(outline: Outline, owner: str, name: str, line: str) -> Iterator[Slip]:
    method = outline.classes[owner].methods.get(name) if owner in outline.classes else None
    if method and method.first_parameter not in ("self", "cls") and not method.decorated:
        yield Slip(
            f"A {owner}.{name} manca self, che è il primo parametro di ogni metodo.", method.line
        )
    if re.search(rf"(?:self|super\(\))\.{name}\(\s*self\s*[,)]", line):
        yield Slip("self lo passa Python da solo: toglilo dalle parentesi della chiamata.")


def _missing_base(outline: Outline) -> Iterator[Slip]:
    for name, found in outline.classes.items():
        init = found.methods.get("__init__")
        if init and not found.base and init.line_with(r"super\(\)\.__init__\([^)]"):
            yield Slip(
                f"{name} chiama super(), ma non ha una classe base: scrivila tra parentesi, "
                f"come in class {name}(Base):",
                found.line,
            )


def _hidden_methods(outline: Outline, line: str) -> Iterator[Slip]:
    for found in outline.classes.values():
        for method in found.methods.values():
            for number, code in method.lines:
                for name in re.findall(r"\bself\.(\w+)\s*=(?!=)", code):
                    clash = name in found.methods and not found.methods[name].decorated
                    if clash and (not line or f"{name}(" in line):
                        yield Slip(
                            f"L'attributo «{name}» ha lo stesso nome di un metodo, e lo nasconde: "
                            "dagli un altro nome.",
                            number,
                        )
