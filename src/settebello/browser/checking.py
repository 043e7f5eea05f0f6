"""The public tests on the text in the editor, and what `prova` would say of it."""

import tempfile
from functools import cache
from pathlib import Path

from settebello.browser.judge import PageJudge
from settebello.exercises import Exercise, find_exercise
from settebello.feedback.html import failure_html, listing, prose
from settebello.feedback.text import located
from settebello.feedback.words import comparison
from settebello.judge import Cause, Failure, Place, Program, Run
from settebello.judge.protocol import Loss
from settebello.judge.proxy.faults import failure_for
from settebello.practice.progress import NextStep, Progress
from settebello.practice.work import run_work
from settebello.program.work import work_in
from settebello.text import one_line, shorten

# Set by `progress_of`.
latest: tuple[Exercise, Program, Run]


@cache
def _examined(name: str) -> tuple[Exercise, PageJudge]:
    exercise = find_exercise(name)
    return exercise, PageJudge(exercise.public_suite())


def saved(exercise: str, source: str) -> Path:
    """The editor's text as the file that `prova` or a game would find."""
    path = Path(tempfile.gettempdir(), "lavoro", exercise, f"{exercise}.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source, encoding="utf-8-sig", errors="replace")
    return path


def progress_of(exercise: str, source: str) -> Progress:
    global latest
    assigned, judge = _examined(exercise)
    work = work_in(assigned, saved(exercise, source).parent)
    latest = assigned, work.program, run_work(judge, assigned, work)
    return Progress.of(*latest)


def check(exercise: str, source: str) -> dict[str, object]:
    """A `Verdict` of web/verdict.ts."""
    return verdict_of(progress_of(exercise, source))


def stuck(file: str, line: int) -> str:
    """For a call that the page had to stop from outside."""
    return located(failure_for(Loss.TIME, Place(file, line) if line else None))


def verdict_of(progress: Progress) -> dict[str, object]:
    step, outcomes = progress.next_step, progress.run.outcomes
    levels = {
        score.level.name: [
            {"rule": prose(outcome.check.rule), "passed": outcome.passed}
            for outcome in outcomes
            if outcome.check.level == score.level.name
        ]
        for score in progress.scores
    }
    return {
        "levels": levels,
        "unreadable": bool(
            step and step.failure.cause is Cause.SYNTAX and progress.run.load_failure
        ),
        "notices": list(progress.run.notices),
        "step": step and _step(step),
        "output": progress.output and listing(progress.output_title, progress.output),
        "praise": progress.praise,
    }


def _step(step: NextStep) -> dict[str, object]:
    return {
        "level": step.level,
        "rule": prose(step.rule),
        "unwritten": step.failure.cause is Cause.UNWRITTEN,
        "html": failure_html(step.failure, step.excerpt),
        "summary": located(step.failure),
        "message": _beside_the_line(step.failure),
        "lines": list(step.excerpt.marked) if step.excerpt else [],
        "hints": [prose(hint) for hint in step.hints],
    }


def _beside_the_line(failure: Failure) -> str:
    values = (f"{label}: {shorten(one_line(value), 60)}" for label, value in comparison(failure))
    facts = "; ".join(values)
    return (failure.diagnosis or failure.message) + (f" ({facts})" if facts else "")
