"""From a run of the public tests to what a student needs: how far, and what next."""

from dataclasses import dataclass

from settebello.exercises import LEVELS, Exercise, Level
from settebello.feedback.excerpts import Excerpt, excerpt_for
from settebello.feedback.problems import Problem, problems_of
from settebello.feedback.words import UNREADABLE, UNREADABLE_PART
from settebello.judge import Cause, Failure, Program, Run
from settebello.text import shorten
from settebello.venue import how_to_play

_OUTPUT_LINES = 12


@dataclass(frozen=True)
class LevelScore:
    level: Level
    passed: int
    total: int

    @property
    def complete(self) -> bool:
        return self.passed == self.total


@dataclass(frozen=True)
class NextStep:
    """What makes the first test fail. All its text but `level` may come from the student."""

    level: str
    rule: str
    failure: Failure
    excerpt: Excerpt | None
    hints: tuple[str, ...]


@dataclass(frozen=True)
class Progress:
    exercise: Exercise
    run: Run
    scores: tuple[LevelScore, ...]
    next_step: NextStep | None
    output_title: str
    output: str
    # Set when nothing is left to do.
    praise: str

    @classmethod
    def of(
        cls, exercise: Exercise, program: Program, run: Run, up_to: str = LEVELS[-1]
    ) -> "Progress":
        scores = tuple(_score(level, run) for level in exercise.levels)
        wanted = LEVELS[: LEVELS.index(up_to) + 1]
        failed = next((o for o in run.outcomes if o.failure and o.check.level in wanted), None)
        problems = (p for p in problems_of(run.outcomes) if failed and failed.check in p.checks)
        step = next((_next_step(exercise, run, problem) for problem in problems), None)
        praise = "" if step else _praise(program, scores, up_to)
        own = step.failure.output if step else ""
        title = "In questa prova" if own else "Nelle altre prove" if step else "Nelle prove"
        title, output = f"{title} il tuo codice ha stampato", _abridged(own or run.output)
        return cls(exercise, run, scores, step, title, output, praise)

    @property
    def all_passed(self) -> bool:
        return all(score.complete for score in self.scores)

    @property
    def reward(self) -> str:
        """The game: an invitation once it is unlocked, a promise until then."""
        name = self.exercise.name
        if (needed := self.exercise.game_level) not in (names := self.exercise.level_names):
            return ""
        if all(score.complete for score in self.scores[: names.index(needed) + 1]):
            return f"Gioco sbloccato! {how_to_play(name)}"
        return f"Il gioco si sblocca con il livello {needed}."


def _score(level: Level, run: Run) -> LevelScore:
    verdicts = [outcome.passed for outcome in run.outcomes if outcome.check.level == level.name]
    return LevelScore(level, sum(verdicts), len(verdicts))


def _next_step(exercise: Exercise, run: Run, problem: Problem) -> NextStep:
    check, failure = problem.check, run.load_failure or problem.failure
    excerpt = excerpt_for(failure)
    if failure.cause is Cause.SYNTAX:
        rule = UNREADABLE if run.load_failure else UNREADABLE_PART
        return NextStep(check.level, rule, failure, excerpt, ())
    level = exercise.level(check.level)
    return NextStep(check.level, check.rule, failure, excerpt, problem.hints + level.hints)


def _praise(program: Program, scores: tuple[LevelScore, ...], up_to: str) -> str:
    if not all(score.complete for score in scores):
        following = next(score.level for score in scores if not score.complete)
        return f"Livello {up_to} completato! Ora tocca al livello {following.name}."
    return (
        "Hai superato tutte le prove! Quelle dell'insegnante provano anche altri casi: "
        f"rileggi la traccia, poi consegna {program.module}.py."
    )


def _abridged(output: str) -> str:
    lines = [shorten(line, 200) for line in output.rstrip().split("\n")]
    if (extra := len(lines) - _OUTPUT_LINES) > 1:
        half = _OUTPUT_LINES // 2
        lines[half:-half] = [f"(... altre {extra} righe ...)"]
    return "\n".join(lines)
