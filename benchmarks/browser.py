"""The one-file page: its size, its speed, and whether it agrees with `prova`.

    python benchmarks/browser.py [--runs 5]
    python benchmarks/browser.py --agreement

It needs the `dev` extra and Chromium. CPU time is that of all the browser's processes.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from settebello.exercises import find_exercise, list_exercises
from settebello.judge import Judge

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.page import ChromiumTab, chromium, profile, solution, write_page
from support.page_agreement import by_prova, comparable, known_programs


def browser_cpu() -> float:
    children = psutil.Process().children(recursive=True)
    return sum(sum(child.cpu_times()[:2]) for child in children if "chrom" in child.name())


def timed(action: Callable[[], object]) -> tuple[float, float]:
    cpu, start = browser_cpu(), time.perf_counter()
    action()
    return time.perf_counter() - start, browser_cpu() - cpu


def row(what: str, times: list[tuple[float, float]]) -> None:
    wall, cpu = zip(*times, strict=True)
    print(f"| {what} | {median(wall):.2f} s ({max(wall):.2f}) | {median(cpu):.2f} s |")


def speed(page: Path, runs: int) -> None:
    print(f"{page.stat().st_size / 1e6:.1f} MB\n")
    print("| Verdict | Wall, median (max) | CPU |\n|---|--:|--:|")
    right = solution("blackjack")
    programs = {
        "the skeleton": find_exercise("blackjack").skeleton.read_text(encoding="utf-8"),
        "the solution": right,
        "a mistake": right.replace("self.valore = 11", "self.valore = 1"),
    }
    with chromium() as browser:
        first = []
        for _ in range(runs):
            for context in browser.contexts:
                context.close()
            tab = ChromiumTab(profile(browser))
            first.append(timed(lambda tab=tab: tab.visit(page).enter().checked()))
        row("First, from opening", first)
        for what, source in programs.items():
            times = []
            for number in range(runs):
                tab.paste(source + "#" * number)
                times.append(timed(partial(tab.js, "document.querySelector('#check').onclick()")))
            row(f"Later: {what}", times)


def agreement(page: Path, folder: Path) -> int:
    different = 0
    with chromium() as browser:
        tab = ChromiumTab(profile(browser)).visit(page).enter()
        for exercise in list_exercises():
            tab.page.select_option("#exercise", exercise.name)
            programs = known_programs(exercise)
            (work := folder / exercise.name).mkdir()
            with Judge(exercise.public_suite(), workers=1) as judge:
                for name, source in programs.items():
                    here = comparable(tab.check(source))
                    there = comparable(by_prova(judge, exercise, source, work))
                    different += here != there
                    for part in (part for part in there if here[part] != there[part]):
                        print(f"{name}, {part}\n  page:  {here[part]}\n  prova: {there[part]}")
            print(f"{exercise.name}: {len(programs)} programs", flush=True)
    print(f"{different} differ")
    return different


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--agreement", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        page = write_page(Path(scratch, "kit"))
        if options.agreement:
            sys.exit(1 if agreement(page, Path(scratch)) else 0)
        speed(page, options.runs)


if __name__ == "__main__":
    main()
