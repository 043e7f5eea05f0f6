"""Code written twice, where a call or inheritance would do."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from settebello_docente.design.remark import Kind
from settebello_docente.design.shapes import Step, Text, weight
from settebello_docente.design.structure import Finding, Structure, Unit

_Steps = Mapping[Unit, list[Step]]
# Steps that differ from each other, and their weight in names, values and operators.
_PASSAGE = 5, 20
_PASSAGE_IN_ONE_FUNCTION = 7, 30
_WHOLE_FUNCTION = 3, 14
_HEAVY_FUNCTION = 1, 20
_WHOLE_LOOP = 2, 11
_REFRAIN = 3, 14
_LONGEST_REFRAIN = 8
# A step as common as this tells nothing, and its pairs would take long.
_COMMONEST = 25
_GAPS = list(product((1, 2, 3), repeat=2))


class _Match(NamedTuple):
    original: Unit
    copy: Unit
    pairs: tuple[tuple[int, int], ...]


def copies(code: Structure, steps: _Steps, explained: set[Unit]) -> Iterator[Finding]:
    """`explained` are methods whose repetition already has a remark."""
    twins = list(_twin_methods(code, steps, explained))
    yield from twins
    explained = explained | {finding.unit for finding in twins}
    told: set[tuple[Unit, int]] = set()
    for match in sorted(_matches(steps), key=lambda match: -len(match.pairs)):
        if not _is_copy(match, steps):
            continue
        if _is_whole(match, steps, 1) and not _is_whole(match, steps, 0):
            match = _Match(match.copy, match.original, tuple((b, a) for a, b in match.pairs))
        original, copy, pairs = match
        covered = {(copy, index) for _, index in pairs}
        if copy in explained or covered & told:
            continue
        told |= covered
        _, cell, line = code.place(original, steps[original][pairs[0][0]].line)
        source = f"dalla riga {line}" + (f" della cella {cell}" if cell else "")
        if original is copy:
            reason = f"`{copy.name}` ripete qui ciò che fa già {source}: basta un ciclo, o una "
            reason += "funzione chiamata due volte."
        elif _is_whole(match, steps, 0):
            reason = f"`{copy.name}` riscrive ciò che fa già `{original.name}` ({source}): "
            reason += "chiamalo invece di copiarlo, così una correzione si fa in un posto solo."
        else:
            reason = f"`{copy.name}` ripete il codice di `{original.name}` ({source}): scrivilo "
            reason += "una volta sola, in un metodo o in una funzione da chiamare."
        yield Finding(Kind.COPY, copy, steps[copy][pairs[0][1]].line, copy.name, reason)
    for unit in steps.keys() - explained - {unit for unit, _ in told}:
        if line := _refrain(steps[unit]):
            reason = f"`{unit.name}` ripete più volte di fila le stesse istruzioni, cambiando solo "
            reason += "qualche valore: basta un ciclo, o una funzione con un parametro."
            yield Finding(Kind.COPY, unit, line, unit.name, reason)


def _refrain(steps: list[Step]) -> int:
    """The line of a few steps that come four times running, with other texts; or 0."""
    count, least = _REFRAIN
    shapes = [tuple(Text if type(x) is Text else x for x in step.shape) for step in steps]
    for size in range(count, _LONGEST_REFRAIN + 1):
        for start in range(len(steps) - 4 * size + 1):
            verse = shapes[start : start + size]
            is_much = len(set(verse)) >= count and sum(map(len, verse)) >= least
            if is_much and shapes[start : start + 4 * size] == verse * 4:
                return steps[start].line
    return 0


def _twin_methods(code: Structure, steps: _Steps, explained: set[Unit]) -> Iterator[Finding]:
    """Methods with one name and one body, in classes that do not inherit from each other."""
    alike: defaultdict[object, list[Unit]] = defaultdict(list)
    for unit, own in steps.items():
        if unit.owner and not unit.is_unwritten and unit not in explained:
            alike[unit.method, tuple(step.shape for step in own)].append(unit)
    shared: defaultdict[tuple[str, str], list[Unit]] = defaultdict(list)
    for first, *others in alike.values():
        for unit in others:
            shared[first.owner, unit.owner].append(unit)
    for (one, other), units in shared.items():
        body = [step for unit in units for step in steps[unit] if "super" not in step.shape]
        if one in code.lineage(other) or other in code.lineage(one):
            continue
        if code.are_related(one, other) and len(body) >= 2 and weight(body) >= 10:
            remedy = "ciò che hanno in comune va scritto una volta sola, nella superclasse"
        elif len(units) >= 2 and len(body) >= 4 and weight(body) >= 20:
            remedy = "ciò che hanno in comune si può ereditare da una superclasse"
        else:
            continue
        for unit in units:
            reason = f"`{unit.name}` è una copia di `{one}.{unit.method}`: {remedy}."
            yield Finding(Kind.COPY, unit, unit.line, unit.name, reason)


def _matches(steps: _Steps) -> Iterator[_Match]:
    """Runs of equal steps. Up to two others may stand between one and the next."""
    places: defaultdict[object, list[tuple[int, int]]] = defaultdict(list)
    units = list(steps)
    for number, unit in enumerate(units):
        for index, step in enumerate(steps[unit]):
            places[step.shape].append((number, index))
    equal: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for found in places.values():
        for (one, left), (other, right) in combinations(found[:_COMMONEST], 2):
            equal[one, other].append((left, right))
    for (one, other), pairs in equal.items():
        runs: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}
        for left, right in sorted(pairs):
            before = (runs.get((left - a, right - b), ()) for a, b in _GAPS if runs)
            run = max(before, key=len, default=())
            overlaps = one == other and run and left >= run[0][1]
            runs[left, right] = (*(() if overlaps else run), (left, right))
        yield _Match(units[one], units[other], max(runs.values(), key=len))


def _is_copy(match: _Match, steps: _Steps) -> bool:
    shared = list({(step := steps[match.copy][i]).shape: step for _, i in match.pairs}.values())
    sizes = [_PASSAGE_IN_ONE_FUNCTION if match.original is match.copy else _PASSAGE]
    if _is_whole(match, steps, 0) or _is_whole(match, steps, 1):
        sizes += [_WHOLE_FUNCTION, _HEAVY_FUNCTION]
        sizes += [_WHOLE_LOOP] * (shared[0].shape[0] is ast.While)
    return any(len(shared) >= count and weight(shared) >= least for count, least in sizes)


def _is_whole(match: _Match, steps: _Steps, side: int) -> bool:
    """Pasted into another function, a body often loses its last line: the `return`."""
    unit = (match.original, match.copy)[side]
    count = len(steps[unit])
    return unit.method != "__init__" and len(match.pairs) >= count - (count >= 5)
