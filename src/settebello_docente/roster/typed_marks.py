"""Marks and levels as Italian teachers write them."""

import re

from settebello.exercises import LEVELS
from settebello_docente.grading.parts import step_marks
from settebello_docente.grading.results import NO_LEVEL, PartMark
from settebello_docente.grading.settings import Settings
from settebello_docente.roster.table import number_in
from settebello_docente.submissions.names import letters

_SIGNS = {"+": 0.25, "-": -0.25, "¼": 0.25, "¾": 0.75, "1/2": 0.5, "e mezzo": 0.5}
_DASHES = str.maketrans("−–—‐‑⁄", "-----/")
_SIGNED = re.compile(r"(\d{1,3}) ?([-+¼¾]|e mezzo|(?<= )1/2)", re.ASCII)
_PAIR = re.compile(r"([1-9]\d{0,2}(?:[.,]\d\d?|½)?) ?([-/]) ?([1-9]\d{0,2})", re.ASCII)
_DATE = re.compile(r"\d+[-/]\d+[-/]\d+.*|0\d[-/]\d+|\d+[-/ ][a-z]{3}|[a-z]{3}-\d+|[45]\d{4}")


class Unclear(Exception):
    """The message says why, and what to write."""


def mark_from(typed: str, top: float) -> float:
    text = " ".join(typed.translate(_DASHES).lower().split()).removeprefix("'")
    if _DATE.fullmatch(text):
        raise Unclear(
            f"«{typed}» è una data: il foglio di calcolo trasforma così un voto come 6/7 o 7/10. "
            "Scrivi un numero, come 6,5"
        )
    if signed := _SIGNED.fullmatch(text):
        mark: float | None = int(signed[1]) + _SIGNS[signed[2]]
    elif pair := _PAIR.fullmatch(text):
        mark = _from_pair(typed, number_in(pair[1]) or 0, pair[2], int(pair[3]), top)
    else:
        mark = number_in(text)
    if mark is None or mark < 0:
        raise Unclear(f"«{typed}» non è un voto: scrivi per esempio 6, 6,25, 6+, 7-, 6½ o 6/7")
    if mark > top:
        raise Unclear(f"il voto {typed} supera il massimo, che è {top:g}")
    return round(mark, 2)


def _from_pair(typed: str, first: float, sign: str, second: int, top: float) -> float | None:
    is_between, is_out_of = second == first + 1, sign == "/" and second == top
    if is_between and is_out_of:
        raise Unclear(f"«{typed}» può essere {first:g} o {first:g},5: scrivi il numero")
    return first + 0.5 if is_between else first if is_out_of else None


def part_from(typed: str, part: str, settings: Settings) -> PartMark:
    """A mark, or a step of the rubric."""
    steps, step = step_marks(settings), typed.lower().removeprefix("livello").strip(" .")
    if step in steps:
        return PartMark(steps[step], step)
    try:
        return PartMark(mark_from(typed, settings.top))
    except Unclear as problem:
        raise Unclear(
            f"nella colonna {part.capitalize()}, {problem}. Va bene anche una parola della rubrica "
            f"({', '.join(steps)}); finché il voto non c'è, lascia la cella vuota"
        ) from None


def level_from(typed: str) -> str:
    level = letters(typed).removeprefix("livello")
    if level not in (*LEVELS, NO_LEVEL):
        raise Unclear(f"«{typed}» non è un livello: scrivi {', '.join(LEVELS)} o {NO_LEVEL}")
    return level
