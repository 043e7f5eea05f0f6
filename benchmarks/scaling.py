"""Time and memory of `settebello correggi` as a class grows, and the cost of endless loops.

python benchmarks/scaling.py [SIZE ...]
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from crowd import write_distinct_submissions

from settebello.exercises import find_exercise
from settebello.judge import Judge, Program


def correggi(folder: Path) -> tuple[float, float]:
    """Seconds, and the main process's peak resident memory in MB."""
    command = [sys.executable, "-m", "settebello_docente", "correggi", "blackjack", "consegne"]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        sys.exit("correggi failed")
    return time.perf_counter() - started, peak / 1e6


def cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def endless_loop(where: str) -> None:
    exercise = find_exercise("blackjack")
    master = exercise.solution.read_text(encoding="utf-8")
    source = master.replace(where, f"while True: pass\n        {where}", 1)
    before = cpu_of_children()
    with Judge(exercise.hidden_suite(), workers=1) as judge:
        run = judge.run(Program.from_source("blackjack", source))
    hung = sum(not outcome.passed for outcome in run.outcomes)
    seconds = cpu_of_children() - before
    print(f"a loop that hangs {hung} of {len(run.outcomes)} tests: {seconds:.1f} s of CPU")


def main() -> None:
    for size in map(int, sys.argv[1:] or (30, 300, 3000)):
        with tempfile.TemporaryDirectory() as folder:
            write_distinct_submissions(Path(folder, "consegne"), size)
            seconds, megabytes = correggi(Path(folder))
            again, _ = correggi(Path(folder))
        print(
            f"{size:5} submissions: {seconds:6.1f} s, {1000 * seconds / size:4.0f} ms each, "
            f"{megabytes:4.0f} MB; again, unchanged: {again:.1f} s",
            flush=True,
        )
    endless_loop("totale = 0")
    endless_loop("self.seme = seme")


if __name__ == "__main__":
    main()
