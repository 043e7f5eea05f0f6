"""A second look at the source, for what the judge cannot tell from a run alone.

Advice on a failure depends on that failure and on the program, never on the other tests: so it is
the same wherever the failure is shown.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from settebello.exercises import Exercise
from settebello.feedback.locate import could_run, definition_of, suspects_of
from settebello.judge.model import Cause, Failure, Outcome, Place, Run
from settebello.messages.lint import Slip, no_return, sure_slips
from settebello.messages.names import closest
from settebello.program.model import Program
from settebello.program.outline import bare, outline_of
from settebello.text import shorten


def advised(run: Run, program: Program, exercise: Exercise) -> Run:
    """The same verdicts, each failure with its likely cause or else the places to look."""
    if run.load_failure or all(outcome.passed for outcome in run.outcomes):
        return run
    adviser = _Adviser(program, exercise)
    outcomes = (
        Outcome(o.check, adviser.advise(o.failure, o.check.level)) if o.failure else o
        for o in run.outcomes
    )
    return replace(run, outcomes=tuple(outcomes))


class _Adviser:
    """Reads the program once, however many tests have failed."""

    def __init__(self, program: Program, exercise: Exercise) -> None:
        self._program = program
        self._exercise = exercise
        self._file = program.main_name
        self._source = program.source_of(self._file)
        self._outline = outline_of(self._source)
        self._absences: dict[str, Slip | None] = {}

    def advise(self, failure: Failure, level: str) -> Failure:
        place = failure.place
        if failure.cause is Cause.UNWRITTEN and place:
            return _unwritten(failure, place, self._program.source_of(place.file))
        if failure.cause is Cause.MISSING and not place:
            if (name := failure.missing_name) not in self._absences:
                self._absences[name] = _why_absent(name, self._source)
            if slip := self._absences[name]:
                return replace(failure, message=slip.message, place=self._place(slip))
        # An exception has its own explanation, unless a raise of the student's was the messenger.
        raised = failure.cause is Cause.EXCEPTION and place and "raise " in place.text
        unexplained = raised or failure.cause in (Cause.WRONG, Cause.TIME)
        if unexplained and (slip := next(self._likely_causes(failure), None)):
            message = f"{failure.message}\n{slip.message}"
            return replace(failure, message=message, place=self._place(slip))
        # A diagnosis knows the mistake; a guess beside it could only point away from it.
        if place or failure.diagnosis:
            return failure
        suspects = suspects_of(failure, self._outline, self._exercise, level)
        return replace(failure, suspects=tuple(Place(self._file, n, f) for f, n in suspects))

    def _likely_causes(self, failure: Failure) -> Iterator[Slip]:
        last = failure.call_details[-1] if failure.call_details else None
        if last and last.result == "None" and (failure.got == "None" or failure.error_type):
            for _, function in definition_of(last.receiver, last.method, self._outline):
                if function.returns_nothing:
                    yield no_return(function.name, function.line)
        if self._sure_slips:
            run = could_run(failure, self._outline)
            lines = {n for f in run for n in (f.line, *dict(f.lines))}
            for slip in self._sure_slips:
                if slip.line in lines:
                    yield Slip(f"La causa potrebbe essere qui. {slip.message}", slip.line)

    @cached_property
    def _sure_slips(self) -> list[Slip]:
        return list(sure_slips(self._outline))

    def _place(self, slip: Slip) -> Place | None:
        if slip.line is None:
            return None
        text = self._source.split("\n")[slip.line - 1]
        return Place(self._file, slip.line, text=shorten(text.rstrip(), 200))


def _why_absent(name: str, source: str) -> Slip | None:
    """The class or function that the test wants is there, but misspelt or indented."""
    if not source.strip():
        return Slip("Il file è vuoto: forse non l'hai ancora salvato.")
    lines = enumerate(bare(source).split("\n"), 1)
    defined = {m[1]: n for n, line in lines if (m := re.match(r"\s*(?:class|def)\s+(\w+)", line))}
    if name in defined:
        return Slip(f"{name} deve cominciare a inizio riga, senza rientro.", defined[name])
    if close := closest(name, defined):
        return Slip(f"La prova cerca «{name}», ma qui c'è scritto «{close}».", defined[close])
    return None


def _unwritten(failure: Failure, place: Place, source: str) -> Failure:
    if given := re.search(r'NotImplementedError\("(.+)"\)', place.text):
        return replace(failure, message=f"Questo metodo non doveva essere eseguito: {given[1]}.")
    for function in outline_of(source).everything:
        if len(function.lines) > 1 and place.line in dict(function.lines):
            advice = "Se hai finito di scriverlo, togli la riga raise NotImplementedError."
            return replace(failure, message=f"{place.function} è cominciato. {advice}")
    return failure
