"""The work in a student's folder: the file that would be marked if the folder were handed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from settebello.exercises import Exercise
from settebello.program.assignment import Assignment, likely_skeleton
from settebello.program.cells import NotebookCode, joined
from settebello.program.choice import Candidate, Chooser
from settebello.program.file_names import is_named_after
from settebello.program.folder import Folder, is_project
from settebello.program.model import Program
from settebello.program.modules import Source
from settebello.program.notebook import executed_code
from settebello.program.outline import definitions

CELLS = "celle del notebook"
_MASTER = re.compile(r"^[ \t]*#+ BEGIN\sSOLUTION", re.M)


@dataclass(frozen=True)
class Work:
    program: Program
    path: Path
    # Which file it is and why, unless it is the usual one; and what else the student should know.
    notices: tuple[str, ...] = ()
    # Whether it is more than the skeleton.
    begun: bool = True


def holds_work(exercise: Exercise, path: Path) -> bool:
    """Whether the exercise is in this very folder, under any name, even if unreadable."""
    usual = path / f"{exercise.name}.py"
    folder = Folder.around(usual, below=False)
    damaged = any(is_named_after(exercise.name, Path(key).name) for key in folder.problems)
    return damaged or bool(_choice(_assignment(exercise, folder), folder, usual)[1])


def work_in(exercise: Exercise, path: Path, history: Sequence[str] = ()) -> Work:
    """`history` is the cells that a kernel has run: they are newer than their saved notebook."""
    usual = path / f"{exercise.name}.py"
    folder = Folder.around(usual)
    assignment = _assignment(exercise, folder)
    executed = executed_code(history)
    running = _add_executed(executed, folder, usual, assignment)
    chooser, candidates = _choice(assignment, folder, usual, running)
    if not (candidates and candidates[0].is_begun(assignment)):
        # Beside an untouched skeleton, the file that could not be read is probably the work.
        for key, problem in folder.problems.items():
            if is_named_after(exercise.name, Path(key).name):
                raise problem
    best, *others = candidates or [chooser.candidate(folder.source(usual))]
    file = folder.file(best.main.path)
    tested = (
        chooser.candidate(chooser.source(best.main.path, executed)) if file == running else best
    )
    program, notices = chooser.program([tested, *others])
    why = chooser.explain([best, *others], program, "usato")
    if file == running:
        program = replace(program, shown_as=CELLS)
        if why and any(other.is_begun(assignment) for other in others):
            notices.insert(0, why)
    elif file != usual:
        notices.insert(0, why or f"Ho usato «{best.main.path}»: è il file con l'esercizio.")
    beside = (why for key, why in folder.problems.items() if folder.file(key).parent == path)
    return Work(program, file, (*notices, *map(str, beside)), tested.is_begun(assignment))


def program_at(exercise: Exercise, file: Path) -> Program:
    """With this as the main file, whichever would have been chosen."""
    here = Path.cwd().resolve()
    is_inside = here in file.parent.parents and is_project(here, exercise.name)
    folder = Folder.around(file, top=here if is_inside else None)
    path = folder.source(file).path
    chooser, candidates = _choice(_assignment(exercise, folder), folder, file)
    main = next(source for source in chooser.sources if source.path == path)
    others = [other for other in candidates if other.main.path != main.path]
    return chooser.program([chooser.candidate(main), *others])[0]


def _assignment(exercise: Exercise, folder: Folder) -> Assignment:
    known = exercise.skeleton.is_file()
    return Assignment(exercise, "" if known else likely_skeleton(folder.sources.values()))


def _choice(
    assignment: Assignment, folder: Folder, *meant: Path | None
) -> tuple[Chooser, list[Candidate]]:
    """A teacher's master, told by its markers, is a candidate only if it is one of `meant`."""
    chooser = Chooser(assignment, folder.sources, folder.data)
    return chooser, [
        candidate
        for candidate in chooser.candidates()
        if folder.file(candidate.main.path) in meant or not _MASTER.search(candidate.main.text)
    ]


def _add_executed(
    code: NotebookCode, folder: Folder, usual: Path, assignment: Assignment
) -> Path | None:
    """Put what a kernel has run after the saved cells, some of which it may not have reached.

    A kernel does not know its notebook: it is the one that has most in common with it.
    """
    executed = definitions(code)
    if not assignment.required & executed.keys():
        return None

    def likeness(key: str) -> tuple[int, bool]:
        saved = definitions(folder.sources[key])
        same = sum(saved.get(name, "").strip() == text.strip() for name, text in executed.items())
        return same, is_named_after(assignment.module, Path(key).name)

    notebooks = [
        key
        for key, text in folder.sources.items()
        if Source(PurePosixPath(key), text).is_notebook
        and folder.file(key).parent == folder.path
        and assignment.required & definitions(text).keys()
    ]
    key = max(notebooks, key=likeness, default=folder.key(usual.with_suffix(".ipynb")))
    saved = folder.sources.get(key)
    pieces = saved.pieces if isinstance(saved, NotebookCode) else ()
    folder.sources[key] = joined((*pieces, *code.pieces))
    return folder.file(key)
