"""Mutation testing: how many small changes to a solution does its hidden suite notice?

    pip install ".[benchmarks]"
    python benchmarks/mutation.py [EXERCISE...] [--only TEXT]

Exits 1 if a survivor is not explained in mutation_survivors.toml, or if a mutant that is
listed there dies. Needs fork, so not Windows.
"""

import argparse
import os
import random
import resource
import signal
import subprocess
import sys
import time
import tomllib
from collections import Counter
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest
from mutants import mutants_of

from settebello.exercises import LEVELS, find_exercise, list_exercises
from settebello.judge import test_context
from settebello.judge.limits import TEST_SECONDS
from settebello.judge.student_imports import Bindings, modules_in

SURVIVORS = Path(__file__).with_name("mutation_survivors.toml")
MEMORY = 1 << 30
SURVIVED, NOT_LOADED = 255, 254


class HiddenSuite:
    """Collected once by pytest, then run on each mutant in a fork, up to the first failure."""

    def __init__(self, exercise):
        self.name = exercise.name
        self.bindings = Bindings(exercise.name, exercise.hidden_dir)
        sys.path.append(str(exercise.hidden_dir))
        options = ["--collect-only", "--noconftest", "--assert=plain", "-pno:terminal"]
        assert pytest.main([str(exercise.hidden_dir), *options], plugins=[self]) == 0
        self.bindings.discover(modules_in(str(exercise.hidden_dir)), (), ())
        self.killers = {}

    def pytest_configure(self, config):
        for marker in test_context.MARKERS:
            config.addinivalue_line("markers", marker)

    def pytest_collection_finish(self, session):
        self.tests = sorted(session.items, key=lambda t: LEVELS.index(t.path.stem.split("_")[-1]))
        assert len(self.tests) < NOT_LOADED

    def fate(self, source, owner=""):
        # The tests that killed this function's other mutants go first.
        killers = self.killers.setdefault(owner, Counter())
        order = sorted(range(len(self.tests)), key=lambda index: -killers[index])
        if not (child := os.fork()):
            os._exit(self._first_failure(source, order))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == SURVIVED:
            return "survived"
        killers[status] += 1
        return "timed out" if status == -signal.SIGPROF else "failed"

    def _first_failure(self, source, order):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        index = NOT_LOADED
        try:
            code = compile(source, f"{self.name}.py", "exec")
            for index in order:
                self._run(code, self.tests[index])
        except BaseException:
            return index
        return SURVIVED

    def _run(self, code, test):
        tempo = test.get_closest_marker("tempo")
        signal.setitimer(signal.ITIMER_PROF, TEST_SECONDS * (tempo.args[0] if tempo else 1))
        test_context.current = test_context.TestContext(0, test.name)
        module = sys.modules[self.name] = ModuleType(self.name)
        exec(code, vars(module))
        names = SimpleNamespace(get=lambda name: getattr(module, name))
        self.bindings.rebind(names, names.get, str(test.path))
        random.seed(test_context.current.student_seed)
        test.obj()


def measure(exercise, only):
    groups = tomllib.loads(SURVIVORS.read_text("utf-8")).get(exercise.name, [])
    listed = {name: group["kind"] for group in groups for name in group["mutants"]}
    master = exercise.solution.read_text("utf-8")
    mutants = [mutant for mutant in mutants_of(master) if only in mutant.name]
    suite = HiddenSuite(exercise)
    assert suite.fate(master) == "survived", "the solution itself fails"
    fates, survivors = Counter(), set()
    for mutant in mutants:
        fate = suite.fate(mutant.source, mutant.owner)
        if fate == "survived":
            survivors.add(mutant.name)
            fate = "wording" if mutant.only_wording else listed.get(mutant.name, "unexplained")
        if fate == "unexplained":
            print(f"UNEXPLAINED {mutant.name}", flush=True)
        fates[fate] += 1
    stale = [name for name in listed if only in name and name not in survivors]
    for name in stale:
        print(f"LISTED, BUT NOT A SURVIVOR {name}")
    dead = fates["failed"] + fates["timed out"]
    print(f"{exercise.name}: {len(mutants)} mutants, {dict(fates.most_common())}")
    print(f"  raw: {dead / len(mutants):.1%} die")
    print(f"  without equivalents: {dead / (len(mutants) - fates['equivalent']):.1%}")
    print(f"  of those that break the handout: {dead / (dead + fates['unexplained']):.1%}")
    print(f"  {time.process_time() + sum(os.times()[2:4]):.0f} s of CPU")
    return bool(fates["unexplained"] or stale)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("exercises", nargs="*", default=[e.name for e in list_exercises()])
    parser.add_argument("--only", default="", help="just the mutants whose name has this text")
    options = parser.parse_args()
    if len(options.exercises) == 1:
        return measure(find_exercise(options.exercises[0]), options.only)
    # A process each: two suites have test modules of the same name.
    command = [sys.executable, __file__, f"--only={options.only}"]
    return max(subprocess.run([*command, name]).returncode for name in options.exercises)


if __name__ == "__main__":
    sys.exit(main())
