"""`settebello prova`: the public tests, and the next thing to do."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from settebello.cli.options import course_option
from settebello.console import console
from settebello.errors import UserError

if TYPE_CHECKING:
    from settebello.exercises import Exercise
    from settebello.practice.progress import Progress


@click.command("prova")
@click.argument("esercizio", required=False)
@click.option("--continua", "-c", is_flag=True, help="Riprova ogni volta che salvi il file.")
@click.option(
    "--suggerimento", "-s", count=True, help="Mostra un suggerimento; con -ss due, e così via."
)
@click.option("--tutti", is_flag=True, help="Prova tutti gli esercizi che hai cominciato.")
@click.option(
    "--markdown",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Aggiunge in fondo a FILE un riepilogo per livello.",
)
@click.option(
    "--classroom50",
    is_flag=True,
    help="Scrive result.json per Classroom 50; esce con 0 anche se delle prove falliscono.",
)
@click.option(
    "--fino-a",
    metavar="LIVELLO",
    help="Prova solo fino a questo livello: iniziale, base, intermedio o avanzato.",
)
@course_option
def command(
    esercizio: str | None,
    continua: bool,
    suggerimento: int,
    tutti: bool,
    markdown: Path | None,
    classroom50: bool,
    fino_a: str | None,
    corso: Path | None,
) -> None:
    """Prova il tuo codice e ti dice la prossima cosa da fare.

    Senza ESERCIZIO prova quello della cartella in cui sei, o l'ultimo che hai salvato.
    """
    from settebello.files import write_atomically
    from settebello.practice import classroom50 as classroom

    if continua and (tutti or markdown or classroom50):
        raise UserError("--continua non si può usare con --tutti, --markdown o --classroom50.")
    exercises = [_as_far_as(exercise, fino_a) for exercise in _choose(esercizio, tutti, corso)]
    options = f' --esercizi "{corso}"' * bool(corso) + f" --fino-a {fino_a}" * bool(fino_a)
    if continua:
        sys.exit(0 if _watch(exercises[0], suggerimento) else 1)
    identity = classroom.identity_from(os.environ) if classroom50 else None
    results = [_check(exercise, suggerimento, options) for exercise in exercises]
    if markdown:
        _append_summary(markdown, results)
    if identity:
        write_atomically(Path(classroom.FILE), classroom.result_json(identity, results))
    elif not all(progress.all_passed for progress in results):
        sys.exit(1)


def _choose(name: str | None, every: bool, course: Path | None) -> "list[Exercise]":
    from settebello.exercises import find_exercise, list_exercises
    from settebello.practice.work import work_in_progress

    if name is None:
        return work_in_progress(list_exercises(course))[: None if every else 1]
    if every:
        raise UserError("Scrivi il nome di un esercizio oppure --tutti, non tutti e due.")
    # The Tab key completes a name to «.\blackjack\».
    return [find_exercise(name.removeprefix("./").removeprefix(".\\").rstrip("/\\"), course)]


def _as_far_as(exercise: "Exercise", level: str | None) -> "Exercise":
    """Never beyond what a kit assigns: it has no tests for that."""
    shorter = exercise.up_to(level and level.lower())
    return shorter if len(shorter.levels) < len(exercise.levels) else exercise


def _check(exercise: "Exercise", hints: int, options: str) -> "Progress":
    from settebello.judge import Judge
    from settebello.practice.progress import Progress
    from settebello.practice.work import require_work, run_work

    work = require_work(exercise)
    with Judge(exercise.public_suite(), workers=1) as judge:
        from settebello.practice.terminal import show  # rich loads while the judge starts

        screen = console()
        progress = Progress.of(exercise, work.program, run_work(judge, exercise, work))
        show(screen, progress, hints, f"settebello prova {exercise.name}{options} -s{'s' * hints}")
        screen.print()
    return progress


def _watch(exercise: "Exercise", hints: int) -> bool:
    from settebello.judge import Judge
    from settebello.practice.work import require_folder

    folder = require_folder(exercise)
    with Judge(exercise.public_suite(), workers=1) as judge:
        from settebello.practice.watch import Watch

        return Watch(exercise, folder, judge, console()).run(hints)


def _append_summary(path: Path, results: "list[Progress]") -> None:
    from settebello.practice.markup import as_markdown

    # Appending is how a GitHub job summary is written, and it can destroy nothing.
    with path.open("a", encoding="utf-8") as summary:
        summary.writelines(map(as_markdown, results))
