"""A failure in a terminal, with only characters that Windows' console has."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from settebello.feedback import words
from settebello.feedback.excerpts import Excerpt
from settebello.judge.model import Failure
from settebello.text import printable

_COLOURS = {words.GOT: "bold red", words.EXPECTED: "bold green"}


def failure_blocks(failure: Failure, excerpt: Excerpt | None, plain: bool) -> list[RenderableType]:
    """With `plain`, for a terminal that has only ASCII."""
    blocks: list[RenderableType] = []
    if failure.diagnosis:
        blocks.append(indented(styled(failure.diagnosis, "bold")))
    evidence = [styled(call.replace("→", "->") if plain else call) for call in failure.calls]
    for label, value in words.comparison(failure):
        evidence.append(Text.assemble(f"{label + ':':<10}", styled(value, _COLOURS[label])))
    if evidence:
        blocks.append(section(words.CALLS, Group(*evidence)))
    lines = [styled(failure.message, "bold yellow")]
    if said := words.python_words(failure):
        lines.append(styled(f"{words.PYTHON_SAYS}: {said}", "dim"))
    verdict = indented(Group(*lines))
    code = [section(excerpt.heading, _code(excerpt, plain))] if excerpt else []
    return [*blocks, *code, verdict] if failure.place else [*blocks, verdict, *code]


def styled(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def indented(body: RenderableType) -> Padding:
    return Padding(body, (0, 0, 0, 2), expand=False)


def section(title: str, body: RenderableType) -> Group:
    return Group(styled(title, "cyan"), indented(body))


def _code(excerpt: Excerpt, plain: bool) -> Table:
    rule = "|" if plain else "│"
    gutter = Column(style="dim", justify="right", no_wrap=True)
    table = Table.grid(gutter, Column(overflow="fold"), padding=(0, 1))
    for number, line in excerpt.lines:
        style = "bold" if number in excerpt.marked else "dim"
        table.add_row(f"{number} {rule}", styled(line.expandtabs(4), style))
    if excerpt.column:
        table.add_row(rule, Text(" " * len(excerpt.before_column()) + "^", "bold red"))
    return table
