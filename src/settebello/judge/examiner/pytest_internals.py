"""All that the judge uses of pytest beyond its documented interface."""

import re
from collections.abc import Callable
from copy import deepcopy

import pytest

from settebello.judge.student_imports import Refusal

_raises: Callable[..., object] = pytest.raises


def repeatable(item: pytest.Function) -> Callable[[], None]:
    """Runs a test with its fixtures, any number of times. Pytest itself runs one only once."""
    live = item.callspec.params if hasattr(item, "callspec") else {}
    first = dict(live)

    def run() -> None:
        # A test may use up its parameters, and the next student needs them whole.
        live.update({k: deepcopy(v) for k, v in first.items() if type(v) in (list, dict, set)})
        item._initrequest()
        try:
            item.ihook.pytest_runtest_setup(item=item)
            item.ihook.pytest_runtest_call(item=item)
        except pytest.FixtureLookupError as error:
            raise Refusal(f"la fixture {error.argname} non esiste") from None
        finally:
            # With no next item every fixture ends, so none outlives the student's module.
            item.ihook.pytest_runtest_teardown(item=item, nextitem=None)

    return run


def errors_not_raised(failure: BaseException) -> list[str] | None:
    """What a `pytest.raises` waited for in vain, which only its text tells; else None."""
    text = str(failure)
    return re.findall(r"\b[A-Z][a-z]\w+", text) if text.startswith("DID NOT RAISE") else None


def refuse_what_cannot_cross() -> None:
    """Replace `pytest.raises` and `pytest.warns`, for the rest of this process."""
    vars(pytest).update(raises=_raises_but_no_exit, warns=_refuse_warns)


def _raises_but_no_exit(*args: object, **kwargs: object) -> object:
    if args and args[0] in (SystemExit, KeyboardInterrupt):
        raise Refusal("chiudere il programma fa sempre fallire una prova")
    return _raises(*args, **kwargs)


def _refuse_warns(*args: object, **kwargs: object) -> None:
    raise Refusal("i warning dello studente non arrivano alle prove")
