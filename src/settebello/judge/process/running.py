"""Which of the student's long loops and watched functions are running, as the trace tells it.

A worker that lies here changes only which of its own limits applies, up to the full one.
"""

import json
from typing import NamedTuple

from settebello.judge.protocol import RUNNING, Site, WireError, checked


class Running(NamedTuple):
    serial: int
    file: str
    function: str
    loop: int
    line: int

    @property
    def site(self) -> Site:
        return Site(self.file, self.function, self.loop)


class Note(NamedTuple):
    # The most steps that one counted run has taken.
    most_steps: int
    # Outermost first.
    running: list[Running]


def last_note(trace: str) -> Note:
    _, found, rest = trace.rpartition("\n")[0].rpartition(RUNNING)
    try:
        note = checked(Note, json.loads(rest.partition("\n")[0]) if found else [0, []])
        return Note(note.most_steps, [checked(Running, fields) for fields in note.running])
    except (ValueError, RecursionError, WireError):
        return Note(0, [])
