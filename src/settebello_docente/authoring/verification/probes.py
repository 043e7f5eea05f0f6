"""No diagnosis may fit right work.

The judge runs a probe only after a test has failed, so here the probes become a suite.
"""

from dataclasses import replace

from settebello.judge import Suite
from settebello.judge.model import DIAGNOSES_FILE
from settebello_docente.authoring.verification.runs import Bench, Finding

_CLAIM = "Nessuna diagnosi scatta su una soluzione giusta"
_PROBES_AS_TESTS = """\
import pytest
import _diagnosi

def test_():
    assert False, "keeps the suite from being empty"

for _name, _probe in vars(_diagnosi).items():
    if "explains" in getattr(_probe, "__dict__", ()):
        globals()[f"test_{_name}"] = pytest.mark.tempo(2)(_probe)
"""


def silent_on_right_work(bench: Bench) -> Finding | None:
    if not (bench.exercise.hidden_dir / DIAGNOSES_FILE).is_file():
        return None
    if "nascoste" not in bench.suites:
        return Finding(_CLAIM, is_pending=True)
    judge, problems = bench.judge(_as_tests(bench.hidden.suite)), []
    for trial, run in bench.runs(judge, bench.right_work).items():
        if fired := [o.check.id.removeprefix("test_") for o in run.outcomes if o.passed]:
            problems.append(f"{trial} è giusto, ma corrisponde a: {', '.join(fired)}.")
    return Finding(_CLAIM, problems)


def _as_tests(suite: Suite) -> Suite:
    files = {name: f"{text}\n__test__ = False\n" for name, text in suite.files.items()}
    files["_diagnosi.py"] = files.pop(DIAGNOSES_FILE)
    files[f"test_delle_diagnosi_{suite.levels[0]}.py"] = _PROBES_AS_TESTS
    return replace(suite, files=files)
