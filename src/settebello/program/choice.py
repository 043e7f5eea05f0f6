"""Choosing which of a student's files is the work."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from settebello.program.assignment import Assignment
from settebello.program.file_names import is_course_material, is_named_after
from settebello.program.model import Program
from settebello.program.modules import Modules, Source, files_beside, is_module_name
from settebello.program.notebook import NotebookCode

_MOST_LISTED = 4
_MOST_CANDIDATES = 50
# Why the first candidate beats the second: one reason for each item of `Chooser._rank`.
_REASONS = (
    "è diverso dallo scheletro",
    "ha più parti svolte",
    "ha il nome richiesto",
    "ha il nome più simile a quello richiesto",
    "è un file .py e non un notebook",
    "sta nella cartella più esterna",
)


@dataclass(frozen=True)
class Candidate:
    main: Source
    modules: tuple[Source, ...]

    @cached_property
    def defined(self) -> dict[str, str]:
        parts = (*self.modules, self.main)
        return {name: text for part in parts for name, text in part.defined.items()}


class Chooser:
    def __init__(self, assignment: Assignment, sources: dict[str, str]) -> None:
        self._assignment = assignment
        self.sources = [Source(PurePosixPath(path), text) for path, text in sources.items()]
        self._modules = Modules(self.sources)

    def candidates(self) -> list[Candidate]:
        """The files that could be the work, best first."""
        assignment = self._assignment
        likely = [
            source
            for source in self.sources
            if source.text.strip()
            and not is_course_material(source.path)
            and (
                assignment.required & source.defined.keys()
                or is_named_after(assignment.module, source.path.name)
            )
        ]
        likely.sort(key=lambda source: not is_named_after(assignment.module, source.path.name))
        del likely[_MOST_CANDIDATES:]
        found = [self.candidate(source) for source in likely]
        found = [c for c in found if assignment.could_be(c.main.path.name, c.main.text, c.defined)]
        if len(found) > 1:
            # A file that imports the exercise's module builds on it, and cannot take its place.
            hubs = {c.main.path.parent for c in found if c.main.module_name == assignment.module}
            found.sort(key=self._rank, reverse=True)
            found.sort(key=lambda c: c.main.path.parent in hubs and self._builds_on_module(c))
        return found

    def candidate(self, source: Source) -> Candidate:
        return Candidate(source, self._needed_by(source, source.imports))

    def _builds_on_module(self, candidate: Candidate) -> bool:
        main, module = candidate.main, self._assignment.module
        return main.path.name != f"{module}.py" and module in main.imports

    def assemble(self, candidates: list[Candidate]) -> tuple[Program, list[str]]:
        """The best candidate as a program, with the notices that explain it to the teacher."""
        program, notices = self.program(candidates)
        # An assignment comes as a file and as a notebook, and one of the two is left as it was.
        best, *rest = candidates
        written = [rival for rival in rest if not self._is_untouched(rival)]
        why = self.explain([best, *written], program, "corretto")
        return program, [why, *notices] if why else notices

    def _is_untouched(self, candidate: Candidate) -> bool:
        assignment, defined = self._assignment, candidate.defined
        is_whole = assignment.required <= defined.keys() <= assignment.names
        return is_whole and not assignment.is_changed(defined)

    def program(self, candidates: list[Candidate]) -> tuple[Program, list[str]]:
        """The first candidate with its modules, and a notice for each that it did not import."""
        best, module = candidates[0], self._assignment.module
        main, folder = best.main, best.main.path.parent
        text, modules, notices = main.text, list(best.modules), []
        for source, lent in self._lenders(best, candidates).items():
            dotted = ".".join((*source.path.parent.relative_to(folder).parts, source.module_name))
            text += f"\nfrom {dotted} import {', '.join(lent)}\n"
            modules += [source, *self._needed_by(main, source.imports)]
            if source not in best.modules:
                notices.append(f"Ho preso {', '.join(lent)} da «{source.path.name}».")
        files = files_beside(main, modules)
        if is_module_name(main.module_name) and any(
            main.module_name in source.imports for source in modules
        ):
            alias = f"import sys, {module}\nsys.modules[__name__] = {module}\n"
            files[f"{main.module_name}.py"] = alias
        files[f"{module}.py"] = str(text)
        cells = main.text.cells if isinstance(main.text, NotebookCode) else ()
        return Program(module, files, main.path.name, cells), notices

    def _needed_by(self, main: Source, words: set[str]) -> tuple[Source, ...]:
        return self._modules.needed_by(main, words, but=self._assignment.module)

    def _lenders(self, best: Candidate, candidates: list[Candidate]) -> dict[Source, list[str]]:
        """Modules that define names which the main file neither defines nor imports."""
        main, names = best.main, self._assignment.names
        missing = names - main.defined.keys() - main.imports
        neighbours = [
            other.main
            for other in candidates[1:]
            if other.main.path.parent == main.path.parent
            and other.main.path.suffix == ".py"
            and not names & other.main.defined.keys() & best.defined.keys()
        ]
        lenders = {}
        for source in (*best.modules, *neighbours):
            lent = missing & source.defined.keys()
            name = source.module_name
            if lent and is_module_name(name) and name != self._assignment.module:
                lenders[source] = sorted(lent)
                missing -= lent
        return lenders

    def _rank(self, candidate: Candidate) -> tuple[int, ...]:
        assignment, main = self._assignment, candidate.main
        return (
            assignment.is_changed(candidate.defined),
            assignment.parts_written(candidate.defined),
            main.path.name == f"{assignment.module}.py",
            is_named_after(assignment.module, main.path.name),
            not main.is_notebook,
            -len(main.path.parts),
        )

    def explain(self, candidates: list[Candidate], program: Program, done: str) -> str:
        """Why the first was `done` (a past participle) and not another; "" if it had no rival."""
        best, *rest = candidates
        if not (rivals := [c for c in rest if not _is_part_of(program, best.main, c.main)]):
            return ""
        ranks = zip(_REASONS, self._rank(best), self._rank(rivals[0]), strict=True)
        reason = next((why for why, a, b in ranks if a > b), "viene prima in ordine alfabetico")
        others = ", ".join(f"«{rival.main.path}»" for rival in rivals[:_MOST_LISTED])
        if len(rivals) > _MOST_LISTED:
            others += f" e altri {len(rivals) - _MOST_LISTED}"
        return (
            f"Più file potevano essere il lavoro: ho {done} «{best.main.path}», "
            f"perché {reason}. Non ho {done} {others}."
        )


def _is_part_of(program: Program, main: Source, other: Source) -> bool:
    if other.is_notebook or not other.path.is_relative_to(main.path.parent):
        return False
    [(name, text)] = files_beside(main, [other]).items()
    return name != f"{program.module}.py" and program.files.get(name) == text
