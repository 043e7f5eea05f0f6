"""`settebello demo`: grade a made-up class."""

from pathlib import Path

import click

from settebello.errors import UserError
from settebello_docente.cli.options import isolation_option

_NOTE_FILE = "LEGGIMI-demo.txt"
_NOTE = """\
Questa cartella è stata creata da «settebello demo», che la riscrive ogni volta.
Gli studenti sono inventati. Le loro consegne derivano dalle soluzioni: non darle alla classe.
"""


@click.command("demo")
@click.option(
    "--uscita",
    type=click.Path(file_okay=False, path_type=Path),
    default="settebello-demo",
    metavar="DIR",
    help="Cartella per le consegne e i risultati (se manca: settebello-demo).",
)
@isolation_option
def command(uscita: Path, isolamento: str | None) -> None:
    """Corregge una classe inventata, per vedere come funziona."""
    from settebello.exercises import find_exercise
    from settebello.files import write_atomically
    from settebello_docente.demo import unit_class
    from settebello_docente.demo.sample_class import EXERCISES, write_class
    from settebello_docente.grading.settings import Settings
    from settebello_docente.managed_folder import ManagedFolder
    from settebello_docente.memory.lock import locked
    from settebello_docente.pipeline import FolderRoute, Job, grade_class

    demo = ManagedFolder(uscita, is_marked=_is_empty_or_has_note)
    for name in (*EXERCISES, unit_class.FOLDER):
        if not demo.is_free(name):
            raise UserError(
                f"«{uscita / name}» contiene già altro: scegli un'altra cartella con --uscita."
            )
    for name in EXERCISES:
        exercise, folder = find_exercise(name), uscita / name
        write_atomically(folder / _NOTE_FILE, _NOTE)
        write_class(exercise, folder / "consegne")
        title = f"{exercise.title} (classe inventata)"
        with locked(folder):
            grade_class(
                Job(exercise, Settings(), isolation=isolamento),
                FolderRoute(folder / "consegne", folder, title=title),
            )
        click.echo()
    _grade_unit(uscita / unit_class.FOLDER, isolamento)
    click.echo()
    click.echo(
        "Apri una pagina della classe nel browser: ogni nome porta alla pagina dello studente."
    )
    click.echo("Con le consegne vere: settebello correggi blackjack CARTELLA --uscita risultati")


def _grade_unit(folder: Path, isolation: str | None) -> None:
    from settebello.exercises import find_exercise
    from settebello.files import write_atomically
    from settebello_docente.demo import unit_class
    from settebello_docente.grading.settings import Settings
    from settebello_docente.memory.lock import locked
    from settebello_docente.pipeline import FolderRoute, Job, grade_class, tell
    from settebello_docente.progress.page import write_progress

    exercise, checkpoint = find_exercise(unit_class.EXERCISE), folder / unit_class.CHECKPOINT
    write_atomically(folder / _NOTE_FILE, _NOTE)
    unit_class.write_unit(exercise, folder)
    title = f"{exercise.title}, primo controllo (classe inventata)"
    with locked(checkpoint):
        grade_class(
            Job(exercise, Settings(up_to=unit_class.CHECKPOINT_LEVEL), isolation=isolation),
            FolderRoute(checkpoint / "consegne", checkpoint, title=title),
        )
    click.echo()
    title = f"{exercise.title}, con progettazione e orale (classe inventata)"
    with locked(folder):
        roster = folder / unit_class.ROSTER
        route = FolderRoute(folder / "consegne", folder, roster, oral=True, title=title)
        settings = route.settings(exercise, folder / unit_class.SETTINGS)
        grade_class(Job(exercise, settings, isolation=isolation), route)
    tell(*write_progress([checkpoint, folder], folder))


def _is_empty_or_has_note(folder: Path) -> bool:
    return folder.is_dir() and ((folder / _NOTE_FILE).exists() or not any(folder.iterdir()))
