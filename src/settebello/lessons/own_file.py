"""The student's own file, loaded into a lesson for a simulation."""

import ast
import sys
from collections.abc import Callable
from types import ModuleType, TracebackType
from typing import Any

from settebello.judge.model import Cause
from settebello.lessons.lesson import Explanation, insistent, lesson
from settebello.lessons.sources import Source

_NOT_YET = "Qui apparirà il tuo grafico: prima completa il livello avanzato."
_UNDER_MAIN = 'Il codice di prova e di gioco va sotto if __name__ == "__main__":'


def _saved(exercise: str) -> Source:
    """The file that `prova` would test. Its other modules are read afresh too."""
    from settebello.exercises import find_exercise
    from settebello.practice.work import require_work

    work = require_work(find_exercise(exercise))
    if (folder := str(work.path.parent)) not in sys.path:
        sys.path.append(folder)
    for file in work.program.files:
        name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if str(getattr(sys.modules.get(name), "__file__", "")).startswith(folder):
            del sys.modules[name]
    return Source(work.program.main_name, work.program.files[f"{exercise}.py"])


# The page gives its editor's text instead.
read: Callable[[str], Source] = _saved


class _OwnFile:
    """It loads at first use, inside the `with`, so that any failure ends the block."""

    def __init__(self, exercise: str) -> None:
        self._exercise = exercise
        self._module: ModuleType | None = None

    def __enter__(self) -> "_OwnFile":
        return self

    def __getattr__(self, name: str) -> Any:
        self._module = self._module or self._load()
        if name not in vars(self._module):
            print(f"Nel tuo file non c'è ancora «{name}».")
            raise NotImplementedError
        return vars(self._module)[name]

    def _load(self) -> ModuleType:
        file, source = f"{self._exercise}.py", read(self._exercise)
        lesson.sources.files[file] = source
        module = sys.modules[self._exercise] = ModuleType(self._exercise)
        module.__file__ = file
        exec(compile(insistent(ast.parse(source.text, file)), file, "exec"), vars(module))
        return module

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if error is None:
            return False
        failure = lesson.explain(error)
        if failure.cause is Cause.UNWRITTEN:
            print(_NOT_YET)
            return True
        print("La simulazione si è fermata.")
        lesson.show(Explanation(failure))
        if not self._module and failure.cause in (Cause.INPUT, Cause.EXIT, Cause.TIME):
            print(_UNDER_MAIN)
        return True


def tuo_codice(esercizio: str) -> _OwnFile:
    """Il tuo file, così com'è ora: `with tuo_codice("scopa") as mio:` e poi `mio.Partita()`."""
    return _OwnFile(esercizio)
