"""The cells that have run, and from an error to its explanation at one of their lines."""

import re
import traceback
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import FrameType
from typing import NamedTuple

from c64card.errors import C64Error
from settebello.errors import UserError
from settebello.judge.model import Cause, Failure, Place
from settebello.judge.protocol import Loss
from settebello.judge.proxy.faults import failure_for
from settebello.messages import explain_error, explain_syntax
from settebello.text import shorten

_DEFINITION = re.compile(r"^(?:(?:class|def)\s+(\w+)|(\w+)\s*=(?!=))", re.MULTILINE)
_RUN_THOSE_ABOVE = "Se lo crea un'altra cella, esegui prima quella."


class Source(NamedTuple):
    label: str
    text: str


class Sources:
    def __init__(self) -> None:
        # By the file name that their code was compiled with.
        self.files: dict[str, Source] = {}
        # Names whose latest cell failed before it reached them:
        # what they still hold is not what the student sees.
        self.stale: set[str] = set()
        self._homes: dict[str, str] = {}

    def ran(self, file: str, unreached: Callable[[str], bool]) -> None:
        names = {"".join(found) for found in _DEFINITION.findall(self.files[file].text)}
        missed = set(filter(unreached, names))
        self.stale = (self.stale - names) | missed
        self._homes |= dict.fromkeys(sorted(names - missed), file)

    def place(self, file: str, line: int, function: str = "", column: int = 0) -> Place:
        label, text = self.files[file]
        lines = text.split("\n")
        line = min(max(line, 1), len(lines))
        shown = shorten(lines[line - 1].rstrip(), 200)
        return Place(label, line, function, min(column, len(shown) + 1), shown)

    def innermost(self, frames: Iterable[tuple[FrameType, int]]) -> Place | None:
        """`frames` go from inner to outer."""
        for frame, line in frames:
            if frame.f_code.co_filename in self.files:
                return self.place(frame.f_code.co_filename, line or 1, frame.f_code.co_qualname)
        return None

    def explain(self, error: BaseException, running: str) -> Failure:
        frames = [*traceback.walk_tb(error.__traceback__)][::-1]
        place, name = self.innermost(frames), type(error).__name__
        match error:
            case C64Error() | UserError():
                return Failure(Cause.EXCEPTION, shorten(str(error), 600), place=place)
            case KeyboardInterrupt():
                return Failure(Cause.TIME, "Hai fermato la cella: era arrivata qui.", place=place)
            case SystemExit():
                return failure_for(Loss.EXIT, place)
            case MemoryError():
                return Failure(
                    Cause.MEMORY, "Memoria esaurita: qui serve troppo spazio.", place=place
                )
            case NotImplementedError():
                what = place.function if place else "Questa parte"
                return Failure(Cause.UNWRITTEN, f"{what} è ancora da scrivere.", place=place)
            case SyntaxError() if error.filename in self.files or not place:
                file = error.filename if error.filename in self.files else running
                place = self.place(str(file), error.lineno or 1, column=error.offset or 0)
                message = explain_syntax(name, error.msg, place.text)
                return Failure(Cause.SYNTAX, message, place=place)
        own = (f.f_code.co_filename for f, _ in frames if f.f_code.co_filename in self.files)
        return self._raised(error, place, next(own, running))

    def _raised(self, error: BaseException, place: Place | None, file: str) -> Failure:
        """The mistake may be in another cell, so those that define something are read as one."""
        name = type(error).__name__
        is_plain = isinstance(error, NameError | AttributeError)
        said = str(error) if is_plain else traceback.format_exception_only(error)[-1]
        text = shorten((said if is_plain else said.partition(": ")[2]).strip(), 300)
        is_cell = not self.files[file].label.endswith(".py")
        others = dict.fromkeys(self._homes.values() if is_cell else ())
        files = [*(other for other in others if other != file), file]
        lines = [(f, n) for f in files for n in range(1, self.files[f].text.count("\n") + 2)]
        whole = "\n".join(self.files[each].text for each in files)
        known = dir(error.obj) if isinstance(error, AttributeError) else ()
        message, line = explain_error(name, text, whole, place.text if place else "", known)
        failure = Failure(Cause.EXCEPTION, message, place=place, error_type=name, error_text=text)
        if type(error) is NameError and is_cell:
            return replace(failure, message=f"{message}\n{_RUN_THOSE_ABOVE}")
        return replace(failure, place=self.place(*lines[line - 1])) if line else failure
