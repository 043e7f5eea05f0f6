"""All that the judge uses of pytest beyond its documented interface."""

import re
import unittest
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any, cast

import pytest

from settebello.judge import test_context
from settebello.judge.deferred import required
from settebello.judge.examiner.unittest_cases import run_case
from settebello.judge.refusal import Refusal
from settebello.judge.suite_items import parameters_of

# The tests whose fixtures have not all ended.
_unfinished: list[pytest.Function] = []


def repeatable(item: pytest.Function, heir: pytest.Function | None) -> Callable[[], None]:
    """Runs a test with its fixtures, any number of times. Pytest itself runs one only once.

    The fixtures that `heir` shares go on; with no heir every fixture ends.
    """
    live = parameters_of(item)
    first = dict(live)

    def run() -> None:
        # A test may use up its parameters, and the next student needs them whole.
        live.update({name: _afresh(value) for name, value in first.items()})
        if item.cls:  # each run gets a new instance
            vars(item).pop("_instance", None)
            item._obj = None
        item._initrequest()
        _unfinished.append(item)
        try:
            item.ihook.pytest_runtest_setup(item=item)
            if isinstance(item.instance, unittest.TestCase):
                run_case(item.instance)
            else:
                item.ihook.pytest_runtest_call(item=item)
        except pytest.FixtureLookupError as error:
            raise Refusal(
                f"la fixture {error.argname} non esiste", "definiscila in conftest.py"
            ) from None
        except BaseException:
            test_context.current.show_no_later_calls()
            raise
        finally:
            item.ihook.pytest_runtest_teardown(item=item, nextitem=heir)
            _end_interrupted_fixtures(item)
        if not heir:
            _unfinished.clear()

    return run


def _end_interrupted_fixtures(item: pytest.Function) -> None:
    """Pytest leaves a fixture that a BaseException stopped half set up, to fail the next run."""
    for definitions in item._fixtureinfo.name2fixturedefs.values():
        for definition in definitions:
            if definition.cached_result is None:
                definition._finalizers.clear()


def _afresh(value: Any) -> Any:
    if (made := required(value)) is not value:
        return made
    return deepcopy(value) if type(value) in (list, dict, set) else value


def end_fixtures() -> None:
    """So that none outlives the student's module, even if its worker died during a teardown."""
    while _unfinished:
        item = _unfinished.pop()
        state = item.session._setupstate
        while state.stack:
            with suppress(BaseException):
                state.teardown_exact(None)
        for definitions in item._fixtureinfo.name2fixturedefs.values():
            for definition in definitions:
                if definition.cached_result is not None:
                    with suppress(BaseException):
                        definition.finish(cast(Any, item._request))


def errors_not_raised(failure: BaseException) -> list[str] | None:
    """What a `pytest.raises` waited for in vain, which only its text tells; else None."""
    text = str(failure)
    return re.findall(r"\b[A-Z][a-z]\w+", text) if text.startswith("DID NOT RAISE") else None
