"""Judging submissions, and turning their runs into marks."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace

from settebello.exercises import Exercise
from settebello.feedback.problems import problems_of
from settebello.feedback.text import located
from settebello.judge import Outcome, Program, Run, protections
from settebello.judge.model import JudgeFault
from settebello_docente.design.review import Reviewer
from settebello_docente.grading.cache import RunCache
from settebello_docente.grading.marks import score
from settebello_docente.grading.profiles import TermsOf, like_the_class
from settebello_docente.grading.results import Results, StudentResult, Terms, work_digest
from settebello_docente.grading.runners import Runner
from settebello_docente.grading.settings import Settings
from settebello_docente.submissions.model import State, Submission

# Submissions read ahead for each busy process: enough to keep it fed, few enough to stay small.
_READ_AHEAD = 3
_MOST_KEPT_CHARACTERS = 200_000
_A_CLASS = 40
Meanwhile = Callable[[list[Program]], None]
_Judged = tuple[int, Submission, Run | None]


def judge_all(
    submissions: Iterable[Submission],
    seed: int,
    runner: Runner,
    cache: RunCache | None = None,
    advance: Callable[[int], None] = lambda steps: None,
    meanwhile: Meanwhile | None = None,
) -> Iterator[_Judged]:
    """Each submission with its position and its run, as soon as that is ready.

    `meanwhile` gets a class's worth of programs, if a core falls idle before the last run ends.
    """
    for judged in _as_ready(submissions, seed, runner, cache, meanwhile):
        advance(1)
        yield judged


def _as_ready(
    submissions: Iterable[Submission],
    seed: int,
    runner: Runner,
    cache: RunCache | None,
    meanwhile: Meanwhile | None,
) -> Iterator[_Judged]:
    running: dict[Future[Run], tuple[int, Submission]] = {}
    programs: list[Program] = []

    def finished() -> Iterator[_Judged]:
        # Windows delivers Ctrl-C only between waits.
        for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
            index, submission = running.pop(future)
            try:
                run = future.result()
            except JudgeFault as fault:
                runner.checks()  # a suite that cannot even be loaded stops the whole class
                yield index, replace(submission, state=State.FAULT, message=str(fault)), None
                continue
            if cache and submission.program:
                cache.put(submission.program, replace(run, output=""))
            yield index, submission, run

    for index, submission in enumerate(submissions):
        if submission.program and len(programs) < _A_CLASS and _is_kept(submission.program):
            programs.append(submission.program)
        if submission.program is None:
            yield index, submission, None
        elif cache and (run := cache.get(submission.program)):
            yield index, submission, run
        else:
            running[runner.submit(submission.program, seed)] = index, submission
        while len(running) >= _READ_AHEAD * runner.capacity:
            yield from finished()
    while running:
        if meanwhile and len(running) < runner.capacity:
            meanwhile(programs)
            meanwhile = None
        yield from finished()


def mark_all(
    judged: Iterable[_Judged],
    exercise: Exercise,
    settings: Settings,
    runner: Runner,
    terms_of: TermsOf = like_the_class,
) -> Results:
    """A result for each submission, in their order."""
    students: dict[int, StudentResult] = {}
    # Most outcomes are the same for many students, so they are kept once.
    shared: dict[Outcome, Outcome] = {}
    in_force: set[str] = set()
    reviewer = Reviewer(exercise)
    for index, submission, run in judged:
        terms = terms_of(submission.student)
        levels = {*exercise.level_names, *(terms.settings.points if terms else ())}
        if run and submission.program:
            outcomes = _lightened(tuple(o for o in run.outcomes if o.check.level in levels))
            run = replace(run, outcomes=tuple(shared.setdefault(o, o) for o in outcomes))
            in_force.add(run.protections)
        students[index] = _result(submission, run, settings, terms)
        if run and (program := submission.program):
            kept, design = program if _is_kept(program) else None, reviewer.remarks(program)
            students[index] = replace(students[index], program=kept, design=design)
    graded = next((s for s in students.values() if s.outcomes and not s.terms), None)
    faulty = any(student.state is State.FAULT for student in students.values())
    return Results(
        exercise=exercise.name,
        title=exercise.title,
        protections=" / ".join(sorted(in_force - {""})) or ("" if faulty else protections()),
        settings=settings,
        levels=exercise.levels,
        checks=tuple(o.check for o in graded.outcomes)
        if graded
        else settings.counted(runner.checks()),
        students=tuple(students[index] for index in sorted(students)),
        cards=exercise.cards,
    )


def require_no_fault(results: Results) -> None:
    """Call it once all else is written: a command that left work ungraded has failed."""
    by_cause: dict[str, list[str]] = {}
    for student in results.students:
        if student.state is State.FAULT:
            by_cause.setdefault(student.message, []).append(student.student)
    if by_cause:
        lines = [f"Non ho corretto {', '.join(names)}. {why}" for why, names in by_cause.items()]
        raise JudgeFault("\n".join([*lines, "Risolto il guasto, ripeti il comando."]))


def _is_kept(program: Program) -> bool:
    return sum(map(len, program.files.values())) <= _MOST_KEPT_CHARACTERS


def _lightened(outcomes: tuple[Outcome, ...]) -> Iterator[Outcome]:
    """The details of calls are kept for the pictures, which only a problem's first test has."""
    drawn = {problem.check.id for problem in problems_of(outcomes)}
    for outcome in outcomes:
        if outcome.failure and outcome.check.id not in drawn:
            yield Outcome(outcome.check, replace(outcome.failure, call_details=()))
        else:
            yield Outcome(outcome.check, outcome.failure)  # without what ran


def _result(
    submission: Submission, run: Run | None, settings: Settings, terms: Terms | None
) -> StudentResult:
    result = StudentResult(
        student=submission.student,
        state=submission.state,
        message=submission.message,
        notices=submission.notices,
        origin=submission.origin,
        file=submission.file,
        declared_name=submission.declared_name,
        identity=submission.identity,
        work_digest=work_digest(submission.program),
        key=submission.key,
        terms=terms,
    )
    if run is None:
        return result
    own = terms.settings if terms else settings
    return replace(
        result,
        score=score(run.outcomes, own, run.followed),
        message=located(run.load_failure) if run.load_failure else "",
        notices=(*submission.notices, *run.notices),
        outcomes=tuple(o for o in run.outcomes if o.check.level in own.points),
        uncounted=tuple(o for o in run.outcomes if o.check.level not in own.points),
        load_failure=run.load_failure,
    )
