"""Generated ordinary tests get the same verdicts from plain pytest and from both workers.

Other suites:    DIFFERENTIAL_SEED=7 pytest tests/judge/test_differential.py
"""

import os
import re
import subprocess
import sys

import pytest

from settebello.judge import Judge
from support.judging import WASM, failures_of, program_of, suite_of
from support.ordinary_tests import generated_suite
from support.ordinary_work import RIGHT, wrong_programs

SEED = int(os.environ.get("DIFFERENTIAL_SEED", 0))
PROGRAMS = [RIGHT, *wrong_programs(SEED, 2)]


@pytest.fixture(scope="module")
def tests():
    return generated_suite(SEED, rounds=2)


@pytest.fixture(scope="module")
def failed_in_pytest(tests, tmp_path_factory):
    """By a pytest that has none of our plugins."""

    def failed(source):
        folder = tmp_path_factory.mktemp("plain")
        (folder / "lavoro.py").write_text(source, encoding="utf-8")
        (folder / "test_base.py").write_text(tests, encoding="utf-8")
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "--tb=no", "-rf", "--assert=plain"],
            cwd=folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""},
            capture_output=True,
        )
        assert done.returncode in (0, 1), done.stdout
        return set(re.findall(r"FAILED \S+::(\w+)", done.stdout.decode(errors="replace")))

    return [failed(source) for source in PROGRAMS]


def test_the_suite_tells_right_from_wrong(failed_in_pytest):
    right, *wrong = failed_in_pytest
    assert not right and all(len(failed) > 15 for failed in wrong)


@pytest.mark.parametrize("isolation", ["processo", WASM])
def test_the_judge_agrees_with_pytest(tests, failed_in_pytest, isolation):
    bodies = dict(re.findall(r"def (test_\d+)\(\):\n(.*?)(?=\ndef test_|\Z)", tests, re.DOTALL))
    disagreements = []
    with Judge(suite_of(tests), workers=1, isolation=isolation) as judge:
        for number, source in enumerate(PROGRAMS):
            failures = failures_of(judge.run(program_of(source)))
            disagreements += [
                f"program {number}:\n{bodies[name]}{name in failures and failures[name].message}"
                for name in sorted(failures.keys() ^ failed_in_pytest[number])
            ]
    assert not disagreements, "\n\n".join(disagreements)
