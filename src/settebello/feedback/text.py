"""Failures as plain text, for services that show no page of ours, and for one-line reports."""

from settebello.feedback.excerpts import excerpt_for
from settebello.feedback.problems import Problem
from settebello.feedback.words import PYTHON_SAYS, comparison, python_words, where
from settebello.judge.model import Failure
from settebello.text import printable


def failure_text(failure: Failure) -> str:
    lines = [failure.diagnosis, *(f">>> {call}" for call in failure.calls)]
    lines += [f"{label + ':':<9} {value}" for label, value in comparison(failure)]
    verdict = [failure.message]
    if words := python_words(failure):
        verdict.append(f"{PYTHON_SAYS}: {words}")
    excerpt = excerpt_for(failure)
    code = [excerpt.heading, *excerpt.numbered()] if excerpt else []
    lines += code + verdict if failure.place else verdict + code
    return printable("\n".join(filter(None, lines)))


def problem_text(problem: Problem) -> str:
    if problem.is_unwritten:
        parts = ", ".join(problem.unwritten_parts) or "le parti di questo livello"
        lines = [f"Ancora da scrivere: {parts}.", failure_text(problem.failure)]
    else:
        lines = [problem.check.rule, failure_text(problem.failure)]
        lines += [f"Suggerimento: {hint}" for hint in problem.hints]
    return printable("\n".join(lines))


def located(failure: Failure) -> str:
    """The place and the message, where there is room for no more."""
    place = f"{where(failure.place)}: " if failure.place else ""
    return place + failure.message.replace("\n", " ")


def failure_line(failure: Failure) -> str:
    """With the last call and the values too."""
    facts = [*failure.calls[-1:], *(f"{label}: {value}" for label, value in comparison(failure))]
    return located(failure) + (f" ({'; '.join(facts)})" if facts else "")
