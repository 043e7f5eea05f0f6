"""From failed tests to mistakes: each gets its place, and the failures that follow from it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from settebello.exercises import Exercise
from settebello.feedback.findings import Finder, Finding
from settebello.feedback.source import Source
from settebello.feedback.suspicion import Suspicion
from settebello.feedback.trials import Trials
from settebello.judge import Cause, Failure, Judge, Outcome, Place, Program, Run
from settebello.messages.runtime import UNKNOWN_NAME
from settebello.messages.slips.model import Kind
from settebello.messages.slips.spelling import closest
from settebello.program.outline import bare, outline_of

# These say all that there is to say.
_PLAIN = (Cause.UNWRITTEN, Cause.SYNTAX, Cause.SKIPPED)


def advised(
    judge: Judge,
    program: Program,
    exercise: Exercise,
    run: Run,
    seed: int,
    culprits: Mapping[str, str],
) -> Run:
    """The same verdicts, each failure with its mistake's place or else the places to look."""
    failures = {o.check.id: o.failure for o in run.outcomes if o.failure}
    plain = {name for name, failure in failures.items() if failure.cause in _PLAIN}
    for name in plain:
        if (place := failures[name].place) and failures[name].cause is Cause.UNWRITTEN:
            failures[name] = _unwritten(failures[name], place, program.source_of(place.file))
    open_cases = [
        o
        for o in run.outcomes
        if o.failure and o.check.id not in plain and o.failure.follows_from not in plain
    ]
    if open_cases:
        source = Source(program, judge.suite)
        suspicion, trials = Suspicion(source, exercise, run), Trials(judge, source, run, seed)
        finder = Finder(source, suspicion, trials, culprits, exercise.skeleton_text())
        failures |= _Inquest(source, suspicion, finder, culprits).explain(open_cases)
    return replace(
        run, outcomes=tuple(replace(o, failure=failures.get(o.check.id)) for o in run.outcomes)
    )


class _Mistake(NamedTuple):
    # The test that shows it best.
    head: Outcome
    finding: Finding

    def told_of(self, test: Outcome) -> Failure:
        first = _failure(self.head)
        return replace(
            _told(_failure(test), self.finding),
            follows_from="" if test is self.head else self.head.check.id,
            diagnosis_id=first.diagnosis_id,
            diagnosis=first.diagnosis,
        )


