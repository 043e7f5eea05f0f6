"""Cases to ask about: a few lines of Python each, taken from the calls that the tests make."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from string import digits
from typing import NamedTuple

from settebello.judge import Judge, Program, Suite
from settebello.program.code import statements

_MOST_STEPS = 12
_MOST_CHARACTERS = 700
_STOP = ast.parse("raise AssertionError").body[0]


class Case(NamedTuple):
    level: str
    steps: tuple[str, ...]


def recorded_cases(suite: Suite, program: Program, seed: int, isolation: str) -> list[Case]:
    """A failure tells the calls that led to it, so each test is made to fail after each check."""
    files = {
        name: _stopping(text) if name.startswith("test_") else text
        for name, text in suite.files.items()
    }
    with Judge(replace(suite, files=files), 1, isolation=isolation) as judge:
        outcomes = judge.run(program, seed).outcomes
    cases = (
        Case(outcome.check.level, _needed(steps[:end]))
        for outcome in outcomes
        if outcome.failure and (steps := steps_in(outcome.failure.calls))
        for end in range(1, len(steps) + 1)
        if _is_worth_asking(steps[end - 1])
    )
    return list({case.steps: case for case in cases if is_short(case.steps)}.values())


def steps_in(calls: Sequence[str]) -> tuple[str, ...]:
    """Without their results, and up to the first line that is not plain Python."""
    steps = []
    for line in calls:
        if "…" in line or not (node := _parsed(line)):
            break
        steps.append(ast.get_source_segment(line, node) or "")
    return tuple(steps)


def is_short(steps: Sequence[str]) -> bool:
    return len(steps) <= _MOST_STEPS and sum(map(len, steps)) <= _MOST_CHARACTERS


def attributes_in(suite: Suite) -> list[str]:
    """What tests may look at, and so what two right programs agree on."""
    return sorted(set(re.findall(r"\.([A-Za-z]\w*)\b(?!\()", "\n".join(suite.files.values()))))


def _parsed(line: str) -> ast.stmt | None:
    body = statements(line) or []
    return body[0] if len(body) == 1 else None


def _is_worth_asking(step: str) -> bool:
    """`importa` writes tests that pass nothing but None, only to see that a function is there."""
    match _parsed(step):
        case ast.Expr(ast.Call(args=[_, *_] as arguments)):
            return any(ast.unparse(argument) != "None" for argument in arguments)
        case node:
            return isinstance(node, ast.Expr)


def _needed(steps: tuple[str, ...]) -> tuple[str, ...]:
    """The last step, and those that act on the objects that it uses."""
    nodes = [node for step in steps if (node := _parsed(step))]
    names = [[n for n in ast.walk(node) if isinstance(n, ast.Name)] for node in nodes]
    variables = {n.id for each in names for n in each if isinstance(n.ctx, ast.Store)}
    kept: list[str] = []
    wanted: set[str] = set()
    for step, node, used in zip(steps[::-1], nodes[::-1], names[::-1], strict=True):
        own = {name.id for name in used} & variables
        only_reads = isinstance(node, ast.Expr) and not isinstance(node.value, ast.Call)
        if not kept or (own & wanted and not only_reads):
            kept.append(step)
            wanted |= own
    text = "\n".join(kept[::-1])
    for name in sorted(wanted):  # `mano2` needs no number once `mano` has gone
        if not re.search(rf"\b{name.rstrip(digits)}\b", text):
            text = re.sub(rf"\b{name}\b", name.rstrip(digits), text)
    return tuple(text.split("\n"))


def _stopping(source: str) -> str:
    module = ast.Module(statements(source) or [], [])
    for block in (module.body, *(n.body for n in module.body if isinstance(n, ast.ClassDef))):
        block[:] = [each for node in block for each in _stopped_early(node)]
    return ast.unparse(module) if module.body else source


def _stopped_early(test: ast.stmt) -> Iterator[ast.stmt]:
    if not (isinstance(test, ast.FunctionDef) and test.name.startswith("test")):
        yield test
        return
    for end, last in enumerate(test.body, 1):
        if isinstance(last, ast.Assert) or end == len(test.body):
            early = copy(test)
            early.name += f"_fino_a_{end}" if end < len(test.body) else ""
            early.body = [*test.body[:end], _STOP]
            yield early
