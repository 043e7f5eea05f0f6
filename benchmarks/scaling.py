"""Time and memory of `settebello correggi` as a class grows.

python benchmarks/scaling.py [SIZE ...]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from crowd import write_distinct_submissions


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


def main() -> None:
    for size in map(int, sys.argv[1:] or (30, 300)):
        with tempfile.TemporaryDirectory() as folder:
            write_distinct_submissions(Path(folder, "consegne"), size)
            seconds, megabytes = correggi(Path(folder))
            again, _ = correggi(Path(folder))
        print(
            f"{size:5} submissions: {seconds:6.1f} s, {1000 * seconds / size:4.0f} ms each, "
            f"{megabytes:4.0f} MB; again, unchanged: {again:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
