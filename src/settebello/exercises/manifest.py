"""Reading esercizio.toml. Every error names the file and the key."""

import keyword
import sys
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises.model import LEVELS, MANIFEST, Exercise, Level
from settebello.tables import Table

FORMAT = 1
# Kits and courses that were handed out with no `gioco` in their manifests keep their games.
_EARLIER_GAMES = {"blackjack": "intermedio", "scopa": "intermedio"}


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
    manifest = Table.read(root / "esercizi" / name / MANIFEST)
    manifest.check_format(FORMAT)
    manifest.allow_only("formato", "titolo", "domanda", "gioco", "livelli", "carte")
    levels = manifest.table("livelli")
    levels.allow_only(*LEVELS)
    game_level = manifest.text("gioco", _EARLIER_GAMES.get(name, ""))
    if game_level not in ("", *LEVELS):
        raise manifest.error("gioco", f"deve essere un livello: {', '.join(LEVELS)}")
    return Exercise(
        name=name,
        title=manifest.text("titolo"),
        root=root,
        levels=tuple(_level(level, levels.table(level)) for level in LEVELS),
        question=manifest.text("domanda", ""),
        cards=manifest.table("carte", {}).values,
        game_level=game_level,
    )


def _level(name: str, table: Table) -> Level:
    table.allow_only("titolo", "nomi", "suggerimenti")
    return Level(name, table.text("titolo"), table.texts("nomi"), table.texts("suggerimenti", []))
