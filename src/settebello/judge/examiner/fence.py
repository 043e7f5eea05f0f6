"""Keeping a test's own functions from becoming the student's hands.

A stand-in for `open` may end in the real one, with a path that the student's code chose.
"""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from settebello.judge.examiner.desk import Desk
from settebello.judge.refusal import Refusal
from settebello.judge.worker.audit import CHANGING, FORBIDDEN

_ON_PATHS = CHANGING | {"open", "os.listdir", "os.scandir"}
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
                    "fai rileggere il file a una funzione dello studente",
                )
        elif event in _ON_PATHS or event.startswith(FORBIDDEN):
            if threading.get_ident() != examiner or not called_back():
                return
            if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
                return
            paths = arguments[: 2 if event == "os.rename" else 1]
            if event not in _ON_PATHS or not all(
                not isinstance(path, int) and desk.may_open(os.fsdecode(path or "."))
                for path in paths
            ):
                raise PermissionError(13, "Permission denied")

    sys.addaudithook(hook)
