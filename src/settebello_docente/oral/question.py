"""A question on a sheet, with its answer."""

from dataclasses import dataclass
from enum import Enum, auto

from settebello.judge.model import Place


class Kind(Enum):
    RESULT = auto()
    VARIABLE = auto()
    WRONG_STEP = auto()


@dataclass(frozen=True)
class Question:
    """`step` counts from 1. Values are spelt as Python's `repr` spells them."""

    kind: Kind
    steps: tuple[str, ...]
    step: int
    # What the student's code gives: a value or, if `raises`, an exception's name.
    answer: str
    # The function to have in front of one, and its length in lines.
    place: Place | None = None
    length: int = 0
    # A variable, or an expression; "" for the step's own result.
    subject: str = ""
    # The variable's line, and which time it runs during the step.
    line: int = 0
    time: int = 0
    raises: bool = False
    # What the model solution gives, where the step is wrong.
    expected: str = ""
    should_raise: bool = False