class _Inquest:
    def __init__(
        self, source: Source, suspicion: Suspicion, finder: Finder, culprits: Mapping[str, str]
    ) -> None:
        self._source, self._suspicion, self._culprits = source, suspicion, culprits
        self._finder = finder

    def explain(self, unexplained: list[Outcome]) -> dict[str, Failure]:
        """One mistake at a time, from the first test that follows from no other."""
        told: dict[str, Failure] = {}
        mistakes: list[_Mistake] = []
        while unexplained:
            waiting = {test.check.id for test in unexplained}
            roots = (t for t in unexplained if _failure(t).follows_from not in waiting)
            head = next(roots, unexplained[0])
            mistake = self._behind(head, unexplained, mistakes)
            if mistake.head is head:
                mistakes.append(mistake)
            for test in unexplained:
                if test is head or self._follows(test, head, mistake.finding, unexplained):
                    told[test.check.id] = mistake.told_of(test)
            unexplained = [test for test in unexplained if test.check.id not in told]
        return told

    def _behind(
        self, test: Outcome, unexplained: list[Outcome], earlier: list[_Mistake]
    ) -> _Mistake:
        """A test that met an earlier mistake needs proof before it shows a new one."""
        failure = _failure(test)
        met = next((m for m in earlier if self._may_explain(m, test)), None)
        finding = self._finder.find(test, unexplained, wary=met is not None)
        if not finding.place and failure.cause is Cause.MISSING:
            return _Mistake(test, self._why_absent(failure.missing_name))
        if met and not finding.place and not failure.diagnosis_id:
            return met
        if finding.place and finding.cured is None and not failure.diagnosis_id:
            # One mistake in a function is likelier than two.
            for mistake in earlier:
                is_alike = finding.slip in ("", mistake.finding.slip)
                if is_alike and mistake.finding.function == finding.function:
                    return mistake
        return _Mistake(test, finding)

    def _may_explain(self, mistake: _Mistake, test: Outcome) -> bool:
        finding, name = mistake.finding, test.check.id
        if name in (finding.cured or ()):
            return False  # it fails with that one fixed
        if name in self._culprits and mistake.head.check.id in self._culprits:
            return self._culprits[name] == self._culprits[mistake.head.check.id]
        functions = [place.function for place in (finding.place, *finding.suspects) if place]
        return any(self._suspicion.may_reach(test, f, mistake.head) for f in functions)

    def _follows(
        self, test: Outcome, head: Outcome, finding: Finding, unexplained: list[Outcome]
    ) -> bool:
        failure, first, name = _failure(test), _failure(head), test.check.id
        if finding.cured and finding.cured.get(name):
            return True
        if finding.constant and self._source.reads(test.ran, finding.constant):
            return name not in (finding.cured or ())
        if first.cause is Cause.MISSING and (absent := _absent_name(failure)):
            # A class goes missing with its base.
            return first.missing_name in (absent, *self._source.tree(absent).lineage(absent))
        if (culprit := self._culprits.get(name)) and head.check.id in self._culprits:
            if culprit != self._culprits[head.check.id]:
                return False
            # One mistake in a function often fits two diagnoses. Only a fix tells them apart.
            diagnoses = {first.diagnosis_id, failure.diagnosis_id} - {""}
            return finding.cured is None or len(diagnoses) < 2
        if failure.diagnosis_id and first.diagnosis_id:
            return failure.diagnosis_id == first.diagnosis_id
        if _symptom(failure) and _symptom(failure) == _symptom(first):
            return True
        if failure.diagnosis_id or name in (finding.cured or ()):
            return False
        function = finding.function
        if function in head.ran and function not in test.ran and not self._suspicion.is_cut(test):
            return False
        if failure.follows_from and failure.follows_from in (head.check.id, first.follows_from):
            return True
        if finding.cured is not None and all(finding.cured.values()):
            return function in test.ran  # as did every other that was tried
        return next(iter(self._suspicion.chances(test, unexplained)), None) == function

    def _why_absent(self, name: str) -> Finding:
        """The class or function that the test wants is there, but misspelt or indented."""
        source = self._source
        text = source.trees[source.main].source
        if not text.strip():
            return Finding(
                advice="Il file è vuoto: forse non l'hai ancora salvato.", replaces_message=True
            )
        lines = enumerate(bare(text).split("\n"), 1)
        defined = {
            m[1]: n for n, line in lines if (m := re.match(r"\s*(?:class|def)\s+(\w+)", line))
        }
        if name in defined:
            kind, advice = Kind.INDENT, f"{name} deve cominciare a inizio riga, senza rientro."
        elif close := closest(name, (n for n in defined if not source.is_known_to_tests(n))):
            kind, advice = Kind.NAME, f"La prova cerca «{name}», ma tu hai scritto «{close}»."
            defined[name] = defined[close]
        else:
            return Finding()
        place = source.place(source.main, defined[name], name)
        return Finding(place, slip=kind, advice=advice, replaces_message=True)


def _failure(test: Outcome) -> Failure:
    assert test.failure
    return test.failure


def _absent_name(failure: Failure) -> str:
    """The class or function that the test, or the student's own code, did not find."""
    if failure.cause is Cause.MISSING:
        return failure.missing_name
    unknown = UNKNOWN_NAME.match(f"{failure.error_type}: {failure.error_text}")
    return unknown[1] if unknown else ""


def _symptom(failure: Failure) -> object:
    return failure.missing_name or (failure.place and (failure.place, failure.error_type))


def _told(failure: Failure, finding: Finding) -> Failure:
    explains_none = finding.slip in (Kind.RETURN, Kind.PRINT) and failure.got == "None"
    is_replaced = finding.replaces_message or (explains_none and finding.advice)
    lines = [] if is_replaced else [failure.message]
    raised = failure.place.function.partition(".<")[0] if failure.place else ""
    is_there = finding.place and (
        finding.place.function == raised or failure.cause is Cause.MISSING
    )
    if raised and not is_there:
        origin = (
            f"ma nasce in {finding.function or 'questa riga'}"
            if finding.place
            else "ma può nascere altrove"
        )
        lines.append(f"L'errore viene fuori in {raised}, {origin}.")
    message = "\n".join(dict.fromkeys(filter(None, (*lines, finding.advice))))
    return replace(
        failure,
        message=message,
        place=finding.place,
        suspects=finding.suspects,
        slip=str(finding.slip),
    )


def _unwritten(failure: Failure, place: Place, source: str) -> Failure:
    if given := re.search(r'NotImplementedError\("(.+)"\)', place.text):
        return replace(failure, message=f"Questo metodo non doveva essere eseguito: {given[1]}.")
    for function in outline_of(source).everything:
        if len(function.lines) > 1 and place.line in dict(function.lines):
            advice = "Se hai finito di scriverlo, togli la riga raise NotImplementedError."
            return replace(failure, message=f"{place.function} è cominciato. {advice}")
    return failure
