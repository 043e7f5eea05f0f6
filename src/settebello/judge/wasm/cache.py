"""The compiled interpreter: built once for each user, and checked before it is used.

It is native code. So it lives in a folder that no worker sees and no other user can write.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from settebello.console import console, progress_bar
from settebello.formats import digest_of
from settebello.judge.model import JudgeFault

FOLDER_VARIABLE = "SETTEBELLO_CACHE"
_BUILDER = Path(__file__).with_name("builder.py")
_NATIVE_ONLY = ("__init__", "__main__", "audit", "confinement", "linux", "start", "syscalls")
_STEPS = 2
_UNUSED_SECONDS = 60 * 24 * 3600
_ANNOUNCEMENT = "Preparo Python per WebAssembly: succede una volta sola, e dura circa un minuto."
_lock = threading.Lock()
_checked: dict[Path, Path] = {}


@cache
def _frozen_sources() -> dict[str, str]:
    """The files that an instance runs, under the names that it imports them by."""
    judge = _BUILDER.parents[1]
    paths = [path for path in sorted(judge.glob("worker/*.py")) if path.stem not in _NATIVE_ONLY]
    paths += [judge / "limits.py", judge / "protocol.py", judge / "wasm" / "guest.py"]
    named = {f"_settebello_judge/{path.relative_to(judge).as_posix()}": path for path in paths}
    named["boot.py"] = _BUILDER.with_name("boot.py")
    return {name: path.read_text("utf-8") for name, path in named.items()}


@cache
def build_key() -> str:
    """Changes with anything that goes into the compiled file."""
    sources = [_frozen_sources(), _BUILDER.read_text("utf-8")]
    libraries = [version("wasmtime"), version("componentize-py")]
    return digest_of(sys.platform, platform.machine(), libraries, sources)[:16]


def cache_folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen or user_cache_path("settebello", appauthor=False)).absolute()


def compiled_interpreter() -> Path:
    folder = cache_folder() / "wasm"
    with _lock:
        if folder not in _checked:
            try:
                _checked[folder] = _found_or_built(folder)
            except OSError as error:
                raise JudgeFault(
                    f"Non riesco a usare la cartella «{folder}» ({error.strerror}): "
                    f"indicane un'altra nella variabile d'ambiente {FOLDER_VARIABLE}."
                ) from error
        return _checked[folder]


def _found_or_built(folder: Path) -> Path:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not _is_only_ours(folder):
        raise JudgeFault(
            f"Nella cartella «{folder}» possono scrivere altri utenti, quindi non la uso: "
            f"toglila, o indicane un'altra nella variabile d'ambiente {FOLDER_VARIABLE}."
        )
    if found := _sound_file(folder):
        return found
    from filelock import FileLock  # slow to import

    with FileLock(folder / "lock"):  # another run may be building it just now
        return _sound_file(folder) or _build_into(folder)


def _is_only_ours(path: Path) -> bool:
    if sys.platform == "win32":
        return True  # a user's local data is private there
    status = path.stat()
    return status.st_uid == os.getuid() and not status.st_mode & 0o022


def _name_for(path: Path) -> str:
    """The checksum is part of the name, so that one rename publishes both."""
    return f"{build_key()}-{zlib.crc32(path.read_bytes()):08x}.cwasm"


def _sound_file(folder: Path) -> Path | None:
    found = sorted(folder.glob(f"{build_key()}-*.cwasm"))
    return next((path for path in found if path.name == _name_for(path)), None)


def _build_into(folder: Path) -> Path:
    for old in folder.glob("*.cwasm"):
        with suppress(OSError):
            is_damaged = old.name.startswith(build_key())
            if is_damaged or time.time() - old.stat().st_atime > _UNUSED_SECONDS:
                old.unlink()
    for abandoned in folder.glob("tmp*"):  # by a build that was killed
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as work:
        built = _build(Path(work))
        return built.replace(folder / _name_for(built))


def _build(work: Path) -> Path:
    console(stderr=True).print(_ANNOUNCEMENT, soft_wrap=True)
    for name, source in _frozen_sources().items():
        (path := work / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, "utf-8")
    with (
        (work / "errors").open("wb") as errors,
        progress_bar("Preparo WebAssembly", _STEPS) as advance,
        subprocess.Popen(
            [sys.executable, "-P", str(_BUILDER)],
            cwd=work,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
        ) as builder,
    ):
        try:
            for _ in builder.stdout or ():
                advance(1)
        except BaseException:
            builder.kill()
            raise
    if builder.returncode:
        said = (work / "errors").read_text("utf-8", "replace").strip().rpartition("\n")[2]
        reason = f"codice {builder.returncode} {said}".strip()
        raise JudgeFault(f"Non riesco a preparare Python per WebAssembly ({reason}).")
    return work / "worker.cwasm"
