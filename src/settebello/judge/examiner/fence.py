"""Keeping a test's own functions from becoming the student's hands.

A stand-in for `open` may end in the real one, with a path that the student's code chose; and
a test may read, or remove, whatever path a call has returned.
"""

import errno
import os
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

from settebello.judge.examiner.desk import Desk
from settebello.judge.refusal import Refusal
from settebello.judge.worker.audit import CHANGING, FORBIDDEN

_ON_PATHS = CHANGING | {"open", "os.listdir", "os.scandir", "os.utime", "sqlite3.connect"}
_FILE_MODULES = {
    *("pathlib", "os", "shutil", "glob", "codecs", "filecmp", "fileinput", "configparser", "xml"),
    *("zipfile", "tarfile", "gzip", "bz2", "lzma", "wave", "dbm", "shelve"),
}
_PLAIN_PICKLES = {
    *(("builtins", name) for name in ("set", "frozenset", "complex", "bytearray", "range")),
    *(("datetime", name) for name in ("date", "time", "datetime", "timedelta", "timezone")),
    *(("collections", name) for name in ("OrderedDict", "Counter", "deque")),
    *(("decimal", "Decimal"), ("fractions", "Fraction")),
}


def put_up(desk: Desk, in_test: Callable[[], bool], called_back: Callable[[], bool]) -> None:
    """For the rest of this process."""
    examiner = threading.get_ident()

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "pickle.find_class":
            if desk.is_shared and in_test() and arguments not in _PLAIN_PICKLES:
                raise Refusal(
                    "pickle eseguirebbe codice dello studente accanto alle prove",
                    "usa pickle.load, o fai rileggere il file a una funzione dello studente",
                )
        elif event in _ON_PATHS or event.startswith(FORBIDDEN):
            caller = sys._getframe(1)
            if "<frozen importlib" in caller.f_code.co_filename:
                return
            given = arguments[: 2 if event == "os.rename" else 1] if event in _ON_PATHS else ()
            paths = [os.fsdecode(path or ".") for path in given if not isinstance(path, int)]
            if threading.get_ident() == examiner and called_back():
                is_on_paths = len(paths) == len(given) and not event.startswith(FORBIDDEN)
                if not is_on_paths or not all(map(desk.may_open, paths)):
                    raise PermissionError(errno.EACCES, "Permission denied")
            elif in_test() and _is_a_test(caller, desk):
                for path in (path for path in paths if not desk.is_for_tests(path)):
                    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)

    sys.addaudithook(hook)


def _is_a_test(frame: FrameType, desk: Desk) -> bool:
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _FILE_MODULES:
        frame = frame.f_back
    return frame.f_code.co_filename.startswith(str(desk.path))
