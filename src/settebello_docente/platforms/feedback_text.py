"""A student's problems as plain text, for services that show no page of ours."""

from settebello.judge.model import Failure
from settebello.text import printable
from settebello_docente.reports.problems import Problem, unwritten_parts


def failure_text(failure: Failure) -> str:
    lines = [failure.diagnosis, *(f">>> {call}" for call in failure.calls), failure.message]
    lines += [f"Ottenuto: {failure.got}"] * bool(failure.got)
    lines += [f"Atteso:   {failure.expected}"] * bool(failure.expected)
    if place := failure.place:
        lines.append(f"{place.file}, riga {place.line}: {place.text.strip()}".removesuffix(": "))
    if failure.error_type:
        lines.append(f"Python dice: {failure.error_type}: {failure.error_text}".removesuffix(": "))
    return printable("\n".join(filter(None, lines)))


def problem_text(problem: Problem) -> str:
    if problem.is_unwritten:
        parts = ", ".join(unwritten_parts(problem)) or "le parti di questo livello"
        return printable(f"Ancora da scrivere: {parts}.")
    hints = (f"Suggerimento: {hint}" for hint in problem.check.hints)
    return printable("\n".join([problem.check.rule, failure_text(problem.failure), *hints]))
