"""Small suites and programs for testing the judge, with no card game in them."""

from textwrap import dedent

import pytest

from settebello.exercises import LEVELS, Exercise, Level
from settebello.judge import Judge, Program, Suite
from settebello.judge.isolation import has_wasm
from settebello.judge.run_pytest import direct_verdicts

needs_wasm = pytest.mark.skipif(not has_wasm(), reason="wasmtime has no wheel for this machine")
# Every test shares the user's own compiled interpreter, which the first one builds if need be.
WASM = pytest.param("wasm", marks=needs_wasm)


def suite_of(tests, **other_files):
    files = {"test_base.py": tests} | {f"{name}.py": text for name, text in other_files.items()}
    return Suite("lavoro", LEVELS, {name: dedent(text) for name, text in files.items()})


def program_of(source):
    return Program.from_source("lavoro", dedent(source))


def failures_of(run):
    return {outcome.check.id: outcome.failure for outcome in run.outcomes if outcome.failure}


def examine(tests, source, **other_files):
    with Judge(suite_of(tests, **other_files), workers=1) as judge:
        return judge.run(program_of(source))


def pytest_verdicts(suite, source, folder):
    exercise = Exercise(suite.module, "", folder, tuple(Level(n, "", ()) for n in suite.levels))
    exercise.hidden_dir.mkdir(parents=True)
    for name, text in suite.files.items():
        (exercise.hidden_dir / name).write_text(text, encoding="utf-8")
    (folder / "consegna.py").write_text(dedent(source), encoding="utf-8")
    return direct_verdicts(exercise, folder / "consegna.py")
