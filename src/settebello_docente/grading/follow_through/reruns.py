"""Running a program's tests again with some of the model's parts in it, in few workers."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise

from settebello.judge import Judge, Outcome, Program
from settebello_docente.grading.follow_through.solution import Part, Solution
from settebello_docente.grading.follow_through.stand_ins import stand_in, with_stand_ins
from settebello_docente.grading.follow_through.work import Work

Parts = frozenset[Part]
Groups = Sequence[Sequence[Outcome]]


class Reruns:
    def __init__(
        self, judge: Judge, seed: int, solution: Solution, program: Program, work: Work
    ) -> None:
        self._judge, self._seed, self._solution = judge, seed, solution
        self._program, self._work = program, work
        self._texts: dict[Parts, str] = {}
        # Of the tests that were run ahead of their turn.
        self._verdicts: dict[tuple[Parts, str], bool] = {}

    @cached_property
    def _salt(self) -> str:
        return self._program.digest

    def passing(self, parts: Parts, tests: Sequence[Outcome], then: Groups = ()) -> list[Outcome]:
        names = [test.check.id for test in tests]
        if all((parts, name) in self._verdicts for name in names):
            return [test for test in tests if self._verdicts[parts, test.check.id]]
        passed = self.run(parts, names, then, stop_at_failure=False)
        return [test for test in tests if test.check.id in passed]

    def run(
        self, parts: Parts, tests: Sequence[str], then: Groups, *, stop_at_failure: bool
    ) -> frozenset[str]:
        """`then` are the reruns that would follow, each if all before it has passed."""
        groups = [[test.check.id for test in group] for group in then]
        passed = self._judge.passes(
            self.program(parts), tests, self._seed, stop_at_failure=stop_at_failure, then=groups
        )
        for before, group in pairwise([tests, *groups]):
            if not passed.issuperset(before):
                break
            self._verdicts |= {(parts, name): name in passed for name in group}
        return passed

    def program(self, parts: Parts, more: dict[str, str] | None = None) -> Program:
        texts: dict[str, str] = {}
        # In the model's order, so that a missing class comes before those that derive from it.
        ordered = (part for part in self._solution.parts.values() if part in parts)
        for owner, group in groupby(ordered, key=lambda part: part.owner):
            if (key := frozenset(group)) not in self._texts:
                spelling = self._work.spelling(owner)
                self._texts[key] = stand_in(self._solution, key, spelling, self._salt).text
            texts[owner] = self._texts[key]
        for owner, text in (more or {}).items():
            texts[owner] = f"{texts.get(owner, '')}\n{text}"
        return with_stand_ins(self._program, texts)
