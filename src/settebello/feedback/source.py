"""A program's functions, in all its files, and which of them the suite knows by name."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from settebello.exercises.model import Suite
from settebello.judge.model import Call, Place
from settebello.program.code import without_docstrings
from settebello.program.model import Program
from settebello.program.syntax_tree import Definition, Tree, tree_of
from settebello.text import shorten

# Real work has a few files. In any further ones no place is looked for.
_MAX_FILES = 12


@lru_cache(maxsize=4)
def _names_in(suite_text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", without_docstrings(suite_text)))


class Source:
    """Files go by their key in `program.files`, and by their shown name only in a Place."""

    def __init__(self, program: Program, suite: Suite) -> None:
        self.program = program
        self.main = f"{program.module}.py"
        self._suite_text = "\n".join(suite.files.values())

    @cached_property
    def trees(self) -> dict[str, Tree]:
        others = [file for file in self.program.files if file != self.main]
        files = [*others[:_MAX_FILES], self.main]
        return {file: tree_of(self.program.files.get(file, "")) for file in files}

    @cached_property
    def files(self) -> dict[str, str]:
        """Of each function and class."""
        trees = self.trees.items()
        return {name: file for file, tree in trees for name in (*tree.definitions, *tree.classes)}

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return {k: found for tree in self.trees.values() for k, found in tree.definitions.items()}

    def tree(self, name: str) -> Tree:
        return self.trees[self.files.get(name, self.main)]

    def place(self, file: str, line: int, function: str) -> Place:
        shown = self.program.main_name if file == self.main else file
        text = shorten(self.trees[file].line(line), 200)
        return Place(shown, line, shorten(function, 80), text=text)

    def header(self, function: str) -> Place:
        return self.place(self.files[function], self.definitions[function].node.lineno, function)

    def file_of(self, place: Place) -> str:
        return self.main if place.file == self.program.main_name else place.file

    def holding(self, place: Place | None) -> Definition | None:
        tree = self.trees.get(self.file_of(place)) if place else None
        return tree.holding(place.line) if tree and place else None

    def is_called_by_tests(self, name: str) -> bool:
        return f".{name}(" in self._suite_text

    def is_known_to_tests(self, name: str) -> bool:
        return name.startswith("__") or name in _names_in(self._suite_text)

    def run_by(self, call: Call, among: Collection[str]) -> Iterator[str]:
        """The functions that one of a test's calls may have started."""
        found = self.tree(call.receiver).method(call.receiver, call.method)
        if found or call.receiver:
            yield from [found.name] if found and found.name in among else []
        else:
            yield from (name for name in among if name.rpartition(".")[2] == call.method)

    def reads(self, functions: Collection[str], name: str) -> bool:
        known = self.definitions
        return any(name in known[function].mentions for function in functions if function in known)

    def calls(self, caller: str, callee: str) -> bool:
        """Whether one function names the other."""
        called = self.definitions[callee]
        name = called.owner if called.node.name == "__init__" else called.node.name
        mentions = self.definitions[caller].mentions
        return caller != callee and (name in mentions or called.node.name in mentions)
