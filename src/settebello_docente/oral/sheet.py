"""Choosing one student's questions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from settebello.feedback.problems import problems_of
from settebello.judge import Cause, Outcome, Place, Program
from settebello.program.repair import repaired
from settebello_docente.oral.bench import Bench, Report
from settebello_docente.oral.cases import Case, is_short, steps_in
from settebello_docente.oral.probes import Probe, probed
from settebello_docente.oral.question import Kind, Question
from settebello_docente.oral.wrong_step import first_wrong_step

_QUESTIONS = 4
_CASES_TRIED, _CASES_WANTED, _FAILURES_TRIED = 60, 14, 6
# More than this in one step is not for working out by hand.
_MOST_EVENTS = 40
_LONGEST_FUNCTION = 60


@dataclass(frozen=True)
class Material:
    """What is the same for the whole class."""

    cases: Sequence[Case]
    attributes: Sequence[str]
    skeleton: str
    model: Program | None
    isolation: str


def questions_on(
    program: Program, outcomes: Sequence[Outcome], material: Material, draw: str
) -> list[Question]:
    """The same `draw` gives the same questions."""
    runnable, _ = repaired(program, keep_newer=True)
    instrumented, probes = probed(runnable, material.skeleton)
    with ExitStack() as stack:

        def bench(code: Program, seed: int) -> Bench:
            return stack.enter_context(closing(Bench(code, material.isolation, seed)))

        sheet = _Sheet(program, probes, bench(instrumented, 1), bench(runnable, 2), Random(draw))
        wrong = []
        if material.model:
            found = sheet.wrong_steps(outcomes, bench(material.model, 1), material.attributes)
            wrong = list(islice(found, 1))
        levels = {outcome.check.level for outcome in outcomes}
        cases = [case for case in material.cases if case.level in levels]
        return [*sheet.readings(cases, _QUESTIONS - len(wrong)), *wrong]


@dataclass
class _Sheet:
    program: Program
    probes: list[Probe]
    probed: Bench
    # The code as it was handed in, with another seed. It has to agree.
    plain: Bench
    dice: Random

    def wrong_steps(
        self, outcomes: Sequence[Outcome], model: Bench, watched: Sequence[str]
    ) -> Iterator[Question]:
        failures = [
            failure
            for problem in problems_of(outcomes)
            for failure in (problem.failure, *(each for _, each in problem.consequences[:1]))
            if failure.cause in (Cause.WRONG, Cause.EXCEPTION)
        ]
        for failure in failures[:_FAILURES_TRIED]:
            steps = steps_in(failure.calls)
            if not (steps and len(steps) == len(failure.calls) and is_short(steps)):
                continue
            own = self.probed.run(steps, watched)
            question = first_wrong_step(steps, own, model.run(steps, watched))
            if question and self.plain.run(steps, watched) == own:
                yield question

    def readings(self, cases: list[Case], wanted: int) -> Iterator[Question]:
        """Results and variables in turn, each from another case and, if possible, function."""
        found = islice(filter(None, map(self._candidates, self._mixed(cases))), _CASES_WANTED)
        candidates = [candidate for each in found for candidate in each]
        candidates.sort(key=lambda candidate: -candidate[0])
        asked: list[Question] = []
        while candidates and len(asked) < wanted:
            kind = (Kind.RESULT, Kind.VARIABLE)[len(asked) % 2]
            places = {question.place for question in asked}
            _, question, reports = min(
                candidates, key=lambda c: (c[1].place in places, c[1].kind is not kind)
            )
            candidates = [
                each
                for each in candidates
                if each[1].steps != question.steps
                and (each[1].place, each[1].answer) != (question.place, question.answer)
            ]
            if self.plain.run(question.steps) == reports:
                asked.append(question)
                yield question

    def _mixed(self, cases: list[Case]) -> list[Case]:
        """The levels take turns."""
        turns, ranked = Counter[str](), []
        for case in self.dice.sample(cases, len(cases)):
            turns[case.level] += 1
            ranked.append((turns[case.level], case))
        return [case for _, case in sorted(ranked, key=lambda pair: pair[0])][:_CASES_TRIED]

    def _candidates(self, case: Case) -> list[tuple[float, Question, list[Report]]]:
        """Each with a score: longer functions, and answers that are harder to guess, come first."""
        reports = self.probed.run(case.steps)
        if len(reports) < len(case.steps) or any(report.errors for report in reports):
            return []
        # The last step may only read what an earlier one worked out.
        number = max((n for n, report in enumerate(reports, 1) if report.events), default=0)
        events = [
            (self.probes[index], value)
            for index, value in reports[number - 1].events
            if 0 <= index < len(self.probes)
        ]
        acts = [event for event in events if not event[0].function.endswith("__init__")] or events
        if not 0 < len(acts) <= _MOST_EVENTS:
            return []
        found, text = [], "\n".join(case.steps)
        if (result := reports[-1].shown) not in ("", "None"):
            called = (
                p for p, _ in acts if f"{p.function.split('.')[-1]}(" in case.steps[number - 1]
            )
            question = Question(Kind.RESULT, case.steps, len(case.steps), result)
            score = min(len(acts), 6) - 2 * (result in ("True", "False", "0", "[]"))
            score -= 2 * (len(result) > 1 and result.replace("'", '"').strip("[]") in text)
            score -= 2 * acts[0][0].function.endswith("__init__")
            found.append((score, self._about(question, next(called, acts[0][0]))))
        times = Counter[Probe]()
        # A line is easier to follow in a function that runs once.
        entered = Counter(probe.function for probe, _ in acts if not probe.variable)
        for probe, value in acts:
            times[probe] += 1
            if probe.variable and value and times[probe] <= 3:
                question = Question(Kind.VARIABLE, case.steps[:number], number, value)
                question = replace(question, subject=probe.variable, time=times[probe])
                score = min(len(acts), 4) + min(times[probe], 2) - len(value) // 40
                score -= min(entered[probe.function] - 1, 3)
                found.append((score, self._about(question, probe)))
        burden = len(text) / 200
        return [
            (score - burden + 2 * self.dice.random(), question, reports[: len(question.steps)])
            for score, question in found
            if question.length <= _LONGEST_FUNCTION
        ]

    def _about(self, question: Question, probe: Probe) -> Question:
        is_main = probe.file == f"{self.program.module}.py"
        cell, first = (is_main and self.program.cell_of(probe.first)) or (0, probe.first)
        file = self.program.main_name if is_main else probe.file
        return replace(
            question,
            place=Place(file, first, probe.function, cell=cell),
            length=probe.last - probe.first + 1,
            line=first + probe.line - probe.first if question.subject else 0,
        )
