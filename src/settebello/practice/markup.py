"""Progress as HTML for a notebook, and as Markdown for a GitHub job summary."""

from settebello.practice.progress import LevelScore, NextStep, Progress
from settebello.text import html_text, markdown_text


def as_html(progress: Progress) -> str:
    """No fixed colours, so that it suits light and dark themes."""
    left = '<td style="text-align:left">{}</td>'
    rows = "".join(
        "<tr>{}</tr>".format("".join(map(left.format, _html_cells(score))))
        for score in progress.scores
    )
    title = f"<p><b>{html_text(progress.exercise.title)}</b></p>"
    table = f'<table style="margin-left:0">{rows}</table>'
    # Or Jupyter would typeset whatever a student wrote between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{title}{table}{_advice(progress)}</div>'


def as_markdown(progress: Progress) -> str:
    rows = [
        f"| {_badge(s)} | {s.level.name} | {markdown_text(s.level.title)} | {s.passed}/{s.total} |"
        for s in progress.scores
    ]
    header = ["| | Livello | Argomento | Prove superate |", "|---|---|---|--:|"]
    title = f"## {markdown_text(progress.exercise.title)}"
    # An HTML block on one line: Markdown leaves the student's text inside it alone.
    return "\n".join([title, "", *header, *rows, "", f"<div>{_advice(progress)}</div>", "", ""])


def _badge(score: LevelScore) -> str:
    return "✅" if score.complete else "🟡" if score.passed else "⬜"


def _html_cells(score: LevelScore) -> list[str]:
    bar = f'<progress value="{score.passed}" max="{score.total or 1}"></progress>'
    count = f"{score.passed}/{score.total}"
    return [_badge(score), score.level.name, bar, count, html_text(score.level.title)]


def _advice(progress: Progress) -> str:
    step = progress.next_step
    parts = [f"<p>{html_text(progress.reward)}</p>"] if progress.reward else []
    parts += [f"<p>⚠️ {html_text(notice)}</p>" for notice in progress.run.notices]
    parts += _step(step) if step else [f"<p><b>{html_text(progress.praise)}</b></p>"]
    if progress.output:
        parts.append(_listing(progress.output_title, [progress.output]))
    hints = step.hints if step else ()
    # Each hint holds the next, so they unfold one at a time.
    parts += [
        f"<details><summary>Suggerimento {number} di {len(hints)}</summary><p>{html_text(hint)}</p>"
        for number, hint in enumerate(hints, 1)
    ]
    return "".join(parts) + "</details>" * len(hints)


def _step(step: NextStep) -> list[str]:
    failure = step.failure
    parts = [f"<p><b>La prossima cosa da fare.</b> {html_text(step.rule)}</p>"]
    evidence = list(failure.calls)
    if failure.got or failure.expected:
        evidence += [f"ottenuto: {failure.got}", f"atteso:   {failure.expected}"]
    if evidence:
        parts.append(_listing("La prova", evidence))
    if step.excerpt:
        code = [f"{number:>3} | {line}" for number, line in step.excerpt.lines]
        parts.append(_listing(step.excerpt.heading, code))
    parts.append(f"<p><b>{html_text(failure.message)}</b></p>")
    if step.python_says:
        parts.append(f"<p>Python dice: <code>{html_text(step.python_says)}</code></p>")
    return parts


def _listing(title: str, lines: list[str]) -> str:
    text = html_text("\n".join(lines))
    return f"<p>{html_text(title)}:</p><pre>{text}</pre>"
