"""Who is stuck on what: each student's first problem, and for how many works it has lasted."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from settebello.feedback.problems import Problem, problems_of
from settebello_docente.memory.history import obstacle_key
from settebello_docente.progress.paths import Stage
from settebello_docente.progress.pupils import Pupil
from settebello_docente.reports.overview import CommonMistake, kind_of


@dataclass
class Obstacle:
    """`mistake.students` are positions in the list of pupils."""

    mistake: CommonMistake
    is_unwritten: bool
    # By pupil: their own problem, and how many works in a row have had it.
    problems: dict[int, Problem] = field(default_factory=dict)
    works: dict[int, int] = field(default_factory=dict)

    @property
    def stuck(self) -> list[int]:
        return [pupil for pupil, works in self.works.items() if works > 1]


@dataclass
class Situation:
    """The class at the latest assignment of one exercise."""

    stage: Stage
    obstacles: list[Obstacle] = field(default_factory=list)
    finished: list[int] = field(default_factory=list)
    without_work: list[int] = field(default_factory=list)


def situations_of(stages: Sequence[Stage], pupils: Sequence[Pupil]) -> list[Situation]:
    """Those where somebody is stuck come first, and otherwise the latest."""
    by_exercise: dict[str, list[Stage]] = {}
    for stage in reversed(stages):
        by_exercise.setdefault(stage.folder.results.exercise, []).append(stage)
    situations = (_situation(latest_first, pupils) for latest_first in by_exercise.values())
    return sorted(situations, key=lambda s: not any(obstacle.stuck for obstacle in s.obstacles))


def _situation(latest_first: list[Stage], pupils: Sequence[Pupil]) -> Situation:
    situation = Situation(stage := latest_first[0])
    found: dict[Hashable, Obstacle] = {}
    for index, pupil in enumerate(pupils):
        if not (student := stage.result_of(pupil)):
            continue
        if not (student.score and stage.steps_of(pupil)):
            situation.without_work.append(index)
        elif not (problems := problems_of(student.outcomes)):
            situation.finished.append(index)
        else:
            first = problems[0]
            new = Obstacle(CommonMistake(first.check, first.failure), first.is_unwritten)
            kind = first.check.level if first.is_unwritten else kind_of(first)
            obstacle = found.setdefault(kind, new)
            obstacle.mistake.add(index, first.failure.place)
            obstacle.problems[index] = first
            obstacle.works[index] = _works_with(obstacle_key(first), pupil, latest_first)
    situation.obstacles = sorted(found.values(), key=lambda o: (-len(o.stuck), -len(o.works)))
    return situation


def _works_with(key: str, pupil: Pupil, latest_first: list[Stage]) -> int:
    steps = (step for stage in latest_first for step in reversed(stage.steps_of(pupil)))
    works = (step for step in steps if step.punti is not None)
    return len(list(takewhile(lambda step: key in step.ostacoli, works)))
