"""Recognising an exercise in a source file, and how much of it has been written."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root, list_exercises
from settebello.program.code import (
    code_lines,
    compiles,
    count_stubs,
    ready_made,
    without_docstrings,
    written_parts,
)
from settebello.program.file_names import is_named_after
from settebello.program.outline import bare, definitions

# A file is renamed more easily than its skeleton's text is replaced.
_WEIGHT_OF_WORDING = 2


def _top_level_names(exercise: Exercise) -> set[str]:
    return {name.partition(".")[0] for level in exercise.levels for name in level.names}


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text, re.IGNORECASE))


def _wording(skeleton: str) -> set[str]:
    """Its comments, docstrings and constants: lines that no student writes by chance."""
    lines = zip(skeleton.split("\n"), bare(skeleton).split("\n"), strict=False)
    given = (line for line, code in lines if re.fullmatch(r'[\s"]*|[A-Z_]+ ?[:=].*', code))
    return {line.strip() for line in given if re.search(r"\w", line)}


class Assignment:
    def __init__(self, exercise: Exercise, skeleton: str = "") -> None:
        """`skeleton` stands in for the exercise's own, where that is not installed."""
        self.exercise = exercise
        self.module = exercise.name
        self.required = _top_level_names(exercise.whole)
        skeleton = exercise.skeleton_text(otherwise=skeleton)
        self._skeleton_lines = code_lines(skeleton)
        self._in_skeleton = _top_level_names(exercise) & definitions(skeleton).keys()
        self._wording = _wording(skeleton)
        self._stubs = {name: count_stubs(text) for name, text in definitions(skeleton).items()}
        self._given = {name: ready_made(text) for name, text in definitions(skeleton).items()}
        # Also what the skeleton gives ready-made, such as an exception class.
        self.names = self.required | set(self._stubs)

    def is_untouched(self, source: str, defined: Mapping[str, str]) -> bool:
        """The skeleton as it was given, which may define only some of the names, or none."""
        if not self._in_skeleton:
            return not self._has_new_code(source) and not self.is_changed(source, defined)
        return self._in_skeleton <= defined.keys() and not self.is_changed(source, defined)

    def _has_new_code(self, text: str) -> bool:
        return bool(code_lines(without_docstrings(text)) - self._skeleton_lines)

    def is_changed(self, source: str, defined: Mapping[str, str]) -> bool:
        """Whether these definitions differ from the skeleton's in more than comments.

        Docstrings are comments too: a student may have an earlier wording of the skeleton.
        """
        if not self.required:  # a whole program, which need define nothing
            return self._has_new_code(source)
        new_code = any(self._has_new_code(defined[name]) for name in self.required & defined.keys())
        return new_code or self.parts_written(defined) > 0

    def parts_written(self, defined: Mapping[str, str]) -> int:
        """How many of the skeleton's gaps are filled. An outline of `pass` fills none."""
        return sum(self._filled(name, defined[name]) for name in self.required & defined.keys())

    def _filled(self, name: str, definition: str) -> int:
        own = [part for part in written_parts(definition) if part not in self._given.get(name, ())]
        gaps = self._stubs.get(name) or len(own)  # with no stub given, each written part counts
        return max(0, min(len(own), gaps - count_stubs(definition)))

    def could_be(self, file_name: str, source: str, defined: Mapping[str, str]) -> bool:
        if self.other_exercise(file_name, source, defined):
            return False
        if self.required & defined.keys() or not self.required:
            return True
        # Where the skeleton defines nothing, work that is barely begun holds none of the names.
        if not self._in_skeleton and self._wording & set(map(str.strip, source.split("\n"))):
            return True
        # With the right file name, misspelt or broken work is still an attempt at this exercise.
        mention = rf"\b({'|'.join(map(re.escape, self.required))})\b"
        return is_named_after(self.module, file_name) and bool(
            re.search(mention, source, re.IGNORECASE) or not compiles(source)
        )

    def is_renamed_attempt(self, file_name: str, source: str, defined: Mapping[str, str]) -> bool:
        """Work on this exercise whose classes and functions have names of the student's own."""
        if not defined or self.other_exercise(file_name, source, defined):
            return False
        mentioned = sum(_mentions(source, name) for name in self.required)
        if mentioned > 1 or _mentions(source, self.module):
            return True
        wants_classes = any(name[0].isupper() for name in self.required)
        has_classes = any(text.startswith("class") for text in defined.values())
        return _mentions(file_name, self.module) and (has_classes or not wants_classes)

    def other_exercise(self, file_name: str, source: str, defined: Mapping[str, str]) -> str:
        """The title of the exercise that this file belongs to, if it is not ours."""
        for other in self._others:
            if self.required <= defined.keys() and self.required - other.required:
                continue
            for_us, for_them = self._signs(other, file_name, source, defined)
            # One name in common with an unlike exercise, such as `Partita`, is chance.
            is_enough = for_them > 1 or self._is_like(other) or _mentions(file_name, other.module)
            if for_them > for_us and is_enough:
                return self._title_of(other)
        return ""

    def look_alike(self, file_name: str, source: str, defined: Mapping[str, str]) -> str:
        """The title of a similar exercise, such as the other row's, that this file may be too."""
        for other in filter(self._is_like, self._others):
            for_us, for_them = self._signs(other, file_name, source, defined)
            if for_them or not for_us:
                return self._title_of(other)
        return ""

    def _title_of(self, other: "Assignment") -> str:
        title = other.exercise.title
        return f"{title} ({other.module})" if title == self.exercise.title else title

    def _is_like(self, other: "Assignment") -> bool:
        return 2 * len(self.required & other.required) >= len(self.required) > 0

    def _signs(
        self, other: "Assignment", file_name: str, source: str, defined: Mapping[str, str]
    ) -> tuple[int, int]:
        """How much speaks for this exercise, and how much for the other."""
        lines = {line.strip() for line in source.split("\n")}

        def signs(one: Assignment, rival: Assignment) -> int:
            kept = len((one._wording - rival._wording) & lines)
            kept_of_rival = len((rival._wording - one._wording) & lines)
            # `conti_b.py` does not speak for `conti`.
            name = file_name.lower()
            name = name if rival.module in one.module else name.replace(rival.module, "/")
            return (
                len((one.required - rival.names) & defined.keys())
                + _mentions(name, one.module)
                + (not self._is_like(other) and _mentions(source, one.module))
                + _WEIGHT_OF_WORDING * (kept > kept_of_rival)
            )

        return signs(self, other), signs(other, self)

    @cached_property
    def _others(self) -> list["Assignment"]:
        root = self.exercise.root
        try:
            exercises = list_exercises(None if root == bundled_root() else root)
        except UserError:  # an unrelated, half-written exercise must not stop the grading
            exercises = list_exercises()
        return [Assignment(other) for other in exercises if other.name != self.module]


def likely_skeleton(sources: Iterable[str]) -> str:
    """The least written version of each definition: of file and notebook, one is left as it was."""
    found = [item for source in sources for item in definitions(source).items()]
    found.sort(key=lambda item: (count_stubs(item[1]), -len(item[1])))
    return "\n".join(text for text in dict(found).values() if count_stubs(text))
