"""What every command does first. It imports only what Python has already loaded."""

import os
import sys


def prepare() -> None:
    """Keep a student's random.py from being imported, and Ctrl-C from printing a traceback."""
    usual = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, traceback: object) -> None:
        if issubclass(kind, KeyboardInterrupt):
            print("\nInterrotto.", file=sys.stderr)
        else:
            usual(kind, error, error.__traceback__)

    sys.excepthook = report
    # `python -m` puts the current folder first. It stays, last, only if our packages are in it.
    if not sys.flags.safe_path and sys.path and os.path.isdir(sys.path[0]):
        first = sys.path[0]
        if os.path.samefile(first, os.curdir):
            del sys.path[0]
            if os.path.samefile(first, os.path.dirname(os.path.dirname(__file__))):
                sys.path.append(first)
    os.environ["PYTHONSAFEPATH"] = "1"  # for the processes that multiprocessing starts
