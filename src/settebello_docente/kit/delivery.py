"""Writing a kit. A file is replaced only while it is still what an earlier kit wrote."""

import hashlib
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello.formats import require_known_format
from settebello_docente.archives import Files, zipped

_RECEIPT = ".settebello-kit.json"
_FORMAT = 1
_SECRET_FOLDERS = ("soluzioni", "tests_livelli")


@dataclass
class Delivery:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)


def write_folder(folder: Path, files: Files) -> Delivery:
    for name in _SECRET_FOLDERS:
        if (folder / name).exists():
            raise UserError(f"In {folder} c'è «{name}»: scrivi il kit in una cartella a parte.")
    receipt = folder / _RECEIPT
    earlier = _read_receipt(receipt, receipt.read_bytes()) if receipt.is_file() else {}
    delivery, digests = Delivery(), _digests(files)
    for name, content in files.items():
        path = folder / name
        present = _digest_of_file(path)
        if present == digests[name]:
            continue
        if present in (None, earlier.get(name)):
            write_atomically(path, content)
            delivery.written.append(name)
        else:
            delivery.kept.append(name)
    for old_wheel in folder.glob("software/settebello-*.whl"):
        name = old_wheel.relative_to(folder).as_posix()
        # An edited requirements.txt or workflow still names the old wheel.
        in_use = any(kept.endswith((".txt", ".yml")) for kept in delivery.kept)
        if name not in files and not in_use and _digest_of_file(old_wheel) == earlier.get(name):
            old_wheel.unlink()
    write_atomically(receipt, _receipt(digests))
    return delivery


def write_zip(path: Path, files: Files) -> Delivery:
    if path.exists() and not _is_untouched_kit(path):
        raise UserError(
            f"{path} esiste già e non è un kit intatto: potrebbe contenere il lavoro di qualcuno. "
            "Scegli un altro nome."
        )
    write_atomically(path, zipped(files | {_RECEIPT: _receipt(_digests(files))}))
    return Delivery(written=list(files))


def _is_untouched_kit(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            digests = _read_receipt(path, archive.read(_RECEIPT))
            names = set(archive.namelist()) - {_RECEIPT}
            return all(digests.get(name, "") == _digest(archive.read(name)) for name in names)
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        return False


def _digest(content: bytes) -> str:
    # Git on Windows changes line ends, which is nobody's work.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _digests(files: Files) -> dict[str, str]:
    return {name: _digest(content) for name, content in files.items()}


def _digest_of_file(path: Path) -> str | None:
    """None where there is nothing to lose."""
    if path.is_file() and not path.is_symlink():
        return _digest(path.read_bytes())
    return "not a file" if path.exists() or path.is_symlink() else None


def _receipt(digests: dict[str, str]) -> bytes:
    return (json.dumps({"formato": _FORMAT, "file": digests}, indent=1) + "\n").encode()


def _read_receipt(path: Path, data: bytes) -> dict[str, str]:
    try:
        receipt = json.loads(data)
        require_known_format(receipt["formato"], _FORMAT, path)
        return dict(receipt["file"])
    except (ValueError, KeyError, TypeError):
        return {}  # then every file that differs counts as someone's work
