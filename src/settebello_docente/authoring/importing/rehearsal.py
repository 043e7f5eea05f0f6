"""Running the teacher's tests on versions of the solution, before anything is written."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from settebello.exercises import Exercise, Level
from settebello.files import write_atomically
from settebello.judge import Judge, Outcome, Program
from settebello.judge.run_pytest import direct_verdicts
from settebello_docente.authoring.importing.cutting import Written, tests_in


class Rehearsal:
    def __init__(self, exercise: Exercise, judge: Judge, tests: Mapping[str, str]) -> None:
        self._name, self._exercise, self._judge = exercise.name, exercise, judge
        self.nodes = tests_in(tests)

    def outcomes(self, source: str) -> dict[Written, list[Outcome]]:
        """A test that pytest does not run has none."""
        found: dict[Written, list[Outcome]] = {test: [] for test in self.nodes}
        for outcome in self._judge.run(Program.from_source(self._name, source)).outcomes:
            name = outcome.check.id.partition("[")[0].rpartition(".")[2]
            own = [test for test in found if test.is_behind(outcome.check.id)]
            # An inherited test goes by the name of a class that does not hold it.
            for test in own or [test for test in found if test.is_behind(name)]:
                found[test].append(outcome)
        return found

    def pytests_verdicts(self) -> dict[str, bool]:
        """On the solution, by check."""
        return direct_verdicts(self._exercise, self._exercise.solution)

    def passing(self, source: str) -> set[Written]:
        runs = self.outcomes(source).items()
        return {test for test, own in runs if own and all(outcome.passed for outcome in own)}

    def earning(self, source: str) -> set[Written]:
        """Those with at least one case that passes."""
        runs = self.outcomes(source).items()
        return {test for test, own in runs if any(outcome.passed for outcome in own)}


@contextmanager
def rehearsal(
    name: str, solution: str, tests: Mapping[str, str], others: Mapping[str, str | bytes]
) -> Iterator[Rehearsal]:
    with tempfile.TemporaryDirectory() as root:
        exercise = Exercise(name, name, Path(root), (Level("base", "", ()),))
        write_atomically(exercise.solution, solution)  # its code is given the files that it names
        for file, content in {**others, **tests}.items():
            write_atomically(exercise.hidden_dir / file, content)
        with Judge(exercise.hidden_suite(), workers=1) as judge:
            yield Rehearsal(exercise, judge, tests)
