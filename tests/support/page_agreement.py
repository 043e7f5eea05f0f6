"""What `prova` says of a program, in the form in which the page receives it."""

import re
import sys

from settebello.browser.checking import verdict_of
from settebello.practice.progress import Progress
from settebello.practice.work import run_work
from settebello.program.work import work_in
from settebello_docente.authoring.mistakes import known_mistakes
from support.beginner_errors import RUNTIME, SYNTAX

_PAGE_PYTHON = (3, 14)
_PYTHON_SAYS = re.compile(r'<p class="soft">Python dice: .*?</p>')


def known_programs(exercise):
    slips = {
        slip.name: slip.source() for slip in SYNTAX + RUNTIME if slip.exercise == exercise.name
    }
    return {mistake.name: mistake.source for mistake in known_mistakes(exercise)} | slips


def by_prova(judge, exercise, source, folder):
    (folder / f"{exercise.name}.py").write_text(source, encoding="utf-8")
    work = work_in(exercise, folder)
    return verdict_of(Progress.of(exercise, work.program, run_work(judge, exercise, work)))


def comparable(verdict):
    """Without the quotation of Python's own words, which change with its version."""
    if sys.version_info[:2] == _PAGE_PYTHON or not verdict["step"]:
        return verdict
    html = _PYTHON_SAYS.sub("", verdict["step"]["html"])
    return verdict | {"step": verdict["step"] | {"html": html}}
