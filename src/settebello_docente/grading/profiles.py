"""A profile: the settings that differ for some students. Its name is never part of a result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.judge.model import Check
from settebello_docente.grading.results import Terms
from settebello_docente.grading.settings import Settings, with_profile

# By a student's name; None for those who are marked like the class.
TermsOf = Callable[[str], Terms | None]


def like_the_class(student: str) -> None:
    return None


def terms_for(
    profile: str, settings: Settings, exercise: Exercise, checks: Sequence[Check]
) -> Terms:
    """A profile that does not say how far goes as far as the class."""
    own = with_profile(settings, profile)
    try:
        exercise = exercise.up_to(own.up_to)
        up_to = exercise.level_names[-1] if exercise.later else ""
        own = replace(own, up_to=up_to).fitted(exercise)
    except UserError as error:
        raise UserError(f"Nel profilo «{profile}»: {error}") from error
    return Terms(own, exercise.levels, own.counted(checks))
