"""The teacher's commands, on top of the student's."""

import gc

from c64card.startup import prepare
from settebello.cli import COMMANDS as STUDENT_COMMANDS

COMMANDS = {
    "demo": "settebello_docente.cli.demo",
    "correggi": "settebello_docente.cli.correggi",
    "progressi": "settebello_docente.cli.progressi",
    "esporta": "settebello_docente.cli.esporta",
    "ci": "settebello_docente.cli.ci",
    "kit": "settebello_docente.cli.kit",
    "corso": "settebello_docente.cli.corso",
    "torneo": "settebello_docente.cli.torneo",
    "nuovo": "settebello_docente.cli.nuovo",
    "importa": "settebello_docente.cli.importa",
    "verifica": "settebello_docente.cli.verifica",
    **STUDENT_COMMANDS,
}


def main() -> None:
    prepare()
    gc.set_threshold(20_000)  # the default keeps walking the imports and the syntax trees
    from settebello.cli.group import run

    run(COMMANDS)
