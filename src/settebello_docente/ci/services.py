"""Laying the grader out as each service wants it. Both functions return what to do next."""

from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello_docente.archives import zipped
from settebello_docente.ci.bundle import grader_files, holds_model, template
from settebello_docente.grading.marks import max_points
from settebello_docente.grading.settings import read_settings
from settebello_docente.managed_folder import ManagedFolder
from settebello_docente.reports.wording import number

_ZIP_COMMENT = b"Settebello per Gradescope"


def write_github(
    repository: Path, exercise: Exercise, settings: Path | None, *, isolation: str | None = None
) -> str:
    if (repository / "LEGGIMI.html").exists():
        raise UserError(
            f"«{repository}» è un kit per gli studenti: le prove nascoste vanno in un repository "
            "privato, tutto tuo."
        )
    name = exercise.name
    grader, workflow = f"correzione/{name}", f".github/workflows/correggi-{name}.yml"
    files = {
        f"{grader}/{path}": data
        for path, data in grader_files(exercise, settings, isolation).items()
    }
    # Git for Windows must not give the script CRLF line ends.
    files[f"{grader}/.gitattributes"] = b"* -text\n"
    files[workflow] = template("correggi.yml", esercizio=name, isolamento=isolation or "")
    folder = ManagedFolder(repository)
    if not (folder.is_free(grader) and folder.is_free(workflow)):
        raise UserError(
            f"La correzione di «{name}» c'è già, e potresti averla modificata: per rifarla togli "
            f"prima «{repository / grader}» e «{repository / workflow}»."
        )
    folder.write(files)
    return (
        f"La correzione è in {repository}. Contiene {_secrets(exercise, settings)}: mettila solo "
        "in un repository privato.\nAggiungi il secret TOKEN_STUDENTI, poi lancia "
        f"«Correggi {name}» dalla scheda Actions."
    )


def write_gradescope(
    path: Path,
    exercise: Exercise,
    settings: Path | None,
    *,
    at_once: bool,
    isolation: str | None = None,
) -> str:
    if path.suffix.lower() != ".zip":
        raise UserError(f"Gradescope vuole uno zip: scrivi per esempio {exercise.name}.zip.")
    folder = ManagedFolder(path.parent, is_marked=_has_our_comment)
    folder.refuse_foreign([path.name], "scegli un altro nome")
    files = grader_files(exercise, settings, isolation) | {
        "setup.sh": template("setup.sh", altrimenti="exit 1" if isolation == "wasm" else "true"),
        "run_autograder": template(
            "run_autograder", visibility="visible" if at_once else "after_published"
        ),
    }
    folder.write({path.name: zipped(files, _ZIP_COMMENT)})
    points = number(max_points(read_settings(settings).fitted(exercise)))
    return (
        f"Carica {path} come autograder di un Programming Assignment da {points} punti.\n"
        f"Contiene {_secrets(exercise, settings)}: non darlo agli studenti."
    )


def _secrets(exercise: Exercise, settings: Path | None) -> str:
    return "le prove nascoste" + " e la soluzione" * holds_model(exercise, settings)


def _has_our_comment(path: Path) -> bool:
    return path.is_file() and path.read_bytes().endswith(_ZIP_COMMENT)
