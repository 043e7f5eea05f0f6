"""Recognising an exercise in a source file, and how much of it has been written."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root, list_exercises
from settebello.files import read_text
from settebello.program.code import code_lines, compiles, count_stubs, without_docstrings
from settebello.program.file_names import is_named_after
from settebello.program.outline import definitions


def _top_level_names(exercise: Exercise) -> set[str]:
    return {name.partition(".")[0] for level in exercise.levels for name in level.names}


class Assignment:
    def __init__(self, exercise: Exercise, skeleton: str = "") -> None:
        """`skeleton` stands in for the exercise's own, where that is not installed."""
        self.exercise = exercise
        self.module = exercise.name
        self.required = _top_level_names(exercise)
        if exercise.skeleton.is_file():
            skeleton = read_text(exercise.skeleton)
        self._skeleton_lines = code_lines(skeleton)
        self._stubs = {name: count_stubs(text) for name, text in definitions(skeleton).items()}
        # Also what the skeleton gives ready-made, such as an exception class.
        self.names = self.required | set(self._stubs)

    def is_changed(self, defined: Mapping[str, str]) -> bool:
        """Whether these definitions differ from the skeleton's in more than comments.

        Docstrings are comments too: a student may have an earlier wording of the skeleton.
        """
        texts = (without_docstrings(defined[name]) for name in self.required & defined.keys())
        new_code = any(code_lines(text) - self._skeleton_lines for text in texts)
        return new_code or self.parts_written(defined) > 0

    def parts_written(self, defined: Mapping[str, str]) -> int:
        return sum(
            max(0, self._stubs.get(name, 1) - count_stubs(defined[name]))
            for name in self.required & defined.keys()
        )

    def could_be(self, file_name: str, source: str, defined: Mapping[str, str]) -> bool:
        if self.other_exercise(file_name, defined):
            return False
        if self.required & defined.keys():
            return True
        # With the right file name, misspelt or broken work is still an attempt at this exercise.
        mention = rf"\b({'|'.join(map(re.escape, self.required))})\b"
        return is_named_after(self.module, file_name) and bool(
            re.search(mention, source, re.IGNORECASE) or not compiles(source)
        )

    def other_exercise(self, file_name: str, defined: Mapping[str, str]) -> str:
        """The title of the exercise that this file belongs to, if it is not ours."""
        if self.required <= defined.keys():
            return ""
        for other, theirs in self._others:
            for_them = len((theirs - self.names) & defined.keys())
            for_us = len((self.required - theirs) & defined.keys())
            for_them += is_named_after(other.name, file_name)
            for_us += is_named_after(self.module, file_name)
            if for_them > for_us:
                return other.title
        return ""

    @cached_property
    def _others(self) -> list[tuple[Exercise, set[str]]]:
        root = self.exercise.root
        try:
            exercises = list_exercises(None if root == bundled_root() else root)
        except UserError:  # an unrelated, half-written exercise must not stop the grading
            exercises = list_exercises()
        return [
            (other, _top_level_names(other)) for other in exercises if other.name != self.module
        ]


def likely_skeleton(sources: Iterable[str]) -> str:
    """The least written version of each definition: of file and notebook, one is left as it was."""
    found = [item for source in sources for item in definitions(source).items()]
    found.sort(key=lambda item: (count_stubs(item[1]), -len(item[1])))
    return "\n".join(text for text in dict(found).values() if count_stubs(text))
