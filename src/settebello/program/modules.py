"""A student's source files, and which of them go with the main one: those that it imports."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from settebello.program.code import imported_words
from settebello.program.file_names import is_notebook, stem
from settebello.program.outline import definitions

_LONGEST_MODULE_NAME = 60


@dataclass(frozen=True, eq=False)
class Source:
    path: PurePosixPath
    text: str

    @cached_property
    def defined(self) -> dict[str, str]:
        return definitions(self.text)

    @cached_property
    def imports(self) -> set[str]:
        return imported_words(self.text)

    @property
    def module_name(self) -> str:
        return stem(self.path.name)

    @property
    def is_notebook(self) -> bool:
        return is_notebook(self.path.name)


class Modules:
    def __init__(self, sources: Iterable[Source]) -> None:
        # For each folder, what `import name` would find there: a module or a package's files.
        self._importable: defaultdict[tuple[PurePosixPath, str], list[Source]] = defaultdict(list)
        for source in sources:
            name = source.module_name
            for folder in () if source.is_notebook else source.path.parents:
                if not is_module_name(name):
                    break
                self._importable[folder, name].append(source)
                name = folder.name

    def needed_by(self, main: Source, words: set[str], but: str = "") -> tuple[Source, ...]:
        """What importing `words` from `main` leads to, directly or not, leaving out `but`."""
        needed: dict[Source, None] = {}
        seen = {main.module_name, but}
        waiting = sorted(words)
        while waiting:
            if (word := waiting.pop()) not in seen:
                seen.add(word)
                for source in self._importable.get((main.path.parent, word), ()):
                    needed[source] = None
                    waiting += sorted(source.imports)
        return tuple(needed)


def files_beside(main: Source, modules: Iterable[Source]) -> dict[str, str]:
    """The modules' texts by their paths in a `Program`."""
    files = {}
    for source in modules:
        folder = source.path.parent.relative_to(main.path.parent)
        files[(folder / f"{source.module_name}.py").as_posix()] = str(source.text)
    return files


def is_module_name(name: str) -> bool:
    return name.isidentifier() and len(name) <= _LONGEST_MODULE_NAME
