"""Checks of an exercise's files, which run no solution."""

from collections.abc import Iterator

from settebello.errors import UserError
from settebello.exercises.manifest import place_in
from settebello.exercises.model import MANIFEST
from settebello.messages.slips.spelling import closest
from settebello_docente.authoring.generated import stale_files
from settebello_docente.authoring.importing.marking import names_bound
from settebello_docente.authoring.verification.runs import Bench, Finding
from settebello_docente.kit.public import public_files
from settebello_docente.masters import aliases_in, definitions_in, parsed_master
from settebello_docente.reports.cards import CardPictures


def consistent(bench: Bench) -> Finding:
    exercise = bench.exercise
    problems = list(_empty_levels(bench))
    for check in (
        lambda: problems.extend(_misplaced_names(bench)),
        lambda: public_files(exercise),
        lambda: CardPictures(exercise.cards),
    ):
        try:
            check()
        except UserError as error:
            if str(error) not in bench.refusals:
                problems.append(str(error))
    claim = "Manifesto, traccia, soluzione e prove si corrispondono"
    return Finding(claim, problems, is_pending=bool(bench.refusals))


def current(bench: Bench) -> Finding:
    problems = [
        f"{bench.shown(path)} non corrisponde alla soluzione: riscrivilo con --aggiorna."
        for path in stale_files(bench.exercise)
    ]
    return Finding("I file generati sono aggiornati", problems)


def _misplaced_names(bench: Bench) -> Iterator[str]:
    manifest, tree = bench.exercise.public_dir / MANIFEST, parsed_master(bench.master)
    defined = [name for name, _ in definitions_in(tree)]
    defined += [name for node in tree.body for name in names_bound(node)]
    defined += [name for name, _, _ in aliases_in(tree)]
    seen = set()
    for level in bench.exercise.levels:
        key = f"livelli.{level.name}.nomi"
        line = place_in(manifest, key).removeprefix(str(manifest))
        where = f"{bench.shown(manifest)}{line}: la chiave «{key}»"
        for name in level.names:
            if name not in defined:
                method = next((other for other in defined if other.endswith(f".{name}")), None)
                meant = method or closest(name, defined)
                remedy = f"scrivi «{meant}»" if meant else "toglilo, o scrivilo nella soluzione"
                yield f"{where} contiene «{name}», che nella soluzione non c'è: {remedy}."
            elif name in seen:
                yield f"{where} ripete «{name}»: lascialo in un livello solo."
            seen.add(name)


def _empty_levels(bench: Bench) -> Iterator[str]:
    for kind, judge in bench.suites.items():
        for level in bench.exercise.levels:
            if not any(check.level == level.name for check in judge.checks):
                file = bench.folders[kind] / f"test_{bench.exercise.name}_{level.name}.py"
                yield (
                    f"Il livello {level.name} non ha prove {kind}: scrivine una in "
                    f"{bench.shown(file)}, o togli il livello dal manifesto."
                )
