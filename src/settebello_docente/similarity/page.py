"""The page that shows similar submissions side by side."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

from settebello.exercises import Exercise
from settebello.files import read_text
from settebello_docente.masters import skeleton_of
from settebello_docente.reports.pages import TEMPLATES
from settebello_docente.similarity.comparison import Pair, compare
from settebello_docente.submissions import Submission
from settebello_docente.templating import page_templates

THRESHOLD = 0.5
_MOST_PAIRS = 20


def similarity_page(submissions: Iterable[Submission], exercise: Exercise) -> str:
    master = exercise.solution if exercise.solution.is_file() else exercise.skeleton
    skeleton = skeleton_of(read_text(master))
    templates = page_templates(TEMPLATES, Path(__file__).parent / "templates")
    return templates.get_template("similarity.html").render(
        title=exercise.title,
        signature="Settebello",
        threshold=THRESHOLD,
        comparison=compare(submissions, skeleton, THRESHOLD, _MOST_PAIRS),
        aligned=_aligned,
    )


def _aligned(pair: Pair) -> Iterator[tuple[int | None, int | None]]:
    """Line numbers, row by row, so that like stands beside like."""
    left, right = (work.shown for work in pair.works)
    matcher = SequenceMatcher(None, list(left.values()), list(right.values()), autojunk=False)
    numbers = list(left), list(right)
    for _, start_a, end_a, start_b, end_b in matcher.get_opcodes():
        yield from zip_longest(numbers[0][start_a:end_a], numbers[1][start_b:end_b])
