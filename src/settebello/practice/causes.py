"""A second look at the source, for failures that the judge cannot trace to a line."""

import re
from collections.abc import Iterator
from dataclasses import replace

from settebello.judge import Cause, Failure, Place, Program
from settebello.messages.lint import Slip, no_return, sure_slip
from settebello.messages.names import closest
from settebello.program.outline import Outline, bare, outline_of


def with_likely_cause(failure: Failure, program: Program, suspects: dict[int, str]) -> Failure:
    if failure.cause is Cause.UNWRITTEN and failure.place:
        return _unwritten(failure, failure.place, program.source_of(failure.place.file))
    file = program.main_name
    source = program.source_of(file)
    # An exception has its own explanation, unless a raise of the student's was the messenger.
    raised = failure.cause is Cause.EXCEPTION and failure.place and "raise " in failure.place.text
    slip = None
    if failure.cause is Cause.MISSING and not failure.place:
        slip = _misplaced(failure, source)
    elif raised or failure.cause in (Cause.WRONG, Cause.TIME):
        slip = next(_slips(failure, outline_of(source), suspects), None)
    if slip is None:
        return failure
    place = Place(file, slip.line, text=source.split("\n")[slip.line - 1]) if slip.line else None
    return replace(failure, message=slip.message, place=place)


def _misplaced(failure: Failure, source: str) -> Slip | None:
    """The class or function that the test wants is there, but misspelt or indented."""
    if not source.strip():
        return Slip("Il file è vuoto: forse non l'hai ancora salvato.")
    if not (wanted := re.search(r"«(\w+)»", failure.message)):
        return None
    lines = enumerate(bare(source).split("\n"), 1)
    defined = {m[1]: n for n, line in lines if (m := re.match(r"\s*(?:class|def)\s+(\w+)", line))}
    if (name := wanted[1]) in defined:
        return Slip(f"{name} deve cominciare a inizio riga, senza rientro.", defined[name])
    if close := closest(name, defined):
        return Slip(f"La prova cerca «{name}», ma qui c'è scritto «{close}».", defined[close])
    return None


def _slips(failure: Failure, outline: Outline, suspects: dict[int, str]) -> Iterator[Slip]:
    last_call = failure.calls[-1] if failure.calls else ""
    for function in outline.everything:
        gave_none = re.search(rf"\b{function.name}\(.*→ None$", last_call)
        wanted_value = failure.got == "None" or failure.error_type
        if gave_none and wanted_value and function.line in suspects and function.returns_nothing:
            yield no_return(function.name, function.line)
    if slip := sure_slip(outline):
        yield Slip(f"La causa potrebbe essere qui. {slip.message}", slip.line)


def _unwritten(failure: Failure, place: Place, source: str) -> Failure:
    if given := re.search(r'NotImplementedError\("(.+)"\)', place.text):
        return replace(failure, message=f"Questo metodo non doveva essere eseguito: {given[1]}.")
    for function in outline_of(source).everything:
        if len(function.lines) > 1 and place.line in dict(function.lines):
            advice = "Se hai finito di scriverlo, togli la riga raise NotImplementedError."
            return replace(failure, message=f"{place.function} è cominciato. {advice}")
    return failure
