"""Choosing which of a student's files is the work."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from settebello.program.assembly import assembled
from settebello.program.assignment import Assignment
from settebello.program.cells import NotebookCode, as_project
from settebello.program.data import DataFile
from settebello.program.file_names import is_course_material, is_draft, is_named_after
from settebello.program.model import Program
from settebello.program.modules import Modules, Needed, Source, is_module_name

_MOST_LISTED = 4
_MOST_CANDIDATES = 50
# Why the first candidate beats the second: one reason for each item of `Chooser._rank`.
_REASONS = (
    "è diverso dallo scheletro",
    "ha più parti svolte",
    "l'altro ha il nome di una bozza o di una vecchia copia",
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

    def is_begun(self, assignment: Assignment) -> bool:
        return assignment.is_changed(self.main.text, self.defined)


class Chooser:
    def __init__(
        self,
        assignment: Assignment,
        sources: Mapping[str, str],
        data: Mapping[str, DataFile] | None = None,
    ) -> None:
        self._assignment = assignment
        self._data = data or {}
        self.sources = [self.source(PurePosixPath(path), text) for path, text in sources.items()]
        self._modules = Modules(self.sources)

    def source(self, path: PurePosixPath, text: str) -> Source:
        if isinstance(text, NotebookCode):
            return Source(path, *as_project(text, self._assignment.module, self._assignment.names))
        return Source(path, text)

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
                or is_named_after(assignment.module, source.name)
                or source.written_modules
                or not assignment.required
            )
        ]
        likely.sort(key=lambda source: not is_named_after(assignment.module, source.name))
        del likely[_MOST_CANDIDATES:]
        found = [self.candidate(source) for source in likely]
        found = [c for c in found if assignment.could_be(c.main.name, c.main.text, c.defined)]
        if len(found) > 1:
            # A file that imports the exercise's module builds on it, and cannot take its place.
            hubs = {
                c.main.path.parent
                for c in found
                if c.main.path.stem == assignment.module and not c.main.is_notebook
            }
            found.sort(key=self._rank, reverse=True)
            found.sort(key=lambda c: c.main.path.parent in hubs and self._builds_on_module(c))
        return found

    def candidate(self, source: Source) -> Candidate:
        return Candidate(source, tuple(self._needed_by(source)))

    def _builds_on_module(self, candidate: Candidate) -> bool:
        main, module = candidate.main, self._assignment.module
        imported = (each.module for each in main.import_statements)
        return main.path.name != f"{module}.py" and module in imported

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
        adds_nothing = defined.keys() <= assignment.names
        return adds_nothing and assignment.is_untouched(candidate.main.text, defined)

    def program(self, candidates: list[Candidate]) -> tuple[Program, list[str]]:
        """The first candidate with its modules, and a notice for each that it did not import."""
        best = candidates[0]
        needed, notices = self._needed_by(best.main), []
        lenders = self._lenders(best, candidates)
        for source, lent in lenders.items():
            needed = {source: source.path.parent, **self._needed_by(best.main, source), **needed}
            if source not in best.modules:
                notices.append(f"Ho preso {', '.join(lent)} da «{source.path.name}».")
        program, left_out = assembled(
            self._assignment.module, best.main, needed, self._data, lenders
        )
        return program, [*notices, *left_out]

    def _needed_by(self, main: Source, start: Source | None = None) -> Needed:
        return self._modules.needed_by(main, start, but=self._assignment.module)

    def _lenders(self, best: Candidate, candidates: list[Candidate]) -> dict[Source, list[str]]:
        """Modules that define names which the main file neither defines nor imports."""
        main, names = best.main, self._assignment.names
        missing = names - main.defined.keys() - {each.bound for each in main.import_statements}
        others = [
            other.main
            for other in candidates[1:]
            if missing & other.main.defined.keys()
            and other.main.path.suffix == ".py"
            and not names & other.main.defined.keys() & best.defined.keys()
        ]
        neighbours = [other for other in others if self._go_together(main, other)]
        lenders = {}
        for source in (*best.modules, *neighbours):
            lent = missing & source.defined.keys()
            is_namesake = source.path == main.path.with_name(f"{self._assignment.module}.py")
            if lent and is_module_name(source.module_name) and not is_namesake:
                lenders[source] = sorted(lent)
                missing -= lent
        return lenders

    def _go_together(self, one: Source, other: Source) -> bool:
        """In one folder, or imported by one file such as `main.py`."""
        return one.path.parent == other.path.parent or any(
            {one, other} <= {entry, *self._modules.needed_by(entry)}
            for entry in self.sources[:_MOST_CANDIDATES]
        )

    def _rank(self, candidate: Candidate) -> tuple[int, ...]:
        assignment, main = self._assignment, candidate.main
        parts = assignment.parts_written(candidate.defined)
        return (
            candidate.is_begun(assignment),
            parts > 0,
            parts > 0 and not is_draft(assignment.module, main.path),
            parts,
            main.path.name == f"{assignment.module}.py",
            is_named_after(assignment.module, main.name),
            not main.is_notebook,
            -len(main.path.parts),
        )

    def explain(self, candidates: list[Candidate], program: Program, done: str) -> str:
        """Why the first was `done` (a past participle) and not another; "" if it had no rival."""
        best, *rest = candidates
        if not (rivals := [c for c in rest if not _is_part_of(program, c.main)]):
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


def _is_part_of(program: Program, other: Source) -> bool:
    modules = (item for item in program.files.items() if item[0] != f"{program.module}.py")
    return any(
        text == other.text and PurePosixPath(name).stem == other.module_name
        for name, text in modules
    )
