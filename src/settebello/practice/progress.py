"""From a run of the public tests to what a student needs: how far, and what next."""

from dataclasses import dataclass

from settebello.exercises import LEVELS, Exercise, Level
from settebello.judge import Cause, Failure, Outcome, Program, Run
from settebello.practice.causes import with_likely_cause
from settebello.practice.excerpts import Excerpt, excerpt_for
from settebello.practice.suspects import suspects_of
from settebello.text import shorten

_OUTPUT_LINES = 12
# The games import this package, so they are named here; a test keeps the two in step.
GAME_UNLOCKED_AT = {"blackjack": "intermedio", "scopa": "intermedio"}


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
    """The first failing test. All its text but `level` may come from the student."""

    level: str
    rule: str
    failure: Failure
    excerpt: Excerpt | None
    hints: tuple[str, ...]

    @property
    def python_says(self) -> str:
        """Worth learning to read, unless the message already quotes it."""
        kind, text = self.failure.error_type, self.failure.error_text
        return f"{kind}: {text}" if text and text not in self.failure.message else ""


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
        step = _next_step(exercise, program, run, failed) if failed else None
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
        if not (needed := GAME_UNLOCKED_AT.get(name)):
            return ""
        if all(score.complete for score in self.scores[: LEVELS.index(needed) + 1]):
            return f"Gioco sbloccato! Lancia: settebello gioca {name}"
        return f"Il gioco si sblocca con il livello {needed}."


def _score(level: Level, run: Run) -> LevelScore:
    verdicts = [outcome.passed for outcome in run.outcomes if outcome.check.level == level.name]
    return LevelScore(level, sum(verdicts), len(verdicts))


def _next_step(exercise: Exercise, program: Program, run: Run, failed: Outcome) -> NextStep:
    check, failure = failed.check, run.load_failure or failed.failure
    assert failure is not None
    suspects = suspects_of(failure, program, exercise, check.level)
    failure = with_likely_cause(failure, program, suspects)
    excerpt = excerpt_for(failure, program, suspects)
    if failure.cause is Cause.SYNTAX:
        rule = "Python non riesce a leggere il file, quindi nessuna prova può partire."
        return NextStep(check.level, rule, failure, excerpt, ())
    level = exercise.levels[LEVELS.index(check.level)]
    return NextStep(check.level, check.rule, failure, excerpt, check.hints + level.hints)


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
