"""The first step of a failing case at which a student's code parts from the model solution."""

import json
from collections.abc import Sequence
from typing import Any

from settebello_docente.oral.bench import Report
from settebello_docente.oral.question import Kind, Question

# In the model, these mean that the case was spelt for the student's classes alone.
_MISFITS = {"NameError", "AttributeError", "SyntaxError"}


def first_wrong_step(
    steps: tuple[str, ...], own: Sequence[Report], model: Sequence[Report]
) -> Question | None:
    """None where that cannot be said for certain, or in a line."""
    if not len(own) == len(model) == len(steps) or any(_MISFITS & {*r.errors} for r in model):
        return None
    # A difference that has gone by the end is another way of doing it.
    lasting = _different_state(own[-1], model[-1], steps[-1])
    for number, (got, right) in enumerate(zip(own, model, strict=True), 1):
        if "NotImplementedError" in got.errors and not right.errors:
            return None
        if _differs(got, right, is_last=number == len(steps)):
            answer, expected = ((report.errors or [report.shown])[0] for report in (got, right))
            subject = ""
        elif paths := [p for p in _different_state(got, right, steps[-1]) if p in lasting]:
            subject = min(paths, key=lambda path: path not in steps[-1])
            answer, expected = got.state[subject][0], right.state[subject][0]
        elif "AttributeError" in own[-1].errors and steps[-1] in right.state.keys() - got.state:
            subject, expected = steps[-1], right.state[steps[-1]][0]
            return Question(
                Kind.WRONG_STEP,
                steps,
                number,
                "AttributeError",
                subject=subject,
                raises=True,
                expected=expected,
            )
        else:
            continue
        if not (answer and expected) or answer == expected:
            return None
        return Question(
            Kind.WRONG_STEP,
            steps,
            number,
            answer,
            subject=subject,
            raises=bool(got.errors and not subject),
            expected=expected,
            should_raise=bool(right.errors and not subject),
        )
    return None


def _differs(got: Report, right: Report, *, is_last: bool) -> bool:
    if got.errors or right.errors:
        return not (right.errors and right.errors[0] in got.errors)
    # Nothing forbids an action to return something.
    return right.shown != "None" and not _agree(got.essence, right.essence, in_order=is_last)


def _different_state(got: Report, right: Report, last_step: str) -> list[str]:
    return [
        path
        for path, (_, essence) in right.state.items()
        if path in got.state and not _agree(got.state[path][1], essence, in_order=path in last_step)
    ]


def _agree(one: Any, other: Any, *, in_order: bool) -> bool:
    """Where the case does not look at an order, the exercise may have left it free."""
    return bool(one == other or (not in_order and _unordered(one) == _unordered(other)))


def _unordered(essence: Any) -> Any:
    if isinstance(essence, dict):
        return {key: _unordered(value) for key, value in sorted(essence.items())}
    return sorted(map(_unordered, essence), key=json.dumps) if type(essence) is list else essence
