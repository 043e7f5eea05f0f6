"""A process's side of a lesson: the console's shell, in the surroundings of a notebook's cells."""

import ast
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from c64card.render import Picture, show
from c64card.render.web import to_data
from settebello.browser.guest import OwnerChannel
from settebello.browser.shell import Command, Shell
from settebello.errors import UserError
from settebello.lessons import own_file
from settebello.lessons.charts import Chart
from settebello.lessons.lesson import Explanation, insistent, lesson
from settebello.lessons.sources import Source

# The kind of output whose text is JSON: an `Output` of web/lessons/outputs.ts.
RICH = "rich"


class _LessonShell(Shell):
    def __init__(self, channel: OwnerChannel, trace_fd: int) -> None:
        super().__init__(channel, trace_fd)
        self._work = Source("", "")
        self._names.update(exit=lesson.exit, quit=lesson.exit)
        lesson.show, own_file.read = self._show, self._read
        sys.path.append(str(Path.cwd()))
        # A process can neither test nor play: it asks the page to.
        _stand_in("settebello.practice", controlla=self._check)
        _stand_in("settebello.games", gioca=self._play)

    def _run_file(self, command: Command) -> None:
        """The editor's text, which runs only if a cell asks for it."""
        self._work = Source(command.file, command.code)
        Path(command.file).write_text(command.code, encoding="utf-8", errors="replace")
        sys.modules.pop(command.file.removesuffix(".py"), None)

    def _run_typed(self, command: Command) -> None:
        code, file, failed = command.code, command.file, True
        lesson.begin(file, Source(file, code), self._names)
        try:
            tree = insistent(ast.parse(code, file))
            shows = tree.body and isinstance(tree.body[-1], ast.Expr) and code.rstrip()[-1] != ";"
            last = tree.body.pop() if shows else None
            exec(compile(tree, file, "exec"), self._names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), file, "eval"), self._names)
                if value is not None:
                    self._show(value)
            failed = False
        except MemoryError:
            raise  # the console then goes back to the memory as it was
        except BaseException as error:
            self._show(Explanation(lesson.explain(error)))
        finally:
            lesson.end(failed=failed)

    def _show(self, *values: object, **options: object) -> None:
        for value in values:
            if (machine := sys.modules.get("c64card.machine")) and isinstance(value, machine.C64):
                value = show(value.frame())
            match value:
                case Picture(frame, scale, border, description):
                    words = " ".join(re.findall(r"[\w?!:.,♠♣♦♥-]+", repr(value)))
                    told = description or f"Schermo del Commodore 64: {words}"
                    self._tell(
                        "picture", frame=to_data(frame), scale=scale, border=border, alt=told
                    )
                case Chart(svg, description):
                    self._tell("chart", svg=svg, alt=description)
                case Explanation(failure):
                    file, line = (at.file, at.line) if (at := failure.place) else ("", 0)
                    self._tell("failure", html=value._repr_html_(), file=file, line=line)
                case _:
                    print(repr(value))

    def _tell(self, kind: str, **fields: object) -> None:
        self._terminal.output.append([RICH, json.dumps({"kind": kind, **fields})])

    def _read(self, exercise: str) -> Source:
        if f"{exercise}.py" != self._work.label:
            raise UserError(
                f"Nell'editor c'è {self._work.label}, non {exercise}.py: "
                "l'esercizio si sceglie in cima alla pagina."
            )
        return self._work

    def _check(self, esercizio: str, livello: str | None = None) -> None:
        self._read(esercizio)
        self._ask_once("progress", level=livello and str(livello))

    def _play(self, esercizio: str, **options: object) -> None:
        self._read(esercizio)
        self._ask_once("game")

    def _ask_once(self, kind: str, **fields: object) -> None:
        self._tell(kind, **fields)
        if (output := self._terminal.output).count(output[-1]) > 1:
            output.pop()


def _stand_in(module: str, **functions: Callable[..., None]) -> None:
    sys.modules[module] = ModuleType(module)
    vars(sys.modules[module]).update(functions)


def lesson_shell(channel: OwnerChannel, trace_fd: int) -> Callable[[], None]:
    return _LessonShell(channel, trace_fd).answer
