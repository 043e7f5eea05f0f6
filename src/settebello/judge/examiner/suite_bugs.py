"""Telling a mistake of the suite or of the judge from a test that trips over an answer."""

import dis
import errno
import traceback
from pathlib import Path
from types import TracebackType

from settebello.judge.protocol import WireError
from settebello.judge.proxy import session
from settebello.judge.proxy.faults import failure_of

_OF_A_PATH = ("ENOENT", "EISDIR", "ENOTDIR", "EEXIST", "ENOTEMPTY", "ENAMETOOLONG", "EINVAL")


def is_about_a_path(error: OSError) -> bool:
    """Whether it comes of a file that the student's code made, or did not make."""
    return error.filename is not None and errno.errorcode.get(error.errno or 0) in _OF_A_PATH


def is_ours(error: BaseException, suite_folder: Path) -> bool:
    """Whether the machine raised it, or the judge's own code on the way to or from a worker."""
    if not isinstance(error, Exception) or failure_of(error):
        return False
    if isinstance(error, WireError | RecursionError):
        return False  # an answer too large or deep to hand back
    if isinstance(error, OSError) and error.errno:
        return not is_about_a_path(error)
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if (file := frame.f_code.co_filename) == session.__file__:
            return True
        if Path(file).parent == suite_folder:
            break
    return False


def is_suite_bug(error: BaseException, suite_folder: Path, student_module: str) -> bool:
    """Whether the suite uses a global name, or imports something, that does not exist.

    That stops the whole grading, so it must be a line that would fail for anyone who reached it.
    An answer can leave a local unbound, be passed to eval(), or lack a name that a test imports;
    and a test may raise these errors on purpose. So the instruction that failed decides.
    """
    if not isinstance(error, NameError | ImportError) or failure_of(error):
        return False
    last: TracebackType | None = None
    entry = error.__traceback__
    while entry:
        if Path(entry.tb_frame.f_code.co_filename).parent == suite_folder:
            last = entry
        entry = entry.tb_next
    if last is None:
        return False
    code = last.tb_frame.f_code
    instruction = dis.opname[code.co_code[last.tb_lasti]]
    if isinstance(error, NameError):
        return instruction in ("LOAD_GLOBAL", "LOAD_NAME")
    return instruction in ("IMPORT_NAME", "IMPORT_FROM") and error.name != student_module
