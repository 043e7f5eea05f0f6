"""Small suites and programs for testing the judge, with no card game in them."""

from textwrap import dedent

import pytest

from settebello.exercises import LEVELS
from settebello.judge import Judge, Program, Suite
from settebello.judge.isolation import has_wasm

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
