"""`settebello correggi`: grade a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from settebello.cli.options import course_option
from settebello.console import progress_bar
from settebello.errors import UserError
from settebello.text import printable

if TYPE_CHECKING:
    from settebello.exercises import Exercise
    from settebello_docente.grading.results import Results
    from settebello_docente.grading.settings import Settings
    from settebello_docente.submissions import Submissions


@click.command("correggi")
@click.argument("esercizio")
@click.argument("consegne", type=click.Path(path_type=Path))
@click.option(
    "--uscita",
    type=click.Path(path_type=Path),
    default="risultati",
    metavar="DIR",
    help="Cartella per i risultati e le pagine (se manca: risultati).",
)
@click.option(
    "--elenco",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Elenco della classe (CSV o xlsx): dà i nomi e mostra chi non ha consegnato.",
)
@click.option(
    "--moodle",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Foglio di valutazione scaricato da Moodle, da compilare.",
)
@click.option("--somiglianze", is_flag=True, help="Affianca le consegne che si somigliano.")
@click.option("--studente", metavar="NOME", help="CONSEGNE è tutto il lavoro di questo studente.")
@click.option(
    "--impostazioni",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="File TOML con pesi, soglie, scala dei voti e seme.",
)
@click.option(
    "--processi",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Quante consegne correggere insieme (se manca: una per core).",
)
@click.option("--cluster", metavar="INDIRIZZO", help="Corregge su un cluster dask.")
@click.option("--senza-cache", is_flag=True, help="Ricorregge anche ciò che non è cambiato.")
@click.option(
    "--nbgrader",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="CORSO",
    help="Scrive i punti anche nel registro di questo corso nbgrader.",
)
@course_option
def command(
    esercizio: str,
    consegne: Path,
    uscita: Path,
    elenco: Path | None,
    moodle: Path | None,
    somiglianze: bool,
    studente: str | None,
    impostazioni: Path | None,
    processi: int | None,
    cluster: str | None,
    senza_cache: bool,
    nbgrader: Path | None,
    corso: Path | None,
) -> None:
    """Corregge le consegne di una classe.

    CONSEGNE è un file, uno zip, oppure una cartella con un file, una cartella o uno zip per
    ogni studente. Va bene anche ciò che scarichi da Moodle, Canvas o Google Classroom.
    """
    from settebello.exercises import find_exercise
    from settebello_docente.grading.settings import read_settings

    if cluster is not None and processi:
        raise UserError("Con --cluster i processi sono quelli del cluster: togli --processi.")
    if studente is not None and not studente.strip():
        raise UserError("Dopo --studente serve un nome.")
    course = None
    if nbgrader:
        if elenco or moodle or somiglianze or studente:
            raise UserError(
                "Con --nbgrader studenti e voti sono quelli del corso: --elenco, --moodle, "
                "--somiglianze e --studente si usano senza."
            )
        from settebello_docente.nbgrader_course.import_results import CourseRoute

        course = CourseRoute(nbgrader, esercizio, corso, impostazioni)
        exercise, settings = course.assignment.exercise, course.assignment.settings
    else:
        exercise, settings = find_exercise(esercizio, corso), read_settings(impostazioni)
    results = grade_and_report(
        exercise,
        consegne,
        uscita,
        settings,
        workers=processi,
        cluster=cluster,
        reuse=not senza_cache,
        read=course.read if course else None,
        roster=elenco,
        worksheet=moodle,
        student=studente,
        compare=somiglianze,
    )
    if course:
        click.echo(printable(course.record(results)))


def grade_and_report(
    exercise: "Exercise",
    source: Path,
    destination: Path,
    settings: "Settings",
    *,
    workers: int | None = None,
    cluster: str | None = None,
    reuse: bool = True,
    title: str = "",
    read: "Callable[..., Submissions] | None" = None,
    roster: Path | None = None,
    worksheet: Path | None = None,
    student: str | None = None,
    compare: bool = False,
) -> "Results":
    """`read` is an nbgrader course's own way to the submissions; its gradebook is the register."""
    from settebello_docente.grading.runners import open_runner

    if destination.resolve() == source.resolve():
        raise UserError("I risultati non possono stare tra le consegne: cambia --uscita.")
    suite, with_exports = exercise.hidden_suite(), read is None
    # The judge's processes start up while the rest is imported and the submissions are listed.
    with open_runner(suite, workers, cluster) as runner:
        from settebello_docente.grading.cache import RunCache
        from settebello_docente.grading.grader import grade
        from settebello_docente.platforms.files import exported_files
        from settebello_docente.reports.folder import OutputFolder
        from settebello_docente.reports.terminal import print_results
        from settebello_docente.roster.records import ClassRecords
        from settebello_docente.submissions import collect

        if compare:
            from settebello_docente.similarity import similarity_page
        folder = OutputFolder(destination, exercise.name, with_exports=with_exports)
        records = ClassRecords(destination, settings, roster, worksheet)
        if read and records.override_rows:
            place = records.override_rows[0].place
            raise UserError(f"{place}: con --nbgrader i voti si ritoccano nel formgrader.")
        read = read or partial(collect, student=student)
        submissions = records.identify(read(source, exercise, leave_out=destination), exercise)
        cache = RunCache(folder.cache, suite, settings.seed, reuse=reuse)
        with progress_bar(f"Correggo {exercise.title}", len(submissions)) as advance:
            results = grade(submissions, exercise, settings, runner, cache, lambda _: advance(1))
    results = replace(results, title=title or results.title, ignored=submissions.ignored)
    results = records.annotate(results)
    exports, lines = None, list[str]()
    if with_exports:
        page = similarity_page(submissions, exercise) if compare else None
        exports, lines = exported_files(results, destination, records.worksheet, page)
    lines += folder.write(results, exports)
    cache.prune()
    print_results(results)
    if cache.hits:
        click.echo(f"Consegne già corrette e non cambiate: {cache.hits}.")
    click.echo(printable(f"Pagina della classe: {folder.class_page.resolve()}"))
    for line in lines:
        click.echo(printable(line))
    return results
