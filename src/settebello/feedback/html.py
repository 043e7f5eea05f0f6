"""A failure as HTML, for a notebook, a job summary and the student's page.

It reads well with no style sheet, and stands on one line, so that Markdown leaves it alone.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from settebello.feedback import words
from settebello.feedback.excerpts import Excerpt, excerpt_for
from settebello.judge.model import Failure
from settebello.text import html_text


@dataclass(frozen=True)
class Picture:
    uri: str
    description: str


@dataclass
class Passage:
    """Some calls, and the groups of pictures to draw below them."""

    calls: list[str] = field(default_factory=list)
    groups: list[list[Picture]] = field(default_factory=list)


def failure_html(
    failure: Failure,
    excerpt: Excerpt | None = None,
    illustrate: Callable[[Failure], Sequence[Passage]] = lambda f: [Passage(list(f.calls))],
) -> str:
    parts = [f'<p class="note"><b>{prose(failure.diagnosis)}</b></p>'] if failure.diagnosis else []
    if failure.calls:
        passages = "".join(map(_passage, illustrate(failure)))
        parts += [_caption(words.CALLS), f'<div class="calls">{passages}</div>']
    if values := words.comparison(failure):
        boxes = (
            f'<div class="{kind}">{_caption(label)}<pre>{html_text(value)}</pre></div>'
            for kind, (label, value) in zip(("got", "expected"), values, strict=True)
        )
        parts.append(f'<div class="compare">{"".join(boxes)}</div>')
    verdict = [f"<p><b>{prose(line)}</b></p>" for line in failure.message.split("\n") if line]
    if said := words.python_words(failure):
        verdict.append(f'<p class="soft">{words.PYTHON_SAYS}: <code>{html_text(said)}</code></p>')
    excerpt = excerpt or excerpt_for(failure)
    code = [_code(excerpt)] if excerpt else []
    return "".join(parts + (code + verdict if failure.place else verdict + code))


def listing(title: str, text: str) -> str:
    return f'<p class="place">{html_text(title)}</p>' + (text and f"<pre>{html_text(text)}</pre>")


def _code(excerpt: Excerpt) -> str:
    """The line at fault stands out from those that lead up to it."""
    rows = list(map(html_text, excerpt.numbered()))
    if (last := len(excerpt.lines) - 1) > 0 and excerpt.marked == (excerpt.lines[last][0],):
        rows[last] = f"<mark>{rows[last]}</mark>"
    return listing(excerpt.heading, "") + (f"<pre>{'&#10;'.join(rows)}</pre>" if rows else "")


def prose(text: str) -> str:
    """Text in which an author's `backticks` mark code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", html_text(text))


def _caption(text: str) -> str:
    return f'<p class="caption">{text}</p>'


def _passage(passage: Passage) -> str:
    calls = "&#10;".join(f"<code>{html_text(call)}</code>" for call in passage.calls)
    groups = "".join(f"<span>{''.join(map(_image, group))}</span>" for group in passage.groups)
    return f"<pre>{calls}</pre>" + (groups and f'<div class="cards">{groups}</div>')


def _image(picture: Picture) -> str:
    return f'<img src="{picture.uri}" alt="{html_text(picture.description)}">'
