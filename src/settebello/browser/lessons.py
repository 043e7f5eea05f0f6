"""The cells of a lesson. Those of one lesson share a console, and so their variables."""

import json
from functools import lru_cache

from settebello.browser import checking
from settebello.browser.console import Console
from settebello.browser.lesson_shell import RICH, lesson_shell
from settebello.browser.shell import Command
from settebello.lessons.lesson import seconds_for
from settebello.practice.markup import as_html
from settebello.practice.notebook import level_to_reach
from settebello.practice.progress import Progress
from settebello.text import html_text

_consoles: dict[str, Console] = {}


def run(lesson: str, code: str, file: str, exercise: str, source: str) -> dict[str, object]:
    """A `Reply` of web/lessons/lesson.ts. `source` is the editor's text."""
    if lesson not in _consoles:
        forget()
        _consoles[lesson] = Console(lesson_shell)
    console = _consoles[lesson]
    _give_work(console, f"{exercise}.py", source)
    reply = console.run(Command(code, file, False, []), seconds_for(code))
    outputs = [
        json.loads(text) if kind == RICH else {"kind": "text", "text": text}
        for kind, text in reply["output"]
    ]
    if stop := reply["failure"]:
        line = next(iter(stop["lines"]), 0)
        outputs.append(
            {"kind": "failure", "html": stop["html"], "file": stop["file"], "line": line}
        )
    return {"outputs": outputs, "stopped": bool(stop)}


def forget() -> None:
    """Each console holds a copy of Python's memory, so only the open lesson has one."""
    while _consoles:
        _consoles.popitem()[1].channel.close()


def progress(level: str | None) -> str:
    """What `controlla` shows in a notebook, for the tests that the page has just run."""
    exercise, program, tested = checking.latest
    up_to, notice = level_to_reach(exercise, level)
    above = notice and f"<p>{html_text(notice)}</p>"
    return above + as_html(Progress.of(exercise, program, tested, up_to))


@lru_cache(maxsize=1)
def _give_work(console: Console, file: str, source: str) -> None:
    console.run(Command(source, file, False, []))
