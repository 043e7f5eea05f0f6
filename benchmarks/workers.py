"""Whether both workers give the same verdicts, and what a submission costs in each.

python benchmarks/workers.py [EVERY]

It tries the demo's class, every known mistake, every right style, and the faulty submissions of the
tests; with EVERY, one in so many. A test that fails in both for different causes is listed too.
"""

import runpy
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from settebello.exercises import Exercise, find_exercise
from settebello.judge import Judge, Program, Run
from settebello.judge.isolation import Isolation, choose_isolation
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.demo.sample_class import EXERCISES, write_class
from settebello_docente.submissions.collection import list_class
from settebello_docente.submissions.reader import Reader

TESTS = Path(__file__).parents[1] / "tests"


def write_faulty_submissions(folder: Path) -> None:
    sys.path.append(str(TESTS))
    fairness, files = (
        runpy.run_path(str(TESTS / name))
        for name in ("judge/test_fairness.py", "grading/test_faulty_files.py")
    )
    for name, source in fairness["SOURCES"].items():
        files["write"](folder / name, {"blackjack.py": source})
    for name, contents in files["FULL_MARKS"].items():
        files["write"](folder / name, contents)


def programs_of(exercise: Exercise) -> Iterator[tuple[str, Program]]:
    for path in (exercise.solution, *sorted(exercise.solution_dir.glob("stili/*.py"))):
        yield f"style {path.stem}", Program.from_file(exercise.name, path)
    for mistake in known_mistakes(exercise):
        yield f"mistake {mistake.name}", Program.from_source(exercise.name, mistake.source)
    with tempfile.TemporaryDirectory() as folder:
        handed_in, reader = Path(folder, "consegne"), Reader(exercise)
        write_class(exercise, handed_in)
        if exercise.name == "blackjack":
            write_faulty_submissions(handed_in)
        for entry in list_class(handed_in, reader, Path(folder, "out"), None).entries:
            if program := reader.read(entry).program:
                yield f"submission {entry.student}", program


def timed_runs(
    exercise: Exercise, programs: list[Program], isolation: Isolation
) -> list[tuple[Run, float]]:
    def timed(program: Program) -> tuple[Run, float]:
        started = time.perf_counter()
        return judge.run(program), time.perf_counter() - started

    with (
        Judge(exercise.hidden_suite(), isolation=choose_isolation(isolation)) as judge,
        ThreadPoolExecutor(judge.workers) as threads,
    ):
        return list(threads.map(timed, programs))


def verdicts(run: Run) -> dict[str, str]:
    return {o.check.id: o.failure.cause if o.failure else "passed" for o in run.outcomes}


def differences(exercise: Exercise, every: int) -> int:
    labels, programs = zip(*list(programs_of(exercise))[::every], strict=True)
    runs = {kind: timed_runs(exercise, list(programs), kind) for kind in Isolation}
    count = 0
    for index, label in enumerate(labels):
        native, wasm = (verdicts(runs[k][index][0]) for k in (Isolation.PROCESS, Isolation.WASM))
        for pair, tests in Counter((native[test], wasm[test]) for test in native).items():
            if pair[0] != pair[1]:
                print(f"{label}, {tests} tests: {pair[0]} natively, {pair[1]} in WebAssembly")
                count += tests if "passed" in pair else 0
    costs = ", ".join(f"{k} {median(s for _, s in runs[k]):.2f} s" for k in Isolation)
    print(f"{exercise.name}: {len(labels)} programs, {count} different verdicts; median {costs}")
    sys.stdout.flush()
    return count


if __name__ == "__main__":
    step = int(sys.argv[1]) if sys.argv[1:] else 1
    sys.exit(bool(sum(differences(find_exercise(name), step) for name in EXERCISES)))
