"""What every command does first. It imports only what Python has already loaded."""

import os
import sys


def prepare() -> None:
    _stop_quietly_on_ctrl_c()
    _keep_students_files_from_imports()


def _stop_quietly_on_ctrl_c() -> None:
    usual, usual_unraisable = sys.excepthook, sys.unraisablehook

    def report(kind: type[BaseException], error: BaseException, traceback: object) -> None:
        if _is_ctrl_c(error):
            print("\nInterrotto.", file=sys.stderr)
        else:
            usual(kind, error, error.__traceback__)

    def recover(dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops what a finalizer raises, and every import runs one."""
        if not issubclass(dropped.exc_type, KeyboardInterrupt):
            usual_unraisable(dropped)
        elif sys._getframe().f_back:  # with no caller, the command has already ended
            sys.setprofile(_interrupt_next_call)  # raised in here, it would be dropped again

    sys.excepthook, sys.unraisablehook = report, recover


def _is_ctrl_c(error: BaseException) -> bool:
    # Python 3.11 wraps one that arrives while a class is being made.
    return any(isinstance(link, KeyboardInterrupt) for link in (error, error.__cause__))


def _interrupt_next_call(frame: object, event: str, argument: object) -> None:
    """Acts once: Python removes a profile function that raises."""
    if event in ("call", "c_call"):
        raise KeyboardInterrupt


def _keep_students_files_from_imports() -> None:
    # `python -m` puts the current folder first. It stays, last, only if our packages are in it.
    if not sys.flags.safe_path and sys.path and os.path.isdir(sys.path[0]):
        first = sys.path[0]
        if os.path.samefile(first, os.curdir):
            del sys.path[0]
            if os.path.samefile(first, os.path.dirname(os.path.dirname(__file__))):
                sys.path.append(first)
    os.environ["PYTHONSAFEPATH"] = "1"  # for the processes that multiprocessing starts
