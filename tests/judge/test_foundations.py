"""What the judge takes from pytest and CPython, and what it says of itself."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from settebello.judge import (
    Cause,
    Check,
    Failure,
    Outcome,
    Place,
    Run,
    digest,
    run_from_json,
    run_to_json,
)
from settebello.judge.examiner.pytest_internals import errors_not_raised
from settebello.judge.model import Call
from settebello.judge.worker import cpython

CHANGED = "pytest has changed: mend judge/examiner/pytest_internals.py"


@pytest.mark.parametrize("value", [[1]])
def test_pytest_can_still_run_a_test_again(request, value):
    assert callable(getattr(request.node, "_initrequest", None)), CHANGED
    assert request.node.callspec.params["value"] is value, CHANGED


def test_pytest_still_names_the_errors_that_were_not_raised():
    with pytest.raises(pytest.fail.Exception) as failure, pytest.raises((KeyError, ValueError)):
        pass
    assert errors_not_raised(failure.value) == ["KeyError", "ValueError"], CHANGED


def test_cpython_still_encodes_and_counts_references():
    message = [1, "è\n", None, {"a": (1.5, True)}]
    assert cpython.to_json(message) == json.dumps(message, separators=(",", ":"))
    assert cpython.references_to_first([message]) > cpython.HELD_BY_NOTHING_ELSE


def test_the_digest_covers_all_that_an_examiner_imports_and_cattrs_is_not_among_it():
    script = (
        "import sys, settebello.prove, settebello.judge.examiner.service\n"
        "assert 'cattrs' not in sys.modules\n"
        "for name, module in sys.modules.items():\n"
        "    if name.startswith(('settebello', 'c64card')): print(module.__file__)"
    )
    found = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert found
    assert set(map(Path, found)) <= set(digest.engine_files())


def test_the_digest_changes_with_a_file_and_with_pytest(monkeypatch):
    compute, read = digest.engine_digest.__wrapped__, Path.read_bytes
    digests = {compute(), compute()}
    monkeypatch.setattr(Path, "read_bytes", lambda p: read(p) + b"#" * (p.name == "text.py"))
    digests.add(compute())
    monkeypatch.setattr("importlib.metadata.version", lambda name: "0")
    assert len({*digests, compute()}) == 3


def test_a_run_is_plain_json_and_the_releases_still_loads():
    check = Check("test_a", "base", "Regola.", ("Aiuto.",))
    details = (Call("Mano", "aggiungi", (("Carta()",),)),)
    failure = Failure(Cause.WRONG, "No.", ("f()",), place=Place("a.py", 1), call_details=details)
    run = Run((Outcome(check), Outcome(check, failure)), ("Avviso.",))
    data = run_to_json(run)
    assert json.loads(json.dumps(data)) == data
    assert run_from_json(data) == run

    (_, passed), (_, failed) = data["outcomes"]
    del failed["call_details"], failed["missing_name"]  # the release had neither
    released = Failure(Cause.WRONG, "No.", ("f()",), place=Place("a.py", 1))
    assert (passed, run_from_json(data).outcomes[1]) == (None, Outcome(check, released))
