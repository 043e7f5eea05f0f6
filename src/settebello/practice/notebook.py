"""The last cell of a lesson."""

import sys

from settebello.errors import UserError
from settebello.exercises import Exercise, find_exercise
from settebello.judge import Judge
from settebello.practice.markup import as_html
from settebello.practice.progress import Progress
from settebello.practice.work import require_work, run_work
from settebello.text import printable


def controlla(esercizio: str, livello: str | None = None) -> None:
    """Prova il tuo file, così com'è salvato ora, e mostra la prossima cosa da fare.

    Con `livello` guarda solo fino a quel livello: controlla("blackjack", "base").
    """
    exercise = find_exercise(esercizio)
    up_to, notice = level_to_reach(exercise, livello)
    if notice:
        print(notice)
    try:
        work = require_work(exercise)
        with Judge(exercise.public_suite(), workers=1) as judge:
            run = run_work(judge, exercise, work)
    except UserError as error:
        print(printable(str(error)))
        return
    _show(Progress.of(exercise, work.program, run, up_to))


def level_to_reach(exercise: Exercise, asked: str | None) -> tuple[str, str]:
    """And a notice, if the kit ends before it."""
    level = exercise.up_to(asked).level_names[-1]
    notice = f"Il livello {level} non fa parte di questo kit: provo quelli che ci sono."
    return level, "" if level in exercise.level_names else notice


def _show(progress: Progress) -> None:
    from rich.console import Console

    from settebello.practice.terminal import show

    console = Console(force_jupyter=False)
    if "ipykernel" not in sys.modules:
        show(console, progress, ask=f"settebello prova {progress.exercise.name} -s")
        return
    from IPython.display import display

    console = Console(force_jupyter=False, color_system=None, width=100)
    with console.capture() as text:
        show(console, progress)
    display({"text/html": as_html(progress), "text/plain": text.get()}, raw=True)
