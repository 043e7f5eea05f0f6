"""An exercise, and where each of its parts lies."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from settebello.errors import UserError
from settebello.exercises.data_files import all_data, named_data
from settebello.files import read_text
from settebello.formats import digest_of

LEVELS = ("iniziale", "base", "intermedio", "avanzato")
MANIFEST = "esercizio.toml"


@dataclass(frozen=True)
class Level:
    name: str
    title: str
    names: tuple[str, ...]
    hints: tuple[str, ...] = ()


@dataclass(frozen=True)
class Suite:
    """Pytest files for one module, carried as text so that they can travel to a cluster.

    A file named `test_*<level>.py` holds that level's tests.
    """

    module: str
    levels: tuple[str, ...]
    files: Mapping[str, str]
    # Files that the student's code finds in its folder, and those that only the tests find.
    data: Mapping[str, bytes] = field(default_factory=dict)
    hidden_data: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        both = (self.data, self.hidden_data)
        sums = [{name: sha256(content).hexdigest() for name, content in d.items()} for d in both]
        return digest_of(self.module, self.levels, dict(self.files), *(sums if any(sums) else ()))


@dataclass(frozen=True)
class Exercise:
    name: str
    title: str
    root: Path
    levels: tuple[Level, ...]
    question: str = ""
    cards: Mapping[str, Any] = field(default_factory=dict, compare=False)
    # The level that unlocks the exercise's game; "" when it has none.
    game_level: str = ""
    # The levels above those assigned.
    later: tuple[Level, ...] = ()

    @property
    def level_names(self) -> tuple[str, ...]:
        return tuple(level.name for level in self.levels)

    @property
    def whole(self) -> "Exercise":
        return replace(self, levels=self.levels + self.later, later=())

    def up_to(self, level: str | None) -> "Exercise":
        """This exercise, assigned as far as `level`: `levels` ends there. With none, as it is.

        The public suite shrinks with it. The hidden one stays whole, since its tests and probes
        name each other: whoever marks counts only the tests of `levels`.
        """
        if not level:
            return self
        if level not in LEVELS:
            raise UserError(f"Non conosco il livello «{level}». I livelli: {', '.join(LEVELS)}.")
        every = self.whole.levels
        count = sum(LEVELS.index(each.name) <= LEVELS.index(level) for each in every)
        if not count:
            raise UserError(
                f"«{self.name}» comincia dal livello {every[0].name}: "
                f"fino al livello {level} non c'è niente da fare."
            )
        return replace(self, levels=every[:count], later=every[count:])

    def level(self, name: str) -> Level:
        for level in self.levels:
            if level.name == name:
                return level
        raise UserError(
            f"Non conosco il livello «{name}». I livelli: {', '.join(self.level_names)}."
        )

    def assigns(self, dotted_name: str) -> bool:
        """What belongs to no level, such as a helper, goes with all of them."""
        return self.level_of(dotted_name) in (None, *self.level_names)

    def assigns_file(self, file_name: str) -> bool:
        return not any(file_name.endswith(f"_{level.name}.py") for level in self.later)

    @property
    def public_dir(self) -> Path:
        return self.root / "esercizi" / self.name

    @property
    def handout(self) -> Path:
        return self.public_dir / "README.md"

    @property
    def skeleton(self) -> Path:
        return self.public_dir / f"{self.name}.py"

    def skeleton_text(self, otherwise: str = "") -> str:
        return read_text(self.skeleton) if self.skeleton.is_file() else otherwise

    @property
    def solution_dir(self) -> Path:
        return self.root / "soluzioni" / self.name

    @property
    def solution(self) -> Path:
        return self.solution_dir / f"{self.name}.py"

    @property
    def hidden_dir(self) -> Path:
        return self.root / "tests_livelli" / self.name

    @property
    def has_secrets(self) -> bool:
        return self.solution.is_file() and self.hidden_dir.is_dir()

    def level_of(self, dotted_name: str) -> str | None:
        """The level at which `Classe.metodo` is written; the longest listed name wins."""
        while dotted_name:
            for level in self.levels + self.later:
                if dotted_name in level.names:
                    return level.name
            dotted_name = dotted_name.rpartition(".")[0]
        return None

    def public_suite(self) -> Suite:
        """The tests, their conftest.py and the modules that they import: no other file."""
        suite = self._suite(self.public_dir, "test_*.py")
        files = {name: text for name, text in suite.files.items() if self.assigns_file(name)}
        others = [path for path in sorted(self.public_dir.glob("*.py")) if path != self.skeleton]
        while used := [p for p in others if p.name not in files and _is_used(p, files.values())]:
            files |= {path.name: read_text(path) for path in used}
        return replace(suite, files=files, data=self.public_data())

    def hidden_suite(self) -> Suite:
        """A hidden file takes the place of a public one of its name."""
        suite = self.whole._suite(self.hidden_dir, "*.py")
        hidden = all_data(self.hidden_dir)
        code = read_text(self.solution) if hidden and self.solution.is_file() else ""
        data = self.public_data() | named_data(self.hidden_dir, code, "")
        data |= {name: hidden.pop(name) for name in data if name in hidden}
        return replace(suite, data=data, hidden_data=hidden)

    def public_data(self) -> dict[str, bytes]:
        def text_of(*paths: Path) -> str:
            return "\n".join(read_text(path) for path in paths if path.is_file())

        code = text_of(*self.public_dir.glob("*.py"), self.solution)
        return named_data(self.public_dir, code, text_of(self.handout))

    def _suite(self, folder: Path, pattern: str) -> Suite:
        files = {path.name: read_text(path) for path in sorted(folder.glob(pattern))}
        if not files:
            raise UserError(f"Non trovo i test di «{self.name}» in {folder}.")
        return Suite(self.name, tuple(level.name for level in self.levels), files)


def _is_used(module: Path, sources: Iterable[str]) -> bool:
    statement = rf"^[ \t]*(from|import)([ \t]+[\w. ]+,)*[ \t]*{re.escape(module.stem)}\b"
    return module.name == "conftest.py" or any(re.search(statement, s, re.M) for s in sources)
