"""What single mistakes cost, and how often their place is named.

    python benchmarks/marking.py CASES.json [ID ...] [--programs FOLDER]

FOLDER, by default that of the cases, holds a right program for each exercise: <esercizio>.py.
A case has an `id`, an `esercizio`, a `kind`, the `edits` (pairs of old and new text) to make in
that program, and the `method` at fault: several are separated by commas. Times are CPU times of
all the processes.
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from settebello.exercises import find_exercise
from settebello.feedback.assessment import assess
from settebello.feedback.problems import problems_of
from settebello.judge import Judge, Program
from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.follow_through.model import Model
from settebello_docente.grading.marks import score
from settebello_docente.grading.settings import Settings

SINGLE_SLIPS = ("wrong", "syntax", "misnamed")
A_LEVEL = 25
LINE = "{id:22} lost {lost:5.1f}  {seconds:5.2f} s {ratio:4.1f}x  graded {graded:6} prova {prova:6}"


def program_of(name, folder, edits=()):
    source = (folder / f"{name}.py").read_text("utf-8")
    for old, new in edits:
        if old not in source:
            sys.exit(f"{old!r} is not in {folder / name}.py")
        source = source.replace(old, new, 1)
    return Program.from_source(name, source)


def named(run):
    """The function on each mistake's card."""
    places = (problem.failure.place for problem in problems_of(run.outcomes))
    return {place.function for place in places if place and place.function}


def verdict(run, case):
    """One wrong name spoils any number of right ones."""
    if all(outcome.passed for outcome in run.outcomes):
        return "passes"
    if named(run) - {method.strip() for method in case["method"].split(",")}:
        return "wrong"
    return "right" if named(run) else "none"


def cpu_seconds():
    total, me = 0.0, psutil.Process()
    for process in (me, *me.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def timed(function, *arguments):
    start = cpu_seconds()
    return function(*arguments), cpu_seconds() - start


def measure(exercise, cases, folder):
    settings = Settings()
    assessor = Assessor(exercise, settings.rules, Model.read(exercise))
    right = program_of(exercise.name, folder)
    with Judge(exercise.hidden_suite(), 1) as hidden, Judge(exercise.public_suite(), 1) as public:
        # What a class pays once is not timed.
        public.run(right)
        assessor(hidden, Program.from_file(exercise.name, exercise.skeleton), settings.seed)
        usual = statistics.median(timed(hidden.run, right)[1] for _ in range(3))
        print(f"{exercise.name}: the right program takes {usual:.2f} s")
        for case in cases:
            program = program_of(exercise.name, folder, case["edits"])
            _, plain = timed(hidden.run, program)
            run, seconds = timed(assessor, hidden, program, settings.seed)
            practice = assess(public, program, exercise)
            row = {
                **case,
                "lost": 100 - score(run.outcomes, settings, run.followed).points,
                "seconds": seconds,
                # Work that fails early is quicker than right work, which is then the yardstick.
                "ratio": seconds / max(plain, usual),
                "own_ratio": seconds / max(plain, 0.01),
                "graded": verdict(run, case),
                "prova": verdict(practice, case),
            }
            misnamed = [r for r in (run, practice) if verdict(r, case) == "wrong"]
            print(LINE.format(**row), *(sorted(named(r)) for r in misnamed), flush=True)
            yield row


def report(rows):
    # A Markdown fence, or a class line without its colon, is meant to cost nothing.
    forgiven = [row for row in rows if row["kind"] == "syntax" and not row["lost"]]
    slips = [row for row in rows if row["kind"] in SINGLE_SLIPS and row not in forgiven]
    wrong = [row for row in rows if row in slips or row["kind"] == "multi"]
    print(f"\n{len(slips)} single slips")
    for title, found in {
        "Syntax that costs nothing, and is not counted": forgiven,
        "Wrong, with full points": [row for row in wrong if not row["lost"]],
        f"Costing over {A_LEVEL}": [row for row in slips if row["lost"] > A_LEVEL],
        "Right, and losing points": [r for r in rows if r["kind"] == "right" and r["lost"]],
    }.items():
        print(f"{title}:", ", ".join(f"{r['id']} ({r['lost']:.1f})" for r in found) or "none")
    if not slips:
        return
    for where, command in (("graded", "correggi"), ("prova", "prova")):
        counts = Counter(row[where] for row in slips)
        shares = (f"{v} {counts[v]} ({counts[v] / len(slips):.0%})" for v in ("right", "wrong"))
        rest = f"none {counts['none']}; no test fails for {counts['passes']}"
        print(f"Method named by {command}:", *shares, rest)
        for missed in ("wrong", "none"):
            if counts[missed]:
                print(f"  {missed}:", ", ".join(r["id"] for r in slips if r[where] == missed))
    for key, against in (
        ("own_ratio", "one plain run of the same program"),
        ("ratio", "that or a right program's, whichever is longer"),
    ):
        ratios = [row[key] for row in slips]
        print(
            f"CPU against {against}: median {statistics.median(ratios):.2f}x, "
            f"most {max(ratios):.1f}x, {sum(ratio > 2 for ratio in ratios)} over 2x"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("only", nargs="*")
    parser.add_argument("--programs", type=Path)
    given = parser.parse_args()
    path = given.cases / "cases.json" if given.cases.is_dir() else given.cases
    folder, only = given.programs or path.parent, given.only
    cases = [c for c in json.loads(path.read_text("utf-8")) if c["id"] in only or not only]
    for case in cases:  # a bad edit stops the script now, not minutes in
        program_of(case["esercizio"], folder, case["edits"])
    rows = []
    for name in dict.fromkeys(case["esercizio"] for case in cases):
        own = [case for case in cases if case["esercizio"] == name]
        rows += measure(find_exercise(name), own, folder)
    report(rows)


if __name__ == "__main__":
    main()
