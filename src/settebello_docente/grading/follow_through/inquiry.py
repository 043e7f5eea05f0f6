"""Level by level: which parts of the model cure a program, and which tests that earns."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from settebello.exercises import LEVELS
from settebello.judge import Cause, Judge, Outcome, Program, Run
from settebello_docente.grading.follow_through.reruns import Groups, Parts, Reruns
from settebello_docente.grading.follow_through.solution import Solution
from settebello_docente.grading.follow_through.spans import Spans
from settebello_docente.grading.follow_through.stand_ins import helper_as, stand_in
from settebello_docente.grading.follow_through.suspects import Suspects
from settebello_docente.grading.follow_through.work import Work, likeness

# For one failed test: the parts tried alone, before the whole level is tried and then halved.
_GUESSES = 3
_HELPER_GUESSES = 2
_HELPER_WITNESSES = 3
# For one level. They count reruns and not seconds, so that a busy machine changes no mark.
_TRIALS = 24
_FRUITLESS_SEARCHES = 2

_LOOPS = (Cause.TIME, Cause.MEMORY)


@dataclass
class _Mistake:
    cure: Parts
    # "" when the cure is too wide to point anywhere.
    culprit: str
    helpers: frozenset[str] = frozenset()


class Inquiry:
    """`written` is the work as handed in; `program` is what ran, after any syntax repair.

    Without `spans` it only looks for the places.
    """

    def __init__(
        self,
        judge: Judge,
        seed: int,
        solution: Solution,
        spans: Spans | None,
        written: Program,
        program: Program,
        run: Run,
    ) -> None:
        self._judge, self._seed = judge, seed
        self._solution, self._spans = solution, spans
        self._work = Work(program, solution)
        begun = (self._work if written == program else Work(written, solution)).levels_begun()
        self._parts = [part for part in solution.parts.values() if part.level in begun]
        self._failed = [o for o in run.outcomes if not o.passed and self._has_hope(o, begun)]
        self._suspects = Suspects(self._work, [o for o in run.outcomes if o.passed])
        self._mistakes: list[_Mistake] = []
        self._blamed: dict[str, _Mistake] = {}
        # The parts that stand in, and those of them that failed a test of their own level.
        self._replaced: Parts = frozenset()
        self._paid_for: Parts = frozenset()
        self._reruns = Reruns(judge, seed, solution, program, self._work)
        self._trials = 0
        self.followed: set[str] = set()
        for level in sorted(begun):
            self._examine(level)

    @property
    def culprits(self) -> dict[str, str]:
        return {test: found.culprit for test, found in self._blamed.items() if found.culprit}

    def _has_hope(self, test: Outcome, begun: set[int]) -> bool:
        """Not if it stopped at something of its own level that is still to write."""
        assert test.failure
        place = test.failure.place
        part = self._solution.parts.get(place.function if place else "")
        is_blank = part and part.level == _level(test) and self._work.left_blank(part)
        return _level(test) in begun and not is_blank

    def _examine(self, level: int) -> None:
        tests = [test for test in self._failed if _level(test) == level]
        above = self._above(level)
        cured = self._reruns.passing(self._replaced, tests, above) if self._replaced else []
        self._credit(cured)
        self._blame(cured)
        tests = [test for test in tests if test not in cured]
        matters_later = any(_level(test) > level for test in self._failed)
        own = [part for part in self._parts if part.level == level]
        if (blank := frozenset(filter(self._work.left_blank, own))) and (matters_later or tests):
            self._replace(_Mistake(blank, ""), level)
            cured = self._reruns.passing(self._replaced, tests)
            tests = [test for test in tests if test not in cured]
        self._trials, fruitless = 0, 0
        while tests and fruitless < _FRUITLESS_SEARCHES and self._trials < _TRIALS:
            first = min(tests, key=_obscurity)
            others = [test for test in tests if test is not first]
            if cure := self._cure(first, tests, level):
                cured = [first, *self._reruns.passing(self._replaced | cure, others)]
                self._replace(self._mistake(cure, cured), level)
                self._blame(cured, self._mistakes[-1])
            else:
                cured, fruitless = [first], fruitless + 1
            tests = [test for test in tests if test not in cured]
        if tests and matters_later and self._trials >= _TRIALS:
            # Too many mistakes to tell apart: the level's parts have failed together.
            self._replace(_Mistake(frozenset(own), ""), level)

    def _above(self, level: int) -> list[list[Outcome]]:
        """The next levels' failed tests, up to where a blank part will need a stand-in too."""
        left = (part for part in self._parts if part not in self._replaced)
        blank = {part.level for part in left if self._work.left_blank(part)}
        groups = []
        for higher in range(level + 1, len(LEVELS)):
            if higher - 1 in blank:
                break
            groups.append([test for test in self._failed if _level(test) == higher])
        return groups

    def _replace(self, mistake: _Mistake, level: int) -> None:
        self._mistakes.append(mistake)
        self._replaced |= mistake.cure
        self._paid_for |= {part for part in mistake.cure if part.level == level}

    def _credit(self, cured: Sequence[Outcome]) -> None:
        """Each test has to pass with only those parts that do none of its work."""
        if not (self._spans and cured):
            return
        barred = {part: self._spans.barred(self._judge, part) for part in self._paid_for}
        groups: dict[Parts, list[Outcome]] = {}
        for test in cured:
            allowed = frozenset(part for part in barred if test.check.id not in barred[part])
            groups.setdefault(allowed, []).append(test)
        for allowed, tests in groups.items():
            if allowed:
                earned = (
                    tests if allowed == self._replaced else self._reruns.passing(allowed, tests)
                )
                self.followed.update(test.check.id for test in earned)

    def _blame(self, cured: Iterable[Outcome], latest: _Mistake | None = None) -> None:
        """A test may have stopped at one mistake before it reached another."""
        for test in cured:
            involved = [
                mistake
                for mistake in self._mistakes
                if any(self._suspects.involved(part, test) for part in mistake.cure)
            ]
            place = test.failure.place.function if test.failure and test.failure.place else None
            exact = [mistake for mistake in involved if mistake.culprit == place]
            if found := exact or [mistake for mistake in involved if mistake is latest] or involved:
                self._blamed[test.check.id] = found[0]

    def _cure(self, test: Outcome, failed: Sequence[Outcome], level: int) -> Parts | None:
        """The fewest parts that make the test pass: of its own level if possible, never higher."""
        verdicts: dict[Parts, bool] = {}

        def cures(parts: Parts, then: Groups = ()) -> bool:
            if parts not in verdicts and self._trials < _TRIALS:
                verdicts[parts] = self._try(parts, test, then)
            return verdicts.get(parts, False)

        next_up = [[other for other in failed if other is not test], *self._above(level)]
        left = [part for part in self._parts if part not in self._replaced]
        ranked = self._suspects.ranked(left, test, failed)
        own = [part for part in ranked if part.level == level]
        lower = [part for part in ranked if part.level < level]
        for guesses, everything in ((own, own), (lower, own + lower)):
            likely = [p for p in guesses if not p.is_class and self._suspects.involved(p, test)]
            for part in likely[:_GUESSES]:
                if cures(frozenset([part]), next_up):
                    return frozenset([part])
            owners = [
                frozenset(part for part in everything if part.owner == owner)
                for owner in dict.fromkeys(part.owner for part in everything)
            ]
            for whole in (owners[:1], owners) if guesses else ():
                if cures(frozenset().union(*whole)):
                    needed = _fewest(whole, cures)
                    return _fewest([frozenset([p]) for p in everything if p in needed], cures)
        return None

    def _try(self, parts: Parts, test: Outcome, then: Groups) -> bool:
        # The model's private attributes may not be the student's.
        owners = sorted(owner for owner in {p.owner for p in parts} if self._has_secrets(owner))
        tests = list(dict.fromkeys([test.check.id, *self._suspects.witnesses(owners)]))
        self._trials += 1
        passed = self._reruns.run(self._replaced | parts, tests, then, stop_at_failure=True)
        return passed.issuperset(tests)

    def _has_secrets(self, owner: str) -> bool:
        model = self._solution.classes.get(owner)
        return bool(model and (model.private_attributes or self._work.private_attributes(owner)))

    def _mistake(self, cure: Parts, cured: Sequence[Outcome]) -> _Mistake:
        """The fault is in a replaced function, or in a helper that only the student's calls."""
        # Some tests stopped at another mistake before they reached this one.
        cured = sorted(cured, key=lambda test: not any(part.name in test.ran for part in cure))
        work, test = self._work, cured[0]
        owner, *other_owners = sorted({part.owner for part in cure})
        if other_owners:
            return _Mistake(cure, "")
        functions = sorted(part for part in cure if not part.is_class)
        if len(functions) == 1 and work.lacks(functions[0]):
            # A dataclass needs no `__init__`: its own methods do that one's work.
            own = (name for name in test.ran if name not in self._solution.parts)
            is_done = functions[0].member == "__init__" and any(
                name.startswith(f"{owner}.") for name in own
            )
            return _Mistake(cure, owner if is_done else functions[0].name)
        replaced = [part.name for part in functions if part.name in test.ran]
        helpers = []
        for helper in self._helpers(cure, test):
            if is_guilty := self._is_guilty(helper, cure, test):
                return _Mistake(cure, helper)
            if is_guilty is None:
                helpers.append(helper)
        if not replaced and len(functions) == 1:  # the test stopped earlier
            return _Mistake(cure, functions[0].name)
        likeliest = self._suspects.likeliest(replaced + helpers, cured)
        is_clear = likeliest and len(set(likeliest).intersection(replaced)) <= 1
        mistake = _Mistake(cure, likeliest[0] if is_clear else owner, frozenset(helpers))
        for earlier in self._mistakes:
            # One mistake in a helper is likelier than one in each of two callers.
            if len(shared := earlier.helpers & mistake.helpers) == 1:
                earlier.culprit = mistake.culprit = min(shared)
        return mistake

    def _helpers(self, cure: Parts, test: Outcome) -> list[str]:
        parts, level = self._solution.parts, _level(test)
        unreplaceable = {n for n in test.ran if n not in parts or parts[n].level > level}
        classes = [part.name for part in cure if part.is_class]
        found = [name for name in sorted(unreplaceable) if name.partition(".")[0] in classes]
        callers = [*sorted(part.name for part in cure), *found]
        for caller in callers:
            called = sorted((self._work.called_by(caller) & unreplaceable).difference(found))
            found += called
            callers += called
        return found

    def _is_guilty(self, helper: str, cure: Parts, test: Outcome) -> bool | None:
        """Whether one of the model's helpers, under this one's name, is cure enough.

        None when none of them does this one's job.
        """
        solution, (owner, _, member) = self._solution, helper.partition(".")
        if helper in solution.parts or helper not in self._work.code:
            return None
        if member and owner != min(cure).owner:
            return None
        theirs = solution.classes[owner].helpers if member else solution.helpers
        commas = self._work.code[helper][0].count(",")
        alike = [
            name
            for name in stand_in(solution, cure).helpers
            if isinstance(node := theirs.get(name, [None])[0], ast.FunctionDef)
            and max(len(node.args.args) - 1, 0) == commas
        ]
        alike.sort(key=lambda name: likeness(name, member or owner), reverse=True)
        users = self._suspects.passed_through(helper)[:_HELPER_WITNESSES]
        for name in alike[: min(_HELPER_GUESSES, max(_TRIALS - self._trials, 0))]:
            text = helper_as(solution, name, helper, self._work.spelling(owner)).text
            self._trials += 1
            program = self._reruns.program(self._replaced, {owner: text})
            tests = [*users, test.check.id]
            passed = self._judge.passes(program, tests, self._seed, stop_at_failure=True)
            if test.check.id in passed:
                return True
            if users and passed.issuperset(users):
                return False
        return None


def _level(test: Outcome) -> int:
    return LEVELS.index(test.check.level)


def _obscurity(test: Outcome) -> tuple[bool, bool]:
    """The best test to start from is a root, and is quick to fail."""
    assert test.failure
    return bool(test.failure.follows_from), test.failure.cause in _LOOPS


def _fewest(
    groups: Sequence[Parts], cures: Callable[[Parts], bool], kept: Parts = frozenset()
) -> Parts:
    """All the groups, with `kept`, are a cure. Halving finds those that are needed."""
    if len(groups) == 1:
        return groups[0]
    first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]
    for half in (first, second):
        if cures(kept.union(*half)):
            return _fewest(half, cures, kept)
    needed = _fewest(second, cures, kept.union(*first))
    return needed | _fewest(first, cures, kept | needed)
