"""Checks of an exercise's files, which run no solution."""

import ast
from collections.abc import Iterator

from settebello.errors import UserError
from settebello.exercises.model import MANIFEST
from settebello_docente.authoring.generated import stale_files
from settebello_docente.authoring.verification.runs import Bench, Finding
from settebello_docente.kit.public import public_files
from settebello_docente.masters import skeleton_of
from settebello_docente.reports.cards import CardPictures


def consistent(bench: Bench) -> Finding:
    skeleton_of(bench.master)  # raises on bad syntax or markers
    problems = [*_misplaced_names(bench), *_empty_levels(bench)]
    try:
        public_files(bench.exercise)
        CardPictures(bench.exercise.cards)
    except UserError as error:
        problems.append(str(error))
    return Finding("Manifesto, traccia, soluzione e prove si corrispondono", problems)


def current(bench: Bench) -> Finding:
    problems = [
        f"{bench.shown(path)} non corrisponde alla soluzione: riscrivilo con --aggiorna."
        for path in stale_files(bench.exercise)
    ]
    return Finding("I file generati sono aggiornati", problems)


def _misplaced_names(bench: Bench) -> Iterator[str]:
    manifest = bench.shown(bench.exercise.public_dir / MANIFEST)
    defined, seen = set(_definitions(ast.parse(bench.master))), set()
    for level in bench.exercise.levels:
        key = f"{manifest}: la chiave «livelli.{level.name}.nomi»"
        for name in level.names:
            if name not in defined:
                yield f"{key} contiene «{name}», che nella soluzione non c'è."
            elif name in seen:
                yield f"{key} ripete «{name}»."
            seen.add(name)


def _definitions(parent: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[str]:
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield prefix + node.name
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node, f"{prefix}{node.name}.")


def _empty_levels(bench: Bench) -> Iterator[str]:
    for kind, judge in bench.suites.items():
        for level in bench.exercise.levels:
            if not any(check.level == level.name for check in judge.checks):
                yield f"Il livello {level.name} non ha prove {kind}."
