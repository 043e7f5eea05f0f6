"""What we write for an imported exercise: its manifest, its handout and tests that tell nothing."""

import ast
import json
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from settebello.exercises.manifest import FORMAT
from settebello.program.code import parsed
from settebello.program.syntax_tree import DefinitionNode
from settebello_docente.authoring.importing.marking import is_private, names_bound, work_of
from settebello_docente.masters import definitions_in

Levels = Mapping[str, Sequence[str]]
_LONGEST_TITLE = 60
_HOW_TO = """\
## Come si lavora

1. Apri `{name}.py`. Scrivi il tuo codice al posto di ogni `raise NotImplementedError`, e dove un
   commento dice «Scrivi qui». Usa i nomi e i parametri di questa pagina.
2. Lancia `settebello prova {name}`: ti dice qual è la prossima cosa da fare.
3. Consegna `{name}.py`. Le prove dell'insegnante controllano anche altri casi."""
_WAYS_TO_RUN = ("run_path", "run_module", "subprocess")
_ALSO_A_PROGRAM = """\
## Il programma

Le prove lanciano anche il file intero, come con `python {name}.py`. Scrivi ciò che deve fare in
fondo, sotto `if __name__ == "__main__":`."""
_PRESENCE_HEADER = '''\
"""Queste prove guardano solo che ogni parte sia stata scritta, non che sia giusta."""

import {name}


def chiama(funzione, quanti):
    try:
        funzione(*[None] * quanti)
    except NotImplementedError:
        raise
    except Exception:
        pass  # con argomenti finti, ogni altro errore è normale
'''
_PRESENCE = '''

def test_scritto_{id}():
    """{dotted} è stato scritto. Se funziona lo diranno le prove dell'insegnante."""
    chiama({name}.{target}, {count})
'''
_PROGRAM = '''

def test_scritto_il_programma(monkeypatch, capsys):
    """Il programma chiede o stampa qualcosa. Se funziona lo diranno le prove dell'insegnante."""
    import runpy

    domande = []

    def tastiera(*domanda):
        domande.append(domanda)
        raise SystemExit

    monkeypatch.setattr("builtins.input", tastiera)
    try:
        runpy.run_module("{name}", run_name="__main__")
    except SystemExit:
        pass
    assert domande or capsys.readouterr().out
'''


def title_of(name: str, master: str) -> str:
    first = (ast.get_docstring(parsed(master)) or "").partition("\n")[0].rstrip(". ")
    return first if 0 < len(first) <= _LONGEST_TITLE else name.replace("_", " ").capitalize()


def manifest(title: str, levels: Levels) -> str:
    def quoted(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    parts = [f"formato = {FORMAT}\ntitolo = {quoted(title)}\n"]
    for level, names in levels.items():
        shown = textwrap.shorten(", ".join(names), _LONGEST_TITLE, placeholder="…") or title
        parts.append(f"[livelli.{level}]\ntitolo = {quoted(shown)}\nnomi = {quoted([*names])}\n")
    return "\n".join(parts)


def handout(name: str, title: str, master: str, levels: Levels, tested: Collection[str]) -> str:
    tree, listed = parsed(master), {name for names in levels.values() for name in names}
    about = (ast.get_docstring(tree) or "").removeprefix(title).lstrip(". \n")
    parts = [f"# {title}", _prose(about), _HOW_TO.format(name=name)]
    definitions = dict(definitions_in(tree))
    for level, names in levels.items():
        parts.append(f"## Livello {level}" if len(levels) > 1 else "## Che cosa scrivere")
        if not names:
            parts.append(f"Tutto il programma, nel file `{name}.py`.")
        for dotted in names:
            if node := definitions.get(dotted):
                parts += _described(dotted, node, "###", listed, tested)
            else:
                parts.append(f"### `{dotted}`")
    if all(levels.values()) and any(word in tested for word in _WAYS_TO_RUN):
        parts.append(_ALSO_A_PROGRAM.format(name=name))
    return "\n\n".join(filter(None, parts)) + "\n"


def presence_tests(name: str, master: str, is_wanted: Callable[[str], bool]) -> str:
    """One for each function, to be kept only if it tells the solution from the skeleton."""
    text, seen = _PRESENCE_HEADER.format(name=name), set()
    for dotted, node in definitions_in(parsed(master)):
        if dotted in seen or not is_wanted(dotted) or any(map(is_private, dotted.split("."))):
            continue
        seen.add(dotted)
        marks = {ast.unparse(mark) for mark in node.decorator_list}
        if isinstance(node, ast.ClassDef):
            target, count = dotted, 0
        elif work_of(node) and marks <= {"staticmethod", "classmethod"}:
            arguments = node.args
            count = len(arguments.posonlyargs + arguments.args) - len(arguments.defaults)
            target = dotted.removesuffix(".__init__")
            count -= target != dotted or "classmethod" in marks
        else:
            continue
        words = re.sub(r"[._]+", "_", dotted).strip("_")
        text += _PRESENCE.format(name=name, id=words, dotted=dotted, target=target, count=count)
    return text + _PROGRAM.format(name=name) * (not seen)


def _described(
    dotted: str, node: DefinitionNode, heading: str, listed: set[str], tested: Collection[str]
) -> Iterator[str]:
    yield f"{heading} {_signature(dotted, node)}"
    yield _prose(ast.get_docstring(node) or "")
    if not isinstance(node, ast.ClassDef):
        return
    stored = (part for part in ast.walk(node) if isinstance(getattr(part, "ctx", None), ast.Store))
    own = [
        part.attr
        for part in stored
        if isinstance(part, ast.Attribute)
        and part.attr in tested
        and ast.unparse(part.value) in ("self", "cls", node.name)
    ]
    fields = [
        n
        for member in node.body
        if not isinstance(member, DefinitionNode)
        for n in names_bound(member)
    ]
    if shown := [name for name in dict.fromkeys(fields + own) if not name.startswith("_")]:
        yield f"Attributi: {', '.join(f'`{name}`' for name in shown)}."
    for member in node.body:
        if isinstance(member, DefinitionNode):
            name, is_asked = f"{dotted}.{member.name}", not is_private(member.name)
            if name not in listed and (is_asked or member.name in tested):
                yield from _described(name, member, "####", listed, tested)


def _signature(dotted: str, node: DefinitionNode) -> str:
    marks = "".join(f", con `@{ast.unparse(mark)}`" for mark in node.decorator_list)
    if isinstance(node, ast.ClassDef):
        bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
        return f"`class {dotted}{bases}`{marks}"
    return f"`{dotted}({ast.unparse(node.args)})`{marks}"


def _prose(docstring: str) -> str:
    """Examples keep their lines, and `__str__` its underscores."""
    return "\n\n".join(
        f"```\n{textwrap.dedent(paragraph)}\n```"
        if re.search(r"^\s*>>>|^\s+\S", paragraph, re.M)
        else re.sub(r"(?<![`\w])__\w+__", r"`\g<0>`", paragraph)
        for paragraph in docstring.split("\n\n")
    )
