"""A part that the skeleton leaves out whole is still to write, and is not a name gone missing."""

import re
from dataclasses import replace
from functools import cached_property

from settebello.exercises import Exercise
from settebello.judge.model import Cause, Failure
from settebello.messages.slips.spelling import closest
from settebello.program.model import Program
from settebello.program.outline import bare


class NotBegun:
    def __init__(self, exercise: Exercise, program: Program) -> None:
        self._exercise, self._program = exercise, program

    def told(self, failure: Failure) -> Failure:
        if failure.cause is not Cause.MISSING or failure.missing_name not in self._absent:
            return failure
        return replace(
            failure,
            cause=Cause.UNWRITTEN,
            message=f"{self._absent[failure.missing_name]} è ancora da scrivere.",
            place=None,
            suspects=(),
        )

    @cached_property
    def _absent(self) -> dict[str, str]:
        """What the manifest asks for and nobody has defined, not even misspelt, by its own name."""
        source = "\n".join(self._program.files.values())
        given = _defined(self._exercise.skeleton_text())
        asked = {
            part: ".".join(name.split(".")[:count])
            for level in self._exercise.whole.levels
            for name in level.names
            for count, part in enumerate(name.split("."), 1)
        }
        written = _defined(source)
        return {
            part: name
            for part, name in asked.items()
            if source.strip()
            and part not in given | written
            and not closest(part, written - asked.keys())
        }


def _defined(source: str) -> set[str]:
    return set(re.findall(r"^[ \t]*(?:class|def)[ \t]+(\w+)", bare(source), re.M))
