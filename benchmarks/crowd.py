"""Any number of distinct submissions, for benchmarks."""

import random
from pathlib import Path

from settebello.exercises import LEVELS, Exercise, find_exercise
from settebello.files import read_text, write_atomically
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.demo.editing import signed, unmarked
from settebello_docente.masters import cut_off


def write_distinct_submissions(
    folder: Path, count: int, exercise: Exercise | None = None
) -> list[Path]:
    """Write `folder/finto_0001/blackjack.py` and so on; return the files.

    Of every ten, three are right, two stop at a level and five make a known mistake. Each bears
    its own name, so no two are the same program, and a smaller crowd is the start of a larger one.
    """
    exercise = exercise or find_exercise("blackjack")
    whole = [exercise.solution, *sorted(exercise.solution_dir.glob("stili/*.py"))]
    right = [read_text(path) for path in whole]
    partial = [cut_off(exercise, level) for level in LEVELS[:-1]]
    mistaken = [mistake.source for mistake in known_mistakes(exercise)] or partial
    kinds = [
        right,
        mistaken,
        partial,
        mistaken,
        right,
        mistaken,
        partial,
        mistaken,
        right,
        mistaken,
    ]
    chance = random.Random(0)
    paths = []
    for index in range(count):
        student = f"finto_{index + 1:04}"
        source = signed(unmarked(chance.choice(kinds[index % len(kinds)])), student)
        paths.append(folder / student / f"{exercise.name}.py")
        write_atomically(paths[-1], f"{source}\n# Consegna inventata: {student}\n")
    return paths
