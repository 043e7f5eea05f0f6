"""One grading at a time in a results folder."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from settebello.console import console
from settebello.errors import UserError
from settebello.files import describe_os_error
from settebello_docente.submissions.disk import LOCK_FILE

_UNLOCKED = (
    "Questo disco non permette di riservare la cartella dei risultati: "
    "non avviare un'altra correzione finché questa non è finita."
)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system holds the lock, so it ends with the process, however that ends."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"«{folder}» è un file: per --uscita serve una cartella.")
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Non riesco a scrivere {folder}: {describe_os_error(error)}.") from error
    with _held(folder):
        try:
            yield
        except BaseException:
            _remove_if_unused(folder, created)
            raise


@contextlib.contextmanager
def _held(folder: Path) -> Iterator[None]:
    # A lock that is only a file would outlive a killed run.
    lock = FileLock(folder / LOCK_FILE, timeout=0, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(
            f"Un'altra correzione sta già scrivendo in «{folder}»: aspetta che finisca, "
            "oppure scegli un'altra cartella con --uscita."
        ) from None
    except (OSError, NotImplementedError):
        console().print(_UNLOCKED, soft_wrap=True)
    try:
        yield
    finally:
        lock.release()


def _remove_if_unused(folder: Path, created: list[Path]) -> None:
    with contextlib.suppress(OSError):
        if created and {path.name for path in folder.iterdir()} <= {LOCK_FILE}:
            (folder / LOCK_FILE).unlink(missing_ok=True)
            for path in created:
                path.rmdir()
