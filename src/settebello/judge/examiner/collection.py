"""A suite as pytest collected it, once: its checks, its probes and how to run each."""

import importlib
import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest

from settebello.exercises.model import Suite
from settebello.judge.examiner.pytest_internals import repeatable
from settebello.judge.examiner.refusals import Refusals
from settebello.judge.model import DIAGNOSES_FILE, Check
from settebello.judge.refusal import Refusal
from settebello.judge.student_imports import require_names
from settebello.judge.suite_items import heirs_of, ids_of, is_set_aside

_OLD_FIXTURES = {"tmpdir": "tmp_path", "tmpdir_factory": "tmp_path_factory"}


@dataclass(frozen=True)
class RunnableCheck:
    check: Check
    run: Callable[[], object]
    time_factor: float
    function: Callable[..., object]
    file: str
    # The test that must have just run, because this one finds the objects that it left.
    follows: str = ""


@dataclass(frozen=True)
class Probe:
    id: str
    message: str
    explains: tuple[str, ...]
    run: Callable[[], object]


def tests_of(
    items: list[pytest.Function], suite: Suite, refusals: Refusals, sharing_files: set[Path]
) -> list[RunnableCheck]:
    variants: dict[str, list[str]] = {item.originalname: [] for item in items}
    ids = ids_of([item for item in items if not is_set_aside(item)])
    for item, name in ids.items():
        variants[item.originalname].append(name)
    copies = Counter((item.parent, item.originalname) for item in ids)
    heirs = heirs_of(list(ids), sharing_files)
    follows = {heir: ids[item] for item, heir in heirs.items()}
    tests = []
    for item, name in ids.items():
        try:
            check = _check(item, name, suite, variants, copies[item.parent, item.originalname])
            run = partial(_run, item.function, _runner(item, heirs.get(item), item in follows))
            factor = _number(item, "tempo")
            tests.append(
                RunnableCheck(
                    check, run, factor, item.function, str(item.path), follows.get(item, "")
                )
            )
        except Refusal as refusal:
            refusals.add(refusal, item.function)
    if not tests and not refusals.found:
        instead = "il nome di una prova comincia con test, e quello del suo file con test_"
        refusals.add(Refusal(f"Non trovo nessuna prova per «{suite.module}»", instead))
    return sorted(tests, key=lambda test: suite.levels.index(test.check.level))


def probes_of(suite: Suite, items: list[pytest.Function], refusals: Refusals) -> list[Probe]:
    if DIAGNOSES_FILE not in suite.files:
        return []
    module = importlib.import_module(Path(DIAGNOSES_FILE).stem)
    ids = ids_of([item for item in items if not is_set_aside(item)])
    probes = []
    for name, function in vars(module).items():
        if inspect.isfunction(function) and (names := vars(function).get("explains")):
            try:
                _require_known(name, names, {item.originalname for item in items})
            except Refusal as refusal:
                refusals.add(refusal, function)
            explains = tuple(ids[item] for item in ids if item.originalname in names)
            probes.append(Probe(name, " ".join(_paragraphs(function)), explains, function))
    return probes


def _check(
    item: pytest.Function, name: str, suite: Suite, variants: dict[str, list[str]], copies: int
) -> Check:
    levels = [level for level in suite.levels if item.path.stem.endswith(f"_{level}")]
    if not levels and len(suite.levels) > 1:
        refusal = Refusal(
            f"Il nome di {item.path.name} deve finire con un livello: {', '.join(suite.levels)}",
            f"chiamalo, per esempio, {item.path.stem}_{suite.levels[0]}.py",
        )
        refusal.place = str(item.path), 1
        raise refusal
    needs = [need for marker in item.iter_markers("dipende") for need in marker.args]
    _require_known(item.originalname, needs, set(variants))
    _refuse_what_cannot_run(item)
    rule, *hints = _paragraphs(item.function) or [_rule_from_name(item)]
    return Check(
        id=name,
        level=(levels or suite.levels)[0],
        rule=rule,
        hints=tuple(hints),
        weight=_number(item, "peso") / copies,
        depends_on=tuple(variant for need in needs for variant in variants[need]),
        added=item.get_closest_marker("aggiunta") is not None,
    )


def _rule_from_name(item: pytest.Function) -> str:
    name = item.originalname.removeprefix("test")
    if "_" not in name:  # testSaldoIniziale
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words = name.replace("_", " ").strip() or item.originalname
    return words + item.name.removeprefix(item.originalname)


def _refuse_what_cannot_run(item: pytest.Function) -> None:
    if inspect.iscoroutinefunction(item.function):
        raise Refusal(f"{item.originalname} è async", "scrivi una normale funzione, con def")
    for name in _OLD_FIXTURES.keys() & item.fixturenames:
        raise Refusal(f"{item.originalname} usa {name}", f"usa {_OLD_FIXTURES[name]}")


def _require_known(user: str, names: Iterable[object], known: set[str]) -> None:
    if unknown := [str(name) for name in names if name not in known]:
        raise Refusal(
            f"{user} nomina prove che non esistono: {', '.join(unknown)}",
            "scrivi il nome della funzione, senza classe né parametri, o togli ciò che non serve",
        )


def _paragraphs(function: object) -> list[str]:
    return [
        " ".join(p.split())
        for p in (inspect.cleandoc(function.__doc__ or "")).split("\n\n")
        if p.strip()
    ]


def _number(item: pytest.Function, name: str) -> float:
    marker = item.get_closest_marker(name)
    match marker.args if marker else (1,):
        case (int() | float() as value,) if value > 0:
            return float(value)
    raise Refusal(f"{name} vuole un numero maggiore di zero", f"@pytest.mark.{name}(2)")


def _run(function: Callable[..., object], runner: Callable[[], object]) -> None:
    require_names(function)
    runner()


def _runner(
    item: pytest.Function, heir: pytest.Function | None, is_heir: bool
) -> Callable[[], object]:
    if item.fixturenames or item.cls or heir or is_heir:
        return repeatable(item, heir)
    # Most tests use no fixture, and pytest's protocol would cost more than the test.
    return item.obj  # type: ignore[no-any-return]
