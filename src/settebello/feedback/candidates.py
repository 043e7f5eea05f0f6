"""The slips that could explain a failed test, the likeliest first."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from math import exp
from typing import NamedTuple

from settebello.feedback.source import Source
from settebello.feedback.suspicion import Suspicion
from settebello.judge.model import Failure, Outcome, Place
from settebello.messages.runtime import NO_ATTRIBUTE
from settebello.messages.slips import SEARCHING, TELLING, lost_values, sharing, spelling
from settebello.messages.slips.model import LIKELY, Kind, Slip
from settebello.program.syntax_tree import Definition

# The chance from which a function is searched, and the least that a telling slip lends its own.
_SUSPECTED, _TELLING = 0.01, 0.02
_RAISER = 0.1
_WORTH_A_TRIAL = 0.02
_MAX_NAMES = 3


class Candidate(NamedTuple):
    slip: Slip
    file: str
    place: Place
    promise: float


def candidates(
    source: Source,
    suspicion: Suspicion,
    test: Outcome,
    unexplained: Sequence[Outcome],
    chances: Mapping[str, float],
) -> list[Candidate]:
    fits = suspicion.fits(test, unexplained)
    found = []
    raiser = source.holding(test.failure.place if test.failure else None)
    for name, own_chance in chances.items():
        # A refusal usually blames the caller, but the condition may be what is wrong.
        chance = max(own_chance, _RAISER) if raiser and raiser.name == name else own_chance
        for slip in _slips_in(source, source.definitions[name], test, chance):
            block = suspicion.block_at(name, slip.line or 0)
            # What did not run can be at fault only by its indentation.
            if block in fits or not block or slip.kind is Kind.INDENT or suspicion.is_cut(test):
                promise = max(chance, _TELLING) * slip.odds * exp(fits.get(block or ("", 0), 0) / 2)
                found.append(_candidate(source, name, slip, promise))
    for owner in _classes_in_play(source, test, chances):
        tree = source.tree(owner)
        chance = max((chances[f] for f in chances if f.startswith(f"{owner}.")), default=0.0)
        misspelt = spelling.misspelt_specials(tree, owner)
        for slip in (*sharing.class_attributes(tree, owner), *misspelt):
            found.append(_candidate(source, owner, slip, max(chance, _TELLING) * slip.odds))
    worthy = (candidate for candidate in found if candidate.promise >= _WORTH_A_TRIAL)
    return sorted(dict.fromkeys(worthy), key=lambda candidate: -candidate.promise)


def _candidate(source: Source, holder: str, slip: Slip, promise: float) -> Candidate:
    file = source.files[holder]
    place = source.place(file, slip.line or 1, slip.function or holder)
    return Candidate(slip, file, place, promise)


def _slips_in(source: Source, found: Definition, test: Outcome, chance: float) -> Iterator[Slip]:
    tree = source.tree(found.name)
    for recogniser in (*TELLING, *(SEARCHING if chance >= _SUSPECTED else ())):
        yield from recogniser(tree, found)
    assert test.failure
    is_wanted = found.node.name.startswith("__") or lost_values.result_is_used(tree, found)
    if is_wanted or gave_none(source, test.failure) == found.name:
        yield from lost_values.missing_return(tree, found)


def gave_none(source: Source, failure: Failure) -> str:
    """The function whose None the test could not use, or ""."""
    for call in failure.call_details[::-1] if failure.error_type or "None" in failure.got else ():
        if call.result == "None":
            return next(source.run_by(call, source.definitions), "")
    return ""


def _classes_in_play(source: Source, test: Outcome, ran: Mapping[str, float]) -> list[str]:
    assert test.failure
    names = {call.receiver for call in test.failure.call_details}
    for function in ran:
        names |= {source.definitions[function].owner, *source.definitions[function].mentions}
    classes = (name for name in names if name in source.tree(name).classes)
    return sorted({each for name in classes for each in source.tree(name).lineage(name)})


def _not_found(source: Source, failure: Failure) -> tuple[str, str]:
    """A class, and a name of the handout's that the test, or the student's own code, missed."""
    if failure.missing_name:
        has_owner = failure.error_type and failure.call_details
        return failure.call_details[-1].receiver if has_owner else "", failure.missing_name
    said = NO_ATTRIBUTE.match(f"{failure.error_type}: {failure.error_text}")
    if said:
        of_class, owner, name = said.groups()
        if not of_class and owner in source.files and source.is_known_to_tests(name):
            return owner, name
    return "", ""


def other_names(source: Source, failure: Failure) -> list[Candidate]:
    """What the student may have called the thing that was not found."""
    owner, wanted = _not_found(source, failure)
    if not wanted:
        return []
    tree = source.tree(owner)
    family = tree.lineage(owner)
    # Each name that is not the handout's, with its line and the function then at fault.
    own: dict[str, tuple[int, str]] = {}
    for found in tree.definitions.values():
        if found.owner in family or not (found.owner or failure.error_type):
            own[found.node.name] = found.node.lineno, f"{found.owner}.{wanted}".lstrip(".")
        if found.owner in family and not source.is_called_by_tests(wanted):
            for node in found.every(ast.Attribute):
                if isinstance(node.ctx, ast.Store):
                    own.setdefault(node.attr, (node.lineno, found.name))
    if not failure.error_type:
        own |= {name: (node.lineno, wanted) for name, node in tree.classes.items()}
    likeness = {name: SequenceMatcher(None, name.lower(), wanted.lower()).ratio() for name in own}
    names = [n for n in own if likeness[n] > 0.7 or not source.is_known_to_tests(n)]
    if not failure.missing_name:  # of the class's two spellings, the rarer is the slip
        methods = (found for found in tree.definitions.values() if found.owner in family)
        uses = Counter(node.attr for found in methods for node in found.every(ast.Attribute))
        names = [n for n in names if likeness[n] > 0.7 and uses[n] < uses[wanted]]
    file, found_names = source.files.get(owner, source.main), []
    for name in sorted(set(names) - {wanted}, key=lambda n: (-likeness[n], n))[:_MAX_NAMES]:
        line, function = own[name]
        message = f"La prova cerca «{wanted}», ma tu hai scritto «{name}»."
        if wanted.startswith("__"):
            message += " I metodi speciali hanno due trattini bassi per parte."
        slip = Slip(message, line, Kind.NAME, spelling.renamed(tree, name, wanted), LIKELY)
        found_names.append(
            Candidate(slip, file, source.place(file, line, function), likeness[name])
        )
    return found_names
