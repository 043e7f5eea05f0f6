"""Known mistakes: small changes to the master, listed in errori.toml."""

from dataclasses import dataclass

from settebello.exercises import Exercise
from settebello.files import read_text
from settebello.tables import Table

FORMAT = 1
MISTAKES_FILE = "errori.toml"


@dataclass(frozen=True)
class KnownMistake:
    """`source` is the whole master with the mistake made; `diagnosis` names its probe."""

    name: str
    description: str
    diagnosis: str
    source: str
    changes: tuple[tuple[str, str], ...] = ()

    def made_in(self, source: str) -> str | None:
        """Another version of the master with this mistake, unless it lacks the lines to change."""
        for old, new in self.changes:
            if source.count(old) != 1:
                return None
            source = source.replace(old, new)
        return source


def known_mistakes(exercise: Exercise) -> list[KnownMistake]:
    path = exercise.solution_dir / MISTAKES_FILE
    if not path.is_file():
        return []
    table = Table.read(path)
    table.check_format(FORMAT)
    table.allow_only("formato", "errore")
    master = read_text(exercise.solution)
    mistakes: dict[str, KnownMistake] = {}
    for row in table.tables("errore", []):
        row.allow_only("nome", "descrizione", "diagnosi", "modifiche")
        name = row.text("nome")
        if name in mistakes:
            raise row.error("nome", f"ripete «{name}»")
        changes = tuple((change.text("da"), change.text("a")) for change in row.tables("modifiche"))
        mistakes[name] = KnownMistake(
            name, row.text("descrizione"), row.text("diagnosi", ""), _changed(master, row), changes
        )
    return list(mistakes.values())


def _changed(master: str, row: Table) -> str:
    source = master
    for change in row.tables("modifiche"):
        change.allow_only("da", "a")
        old = change.text("da")
        if (count := source.count(old)) != 1:
            remedy = "allungala" if count else "ricopiala da lì, o cancella questo errore"
            problem = f"deve comparire una volta nella soluzione, non {count}: {remedy}"
            raise change.error("da", problem)
        source = source.replace(old, change.text("a"))
    if source == master:
        raise row.error("modifiche", "lascia la soluzione com'è")
    return source
