"""The check cells of an assignment notebook, which `nbgrader validate` runs too."""

import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root, find_exercise, list_exercises
from settebello.exercises.data_files import named_data
from settebello.exercises.model import MANIFEST
from settebello.judge import Judge, Suite
from settebello.practice.progress import Progress
from settebello.practice.work import find_folder, run_work
from settebello.program.outline import has_definition
from settebello.program.work import Work, work_in
from settebello.text import printable

# `nbgrader validate` cuts longer lines.
_WIDTH = 82


def controlla_compito(esercizio: str, livello: str, suggerimenti: int = 1) -> None:
    """Prova un livello sulle celle che hai eseguito, o sul file .py se hai lavorato lì."""
    try:
        exercise, suite = _exercise_here(esercizio, livello)
        work = _work(exercise, _executed_cells())
        with Judge(suite, workers=1) as judge:
            run = run_work(judge, exercise, work)
    except UserError as error:
        print(printable(str(error)), file=sys.stderr)
        return
    progress = Progress.of(exercise, work.program, run)
    scores = tuple(score for score in progress.scores if score.level.name == livello)
    praise = f"Le prove pubbliche del livello {livello} sono superate."
    # There is no invitation to the game, which one level's tests cannot earn.
    title = f"{exercise.title} ({work.program.shown_as})"
    heading = replace(exercise, game_level="", title=title)
    again = f"controlla_compito({esercizio!r}, {livello!r}, {suggerimenti + 1})"
    progress = replace(progress, exercise=heading, scores=scores, praise=praise)
    _show(progress, suggerimenti, f"in una nuova cella esegui {again}")


def _show(progress: Progress, hints: int, ask: str) -> None:
    from rich.console import Console

    from settebello.practice.terminal import show

    console = Console(force_jupyter=False, color_system=None, width=_WIDTH)
    with console.capture() as text:
        show(console, progress, hints, ask)
    # Only what goes to stderr makes nbgrader call the cell failed and show why.
    print(text.get(), end="", file=sys.stderr if progress.next_step else sys.stdout)


def _exercise_here(name: str, level: str) -> tuple[Exercise, Suite]:
    """The assignment's folder comes first: the teacher's own exercises are installed nowhere."""
    tests = list(Path().glob("test_*.py"))
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch) if tests and Path(MANIFEST).is_file() else None
        if course:
            (folder := course / "esercizi" / name).mkdir(parents=True)
            for path in (Path(MANIFEST), *Path().glob("*.py")):
                shutil.copyfile(path, folder / path.name)
        exercise = find_exercise(name, course)
        suite = exercise.public_suite()
    if course:
        suite = replace(suite, data=named_data(Path(), "\n".join(suite.files.values()), ""))
    # The file here is the student's: only an installed exercise has the skeleton as it was given.
    installed = replace(exercise, root=bundled_root())
    exercise = installed if installed.whole in (e.whole for e in list_exercises()) else exercise
    exercise.level(level)
    others = tuple(f"_{other}.py" for other in exercise.level_names if other != level)
    files = {file: text for file, text in suite.files.items() if not file.endswith(others)}
    return exercise, replace(suite, files=files)


def _executed_cells() -> list[str]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return list(shell.history_manager.input_hist_raw) if shell else []


def _work(exercise: Exercise, history: list[str]) -> Work:
    folder = find_folder(exercise)
    if not folder and not any(map(has_definition, history)):
        raise UserError("Non trovo il tuo codice: esegui le celle qui sopra, poi di nuovo questa.")
    return work_in(exercise, folder or Path.cwd(), history)
