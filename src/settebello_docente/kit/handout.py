"""The handout of an exercise that is assigned only up to a level."""

import re

from markdown_it import MarkdownIt

from settebello.exercises import Exercise
from settebello.files import read_text

_LEVEL_HEADING = re.compile(r"\W*livello\W+(\w+)", re.IGNORECASE)


def assigned_handout(exercise: Exercise) -> str:
    """Without the sections headed «Livello …» of the later levels, and with a word on how far."""
    text = read_text(exercise.handout)
    if not exercise.later:
        return text
    lines, tokens = text.split("\n"), MarkdownIt("commonmark").parse(text)
    headings = [
        (token.map, int(token.tag[1:]), tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]
    later, gone = {level.name for level in exercise.later}, set[int]()
    for (start, _), depth, title in headings:
        if (named := _LEVEL_HEADING.match(title)) and named[1].lower() in later:
            ends = (span[0] for span, other, _ in headings if span[0] > start and other <= depth)
            gone.update(range(start, next(ends, len(lines))))
    top = headings[0][0][1] if headings and headings[0][1] == 1 else 0
    note = (
        f"**Questa volta si arriva fino al livello {exercise.level_names[-1]}**: completarlo vale "
        "il punteggio pieno. Ciò che riguarda i livelli successivi non è richiesto."
    )
    rest = (line for number, line in enumerate(lines) if number >= top and number not in gone)
    return "\n".join([*lines[:top], "", note, "", "\n".join(rest).strip("\n")]).strip("\n") + "\n"
