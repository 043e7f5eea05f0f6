"""What single mistakes cost, and how often their place is named.

    python benchmarks/marking.py FOLDER/cases.json [ID ...]

A case has an `id`, an `esercizio`, a `kind`, the `edits` (pairs of old and new text) to make in
FOLDER/<esercizio>.py, and the `method` at fault: several are separated by commas.
"""

import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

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
LINE = "{id:22} lost {lost:5.1f}  {ratio:4.1f}x  graded {graded:5}  prova {prova:5}"


def program_of(case, folder):
    source = (folder / f"{case['esercizio']}.py").read_text("utf-8")
    for old, new in case["edits"]:
        assert old in source, f"{case['id']}: {old!r} is not in the source"
        source = source.replace(old, new, 1)
    return Program.from_source(case["esercizio"], source)


def named(run):
    """The function on each mistake's card."""
    places = (problem.failure.place for problem in problems_of(run.outcomes))
    return {place.function for place in places if place and place.function}


def verdict(run, case):
    """One wrong name spoils any number of right ones."""
    if named(run) - set(case["method"].split(", ")):
        return "wrong"
    return "right" if named(run) else "none"


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def measure(exercise, cases, folder):
    settings = Settings()
    assessor = Assessor(exercise, settings.rules, Model.read(exercise))
    with Judge(exercise.hidden_suite(), 1) as hidden, Judge(exercise.public_suite(), 1) as public:
        hidden.run(Program.from_file(exercise.name, exercise.solution))  # start-up is not timed
        for case in cases:
            program = program_of(case, folder)
            _, plain = timed(hidden.run, program)
            run, whole = timed(assessor, hidden, program, settings.seed)
            row = {
                **case,
                "lost": 100 - score(run.outcomes, settings, run.followed).points,
                "ratio": whole / plain,
                "graded": verdict(run, case),
                "prova": verdict(assess(public, program, exercise), case),
            }
            print(LINE.format(**row), *(sorted(named(run)) if row["graded"] == "wrong" else ()))
            yield row


def main(path, *only):
    cases = [c for c in json.loads(Path(path).read_text("utf-8")) if c["id"] in only or not only]
    rows = []
    for name in dict.fromkeys(case["esercizio"] for case in cases):
        own = [case for case in cases if case["esercizio"] == name]
        rows += measure(find_exercise(name), own, Path(path).parent)
    slips = [row for row in rows if row["kind"] in SINGLE_SLIPS]
    print(f"\n{len(slips)} single slips")
    for title, found in {
        "With full points": [row for row in slips if not row["lost"]],
        f"Costing over {A_LEVEL}": [row for row in slips if row["lost"] > A_LEVEL],
        "Right, and losing points": [r for r in rows if r["kind"] == "right" and r["lost"]],
    }.items():
        print(f"{title}:", ", ".join(f"{r['id']} ({r['lost']:.1f})" for r in found) or "none")
    for where in ("graded", "prova"):
        counts = Counter(row[where] for row in slips)
        print(f"{where}:", ", ".join(f"{v} {counts[v]}" for v in ("right", "wrong", "none")))
    if ratios := [row["ratio"] for row in slips]:
        median, over = statistics.median(ratios), sum(ratio > 2 for ratio in ratios)
        print(f"Time against a plain run: median {median:.2f}x; {over} over 2x")


if __name__ == "__main__":
    main(*sys.argv[1:])
