"""`settebello correggi`: grade a class."""

from pathlib import Path

import click

from settebello.cli.options import course_option
from settebello.errors import UserError
from settebello_docente.cli.options import isolation_option, up_to_option
from settebello_docente.memory.requests import CLASS, ROSTER, SETTINGS, WORKSHEET, Requests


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
@click.option("--orale", is_flag=True, help="Prepara per ognuno qualche domanda sul suo codice.")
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
@click.option(
    "--aggiungi",
    is_flag=True,
    help="Aggiunge queste consegne alla classe già corretta, senza togliere nessuno.",
)
@click.option("--togli", multiple=True, metavar="NOME", help="Toglie uno studente dai risultati.")
@click.option(
    "--conferma",
    multiple=True,
    metavar="NOME",
    help="Il ritocco di questo studente vale anche per il suo nuovo lavoro.",
)
@click.option(
    "--dimentica",
    multiple=True,
    type=click.Choice([SETTINGS, ROSTER, WORKSHEET, CLASS]),
    metavar="COSA",
    help="Non usa più ciò che la cartella ricorda: impostazioni, elenco, moodle o classe.",
)
@click.option("--nuove-regole", is_flag=True, help="Passa alle regole di questa versione.")
@isolation_option
@click.option("--esigi-isolamento", is_flag=True, hidden=True)
@up_to_option
@course_option
def command(
    esercizio: str,
    consegne: Path,
    uscita: Path,
    elenco: Path | None,
    moodle: Path | None,
    somiglianze: bool,
    orale: bool,
    studente: str | None,
    impostazioni: Path | None,
    processi: int | None,
    cluster: str | None,
    senza_cache: bool,
    nbgrader: Path | None,
    aggiungi: bool,
    togli: tuple[str, ...],
    conferma: tuple[str, ...],
    dimentica: tuple[str, ...],
    nuove_regole: bool,
    isolamento: str | None,
    esigi_isolamento: bool,
    fino_a: str | None,
    corso: Path | None,
) -> None:
    """Corregge le consegne di una classe.

    CONSEGNE è un file, uno zip, oppure una cartella con un file, una cartella o uno zip per
    ogni studente. Va bene anche ciò che scarichi da Moodle, Canvas o Google Classroom.
    """
    from settebello.exercises import find_exercise
    from settebello_docente.memory.lock import locked
    from settebello_docente.pipeline import FolderRoute, Job, Route, grade_class

    if cluster is not None and processi:
        raise UserError("Con --cluster i processi sono quelli del cluster: togli --processi.")
    if studente is not None and not studente.strip():
        raise UserError("Dopo --studente serve un nome.")
    requests = Requests(dimentica, togli, conferma, aggiungi, nuove_regole, fino_a)
    route: Route
    if nbgrader:
        if fino_a:
            raise UserError(
                "Con --nbgrader i livelli sono quelli del compito: preparane uno con "
                f"«settebello corso --fino-a {fino_a}», e correggi {esercizio}_{fino_a}."
            )
        if elenco or moodle or somiglianze or orale or studente or requests != Requests():
            raise UserError(
                "Con --nbgrader studenti e voti sono quelli del corso: --elenco, --moodle, "
                "--somiglianze, --orale, --studente e le opzioni come --togli si usano senza."
            )
        from settebello_docente.nbgrader_course.import_results import CourseRoute

        route = course = CourseRoute(nbgrader, esercizio, consegne, uscita, corso, impostazioni)
        exercise, settings = course.assignment.exercise, course.assignment.settings
    else:
        route = FolderRoute(
            consegne,
            uscita,
            elenco,
            moodle,
            studente,
            compare=somiglianze,
            oral=orale,
            requests=requests,
        )
        exercise = find_exercise(esercizio, corso)
    with locked(uscita):
        if isinstance(route, FolderRoute):
            settings = route.settings(exercise, impostazioni)
        job = Job(
            exercise, settings, processi, cluster, not senza_cache, isolamento, esigi_isolamento
        )
        grade_class(job, route)
