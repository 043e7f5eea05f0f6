"""Reading people's text files, and writing so that an interruption never leaves half a file."""

import errno
import os
import threading
from pathlib import Path

from c64card.encoding import SAVE_AGAIN, decode
from settebello.errors import UserError


def read_text(path: Path) -> str:
    try:
        return text_of(path.read_bytes(), path)
    except OSError as error:
        raise cannot_read(path, error) from error


def text_of(data: bytes, source: object) -> str:
    if (text := decode(data)) is None:
        raise UserError(f"{source} {SAVE_AGAIN}.")
    return text


def cannot_read(source: object, error: OSError) -> UserError:
    return UserError(f"Non riesco a leggere {source}: {describe_os_error(error)}.")


def write_atomically(path: Path, content: str | bytes) -> None:
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Non riesco a scrivere {path}: {describe_os_error(error)}.") from error


def describe_os_error(error: OSError) -> str:
    reasons = {
        errno.EACCES: "manca il permesso, oppure il file è aperto in un altro programma",
        errno.EPERM: "manca il permesso",
        errno.EROFS: "il disco è in sola lettura",
        errno.ENOSPC: "il disco è pieno",
        errno.EDQUOT: "il disco è pieno (la quota è esaurita)",
        errno.ENOMEM: "la memoria del computer è esaurita",
        errno.EAGAIN: "il sistema non concede altri processi",
        errno.EMFILE: "ci sono troppi file aperti",
        errno.ENOENT: "il percorso non esiste",
        errno.EISDIR: "è una cartella, non un file",
        errno.ENOTDIR: "una parte del percorso è un file, non una cartella",
        errno.EEXIST: "esiste già un file con quel nome",
        errno.ENAMETOOLONG: "il nome è troppo lungo",
    }
    return reasons.get(error.errno or 0, error.strerror or str(error))
