"""`settebello verifica`: check exercises before a class meets them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from settebello.cli.options import course_option
from settebello.errors import UserError
from settebello.exercises import Exercise, Level, bundled_root, find_exercise
from settebello.exercises.locator import exercise_names, own_names
from settebello.exercises.manifest import ManifestError
from settebello.files import read_text
from settebello.text import printable
from settebello_docente.cli.options import isolation_option

if TYPE_CHECKING:
    from settebello_docente.authoring.verification.runs import Finding


@click.command("verifica")
@click.argument("esercizio", metavar="[ESERCIZIO]", required=False)
@course_option
@click.option(
    "--semi",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Prova le soluzioni giuste con N semi del caso, invece che con uno.",
)
@click.option("--aggiorna", is_flag=True, help="Rigenera lo scheletro e gli altri file derivati.")
@isolation_option
def command(
    esercizio: str | None, corso: Path | None, semi: int, aggiorna: bool, isolamento: str | None
) -> None:
    """Controlla che le prove di un esercizio siano giuste.

    Senza ESERCIZIO controlla tutti quelli di --esercizi, oppure quelli inclusi.
    Esce con 0 solo se non trova problemi.
    """
    from settebello.judge.isolation import choose_isolation

    if corso is None and Path("soluzioni").is_dir() and Path.cwd().resolve() != bundled_root():
        click.echo("Per controllare gli esercizi di questa cartella aggiungi: --esercizi .")
    names = [esercizio] if esercizio else own_names(corso or bundled_root())
    isolation = choose_isolation(isolamento)
    problems = 0
    for name in names:
        for finding in _findings(name, corso, semi, aggiorna, isolation):
            _show(finding)
            problems += len(finding.problems)
        click.echo()
    click.echo(f"Problemi da risolvere: {problems}." if problems else "Tutto in ordine.")
    raise SystemExit(1 if problems else 0)


def _findings(
    name: str, course: Path | None, seeds: int, update: bool, isolation: str
) -> "Iterator[Finding]":
    from settebello_docente.authoring.generated import regenerate
    from settebello_docente.authoring.spans import store_spans
    from settebello_docente.authoring.verification import verify
    from settebello_docente.authoring.verification.runs import Finding
    from settebello_docente.masters import is_well_marked

    exercise, problems = _as_far_as_readable(name, course)
    click.secho(printable(exercise.name if exercise else name), bold=True)
    if problems:
        yield Finding("Il manifesto si può leggere", problems)
    if not exercise:
        return
    try:
        if update and exercise.solution.is_file() and is_well_marked(read_text(exercise.solution)):
            for path in regenerate(exercise.whole):
                click.echo(printable(f"  Ho riscritto {path}"))
        for finding in verify(exercise, seeds, isolation):
            problems = [*problems, *finding.problems]
            yield finding
        if update and not problems and (stored := store_spans(exercise, isolation)):
            click.echo(printable(f"  Ho riscritto {stored}"))
    except UserError as error:
        yield Finding("L'esercizio si può caricare", [str(error)])


def _as_far_as_readable(name: str, course: Path | None) -> tuple[Exercise | None, list[str]]:
    try:
        return find_exercise(name, course), []
    except ManifestError as error:
        exercise = error.exercise
        problems = [p.removeprefix(f"{exercise.root}{os.sep}") for p in error.problems]
        return replace(exercise, levels=exercise.levels or (Level("base", "", ()),)), problems
    except UserError as error:
        if name not in exercise_names(course):
            raise
        return None, [str(error)]


def _show(finding: "Finding") -> None:
    verdict = click.style("ok", fg="green") if not finding.is_pending else "--"
    if finding.problems:
        verdict = click.style("NO", fg="red", bold=True)
    click.echo(f"  {verdict}  {finding.claim}")
    for line in (*finding.problems, *(f"Avviso: {warning}" for warning in finding.warnings)):
        click.echo(f"      - {printable(line)}")
