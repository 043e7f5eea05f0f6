"""`settebello verifica`: check exercises before a class meets them."""

from pathlib import Path

import click

from settebello.cli.options import course_option
from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root, find_exercise, list_exercises
from settebello.text import printable
from settebello_docente.cli.options import isolation_option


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
    if esercizio:
        exercises = [find_exercise(esercizio, corso)]
    else:
        root = corso.resolve() if corso else bundled_root()
        exercises = [exercise for exercise in list_exercises(corso) if exercise.root == root]
    isolation = choose_isolation(isolamento)
    problems = sum(_report(exercise, semi, aggiorna, isolation) for exercise in exercises)
    click.echo(f"Problemi da risolvere: {problems}." if problems else "Tutto in ordine.")
    raise SystemExit(1 if problems else 0)


def _report(exercise: Exercise, seeds: int, update: bool, isolation: str) -> int:
    from settebello_docente.authoring.generated import regenerate
    from settebello_docente.authoring.spans import store_spans
    from settebello_docente.authoring.verification import verify

    click.secho(exercise.name, bold=True)
    problems = 0
    try:
        for path in regenerate(exercise) if update and exercise.solution.is_file() else ():
            click.echo(printable(f"  Ho riscritto {path}"))
        for finding in verify(exercise, seeds, isolation):
            _show(finding.claim, *finding.problems)
            problems += len(finding.problems)
        if update and not problems and (stored := store_spans(exercise, isolation)):
            click.echo(printable(f"  Ho riscritto {stored}"))
    except UserError as error:
        _show("L'esercizio si può caricare", str(error))
        problems += 1
    click.echo()
    return problems


def _show(claim: str, *problems: str) -> None:
    verdict = click.style("NO", fg="red", bold=True) if problems else click.style("ok", fg="green")
    click.echo(f"  {verdict}  {claim}")
    for problem in problems:
        click.echo(f"      - {printable(problem)}")
