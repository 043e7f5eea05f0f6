"""Running a `unittest.TestCase`, so that its assertions tell what was got and what was expected."""

import inspect
import sys
import unittest
from collections.abc import Callable
from functools import wraps
from types import SimpleNamespace
from typing import Any

import pytest

from settebello.judge import test_context
from settebello.judge.examiner.asserts import Mismatch
from settebello.judge.examiner.refusals import refusal_behind
from settebello.judge.proxy.faults import failure_of

_EQUAL = ("", "List", "Tuple", "Set", "Dict", "Sequence", "MultiLine", "Almost")
# The operator that each assertion stands for. Its first two arguments are the operands.
_BINARY = {
    **{f"{kind}Equal": "Eq" for kind in _EQUAL},
    **{"NotEqual": "NotEq", "NotAlmostEqual": "NotEq", "CountEqual": "SameItems"},
    **{"Less": "Lt", "LessEqual": "LtE", "Greater": "Gt", "GreaterEqual": "GtE"},
    **{name: name for name in ("Is", "IsNot", "In", "NotIn", "IsInstance", "NotIsInstance")},
    **{name: name for name in ("Regex", "NotRegex")},
}
_UNARY = {
    "True": ("Truth", True),
    "False": ("Truth", False),
    "IsNone": ("Is", None),
    "IsNotNone": ("NotEq", None),
}


class EitherWay(Mismatch):
    """Teachers write `assertEqual(expected, got)` as often as the reverse."""


class NotRaised(AssertionError):
    def __init__(self, expected: type | tuple[type, ...]) -> None:
        kinds = expected if isinstance(expected, tuple) else (expected,)
        self.names = [kind.__name__ for kind in kinds]


class _Result:
    """With no `addSubTest`, the first subtest that fails ends the test, and its calls come last."""

    failfast = False

    def __init__(self) -> None:
        self.errors: list[BaseException] = []

    def addError(self, test: object, info: Any) -> None:
        if not self.errors:
            test_context.current.show_no_later_calls()
        self.errors.append(info[1])

    def addSkip(self, test: object, reason: str) -> None:
        self.errors.append(pytest.skip.Exception(reason))

    def _ignore(self, *details: object) -> None:
        pass

    addFailure = addError
    startTest = stopTest = addSuccess = addDuration = _ignore


def run_case(case: Any) -> None:
    case(result=(result := _Result()))
    if result.errors:
        raise next(filter(refusal_behind, result.errors), result.errors[0])


def word_assertions() -> None:
    """For the rest of this process. The verdict stays unittest's own."""
    for name in (*_BINARY, *_UNARY):
        original = getattr(unittest.TestCase, f"assert{name}")
        setattr(unittest.TestCase, f"assert{name}", _worded(original, name))
    module = vars(unittest.case)
    # Nobody reads unittest's English account, and a diff of long answers takes minutes.
    module["difflib"] = SimpleNamespace(ndiff=lambda *sides: [])
    context = module["_AssertRaisesContext"]
    context.__exit__ = _worded_raises(context.__exit__)
    if mock := sys.modules.get("unittest.mock"):
        for name in ("called_with", "called_once_with", "any_call", "called", "called_once"):
            original = getattr(mock.NonCallableMock, f"assert_{name}")
            setattr(mock.NonCallableMock, f"assert_{name}", _worded_calls(original, name))


def _worded(original: Callable[..., None], name: str) -> Callable[..., None]:
    @wraps(original)
    def assertion(*args: Any, **kwargs: Any) -> None:
        try:
            original(*args, **kwargs)
        except AssertionError as error:
            if failure_of(error):
                raise
            given = inspect.signature(original).bind(*args, **kwargs).arguments
            _, got, *others = given.values()
            operator, expected = _UNARY.get(name) or (_BINARY[name], others[0])
            kind = EitherWay if operator in ("Eq", "SameItems") else Mismatch
            raise kind(operator, got, expected, given.get("msg")) from None

    return assertion


def _worded_raises(original: Callable[..., bool]) -> Callable[..., bool]:
    def leave(context: Any, kind: type | None, error: BaseException | None, trace: object) -> bool:
        try:
            return original(context, kind, error, trace)
        except AssertionError:
            if error is None:
                raise NotRaised(context.expected) from None
            raise Mismatch("Regex", str(error), context.expected_regex, context.msg) from None

    return leave


def _worded_calls(original: Callable[..., None], name: str) -> Callable[..., None]:
    @wraps(original)
    def assertion(mock: Any, /, *args: Any, **kwargs: Any) -> None:
        try:
            original(mock, *args, **kwargs)
        except AssertionError as error:
            if failure_of(error) or isinstance(error, Mismatch):
                raise
            called = mock._mock_name or mock._mock_new_name or "la funzione della prova"
            if name in ("called", "called_once") or not mock.called:
                operator = "GtE" if name == "called" else "Eq"
                said = f"È il numero di volte in cui viene chiamata {called}"
                raise Mismatch(operator, mock.call_count, 1, said) from None
            calls = [(*call.args, *call.kwargs.values()) for call in mock.call_args_list]
            said = f"Sono gli argomenti delle chiamate a {called}"
            raise Mismatch("Eq", calls, [(*args, *kwargs.values())], said) from None

    return assertion
