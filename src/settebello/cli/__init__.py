"""The student's commands. A teacher's install adds its own to these."""

from c64card.startup import prepare

COMMANDS = {
    "prova": "settebello.cli.prova",
    "gioca": "settebello.cli.gioca",
}


def main() -> None:
    prepare()
    from settebello.cli.group import run

    run(COMMANDS)
