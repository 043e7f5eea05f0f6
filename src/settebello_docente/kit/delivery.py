"""Writing a kit. A file is replaced only while it is still what an earlier kit wrote."""

import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello_docente.archives import Files, zipped
from settebello_docente.managed_folder import ManagedFolder, is_among, ledger_for, read_ledger

_RECEIPT = ".settebello-kit.json"
_SECRET_FOLDERS = ("soluzioni", "tests_livelli")


@dataclass
class Delivery:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)


def write_folder(folder: Path, files: Files) -> Delivery:
    for name in _SECRET_FOLDERS:
        if (folder / name).exists():
            raise UserError(f"In {folder} c'è «{name}»: scrivi il kit in una cartella a parte.")
    kit = ManagedFolder(folder, ledger=_RECEIPT)
    kept = [name for name in files if not (kit.is_free(name) or kit.holds(name, files[name]))]
    wheels = [f"software/{path.name}" for path in folder.glob("software/settebello-*.whl")]
    # An edited requirements.txt or workflow still names the old wheel.
    in_use = any(name.endswith((".txt", ".yml")) for name in kept)
    old_wheels = [] if in_use else [n for n in wheels if n not in files and kit.is_free(n)]
    # Those of levels that this kit no longer assigns.
    tests = [path.relative_to(folder).as_posix() for path in folder.glob("*/test_*.py")]
    folders = {name.partition("/")[0] for name in files}
    old_tests = [
        n for n in tests if n not in files and n.partition("/")[0] in folders and kit.is_free(n)
    ]
    fresh = {name: files[name] for name in files if name not in kept}
    written = kit.write(fresh, old_wheels + old_tests)
    return Delivery(written, kept)


def write_zip(path: Path, files: Files) -> Delivery:
    if path.exists() and not _is_untouched_kit(path):
        raise UserError(
            f"{path} esiste già e non è un kit intatto: potrebbe contenere il lavoro di qualcuno. "
            "Scegli un altro nome."
        )
    write_atomically(path, zipped(files | {_RECEIPT: ledger_for(files)}))
    return Delivery(written=list(files))


def _is_untouched_kit(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            digests = read_ledger(archive.read(_RECEIPT), path) or {}
            names = set(archive.namelist()) - {_RECEIPT}
            return all(is_among(archive.read(name), digests.get(name, ())) for name in names)
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        return False
