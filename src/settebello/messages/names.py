"""A name or an attribute that does not exist, and the line that should have made it."""

import re
import sys
from collections.abc import Iterable, Iterator

from settebello.messages.slips import everywhere, lost_values
from settebello.messages.slips.model import Slip
from settebello.messages.slips.spelling import closest, misspelt_specials, special_name
from settebello.program.imports import imports_in
from settebello.program.outline import bare, outline_of
from settebello.program.syntax_tree import tree_of

_FOREIGN_WORDS = {"true": "True", "false": "False", "none": "None", "null": "None", "this": "self"}
_MODULES = ("random", "math", "itertools", "time", "sys", "os")
_IMPORTED = {"shuffle": "random", "randint": "random", "choice": "random"}
_FOREIGN_METHODS = {
    "add": "per aggiungere un elemento si usa append",
    "push": "per aggiungere un elemento si usa append",
    "shuffle": "per mescolarla si scrive random.shuffle(lista)",
    **dict.fromkeys(("length", "lenght", "len", "size"), "la lunghezza si chiede con len(lista)"),
}
_PLAIN_VALUES = {
    "int": "un numero",
    "float": "un numero",
    "str": "un testo",
    "list": "una lista",
    "tuple": "una tupla",
    "dict": "un dizionario",
    "bool": "True o False",
}


def unknown_name(name: str, source: str) -> Slip:
    outline = outline_of(source)
    if name == "self":
        return Slip(
            "Qui self non esiste: dev'essere il primo parametro del metodo, "
            "e vale solo al suo interno."
        )
    if name in _FOREIGN_WORDS:
        return Slip(f"In Python «{name}» si scrive {_FOREIGN_WORDS[name]}.")
    if failed := _failed_import(name, source):
        return failed
    if name in _MODULES:
        return Slip(f"Per usare {name} serve «import {name}» in cima al file.")
    if name in _IMPORTED:
        return Slip(f"{name} è nel modulo {_IMPORTED[name]}: scrivi {_IMPORTED[name]}.{name}.")
    code = bare(source)[:100_000]
    if name in outline.classes:
        return Slip(f"«{name}» qui non esiste: la sua definizione viene dopo, oppure fallisce.")
    if name.capitalize() in outline.classes and f"= {name}(" in code:
        return Slip(f"«{name}» non esiste: la classe è «{name.capitalize()}», con la maiuscola.")
    if re.search(rf"self\.{name}\b", code) or any(m.name == name for m in outline.methods):
        return Slip(
            f"«{name}» da solo non esiste: per un attributo o un metodo scrivi self.{name}."
        )
    if f'"{name}"' in source or f"'{name}'" in source:
        return Slip(f'Il nome «{name}» non è definito. Se è un testo, va tra virgolette: "{name}".')
    close = closest(name, set(re.findall(r"\b[^\W\d]\w{1,40}", code)))
    advice = f"Volevi scrivere «{close}»?" if close else "Prima di usarlo, assegnagli un valore."
    return Slip(f"Il nome «{name}» non è definito. {advice}")


def _failed_import(name: str, source: str) -> Slip | None:
    """A name that the file imports at its top is undefined only if that import failed."""
    top = "\n".join(
        re.findall(r"^(?:try:\s+)?((?:from|import) (?:[^(\n]|\([^()]*\))*)", bare(source), re.M)
    )
    if not (statement := next((each for each in imports_in(top) if each.bound == name), None)):
        return None
    why = f"«{name}» non è definito, perché «{statement}» non è riuscito"
    if statement.level or statement.module.partition(".")[0] in sys.stdlib_module_names:
        return Slip(f"{why}: controlla i nomi in quella riga.")
    return Slip(
        f"{why}: nelle prove ci sono solo la libreria standard e i tuoi file. "
        f"Se «{statement.module}» è un tuo file, consegnalo e controlla i nomi."
    )


def missing_attribute(owner: str, name: str, source: str, line: str, known: Iterable[str]) -> Slip:
    """`line` is the line that raised, and is empty when the test itself asked."""
    outline = outline_of(source)
    close = closest(name, known)
    if owner == "super":
        if special_name(name):
            return Slip("Si scrive super().__init__(...), con due trattini bassi per parte.")
        return Slip(f"La classe base non ha «{name}». Gli attributi si leggono da self.")
    if owner in _PLAIN_VALUES:
        if owner == "list" and name in _FOREIGN_METHODS:
            return Slip(f"Una lista non ha «{name}»: {_FOREIGN_METHODS[name]}.")
        advice = f"Volevi scrivere «{close}»?" if close else "Controlla da dove arriva quel valore."
        return Slip(f"Prima del punto c'è {_PLAIN_VALUES[owner]}, che non ha «{name}». {advice}")
    if cause := next(_why_missing(source, owner, name, line, close), None):
        return cause
    family = outline.lineage(owner)
    if close:
        advice = f"Ha però «{close}»: i due nomi devono essere uguali."
    else:
        advice = "Se è un attributo, crealo in __init__; se è un metodo, controlla il nome."
    at = family[owner].line if family and not line else None
    return Slip(f"{owner} non ha «{name}». {advice}", at)


def _why_missing(
    source: str, owner: str, name: str, line: str, close: str | None
) -> Iterator[Slip]:
    outline, tree = outline_of(source), tree_of(source)
    family = outline.lineage(owner)
    methods = [method for found in family.values() for method in found.methods.values()]
    if re.search(rf"^\s*{name}\s*=\s*self\.{name}\b", line):
        yield Slip(f"L'assegnazione è al contrario: self.{name} va a sinistra dell'uguale.")
    for method in methods:
        if inner := method.nested.get(name):
            yield Slip(
                f"{name} è rientrato troppo, ed è finito dentro {method.name}: "
                "allinea il suo def con quello degli altri metodi.",
                inner.line,
            )
        if method.name == close and not line:
            yield Slip(f"La prova cerca «{name}», ma qui c'è scritto «{close}».", method.line)
    if (outside := outline.functions.get(name)) and outside.first_parameter == "self":
        yield Slip(
            f"{name} è finito fuori dalla classe {owner}: fallo rientrare di 4 spazi.", outside.line
        )
    for stray in outline.functions.values():
        if name in stray.nested and stray.first_parameter == "self":
            yield Slip(
                f"{stray.name} è finito fuori dalla classe {owner}, e con lui i metodi che lo "
                "seguono: fallo rientrare di 4 spazi.",
                stray.line,
            )
    yield from misspelt_specials(tree, owner)
    inits = [(n, c.methods["__init__"]) for n, c in family.items() if "__init__" in c.methods]
    for index, (class_name, init) in enumerate(inits):
        inherited = any(base.line_with(rf"self\.{name}\b") for _, base in inits[index + 1 :])
        if inherited and not init.line_with("__init__"):
            yield Slip(
                f"«{name}» nasce nell'__init__ della classe base, che quello di {class_name} "
                "non chiama: manca super().__init__(...).",
                init.line,
            )
        for slip in everywhere(tree, lost_values.missing_self):
            if re.match(rf"{name}\b", dict(init.lines).get(slip.line or 0, "")):
                yield slip
    for slip in everywhere(tree, lost_values.idle_statements):
        if tree.line(slip.line or 1) == line and f".{name}" in line:
            yield slip
