"""The written answers in a submission, read as plain text from whatever the student handed in."""

from collections.abc import Iterator

from settebello.text import shorten
from settebello_docente.nbgrader_course.notebooks import ANSWER, ANSWER_STUB, QUESTION
from settebello_docente.submissions import Submission, names
from settebello_docente.submissions.model import Writing

_LONGEST = 20_000


def written_answers(submission: Submission, released: dict[str, str]) -> dict[str, str]:
    """Answers by cell name. `released` has each named cell's text, which is nobody's answer."""
    given = {text.strip() for text in released.values()}
    found: dict[str, dict[str, None]] = {}
    for writing in sorted(submission.writings, key=lambda writing: names.sort_key(writing.name)):
        for role, answer in _texts(writing, released):
            if answer.strip() not in given and (own := answer.replace(ANSWER_STUB, "").strip()):
                found.setdefault(role, {})[own] = None
    return {role: shorten("\n\n".join(texts), _LONGEST) for role, texts in found.items()}


def _texts(writing: Writing, released: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Text cells added below the question are part of the answer, even if metadata was lost."""
    yield ANSWER, writing.text
    below_question = False
    for cell in writing.cells:
        if role := next((name for name in cell.ids if name in released), ""):
            below_question = role in (QUESTION, ANSWER)
            yield role, cell.text
        elif cell.text.strip() == released.get(QUESTION):
            below_question = True
        elif below_question and not cell.is_code:
            yield ANSWER, cell.text
