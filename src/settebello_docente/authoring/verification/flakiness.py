"""Tests that depend on luck must not fail right work: they state their `rischio`, or are tried."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from settebello.judge import Suite
from settebello_docente.authoring.verification.runs import Bench, Finding, Trial, failed

# For a whole suite: one unfair point in a hundred thousand submissions.
MAX_RISK = 1e-5
# For a test that states no risk.
_SEEDS = 30
# Every function of `random` comes down to these two.
_WITHOUT_LUCK = """
import random as _random
def _no_luck(*arguments):
    raise SystemError
_random.random = _random.getrandbits = _no_luck
_random.Random.random = _random.Random.getrandbits = _no_luck
"""


def stated_and_negligible(bench: Bench) -> Finding | None:
    lucky = _tests_where_the_solution_draws(bench)
    stated = dict(_stated_risks(bench.hidden.suite))
    risks = {name: risk for name, risk in stated.items() if risk is not None}
    if not (lucky or stated):
        return None
    unstated = [name for name in lucky if name.rpartition(".")[2] not in stated]
    seeds = [replace(bench.right_work[0], seed=seed) for seed in range(_SEEDS if unstated else 0)]
    lost = [o.check.id for run in bench.runs(bench.hidden, seeds).values() for o in failed(run)]
    unlucky = {name.partition("[")[0] for name in lost}
    problems = [
        f"{bench.place_of('nascoste', name)}: {name} boccia la soluzione con alcuni semi del "
        "caso. Allarga i margini, o controlla ciò che vale sempre."
        for name in unstated
        if name in unlucky
    ]
    warnings = [
        f"{bench.place_of('nascoste', name)}: in {name} la soluzione usa random. Con {_SEEDS} semi "
        "la prova è sempre riuscita; se sai con che probabilità boccia un lavoro giusto, "
        "dichiarala con @pytest.mark.rischio(p)."
        for name in unstated
        if name not in unlucky
    ]
    problems += [
        f"In {name}, rischio vuole un numero da 0 a 1, come 1e-9."
        for name in stated
        if name not in risks
    ]
    if (total := sum(risks.values())) > MAX_RISK:
        worst = max(risks, key=lambda name: risks[name])
        problems.append(
            f"La somma dei rischi supera {MAX_RISK:g}: comincia da {worst} ({risks[worst]:g})."
        )
    claim = (
        f"Le prove che dipendono dal caso ({len({*lucky, *risks})}) hanno un rischio trascurabile"
    )
    return Finding(f"{claim} (dichiarato: {total:.2g})", problems, warnings)


def _tests_where_the_solution_draws(bench: Bench) -> list[str]:
    """They are the ones that it stops passing when `random` raises."""
    future = re.compile(r"^from __future__ import .*\n", re.MULTILINE)
    source = "".join(future.findall(bench.master)) + _WITHOUT_LUCK + future.sub("", bench.master)
    normal, unlucky = bench.runs(bench.hidden, [bench.right_work[0], Trial("", source)]).values()
    names = [
        before.check.id.partition("[")[0]
        for before, after in zip(normal.outcomes, unlucky.outcomes, strict=True)
        if before.passed and not after.passed
    ]
    return list(dict.fromkeys(names))


def _stated_risks(suite: Suite) -> Iterator[tuple[str, float | None]]:
    """None stands for a mark that does not hold a probability."""
    trees = [ast.parse(text) for text in suite.files.values() if "rischio" in text]
    tests = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for test in tests:
        for mark in test.decorator_list:
            if ast.unparse(mark).partition("(")[0].endswith("mark.rischio"):
                yield test.name, _probability(mark)


def _probability(mark: ast.expr) -> float | None:
    match mark:
        case ast.Call(args=[ast.Constant(int() | float() as value)]) if value <= 1:
            return value
    return None
