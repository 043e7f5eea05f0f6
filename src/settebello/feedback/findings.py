"""Where the mistake behind one failed test is, from the surest evidence that there is."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from settebello.feedback.candidates import Candidate, candidates, gave_none, other_names
from settebello.feedback.source import Source
from settebello.feedback.suspicion import Suspicion
from settebello.feedback.trials import Trials
from settebello.judge.model import Cause, Failure, Outcome, Place
from settebello.messages.slips import TELLING, lost_values, spelling
from settebello.messages.slips.constants import changed_constants
from settebello.messages.slips.model import EVIDENT, LIKELY, Kind
from settebello.program.syntax_tree import last_name, tree_of

# The chance from which a function is named. A line that raised needs less to stay the place.
_CONFIDENT, _PLAUSIBLE = 0.85, 0.5
_WORTH_A_LOOK, _MAX_SUSPECTS = 0.02, 3
# Fewer when the function is known already, or when the test may have nothing new to show.
_TRIALS_FOR_A_TEST, _FEW_TRIALS = 6, 3
# The passed tests that try a fix to a function which the model has blamed.
_FEW_TESTS = 8


@dataclass(frozen=True)
class Finding:
    # With no place, `suspects` are where to look.
    place: Place | None = None
    suspects: tuple[Place, ...] = ()
    slip: str = ""
    advice: str = ""
    # Whether the advice says all, so that the failure's own message is dropped.
    replaces_message: bool = False
    # Set when a fix has worked: whether it also cures each of the other tests that were tried.
    cured: Mapping[str, bool] | None = field(default=None, compare=False)
    # The skeleton's constant that the student changed.
    constant: str = ""

    @property
    def function(self) -> str:
        """The likeliest one, even when it is too uncertain to be named."""
        return next((place.function for place in (self.place, *self.suspects) if place), "")


class Finder:
    def __init__(
        self,
        source: Source,
        suspicion: Suspicion,
        trials: Trials,
        culprits: Mapping[str, str],
        skeleton: str,
    ) -> None:
        self._source, self._suspicion, self._trials = source, suspicion, trials
        self._culprits = culprits
        self._constants = changed_constants(source.trees[source.main], tree_of(skeleton))

    def find(self, test: Outcome, unexplained: Sequence[Outcome], *, wary: bool) -> Finding:
        """`wary` when an earlier mistake, still there, may be what failed this test too."""
        failure, source = test.failure, self._source
        assert failure
        if failure.cause is Cause.MISSING and failure.place:
            return self._failed_definition(failure.missing_name, failure.place)
        if finding := self._by_trial(other_names(source, failure), test, unexplained):
            return replace(finding, replaces_message=True)
        if failure.cause is Cause.MISSING:  # whatever else ran is innocent
            return Finding()
        if finding := self._as_explained(failure) or self._by_constant(test, unexplained):
            return finding
        culprit = self._culprits.get(test.check.id, "")
        chances = self._suspicion.chances(test, unexplained, culprit)
        slips = candidates(source, self._suspicion, test, unexplained, chances)
        tried = slips[: _FEW_TRIALS if wary or culprit else _TRIALS_FOR_A_TEST]
        if finding := self._by_trial(tried, test, unexplained):
            return finding
        if wary and not culprit:
            return Finding(suspects=self._suspects(chances))
        return self._by_absence(failure, culprit, chances) or self._by_chance(
            failure, chances, slips
        )

    def _failed_definition(self, name: str, place: Place) -> Finding:
        holder = self._source.holding(place)
        return Finding(replace(place, function=holder.name if holder else place.function or name))

    def _by_constant(self, test: Outcome, unexplained: Sequence[Outcome]) -> Finding | None:
        """The model's parts bring their own constants, and so cure methods that are right."""
        source, trials = self._source, self._trials
        for name, slip in self._constants.items():
            if not (source.reads(test.ran, name) and trials.can_afford(test)):
                continue
            if trials.cures(source.main, slip.fix, test, ""):
                others = (other for other in unexplained if other is not test)
                cured = trials.verdicts(source.main, slip.fix, others)
                trials.keep(source.main, self._constants.pop(name).fix)
                place = source.place(source.main, slip.line or 1, "")
                return Finding(
                    place, slip=Kind.CONSTANT, advice=slip.message, cured=cured, constant=name
                )
        return None

    def _as_explained(self, failure: Failure) -> Finding | None:
        """The judge has already traced some errors to the line that has to change."""
        source, place = self._source, failure.place
        if not place or source.file_of(place) not in source.trees:
            return None
        tree, holder = source.trees[source.file_of(place)], source.holding(place)
        if holder and failure.cause in (Cause.INPUT, Cause.EXIT):
            return Finding(replace(place, function=holder.name))
        if holder and failure.error_type == "NameError":
            own = {name for name in holder.mentions if f"'{name}'" in failure.error_text}
            lacks_self = own & (tree.stores | {d.node.name for d in tree.definitions.values()})
            return Finding(
                replace(place, function=holder.name), slip=Kind.SELF if lacks_self else ""
            )
        if place.function or failure.cause is not Cause.EXCEPTION:
            return None
        if not holder:
            owner = next((n for n, c in tree.classes.items() if c.lineno == place.line), "")
            if owner and failure.missing_name:
                return None
            return Finding(replace(place, function=owner))
        slips = [slip for recogniser in TELLING for slip in recogniser(tree, holder)]
        slips += spelling.misspelt_special(tree, holder)
        if holder.returns_nothing and failure.error_type and "NoneType" in failure.error_text:
            slips.append(lost_values.no_return(holder))
        slip = next(
            (s for s in slips if s.line == place.line and s.message == failure.message), None
        )
        function = slip.function if slip and slip.function else holder.name
        return Finding(replace(place, function=function), slip=(slip and slip.kind) or "")

    def _by_trial(
        self, slips: Sequence[Candidate], test: Outcome, unexplained: Sequence[Outcome]
    ) -> Finding | None:
        trials, culprit = self._trials, self._culprits.get(test.check.id)
        for slip, file, place, _ in slips:
            if not trials.can_afford(test):
                break
            most = _FEW_TESTS if place.function == culprit else None
            if not trials.cures(file, slip.fix, test, place.function, most):
                continue
            is_anywhere = place.function not in test.ran
            others = [o for o in unexplained if is_anywhere or place.function in o.ran]
            if slip.odds >= LIKELY and test.check.id in self._culprits:
                # The model's reruns have already told which of them fail together.
                others = [o for o in others if o.check.id not in self._culprits]
            cured = trials.verdicts(file, slip.fix, (o for o in others if o is not test))
            akin = [
                cured[o.check.id] for o in others if o.check.id in cured and self._akin(test, o)
            ]
            # A guess can cure one test by luck; the real fix cures those that fail with it.
            if slip.odds >= LIKELY or 2 * sum(akin) >= len(akin):
                trials.keep(file, slip.fix)
                return Finding(place, slip=slip.kind or "", advice=slip.message, cured=cured)
        return None

    def _akin(self, test: Outcome, other: Outcome) -> bool:
        assert other.failure
        if culprit := self._culprits.get(test.check.id):
            return self._culprits.get(other.check.id) == culprit
        return other.failure.follows_from == test.check.id

    def _by_absence(
        self, failure: Failure, culprit: str, chances: Mapping[str, float]
    ) -> Finding | None:
        """What is at fault did not run: it is missing, or the test stopped before it."""
        source, wanted = self._source, failure.missing_name
        if wanted and failure.call_details:
            owner = failure.call_details[-1].receiver
            if wanted.startswith("__") or source.is_called_by_tests(wanted):
                culprit = f"{owner}.{wanted}"
            elif not culprit:
                setters = [f for f in source.definitions.values() if wanted in f.stores]
                creator = source.tree(owner).method(owner, "__init__")
                is_clear = creator and (creator.owner == owner or not setters)
                culprit = creator.name if creator and is_clear else f"{owner}.__init__"
                if culprit in source.definitions:
                    return Finding(source.header(culprit))
            elif culprit in source.definitions and not source.holding(failure.place):
                return Finding(source.header(culprit))  # it ran, and never set the attribute
        if culprit in chances or "." not in culprit:
            return None
        if culprit in source.definitions:
            return Finding(source.header(culprit))
        owner = culprit.partition(".")[0]
        if found := source.tree(owner).classes.get(owner):
            return Finding(source.place(source.files[owner], found.lineno, culprit))
        return None

    def _by_chance(
        self, failure: Failure, chances: Mapping[str, float], slips: list[Candidate]
    ) -> Finding:
        source, raiser = self._source, self._source.holding(failure.place)
        if (
            silent := source.definitions.get(gave_none(source, failure))
        ) and silent.returns_nothing:
            slip = lost_values.no_return(silent)
            return Finding(source.header(silent.name), slip=slip.kind or "", advice=slip.message)
        best = next(iter(chances), "")
        chance = chances.get(best, 0.0)
        if failure.place and not raiser:
            return Finding(failure.place)
        for slip, _, place, _ in slips:
            if slip.odds >= EVIDENT and chances.get(place.function, 0.0) >= _PLAUSIBLE:
                advice = f"La causa potrebbe essere qui. {slip.message}"
                return Finding(place, slip=slip.kind or "", advice=advice)
        has_raised = raiser is not None and raiser.name == best
        if (has_raised and chance >= _PLAUSIBLE) or chance >= _CONFIDENT:
            return Finding(self._line_in(best, failure))
        return Finding(suspects=self._suspects(chances))

    def _suspects(self, chances: Mapping[str, float]) -> tuple[Place, ...]:
        worthy = [function for function in chances if chances[function] >= _WORTH_A_LOOK]
        return tuple(map(self._source.header, worthy[:_MAX_SUSPECTS]))

    def _line_in(self, function: str, failure: Failure) -> Place:
        """The loop that never ends, the line that raised, the one call of that, or the `def`."""
        source, raiser = self._source, self._source.holding(failure.place)
        found = source.definitions[function]
        lines = [loop.lineno for loop in found.every(ast.While) if failure.cause is Cause.TIME]
        if raiser is found and failure.place and len(lines) != 1:
            return replace(failure.place, function=function)
        if raiser and not lines and failure.error_type in ("TypeError", "ValueError"):
            name = raiser.owner if raiser.node.name == "__init__" else raiser.node.name
            lines = [call.lineno for call in found.every(ast.Call) if last_name(call) == name]
        if len(lines) == 1:
            return source.place(source.files[function], lines[0], function)
        return source.header(function)
