"""What the checks share: the programs to try, the judges, and the runs already made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from settebello.exercises import Exercise
from settebello.feedback.text import failure_line
from settebello.files import read_text
from settebello.judge import Judge, Outcome, Program, Run, Suite
from settebello.judge.pool import available_cores
from settebello.text import one_line, shorten
from settebello_docente.authoring.importing.cutting import tests_in
from settebello_docente.authoring.mistakes import KnownMistake, known_mistakes
from settebello_docente.masters import parsed_master, skeleton_of

STYLES_FOLDER = "stili"
_MAX_WORKERS = 8
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Finding:
    """`claim` holds unless there are `problems`. `warnings` make no mark unfair."""

    claim: str
    problems: Sequence[str] = ()
    warnings: Sequence[str] = ()
    is_pending: bool = False


@dataclass(frozen=True)
class Trial:
    label: str
    source: str
    seed: int = 0

    def __str__(self) -> str:
        return f"{self.label} (seme {self.seed})" if self.seed else self.label


class Bench:
    def __init__(self, exercise: Exercise, seeds: int = 1, isolation: str = "processo") -> None:
        self.exercise = exercise
        self.seeds = seeds
        self._isolation = isolation
        self.master = read_text(exercise.solution)
        self._workers = min(available_cores(), _MAX_WORKERS)
        self._threads = ThreadPoolExecutor(self._workers)
        self._judges = ExitStack()
        self.folders = {"nascoste": exercise.hidden_dir, "pubbliche": exercise.public_dir}
        # The suites that the judge accepts, and the errors of whatever it does not.
        self.suites: dict[str, Judge] = {}
        self.refusals: set[str] = set()
        self._runs: dict[tuple[Judge, str, int], Run] = {}

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._judges.close()

    @cached_property
    def hidden(self) -> Judge:
        return self.judge(self.exercise.hidden_suite(), self._workers)

    @cached_property
    def public(self) -> Judge:
        return self.judge(self.exercise.public_suite())

    @cached_property
    def right_work(self) -> list[Trial]:
        """The solution, then the other styles."""
        parsed_master(self.master)
        styles = sorted((self.exercise.solution_dir / STYLES_FOLDER).glob("*.py"))
        paths = self.exercise.solution, *styles
        return [Trial(self.shown(path), read_text(path)) for path in paths]

    @cached_property
    def skeleton(self) -> Trial:
        return Trial("lo scheletro", skeleton_of(self.master))

    @cached_property
    def mistakes(self) -> dict[Trial, KnownMistake]:
        """They take the seeds in turn, so that more seeds cost nothing here."""
        parsed_master(self.master)  # or each would repeat the master's own syntax error
        return {
            Trial(f"l'errore «{mistake.name}»", mistake.source, index % self.seeds): mistake
            for index, mistake in enumerate(known_mistakes(self.exercise))
        }

    def judge(self, suite: Suite, workers: int = 1) -> Judge:
        return self._judges.enter_context(Judge(suite, workers, isolation=self._isolation))

    def runs(self, judge: Judge, trials: Sequence[Trial]) -> dict[Trial, Run]:
        def run(trial: Trial) -> Run:
            if (key := (judge, trial.source, trial.seed)) not in self._runs:
                program = Program.from_source(self.exercise.name, trial.source)
                self._runs[key] = judge.run(program, trial.seed)
            return self._runs[key]

        return dict(zip(trials, self.map(run, trials), strict=True))

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        return list(self._threads.map(function, items))

    def by_test(
        self, kind: str, outcomes: Sequence[Outcome]
    ) -> Iterator[tuple[str, list[Outcome]]]:
        """The outcomes of each test function, after its file and line."""
        groups: dict[str, list[Outcome]] = {}
        for outcome in outcomes:
            groups.setdefault(outcome.check.id.partition("[")[0], []).append(outcome)
        return ((self.place_of(kind, name), own) for name, own in groups.items())

    def place_of(self, kind: str, test: str) -> str:
        folder = self.folders[kind]
        files = {p.name: read_text(p) for p in sorted(folder.glob("*.py")) if "test" in p.name}
        places = (
            f"{self.shown(folder / written.file)}, riga {written.line}"
            for name in (test, test.rpartition(".")[2])
            for written in tests_in(files)
            if written.is_behind(name)
        )
        return next(places, self.shown(folder))

    def shown(self, path: Path) -> str:
        return path.relative_to(self.exercise.root).as_posix()


def failed(run: Run) -> list[Outcome]:
    return [outcome for outcome in run.outcomes if not outcome.passed]


def listed(outcomes: Sequence[Outcome], most: int = 5) -> str:
    names = ", ".join(outcome.check.id for outcome in outcomes[:most])
    return f"{names} e altre {len(outcomes) - most}" if len(outcomes) > most else names


def first_failure(outcomes: Sequence[Outcome]) -> str:
    failure = outcomes[0].failure
    assert failure
    text = shorten(one_line(failure_line(failure)), 400)
    return text if text.endswith((".", "?", "…")) else f"{text}."
