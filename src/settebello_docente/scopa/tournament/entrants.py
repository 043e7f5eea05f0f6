"""From the command line's words to the players: built-in names, files and classes' folders."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from pathlib import Path, PurePosixPath

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.files import read_text
from settebello.program.assembly import assembled
from settebello.program.code import imported_words
from settebello.program.folder import Folder
from settebello.program.modules import Modules, Source
from settebello.program.outline import definitions
from settebello_docente.scopa.players import PLAYERS
from settebello_docente.scopa.tournament.model import Entrant, Exclusion
from settebello_docente.submissions import collect
from settebello_docente.submissions.names import declared_name

_MODULE = "scopa"


def read_entrants(words: Iterable[str], scopa: Exercise) -> tuple[list[Entrant], list[Exclusion]]:
    found = [one for word in words for one in _read(word, scopa)]
    entrants = _with_unique_names([one for one in found if isinstance(one, Entrant)])
    exclusions = [one for one in found if isinstance(one, Exclusion)]
    if len(entrants) < 2:
        playing = f"ho trovato solo «{entrants[0].name}»" if entrants else "non ne ho trovati"
        lines = [f"Per un torneo servono almeno due giocatori, ma {playing}."]
        lines += [f"{exclusion.name}: {exclusion.reason}" for exclusion in exclusions]
        raise UserError("\n".join([*lines, f"Puoi aggiungere: {', '.join(PLAYERS)}."]))
    return entrants, exclusions


def _read(word: str, scopa: Exercise) -> Iterator[Entrant | Exclusion]:
    path = Path(word)
    if word in PLAYERS or (word.lower() in PLAYERS and not path.exists()):
        yield Entrant(word.lower(), word.lower())
    elif not word or not path.exists():
        raise UserError(_unknown(word))
    elif _is_python_file(path):
        yield _from_file(path)
    else:
        submissions = collect(path, scopa)
        # Several strategies that share one scopa.py are a project, not a class.
        strategies = _strategies_in(path)
        shared = (_MODULE in imported_words(read_text(each)) for each in strategies)
        if len(strategies) > 1 and (len(submissions) == 1 or any(shared)):
            yield from map(_from_file, strategies)
            return
        for submission in submissions:
            if submission.program is None:
                yield Exclusion(submission.student, submission.message)
            else:
                yield Entrant(submission.student, submission.program)


def _unknown(word: str) -> str:
    close = get_close_matches(word.lower(), PLAYERS, n=1)
    return (
        f"Non trovo il giocatore «{word}»: non è un file, una cartella "
        f"o uno dei giocatori inclusi ({', '.join(PLAYERS)})."
        + (f" Forse volevi dire «{close[0]}»?" if close else "")
    )


def _is_python_file(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _strategies_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.glob("*.py"))
        if path.is_file()
        and not path.is_symlink()
        and path.stem != _MODULE
        and "scegli" in definitions(read_text(path))
    ]


def _from_file(path: Path) -> Entrant:
    neighbours = Folder.around(path.absolute())
    main = neighbours.source(path.absolute())
    others = (Source(PurePosixPath(key), text) for key, text in neighbours.sources.items())
    needed = Modules([main, *(o for o in others if o.path != main.path)]).needed_by(main)
    has_rules = any(other is not main and other.module_name == _MODULE for other in needed)
    module = "_strategia" if has_rules else _MODULE
    program, _ = assembled(module, main, needed, neighbours.data, {})
    name = path.stem
    if name.lower() == _MODULE:
        folder = path.resolve().parent.name
        name = declared_name(main.text) or folder or name
    return Entrant(name, program)


def _with_unique_names(entrants: list[Entrant]) -> list[Entrant]:
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        names = (f"{entrant.name} ({n})" if n > 1 else entrant.name for n in count(1))
        name = next(name for name in names if name not in named)
        named[name] = replace(entrant, name=name)
    return list(named.values())
