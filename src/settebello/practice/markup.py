"""Progress as HTML for a notebook, and as Markdown for a GitHub job summary."""

from settebello.feedback.html import failure_html, listing, prose
from settebello.practice.progress import LevelScore, Progress
from settebello.text import html_text, markdown_text

# Translucent, so that it suits light and dark themes.
_STYLE = (
    "<style>.settebello pre { margin: .3em 0 .8em; padding: .5em .8em; background: #8882 }"
    ".settebello pre code { padding: 0; background: none }"
    ".settebello .caption, .settebello .place { margin: .6em 0 0; opacity: .75 }"
    ".settebello .compare { display: flex; flex-wrap: wrap; gap: 0 1em }"
    ".settebello .compare > div { flex: 1 1 13em }"
    ".settebello .got pre { background: #e332 } .settebello .expected pre { background: #2a42 }"
    "</style>"
)


def as_html(progress: Progress) -> str:
    left = '<td style="text-align:left">{}</td>'
    rows = "".join(
        "<tr>{}</tr>".format("".join(map(left.format, _html_cells(score))))
        for score in progress.scores
    )
    title = f"<p><b>{html_text(progress.exercise.title)}</b></p>"
    table = f'<table style="margin-left:0">{rows}</table>'
    # Or Jupyter would typeset whatever a student wrote between two dollar signs.
    classes = "settebello tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}">{_STYLE}{title}{table}{_advice(progress)}</div>'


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
    if step:
        parts.append(f"<p><b>La prossima cosa da fare.</b> {prose(step.rule)}</p>")
        parts.append(failure_html(step.failure, step.excerpt))
    else:
        parts.append(f"<p><b>{html_text(progress.praise)}</b></p>")
    if progress.output:
        parts.append(listing(progress.output_title, progress.output))
    hints = step.hints if step else ()
    # Each hint holds the next, so they unfold one at a time.
    parts += [
        f"<details><summary>Suggerimento {number} di {len(hints)}</summary><p>{prose(hint)}</p>"
        for number, hint in enumerate(hints, 1)
    ]
    return "".join(parts) + "</details>" * len(hints)
