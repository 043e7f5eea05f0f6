"""An exercise's data: the files beside its tests that are not code."""

import re
from collections.abc import Iterable
from pathlib import Path

from settebello.errors import UserError

MAX_DATA_BYTES = 8 * 1024 * 1024
_NOT_DATA = re.compile(r"(^|/)(\.|__pycache__/)|\.(py[cw]?|ipynb|bak|orig)$|~$")
_NOT_FOR_THE_HANDOUT_TO_NAME = (".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf")
_OWN_FILES = ("esercizio.toml", "README.md")


def all_data(folder: Path) -> dict[str, bytes]:
    return _read(folder, _names(folder))


def named_data(folder: Path, code: str, handout: str) -> dict[str, bytes]:
    """Students get these, so a file that neither code nor handout names stays out."""

    def is_named(name: str) -> bool:
        text = code if name.lower().endswith(_NOT_FOR_THE_HANDOUT_TO_NAME) else code + handout
        *folders, file = map(re.escape, name.split("/"))
        whole_folder = folders and re.search(rf"""["'`]{folders[0]}/?["'`{{*]""", text)
        return bool(whole_folder or re.search(rf"(?<![\w.-]){file}(?![\w-])", text))

    return _read(folder, filter(is_named, _names(folder)))


def _names(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_file())
    names = sorted(path.relative_to(folder).as_posix() for path in found)
    return [name for name in names if not _NOT_DATA.search(name) and name not in _OWN_FILES]


def _read(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    paths = {name: folder / name for name in names}
    for path in paths.values():
        if not path.resolve().is_relative_to(folder.resolve()):
            raise UserError(f"{path} porta fuori da {folder}: copia lì il file.")
    if sum(path.stat().st_size for path in paths.values()) > MAX_DATA_BYTES:
        raise UserError(f"I file di dati in {folder} superano {MAX_DATA_BYTES >> 20} MB in tutto.")
    return {name: path.read_bytes() for name, path in paths.items()}
