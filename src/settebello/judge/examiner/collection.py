"""A suite as pytest collected it, once: its checks, its probes and how to run each."""

import importlib
import inspect
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest

from settebello.exercises.model import Suite
from settebello.judge.examiner.pytest_internals import repeatable
from settebello.judge.model import DIAGNOSES_FILE, Check, SuiteError
from settebello.judge.student_imports import require_names

_LOCAL_FIXTURES = frozenset({"tmp_path", "tmpdir", "caplog", "recwarn"})


@dataclass(frozen=True)
class RunnableCheck:
    check: Check
    run: Callable[[], object]
    time_factor: float


@dataclass(frozen=True)
class Probe:
    id: str
    message: str
    explains: tuple[str, ...]
    run: Callable[[], object]


def tests_of(items: list[pytest.Function], suite: Suite) -> list[RunnableCheck]:
    if not items:
        raise SuiteError(f"Non trovo nessuna prova per «{suite.module}».")
    for name, copies in Counter(item.name for item in items).items():
        if copies > 1:
            raise SuiteError(f"Ci sono {copies} prove che si chiamano {name}: serve un nome unico.")
    variants: dict[str, list[str]] = {}
    for item in items:
        variants.setdefault(item.originalname, []).append(item.name)
    tests = [_test(item, suite, variants) for item in items]
    return sorted(tests, key=lambda test: suite.levels.index(test.check.level))


def probes_of(suite: Suite, items: list[pytest.Function]) -> list[Probe]:
    if DIAGNOSES_FILE not in suite.files:
        return []
    module = importlib.import_module(Path(DIAGNOSES_FILE).stem)
    probes = []
    for name, function in vars(module).items():
        if inspect.isfunction(function) and (names := vars(function).get("explains")):
            _require_known(name, names, {item.originalname for item in items})
            explains = tuple(item.name for item in items if item.originalname in names)
            probes.append(Probe(name, " ".join(_paragraphs(function)), explains, function))
    return probes


def _test(item: pytest.Function, suite: Suite, variants: dict[str, list[str]]) -> RunnableCheck:
    levels = [level for level in suite.levels if item.path.stem.endswith(f"_{level}")]
    if not levels:
        raise SuiteError(
            f"Il nome di {item.path.name} deve finire con un livello: {', '.join(suite.levels)}."
        )
    needs = [name for marker in item.iter_markers("dipende") for name in marker.args]
    _require_known(item.name, needs, set(variants))
    rule, *hints = _paragraphs(item.function) or [item.name.removeprefix("test_").replace("_", " ")]
    check = Check(
        id=item.name,
        level=levels[0],
        rule=rule,
        hints=tuple(hints),
        weight=_number(item, "peso") / len(variants[item.originalname]),
        depends_on=tuple(variant for name in needs for variant in variants[name]),
        added=item.get_closest_marker("aggiunta") is not None,
    )
    _refuse_what_cannot_run(item)
    return RunnableCheck(check, partial(_run, item.function, _runner(item)), _number(item, "tempo"))


def _refuse_what_cannot_run(item: pytest.Function) -> None:
    if inspect.iscoroutinefunction(item.function) or type(item) is not pytest.Function:
        raise SuiteError(f"{item.name} dev'essere una normale funzione: niente async né unittest.")
    for name in _LOCAL_FIXTURES.intersection(item.fixturenames):
        raise SuiteError(f"{item.name} usa {name}, che non arriva al processo dello studente.")


def _require_known(user: str, names: Iterable[object], known: set[str]) -> None:
    if unknown := [str(name) for name in names if name not in known]:
        raise SuiteError(f"{user} nomina prove che non esistono: {', '.join(unknown)}.")


def _paragraphs(function: object) -> list[str]:
    return [
        " ".join(p.split()) for p in (inspect.getdoc(function) or "").split("\n\n") if p.strip()
    ]


def _number(item: pytest.Function, name: str) -> float:
    marker = item.get_closest_marker(name)
    match marker.args if marker else (1,):
        case (int() | float() as value,) if value > 0:
            return float(value)
    raise SuiteError(f"In {item.name}, {name} vuole un numero maggiore di zero.")


def _run(function: Callable[..., object], runner: Callable[[], object]) -> None:
    require_names(function)
    runner()


def _runner(item: pytest.Function) -> Callable[[], object]:
    skippable = any(item.get_closest_marker(name) for name in ("skip", "skipif", "xfail"))
    if item.fixturenames or item.cls or skippable:
        return repeatable(item)
    # Most tests use no fixture, and pytest's protocol would cost more than the test.
    return item.obj  # type: ignore[no-any-return]
