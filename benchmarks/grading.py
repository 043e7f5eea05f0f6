"""Grade the same Blackjack submissions four ways, and check that all four agree.

python benchmarks/grading.py [--students 30] [--repeat 3] [--skip-nbgrader]
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from crowd import write_distinct_submissions

from settebello.exercises import find_exercise
from settebello.judge.isolation import choose_isolation
from settebello.judge.pool import available_cores
from settebello.judge.run_pytest import direct_verdicts

EXERCISE = find_exercise("blackjack")
# nbgrader gets its best case: one grade cell, one pytest run, no plugins and no reports.
GRADE_CELL = f"""
import os, pytest
os.environ.update(SETTEBELLO_CONSEGNA="blackjack.py", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
class Count:
    passed = 0
    def pytest_runtest_logreport(self, report):
        self.passed += report.when == "call" and report.passed
count = Count()
pytest.main(
    [{str(EXERCISE.hidden_dir)!r}, "-qq", "--tb=no", "--assert=plain", "-c", os.devnull,
     "--confcutdir", {str(EXERCISE.hidden_dir.parent)!r}, "-p", "no:cacheprovider"],
    plugins=[count],
)
count.passed
"""
Passed = dict[str, int]


def python(*arguments: object, cwd: Path) -> None:
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def with_settebello(files: list[Path], work: Path, *options: str) -> tuple[float, Passed]:
    started = time.perf_counter()
    python("settebello_docente", "correggi", "blackjack", files[0].parents[1], *options, cwd=work)
    seconds = time.perf_counter() - started
    results = json.loads((work / "risultati" / "risultati.json").read_text(encoding="utf-8"))
    return seconds, {
        entry["studente"]: sum(test["esito"] == "superata" for test in entry["prove"])
        for entry in results["consegne"]
    }


def with_wasm(files: list[Path], work: Path) -> tuple[float, Passed]:
    choose_isolation("wasm")  # its build, once for each user, is not timed
    return with_settebello(files, work, "--isolamento=wasm")


def with_pytest(files: list[Path], work: Path) -> tuple[float, Passed]:
    started = time.perf_counter()
    with ThreadPoolExecutor(available_cores()) as threads:
        verdicts = list(threads.map(lambda file: direct_verdicts(EXERCISE, file), files))
    seconds = time.perf_counter() - started
    return seconds, {f.parent.name: sum(v.values()) for f, v in zip(files, verdicts, strict=True)}


def with_nbgrader(files: list[Path], work: Path) -> tuple[float, Passed]:
    (work / "nbgrader_config.py").write_text(
        "c.CourseDirectory.course_id = 'benchmark'\n"
        "c.Autograde.exclude_overwriting = {'blackjack': ['blackjack.py']}\n"
    )
    marks = {"grade": True, "grade_id": "suite", "points": 1000, "schema_version": 3}
    marks |= {"locked": True, "solution": False, "task": False}
    cell = nbformat.v4.new_code_cell(GRADE_CELL, metadata={"nbgrader": marks})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (work / "source" / "blackjack").mkdir(parents=True)
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(notebook, work / "source" / "blackjack" / "blackjack.ipynb")
    python("nbgrader", "generate_assignment", "blackjack", cwd=work)
    for file in files:
        submitted = work / "submitted" / file.parent.name / "blackjack"
        shutil.copytree(work / "release" / "blackjack", submitted)
        shutil.copy(file, submitted)

    started = time.perf_counter()
    python("nbgrader", "autograde", "blackjack", cwd=work)
    seconds = time.perf_counter() - started

    python("nbgrader", "export", cwd=work)
    with (work / "grades.csv").open(encoding="utf-8") as grades:
        return seconds, {r["student_id"]: int(float(r["score"])) for r in csv.DictReader(grades)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--skip-nbgrader", action="store_true")
    options = parser.parse_args()
    ways: dict[str, Callable[[list[Path], Path], tuple[float, Passed]]] = {
        "settebello correggi": with_settebello,
        "the same, with wasm": with_wasm,
        "a cold pytest each": with_pytest,
    }
    if not options.skip_nbgrader:
        ways["nbgrader autograde"] = with_nbgrader
    os.environ["PYTHONHASHSEED"] = "0"
    times: dict[str, list[float]] = {name: [] for name in ways}
    cpu: dict[str, list[float]] = {name: [] for name in ways}
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        files = write_distinct_submissions(Path(folder, "consegne"), options.students)
        for _ in range(options.repeat):
            for name, way in ways.items():
                before = sum(os.times()[2:4])
                seconds, passed = way(files, Path(tempfile.mkdtemp(dir=folder)))
                cpu[name].append(sum(os.times()[2:4]) - before)
                times[name].append(seconds)
                answers.append(passed)
    if any(passed != answers[0] for passed in answers):
        sys.exit(f"The graders disagree: {answers}")
    print(f"{options.students} submissions, {available_cores()} cores; all graders agree")
    ours = statistics.median(times["settebello correggi"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        spread = f"{min(seconds):.2f}-{max(seconds):.2f}"
        used = f"{statistics.median(cpu[name]):.1f} s of CPU, with set-up"
        print(f"{name:22}{median:7.2f} s  ({spread})  {median / ours:5.1f}x  {used}")


if __name__ == "__main__":
    main()
