"""Whether the master and the suites can be used at all. Each problem has its file and line."""

import ast
from dataclasses import replace

from settebello.errors import UserError
from settebello.judge.model import SuiteError
from settebello.messages.syntax import explain_syntax_error
from settebello_docente.authoring.verification.runs import Bench, Finding
from settebello_docente.masters import marker_problems, parsed_master, skeleton_of


def master(bench: Bench) -> Finding:
    file = bench.shown(bench.exercise.solution)
    problems = [f"{file}, {problem}" for problem in marker_problems(bench.master)]
    if error := _syntax_error(bench.master):
        problems.append(f"{file}, riga {error.lineno}: {explain_syntax_error(error)}")
    for step in (parsed_master, skeleton_of):
        try:
            step(bench.master)
        except UserError as refusal:
            bench.refusals.add(str(refusal))
    if not problems and (error := _syntax_error(skeleton := skeleton_of(bench.master))):
        line = skeleton.split("\n")[(error.lineno or 1) - 1].strip()
        problems.append(
            f"{file}: tolto ciò che sta tra i marcatori, «{line}» non è più Python valido. "
            "Racchiudi istruzioni intere, con i loro decoratori."
        )
    return Finding("La soluzione e i suoi marcatori si possono leggere", problems)


def suites(bench: Bench) -> Finding:
    """Some refusals show only as a test runs, so each suite meets the solution."""
    problems = []
    for kind, folder in bench.folders.items():
        try:
            judge = bench.hidden if kind == "nascoste" else bench.public
            if judge.checks and not _syntax_error(bench.master):
                bench.runs(judge, bench.right_work[:1])
            bench.suites[kind] = judge
        except UserError as error:
            bench.refusals.add(str(error))
            refusals = error.refusals if isinstance(error, SuiteError) else ()
            placed = (replace(r, file=r.file and bench.shown(folder / r.file)) for r in refusals)
            problems += [*map(str, placed)] or [str(error)]
    return Finding("Il giudice può eseguire le prove", problems)


def _syntax_error(source: str) -> SyntaxError | None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error
    return None
