"""Gathering all that a suite does and the judge cannot, each with its file and line."""

import inspect
import traceback
from collections.abc import Callable
from pathlib import Path

from settebello.judge.model import Refused, SuiteError
from settebello.judge.refusal import Refusal
from settebello.messages.syntax import explain_syntax_error


class Refusals:
    def __init__(self, suite_folder: Path, found: tuple[Refused, ...] = ()) -> None:
        self.suite_folder = suite_folder
        self.found = found

    def add(self, error: BaseException, culprit: Callable[..., object] | None = None) -> None:
        """At the suite's last line in the traceback, or else where `culprit` is defined."""
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        if code := getattr(inspect.unwrap(culprit) if culprit else None, "__code__", None):
            places.insert(0, (code.co_filename, code.co_firstlineno))
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno or 0))
        if isinstance(error, Refusal):
            places += filter(None, [error.place])
            what, instead = error.what, error.instead
        elif isinstance(error, SyntaxError):
            what, instead = explain_syntax_error(error).rstrip("."), ""
        elif isinstance(error, AssertionError):
            what, instead = "questo assert non è in una prova", "mettilo in una funzione test_…"
        else:
            what, instead = f"{type(error).__name__}: {error}", ""
        ours = [(Path(file).name, line) for file, line in places if self._holds(file)]
        refused = Refused(*(ours[-1] if ours else ("", 0)), what, instead)
        self.found = tuple(sorted({*self.found, refused}))

    def raise_any(self) -> None:
        if self.found:
            raise SuiteError.of(self.found)

    def _holds(self, file: str) -> bool:
        return Path(file).parent == self.suite_folder


def refusal_behind(error: BaseException | None) -> Refusal | None:
    """A test may catch a refusal with a bare `except`, and fail in its own words."""
    for _ in range(20):
        if error is None or isinstance(error, Refusal):
            return error
        error = None if error.__suppress_context__ else error.__context__
    return None
