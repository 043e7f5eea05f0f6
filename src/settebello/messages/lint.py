"""Lines that are legal Python but hardly what was meant. Their effects show up elsewhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from settebello.program.outline import Outline

_SPECIAL = re.compile(r"_*(init|str|repr|len|eq|hash)_*", re.IGNORECASE)
_GARBLED_INIT = re.compile(r"_+(?:int|innit|inti|ini|iniit|initi|inizio)_+", re.IGNORECASE)
_LIST_METHODS = {"clear", "pop", "sort", "reverse", "copy"}
_IN_PLACE = r"shuffle|append|sort|reverse|remove|clear|extend|insert"


class Slip(NamedTuple):
    message: str
    line: int | None = None


def special_name(name: str) -> str | None:
    """The special method that `name` is a misspelling of."""
    if _GARBLED_INIT.fullmatch(name):
        return "__init__"
    found = _SPECIAL.fullmatch(name)
    meant = f"__{found[1].lower()}__" if found else name
    return meant if meant != name and ("_" in name or meant == "__init__") else None


def misspelt_specials(outline: Outline, owner: str | None = None) -> Iterator[Slip]:
    for found in (outline.lineage(owner) if owner else outline.classes).values():
        for method in found.methods.values():
            if (meant := special_name(method.name)) and meant not in found.methods:
                yield Slip(
                    f"Python cerca un metodo che si chiama proprio {meant}, con due trattini "
                    f"bassi per parte: «{method.name}» non viene mai eseguito.",
                    method.line,
                )


def uncalled(outline: Outline, *, anywhere: bool = False) -> Iterator[Slip]:
    """A method named without (). Passing one around is fine, so that needs `anywhere`."""
    lines = _lines(outline)
    attributes = {name for _, code in lines for name in re.findall(r"\.(\w+)\s*=(?!=)", code)}
    properties = {method.name for method in outline.methods if method.decorated}
    methods = ({m.name for m in outline.methods} | _LIST_METHODS) - attributes - properties
    for number, code in lines:
        if anywhere:
            names = re.findall(r"\.(\w++)(?!\s*\()", code)
        else:
            names = re.findall(r"^(?:(?:if|elif|while|return|not)\s+)*[\w.]+\.(\w+)\s*:?$", code)
        for name in filter(methods.__contains__, names):
            yield Slip(
                f"«{name}» è un metodo, e senza le parentesi non viene eseguito: scrivi {name}().",
                number,
            )


def uncreated(outline: Outline, owner: str) -> Iterator[Slip]:
    for number, code in _lines(outline):
        if owner in outline.classes and re.search(rf"[^=!]=\s*{owner}$", code):
            yield Slip(
                f"{owner} è la classe: per creare un oggetto servono le parentesi, {owner}().",
                number,
            )


def assigned_none(outline: Outline) -> Iterator[Slip]:
    own = {function.name for function in outline.everything}
    for number, code in _lines(outline):
        found = re.match(rf"[\w.]+\s*=\s*(?:[\w.]+\.)?({_IN_PLACE})\(", code)
        if found and found[1] not in own:
            yield Slip(
                f"{found[1]} modifica la lista e restituisce None: assegnando il risultato "
                "perdi la lista. Togli l'assegnazione e lascia solo la chiamata.",
                number,
            )


def idle_comparisons(outline: Outline) -> Iterator[Slip]:
    for function in outline.everything:
        depth, continued = 0, False
        for number, code in function.lines:
            if not (depth or continued) and re.match(r"[\w.]+\s*==[^:]*$", code):
                yield Slip(
                    "Questa riga confronta, e non cambia niente: per assegnare serve un solo =.",
                    number,
                )
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
            continued = code.endswith("\\")


def missing_returns(outline: Outline) -> Iterator[Slip]:
    """Functions with no return whose result is used."""
    used = {name for _, code in _lines(outline) for name in re.findall(r"\b(\w++)\(", values(code))}
    for function in outline.everything:
        if function.returns_nothing and function.name in used - {"__init__"}:
            yield no_return(function.name, function.line)


def no_return(name: str, line: int) -> Slip:
    return Slip(
        f"{name} non ha un return, quindi restituisce None. Calcolare o stampare un valore "
        "non basta: va restituito.",
        line,
    )


def sure_slips(outline: Outline) -> Iterator[Slip]:
    """The lines that are mistakes whatever has failed."""
    for kind in (misspelt_specials, assigned_none, idle_comparisons, uncalled):
        yield from kind(outline)


def _lines(outline: Outline) -> list[tuple[int, str]]:
    return [line for function in outline.everything for line in function.lines]


def values(code: str) -> str:
    """The line without the call that is a statement by itself."""
    return re.sub(r"^\s*(?:super\(\))?[\w.]+\((?=.*\)$)(?!.*\)\s*[-+*<>=.])", "", code)
