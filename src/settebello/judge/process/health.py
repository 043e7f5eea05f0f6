"""Whether the machine is sound, and what to say when it is not."""

import errno
import shutil
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from settebello.files import describe_os_error
from settebello.judge.limits import SCRATCH_BYTES
from settebello.judge.model import JudgeFault

KILLED = "Il sistema, o un altro programma, ha interrotto un processo delle prove."
_PROBE = bytes(8192)


def fault_from(error: BaseException) -> JudgeFault:
    """An exception of our own code, in words that name its cause."""
    if isinstance(error, JudgeFault):
        return error
    if isinstance(error, MemoryError):
        return JudgeFault("Non riesco a eseguire le prove: la memoria del computer è esaurita.")
    if isinstance(error, EOFError | ConnectionError):
        return JudgeFault(KILLED)
    if isinstance(error, OSError):
        path = error.filename
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            path = f"cartella temporanea {tempfile.tempdir or path}"
        where = f" ({path})" if path else ""
        return JudgeFault(f"Non riesco a eseguire le prove: {describe_os_error(error)}{where}.")
    frames = traceback.extract_tb(error.__traceback__)
    where = f" ({Path(frames[-1].filename).name}, riga {frames[-1].lineno})" if frames else ""
    return JudgeFault(f"Errore interno di Settebello{where}: {type(error).__name__}: {error}")


def require_writable_disk() -> None:
    try:
        with tempfile.TemporaryFile() as probe:
            probe.write(_PROBE)
    except OSError as error:
        raise fault_from(error) from error


def require_full_allowance() -> None:
    """With this much room, no write within a student's limit can find the disk full."""
    require_writable_disk()
    if shutil.disk_usage(tempfile.gettempdir()).free < SCRATCH_BYTES:
        raise fault_from(OSError(errno.ENOSPC, ""))


def was_killed(pid: int) -> bool:
    """Whether a worker that has not been reaped yet was ended by a signal that others send."""
    if sys.platform != "linux":
        return False
    from_outside = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
    for _ in range(100):  # its pipes close a moment before it ends
        try:
            state, *_, status = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].split()
        except (OSError, ValueError):
            return False
        if state == b"Z":
            return int(status) & 0x7F in from_outside
        time.sleep(0.002)
    return False
