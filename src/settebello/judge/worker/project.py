"""Where a student's files are: which one an import means, and the data in the scratch folder."""

import ast
import os
import posixpath
import sys

# The package that is the top folder. Relative imports start from it where no other name would do.
ROOT = "_progetto"


class Project:
    def __init__(
        self, files: dict[str, str], homes: dict[str, str], data: dict[str, bytes]
    ) -> None:
        """`homes` has the true path of a file that is listed under the exercise's name."""
        self.files = files
        self.scratch = os.getcwd()
        self._homes = homes
        self._data = data
        self._by_path = {path: file for file, path in homes.items()} | {
            file: file for file in files
        }
        self._folders = {""}
        for path in self._by_path:
            while path := posixpath.dirname(path):
                self._folders.add(path)
        # A name is looked for beside the main file, above it, and then anywhere.
        near = [posixpath.dirname(path) + "/" for path in homes.values()]
        self._search = sorted(
            self._folders,
            key=lambda folder: (
                (0, -len(folder), "")
                if not folder or any(each.startswith(f"{folder}/") for each in near)
                else (1, folder.count("/"), folder)
            ),
        )

    def path_of(self, file: str) -> str:
        return self._homes.get(file, file)

    def find(self, name: str, inside: str | None) -> tuple[str, str | None] | None:
        """The module's file and, for a package, its folder. `inside` is its parent's folder."""
        if name == ROOT:
            return self._package("")
        # The standard library wins, so that a stray random.py does no harm.
        if name in sys.stdlib_module_names:
            return None
        if f"{name}.py" in self._homes:
            return f"{name}.py", self.folder_named(name)
        for folder in self._search if inside is None else [inside]:
            stem = posixpath.join(folder, name.rpartition(".")[2])
            if f"{stem}.py" in self._by_path and f"{stem}/__init__.py" not in self._by_path:
                return self._by_path[f"{stem}.py"], None
            if stem in self._folders:
                return self._package(stem)
        return None

    def folder_named(self, name: str) -> str | None:
        folders = (posixpath.join(folder, name) for folder in self._search)
        return next((folder for folder in folders if folder in self._folders), None)

    def package_around(self, file: str) -> str:
        """The package whose `__init__.py` must run before this file; "" if there is none."""
        folder = posixpath.dirname(self.path_of(file))
        is_package = self._by_path.get(f"{folder}/__init__.py", file) != file
        return self._dotted(folder.split("/")) if is_package else ""

    def make_imports_absolute(self, tree: ast.Module, file: str) -> None:
        """A file is found under several names, so its name cannot tell its package."""
        folders = self.path_of(file).split("/")[:-1]
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                above = folders[: max(0, len(folders) + 1 - node.level)]
                node.module = self._dotted([*above, *filter(None, (node.module or "").split("."))])
                node.level = 0

    def lay_out(self) -> None:
        """Fill the empty scratch folder."""
        for folder in {posixpath.dirname(path) for path in (*self._homes.values(), *self._data)}:
            if folder:
                os.makedirs(os.path.join(self.scratch, folder), exist_ok=True)
        for path, content in self._data.items():
            if not os.path.isdir(place := os.path.join(self.scratch, path)):
                with open(place, "wb") as file:
                    file.write(content)

    def _package(self, folder: str) -> tuple[str, str]:
        path = posixpath.join(folder, "__init__.py")
        return self._by_path.get(path, path), folder

    def _dotted(self, parts: list[str]) -> str:
        found = self.find(parts[0], None) if parts else None
        is_plain = found is not None and found == self.find(f"{ROOT}.{parts[0]}", "")
        return ".".join(parts if is_plain else [ROOT, *parts])
