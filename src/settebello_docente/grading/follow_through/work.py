"""What a student has written of the model's parts, read from the outline alone."""

import re
from difflib import SequenceMatcher

from settebello.program.model import Program
from settebello.program.outline import Function, bare, outline_of
from settebello_docente.grading.follow_through.solution import Part, Solution

_PLACEHOLDER = re.compile(r"pass|\.\.\.|raise NotImplementedError\b.*")
_ASSIGNED = re.compile(r"\bself\.(\w+)\s*(?::[^=]*)?=(?!=)")
_ALIKE, _NEARLY = 0.6, 0.8
_MAX_ATTRIBUTES = 30


class Work:
    def __init__(self, program: Program, solution: Solution) -> None:
        self._solution = solution
        # By dotted name: the code of each function, its `def` line first.
        self.code: dict[str, list[str]] = {}
        self.function_at: dict[tuple[str, int], str] = {}
        main = f"{program.module}.py"
        for file in sorted(program.files, key=main.__eq__):
            lines = bare(program.files[file]).split("\n")
            for name, function in _functions(program.files[file]).items():
                self.code[name] = [lines[function.line - 1], *dict(function.lines).values()]
                for shown in {file, program.main_name if file == main else file}:
                    numbers = (function.line, *dict(function.lines))
                    self.function_at |= {(shown, number): name for number in numbers}
        self._skeleton = _functions(solution.skeleton)

    def lacks(self, part: Part) -> bool:
        return not part.is_class and part.name not in self.code

    def left_blank(self, part: Part) -> bool:
        return not part.is_given and part.name in self.code and not self._is_written(part.name)

    def levels_begun(self) -> set[int]:
        """Those with a part that the student has written, if only under a name nearly right."""
        parts = self._solution.parts
        written = list(filter(self._is_written, self.code))
        others = [name for name in written if name not in parts]
        return {
            part.level
            for part in parts.values()
            if not part.is_given
            and (
                part.name in written
                or (self.lacks(part) and any(_is_nearly(part, name) for name in others))
            )
        }

    def _is_written(self, name: str) -> bool:
        header, *body = self.code[name]
        body += filter(None, [header.partition("):")[2].strip()])
        real = [line for line in body if not _PLACEHOLDER.fullmatch(line)]
        given = dict(f.lines).values() if (f := self._skeleton.get(name)) else ()
        return bool(real) and (real == body or any(line not in given for line in real))

    def private_attributes(self, owner: str) -> list[str]:
        if (model := self._solution.classes.get(owner)) is None:
            return []
        code = (line for n, c in self.code.items() if n.startswith(f"{owner}.") for line in c)
        names = dict.fromkeys(name for line in code for name in _ASSIGNED.findall(line))
        public = {*model.public_attributes, *model.members}
        return [name for name in names if name not in public][:_MAX_ATTRIBUTES]

    def spelling(self, owner: str) -> dict[str, str]:
        """A guess at the student's name for each private attribute. The tests then try it."""
        if (model := self._solution.classes.get(owner)) is None:
            return {}
        ours = model.private_attributes
        # One that only backs a property holds something else.
        theirs = [
            name
            for name in self.private_attributes(owner)
            if name.lstrip("_") not in model.public_attributes
        ]
        found: dict[str, str] = {}
        for score, a, b in sorted((likeness(a, b), a, b) for a in ours for b in theirs)[::-1]:
            if score >= _ALIKE and a not in found and b not in found.values():
                found[a] = b
        others = [name for name in theirs if name not in found.values()]
        return found | dict(zip([name for name in ours if name not in found], others, strict=False))

    def computes(self, name: str, attribute: str) -> bool:
        """Whether the function assigns it, and does not merely store what it was given."""
        header, *body = self.code.get(name, [""])
        given = re.findall(r"\w+", header)
        assignment = re.compile(rf"\b{re.escape(attribute)}\s*[-+*]?=(?!=)(.*)")
        values = (found[1].strip() for found in map(assignment.search, body) if found)
        return bool(attribute) and any(value not in given for value in values)

    def called_by(self, name: str) -> set[str]:
        """The student's functions whose name this one mentions."""
        words = set(re.findall(r"\w+", " ".join(self.code.get(name, [])[1:])))
        return {other for other in self.code if other.rpartition(".")[2] in words}


def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.strip("_"), other.strip("_")).ratio()


def _is_nearly(part: Part, name: str) -> bool:
    owner, _, member = name.partition(".")
    if part.member:
        is_alike = likeness(part.owner.lower(), owner.lower()) >= _NEARLY
        return is_alike and likeness(part.member, member) >= _NEARLY
    return not member and (part.name in name or likeness(part.name, name.lower()) >= _NEARLY)


def _functions(source: str) -> dict[str, Function]:
    outline = outline_of(source)
    return outline.functions | {
        f"{owner}.{name}": method
        for owner, found in outline.classes.items()
        for name, method in found.methods.items()
    }
