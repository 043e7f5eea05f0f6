"""Tests that depend on luck must say how often they fail right work, with the `rischio` mark."""

import ast
import re
from collections.abc import Iterator

from settebello.judge import Suite
from settebello_docente.authoring.verification.runs import Bench, Finding, Trial

# For a whole suite: one unfair point in a hundred thousand submissions.
MAX_RISK = 1e-5
# Every function of `random` comes down to these two.
_WITHOUT_LUCK = """
import random as _random
def _no_luck(*arguments):
    raise SystemError
_random.random = _random.getrandbits = _no_luck
_random.Random.random = _random.Random.getrandbits = _no_luck
"""


def stated_and_negligible(bench: Bench) -> Finding:
    lucky = _tests_where_the_solution_draws(bench)
    stated = dict(_stated_risks(bench.hidden.suite))
    risks = {name: risk for name, risk in stated.items() if risk is not None}
    problems = [
        f"In {name} la soluzione usa random: dichiara con @pytest.mark.rischio(p) la "
        "probabilità che la prova bocci un lavoro giusto (0 se non può succedere)."
        for name in lucky
        if name not in stated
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
    claim = f"Le prove che dipendono dal caso ({len(risks)}) hanno un rischio trascurabile"
    return Finding(f"{claim} (in tutto {total:.2g})", problems)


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
