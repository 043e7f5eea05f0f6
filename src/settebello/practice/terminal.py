"""Progress and the next step in a terminal, with only characters that Windows' console has."""

from rich.console import Console, RenderableType
from rich.text import Text

from settebello.feedback.terminal import failure_blocks, indented, section, styled
from settebello.judge import Cause
from settebello.practice.progress import LevelScore, Progress

_BAR_WIDTH = 20


def show(console: Console, progress: Progress, hints: int = 0, ask: str = "") -> None:
    """`ask` tells how to get the next hint."""
    plain = console.options.ascii_only
    step = progress.next_step
    console.print(styled(progress.exercise.title, "bold"), end="\n\n")
    if not (step and step.failure.cause is Cause.SYNTAX and progress.run.load_failure):
        for score in progress.scores:
            current = step is not None and step.level == score.level.name
            console.print(_score_line(score, current, plain), no_wrap=True, overflow="crop")
        if progress.reward:
            console.print(indented(styled(progress.reward, "magenta")))
        console.print()
    blocks: list[RenderableType] = [
        styled(f"Attenzione: {n}", "yellow") for n in progress.run.notices
    ]
    if step:
        blocks.append(section("La prossima cosa da fare", styled(step.rule, "bold")))
        blocks += failure_blocks(step.failure, step.excerpt, plain)
    if progress.output:
        blocks.append(section(progress.output_title, styled(progress.output)))
    if step:
        blocks += _hint_blocks(step.hints, hints, ask)
    else:
        blocks.append(styled(progress.praise, "bold green"))
    for index, block in enumerate(blocks):
        if index:
            console.print()
        console.print(block)


def _score_line(score: LevelScore, current: bool, plain: bool) -> Text:
    full, empty, arrow = "#.>" if plain else "█░►"
    filled = _BAR_WIDTH * score.passed // score.total if score.total else _BAR_WIDTH
    colour = "green" if score.complete else "yellow"
    return Text.assemble(
        (f"{arrow if current else ' '} {score.level.name:<11}", "bold" if current else ""),
        (full * filled, colour),
        (empty * (_BAR_WIDTH - filled), "dim"),
        (f" {score.passed:>2}/{score.total:<2} ", "green" if score.complete else ""),
        styled(score.level.title, "bold" if current else ""),
    )


def _hint_blocks(hints: tuple[str, ...], shown: int, ask: str) -> list[RenderableType]:
    blocks: list[RenderableType] = [
        section(f"Suggerimento {number} di {len(hints)}", styled(hint))
        for number, hint in enumerate(hints[:shown], 1)
    ]
    if shown < len(hints) and ask:
        blocks.append(styled(f"Per un {'altro ' if shown else ''}suggerimento: {ask}", "dim"))
    return blocks
