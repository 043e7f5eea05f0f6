"""A student's source files, and which of them go with the main one: those that it imports."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from settebello.program.cells import NotebookCode
from settebello.program.code import imported_words
from settebello.program.file_names import is_draft, is_notebook, stem
from settebello.program.imports import Import, imports_in
from settebello.program.outline import definitions

PACKAGE = "__init__"
_LONGEST_MODULE_NAME = 60
# What a browser or a platform adds to the name of a second download.
_COPY_NUMBER = re.compile(r"(?: ?\(\d+\)|-\d+)$")


@dataclass(frozen=True, eq=False)
class Source:
    path: PurePosixPath
    text: str
    # What a notebook writes with `%%writefile`, by paths from its folder.
    written: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def defined(self) -> dict[str, str]:
        return definitions(self.text)

    @cached_property
    def imports(self) -> set[str]:
        return imported_words(self.text)

    @cached_property
    def import_statements(self) -> list[Import]:
        return list(dict.fromkeys(imports_in(self.text)))

    @cached_property
    def written_modules(self) -> list["Source"]:
        return [
            Source(self.path.parent / name, text)
            for name, text in self.written.items()
            if name.endswith(".py") and all(map(is_module_name, name[:-3].split("/")))
        ]

    @cached_property
    def module_name(self) -> str:
        return _COPY_NUMBER.sub("", stem(self.path.name))

    @property
    def name(self) -> str:
        """What the student called it: a package's `__init__.py` goes by its folder's name."""
        return self.path.parent.name if self.module_name == PACKAGE else self.path.name

    @property
    def is_notebook(self) -> bool:
        has_cells = isinstance(self.text, NotebookCode) and bool(self.text.cells)
        return has_cells or is_notebook(self.path.name)


# Each module, with the folder from which its import starts.
Needed = dict[Source, PurePosixPath]


class Modules:
    def __init__(self, sources: Iterable[Source]) -> None:
        # By folder and name, as `import` sees them. Of several, the last is the plainest.
        self._modules: dict[PurePosixPath, Source] = {}
        self._folders: set[PurePosixPath] = set()
        self._places: defaultdict[str, set[PurePosixPath]] = defaultdict(set)
        self._sources = sorted(sources, key=_plainness)
        for source in self._sources:
            if is_module_name(source.module_name):
                path = source.path.parent / source.module_name
                self._modules[path] = source
                self._folders.update(path.parents)
                for place in (path, *path.parents):
                    self._places[place.name].add(place.parent)

    def needed_by(self, main: Source, start: Source | None = None, but: str = "") -> Needed:
        """What the imports of `start` (or `main`) lead to. `but` is the name of `main` itself."""
        modules = Modules([*self._sources, *main.written_modules]) if main.written else self
        needed: Needed = {}
        waiting = [start or main]
        for importer in waiting:
            for statement in importer.import_statements:
                for source, base in modules._reached(statement, importer, main, but):
                    if source not in needed and source is not main:
                        waiting.append(source)
                    needed[source] = common_folder([base, needed.get(source, base)])
        return needed

    def _reached(
        self, statement: Import, importer: Source, main: Source, but: str
    ) -> Iterator[tuple[Source, PurePosixPath]]:
        parts = statement.module.split(".") if statement.module else []
        if statement.level:
            bases = list(importer.path.parents)[statement.level - 1 : statement.level]
        else:
            bases = self._bases(parts[0], importer, main, but)[:1] if parts else []
        for base in bases:
            paths = [base.joinpath(*parts[:length]) for length in range(1, len(parts) + 1)]
            if not parts:
                paths = [base]
            if statement.name == "*" and paths[-1] in self._folders:
                paths += [path for path in self._modules if path.parent == paths[-1]]
            elif statement.name:
                paths.append(paths[-1] / statement.name)
            for path in paths:
                is_main = path == main.path.parent / but or (path == base / but and len(parts) == 1)
                module = None if is_main else self._modules.get(path)
                if source := self._modules.get(path / PACKAGE, module):
                    yield source, base

    def _bases(self, name: str, importer: Source, main: Source, but: str) -> list[PurePosixPath]:
        """Where `name` is, nearest first. An editor, or `sys.path`, may point at any folder."""
        if name in sys.stdlib_module_names:
            return []
        places = self._places.get(name, set())
        if name == but:
            places = {place for place in places if place / name in self._folders}
        near = [main.path.parent, *importer.path.parents, *main.path.parents]
        far = sorted(places, key=lambda place: (is_draft(but, place), len(place.parts), place))
        return [place for place in (*near, *(far if name != but else ())) if place in places]


def _plainness(source: Source) -> tuple[bool, bool]:
    return not source.is_notebook, source.path.name == f"{source.module_name}.py"


def common_folder(folders: Iterable[PurePosixPath]) -> PurePosixPath:
    first, *others = folders
    above = (first, *first.parents)
    return next(top for top in above if all(other.is_relative_to(top) for other in others))


def path_from(root: PurePosixPath, source: Source) -> str:
    """A module's path in a `Program`."""
    return (source.path.parent.relative_to(root) / f"{source.module_name}.py").as_posix()


def is_module_name(name: str) -> bool:
    return name.isidentifier() and len(name) <= _LONGEST_MODULE_NAME
