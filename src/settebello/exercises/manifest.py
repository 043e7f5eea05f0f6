"""Reading esercizio.toml. All its errors come at once, each with the file, the line and the key."""

import keyword
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from settebello.errors import UserError
from settebello.exercises.model import LEVELS, MANIFEST, Exercise, Level
from settebello.files import read_text
from settebello.tables import Table

FORMAT = 1
UP_TO = "fino_a"
# Kits and courses that were handed out with no `gioco` in their manifests keep their games.
_EARLIER_GAMES = {"blackjack": "intermedio", "scopa": "intermedio"}
_Value = TypeVar("_Value")


class ManifestError(UserError):
    """`exercise` is what could be read all the same."""

    def __init__(self, problems: list[str], exercise: Exercise) -> None:
        super().__init__("\n".join(problems))
        self.problems, self.exercise = problems, exercise


def check_name(name: str) -> None:
    """An exercise's name is also the name of the module that students write."""
    if not (name.isascii() and name.isidentifier() and name.islower()) or keyword.iskeyword(name):
        raise UserError(
            f"«{name}» non va bene come nome di un esercizio: "
            "usa lettere minuscole senza accenti, cifre e _, cominciando con una lettera."
        )
    if name in sys.stdlib_module_names or name in {"pytest", "settebello", "c64card", "diagnosi"}:
        raise UserError(f"«{name}» è già il nome di un modulo di Python: scegline un altro.")


def read_exercise(root: Path, name: str) -> Exercise:
    check_name(name)
    manifest, reader = Table.read(root / "esercizi" / name / MANIFEST), _Reader()
    if "formato" in manifest.values:
        manifest.check_format(FORMAT)
    else:
        reader.refuse(manifest, "formato", f"manca: scrivi in cima formato = {FORMAT}")
    reader.allow(manifest, "formato", "titolo", "domanda", "gioco", UP_TO, "livelli", "carte")
    exercise = Exercise(
        name=name,
        title=reader.value(manifest, "titolo", Table.text, name, needed='titolo = "Un titolo"'),
        root=root,
        levels=(levels := reader.levels(manifest)),
        question=reader.value(manifest, "domanda", Table.text, ""),
        cards=reader.value(manifest, "carte", lambda table, key: table.table(key).values, {}),
        game_level=reader.level(manifest, "gioco", levels) or _EARLIER_GAMES.get(name, ""),
    )
    up_to = reader.level(manifest, UP_TO, levels)
    if reader.problems:
        raise ManifestError(reader.problems, exercise)
    return exercise.up_to(up_to)


def manifest_text(exercise: Exercise) -> str:
    """The manifest as students get it: it tells how far the exercise is assigned."""
    text = read_text(exercise.public_dir / MANIFEST)
    text = re.sub(rf"(?m)^\s*{UP_TO}\s*=.*\n", "", text)
    return f'{UP_TO} = "{exercise.level_names[-1]}"\n{text}' if exercise.later else text


def place_in(path: Path, dotted_key: str) -> str:
    """The file, and the line of the key, or else of the nearest table that should hold it."""
    lines, found = read_text(path).split("\n"), 0
    for part in dotted_key.split("."):
        here = re.compile(rf"""(^|[\[.{{,])\s*["']?{re.escape(part)}["']?\s*([=.\],]|$)""")
        found = next((n for n in range(found, len(lines)) if here.search(lines[n])), found)
    return f"{path}, riga {found + 1}"


class _Reader:
    def __init__(self) -> None:
        self.problems: list[str] = []

    def refuse(self, table: Table, key: str, problem: str) -> None:
        self._note(table, key, table.error(key, problem))

    def _note(self, table: Table, key: str, error: UserError) -> None:
        place = place_in(table.path, table.prefix + key)
        self.problems.append(place + str(error).removeprefix(str(table.path)))

    def allow(self, table: Table, *keys: str) -> None:
        for key in table.values:
            if key not in keys:
                self.refuse(table, key, f"non esiste; quelle ammesse sono {', '.join(keys)}")

    def value(
        self,
        table: Table,
        key: str,
        read: Callable[[Table, str], _Value],
        usual: _Value,
        needed: str = "",
    ) -> _Value:
        """`needed` is an example, for a key that must be there."""
        if key in table.values:
            try:
                return read(table, key)
            except UserError as error:
                self._note(table, key, error)
        elif needed:
            self.refuse(table, key, f"manca: scrivi per esempio {needed}")
        return usual

    def level(self, table: Table, key: str, levels: tuple[Level, ...]) -> str:
        names = [level.name for level in levels]
        if (name := self.value(table, key, Table.text, "")) in ("", *names):
            return name
        self.refuse(table, key, f"deve essere un livello: {', '.join(names or LEVELS)}")
        return ""

    def levels(self, manifest: Table) -> tuple[Level, ...]:
        empty = Table(manifest.path, {})
        table = self.value(manifest, "livelli", Table.table, empty)
        if not table.values:
            self.refuse(manifest, "livelli", "vuole almeno un livello: aggiungi [livelli.base]")
        self.allow(table, *LEVELS)
        return tuple(
            self._level(name, self.value(table, name, Table.table, empty))
            for name in LEVELS
            if name in table.values
        )

    def _level(self, name: str, table: Table) -> Level:
        self.allow(table, "titolo", "nomi", "suggerimenti")
        names: tuple[str, ...] = self.value(
            table, "nomi", Table.texts, (), needed='nomi = ["Libro", "presta"]'
        )
        title = self.value(table, "titolo", Table.text, ", ".join(names) or "Il programma")
        return Level(name, title, names, self.value(table, "suggerimenti", Table.texts, ()))
