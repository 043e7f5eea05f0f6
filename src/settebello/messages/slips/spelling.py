"""Names that are nearly right."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from settebello.messages.slips.model import EVIDENT, LIKELY, Kind, Slip
from settebello.program.syntax_tree import Definition, Edit, Tree, instead_of

_SPECIAL = re.compile(r"_*(init|str|repr|len|eq|hash)_*", re.IGNORECASE)
_GARBLED_INIT = re.compile(r"_+(?:int|innit|inti|ini|iniit|initi|inizio)_+", re.IGNORECASE)


def closest(name: str, candidates: Iterable[str], cutoff: float = 0.75) -> str | None:
    from difflib import get_close_matches

    others = sorted(c[:80] for c in candidates if c != name)[:2000]
    return next(iter(get_close_matches(name, others, n=1, cutoff=cutoff)), None)


def special_name(name: str) -> str | None:
    """The special method that `name` is a misspelling of."""
    if _GARBLED_INIT.fullmatch(name):
        return "__init__"
    found = _SPECIAL.fullmatch(name)
    meant = f"__{found[1].lower()}__" if found else name
    return meant if meant != name and ("_" in name or meant == "__init__") else None


def renamed(tree: Tree, old: str, new: str) -> tuple[Edit, ...]:
    """Everywhere in the file, text included: the result is only ever tried."""
    lines = enumerate(tree.source.split("\n"), 1)
    return tuple(
        Edit((n, 0), (n, len(line.encode(errors="replace"))), re.sub(rf"\b{old}\b", new, line))
        for n, line in lines
        if old in line
    )


def misspelt_special(tree: Tree, found: Definition) -> Iterator[Slip]:
    name = found.node.name
    meant = special_name(name) if found.owner else None
    if meant and (function := f"{found.owner}.{meant}") not in tree.definitions:
        message = (
            f"Python cerca un metodo che si chiama proprio {meant}, con due trattini "
            f"bassi per parte: «{name}» non viene mai eseguito."
        )
        fix = renamed(tree, name, meant)
        yield Slip(message, found.node.lineno, Kind.NAME, fix, EVIDENT, function)


def misspelt_specials(tree: Tree, owner: str) -> Iterator[Slip]:
    family = tree.lineage(owner)
    for found in tree.definitions.values():
        if found.owner in family:
            yield from misspelt_special(tree, found)


def stray_attribute(tree: Tree, found: Definition) -> Iterator[Slip]:
    for node in found.every(ast.Attribute):
        is_stray = isinstance(node.ctx, ast.Store) and node.attr not in tree.mentions
        if is_stray and (meant := closest(node.attr, tree.mentions - tree.named.keys())):
            message = (
                f"Qui hai scritto «{node.attr}», altrove «{meant}»: per Python sono due "
                "attributi diversi."
            )
            fix = instead_of(node, f"{tree.text(node.value)}.{meant}")
            yield Slip(message, node.lineno, Kind.NAME, (fix,), LIKELY)


def stray_text(tree: Tree, found: Definition) -> Iterator[Slip]:
    """A word in quotes that appears once, beside one like it or a constant of that name."""
    if not (own := list(_words(found.nodes))):
        return
    constants = [node for node in tree.body if isinstance(node, ast.Assign)]
    nodes = [node for each in tree.definitions.values() for node in each.nodes]
    nodes += [node for constant in constants for node in ast.walk(constant)]
    uses = Counter(word for word, _ in _words(nodes))
    names = {tree.text(constant.targets[0]) for constant in constants}
    for word, node in own:
        if word.upper() in names:
            message = f'"{word}" tra virgolette è un testo, non la costante {word.upper()}.'
            yield Slip(message, node.lineno, Kind.NAME, (instead_of(node, word.upper()),), LIKELY)
        elif uses[word] == 1 and (meant := closest(word, uses)):
            message = f'Qui hai scritto "{word}", altrove "{meant}": sono due testi diversi.'
            yield Slip(message, node.lineno, Kind.NAME, (instead_of(node, repr(meant)),), LIKELY)


def _words(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.Constant]]:
    for node in nodes:
        match node:
            case ast.Constant(str(word)) if 2 < len(word) < 40 and word.isidentifier():
                yield word, node
