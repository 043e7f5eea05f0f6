"""The teacher's settings: weights, thresholds, the scale and parts of marks, rules, profiles."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from settebello.errors import UserError
from settebello.exercises import LEVELS, Exercise
from settebello.judge.model import Check
from settebello.tables import Table
from settebello_docente.grading.rubric import PARTS, STEPS, TESTS, Rubric

FORMAT = 1
_LARGEST = 10_000
_PROFILE_KEYS = ("fino_a", "voto", "pesi", "soglie", "parti", "rubrica")


class Rounding(StrEnum):
    DOWN = "difetto"
    NEAREST = "vicino"
    UP = "eccesso"


@dataclass(frozen=True)
class Rules:
    """The marking rules that the teacher can turn off."""

    # A syntax error costs only the function that holds it.
    syntax: bool = True
    # A mistake is paid for once, at its own level.
    follow_through: bool = True
    level_from_mark: bool = True
    # Tests marked `aggiunta` count: the first release did not have them.
    added_tests: bool = True

    def counts(self, check: Check) -> bool:
        return self.added_tests or not check.added


NEW_RULES = Rules()
# How the first release marked. What it stored names no rules, and means these.
FIRST_RULES = Rules(syntax=False, follow_through=False, level_from_mark=False, added_tests=False)
_RULE_KEYS = {
    "sintassi": "syntax",
    "conseguenze": "follow_through",
    "livello_dal_voto": "level_from_mark",
    "prove_aggiunte": "added_tests",
}


@dataclass(frozen=True)
class Settings:
    """`weights` are each level's points; `thresholds` the percentage of them that passes it."""

    weights: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(LEVELS, 25))
    thresholds: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(LEVELS, 100))
    floor: float = 2
    top: float = 10
    pass_mark: float = 6
    step: float = 0.5
    rounding: Rounding = Rounding.DOWN
    seed: int = 0
    rules: Rules = NEW_RULES
    # The level as far as which the exercise is assigned; "" for all of it.
    up_to: str = ""
    # Each level's points where fewer than four count. `fitted` sets it, never the teacher.
    assigned: Mapping[str, float] = field(default_factory=dict, compare=False)
    # The percentage of the mark for each part that the teacher judges; the tests have the rest.
    parts: Mapping[str, float] = field(default_factory=dict)
    # Only the teacher's own wording.
    rubric: Rubric = field(default_factory=dict)
    # What each profile changes. The names are sensitive, so `to_json` leaves them out.
    profiles: Mapping[str, Table] = field(default_factory=dict, compare=False)

    @property
    def points(self) -> Mapping[str, float]:
        """The levels that count, in order, and what each is worth."""
        return self.assigned or self.weights

    def fitted(self, exercise: Exercise) -> "Settings":
        """Fewer than four levels share 100 points, in proportion to their weights."""
        levels = exercise.level_names
        if levels == LEVELS:
            return replace(self, assigned={})
        if levels == tuple(self.assigned):
            return self
        if not (total := sum(self.weights[level] for level in levels)):
            raise UserError(
                f"I pesi non danno punti a nessuno dei livelli assegnati: {', '.join(levels)}."
            )
        cents = {level: round(10_000 * self.weights[level] / total) for level in levels}
        cents[max(cents, key=cents.__getitem__)] += 10_000 - sum(cents.values())
        points = {level: n / 100 if n % 100 else n // 100 for level, n in cents.items()}
        return replace(self, assigned=points)

    def counted(self, checks: Iterable[Check]) -> tuple[Check, ...]:
        return tuple(c for c in checks if c.level in self.points and self.rules.counts(c))

    @property
    def level_follows_mark(self) -> bool:
        """A threshold of the teacher's own is a choice of the other way to a level."""
        return self.rules.level_from_mark and set(self.thresholds.values()) == {100}

    def to_json(self) -> dict[str, Any]:
        """The same keys as the TOML file."""
        return {
            "seme": self.seed,
            "voto": {
                "minimo": self.floor,
                "massimo": self.top,
                "sufficienza": self.pass_mark,
                "passo": self.step,
                "arrotondamento": self.rounding.value,
            },
            "pesi": dict(self.weights),
            "soglie": dict(self.thresholds),
            "regole": {key: getattr(self.rules, name) for key, name in _RULE_KEYS.items()},
            **({"fino_a": self.up_to} if self.up_to else {}),
            **({"parti": dict(self.parts)} if self.parts else {}),
            **({"rubrica": dict(self.rubric)} if self.rubric else {}),
        }


def read_settings(path: Path | None, unstated: Rules = NEW_RULES) -> Settings:
    return Settings(rules=unstated) if path is None else settings_from(Table.read(path), unstated)


def settings_from(table: Table, unstated: Rules = NEW_RULES) -> Settings:
    """`unstated` holds where there is no `[regole]`. An empty one turns every rule on."""
    table, usual = _any_case(table), Settings()
    if "formato" in table.values:
        table.check_format(FORMAT)
    table.allow_only("formato", "seme", *_PROFILE_KEYS, "regole", "profili")
    mark = _any_case(table.table("voto", {}))
    mark.allow_only("minimo", "massimo", "sufficienza", "passo", "arrotondamento")
    top = _number(mark, "massimo", usual.top, 1, _LARGEST)
    floor = _number(mark, "minimo", usual.floor, 0, top)
    if floor == top:
        raise mark.error("minimo", "deve essere più basso del massimo")
    settings = Settings(
        weights=_weights(table, usual),
        thresholds=_thresholds(table, usual),
        floor=floor,
        top=top,
        pass_mark=_number(mark, "sufficienza", top * 6 / 10, floor, top),
        step=_number(mark, "passo", usual.step, 0.01, top - floor),
        rounding=_rounding(mark, usual),
        seed=table.get("seme", int, "un numero intero", usual.seed),
        rules=_rules(_any_case(table.table("regole"))) if "regole" in table.values else unstated,
        up_to=_up_to(table),
        parts=_parts(table),
        rubric=_rubric(_any_case(table.table("rubrica", {}))),
        profiles=profiles_from(table.table("profili", {})),
    )
    for profile in settings.profiles:
        with_profile(settings, profile)
    return settings


def profiles_from(table: Table) -> dict[str, Table]:
    _any_case(table)
    return {name: _any_case(table.table(name)) for name in table.values}


def with_profile(settings: Settings, profile: str) -> Settings:
    """The class's settings, but for the keys that the profile names."""
    own, values = settings.profiles[profile], settings.to_json()
    own.allow_only(*_PROFILE_KEYS)
    if "massimo" in _any_case(own.table("voto", {})).values:
        del values["voto"]["sufficienza"]  # it was a mark of the other scale
    return settings_from(_laid_over(values, own))


def _laid_over(values: dict[str, Any], table: Table) -> Table:
    table = _any_case(table)
    inner = {
        key: _laid_over(values[key], table.table(key)).values
        for key in table.values
        if isinstance(values.get(key), dict)
    }
    return replace(table, values=values | table.values | inner)


def _parts(settings: Table) -> dict[str, float]:
    table = _any_case(settings.table("parti", {}))
    table.allow_only(TESTS, *PARTS)
    parts = {part: percent for part in PARTS if (percent := _number(table, part, 0, 0, 100))}
    for part, percent in parts.items():
        if percent <= 1:
            raise table.error(part, "è una percentuale maggiore di 1: per il 20% scrivi 20")
    if (rest := round(100 - sum(parts.values()), 6)) <= 0:
        raise settings.error("parti", "non lascia niente alle prove: in tutto c'è il 100%")
    if _number(table, TESTS, rest, 0, 100) != rest:
        raise table.error(TESTS, f"deve valere {rest:g}, perché le percentuali facciano 100")
    return parts


def _rubric(table: Table) -> Rubric:
    table.allow_only(*PARTS)
    rubric = {}
    for part in table.values:
        (steps := _any_case(table.table(part))).allow_only(*STEPS)
        rubric[part] = {step: steps.text(step) for step in steps.values}
    return rubric


def _up_to(table: Table) -> str:
    if (level := table.text("fino_a", "").strip().lower()) not in ("", *LEVELS):
        raise table.error("fino_a", f"deve essere un livello: {', '.join(LEVELS)}")
    return level


def _rules(table: Table) -> Rules:
    table.allow_only(*_RULE_KEYS)
    described = "true oppure false, senza virgolette"
    return Rules(
        **{name: table.get(key, bool, described, True) for key, name in _RULE_KEYS.items()}
    )


def _any_case(table: Table) -> Table:
    values: dict[str, Any] = {}
    for key, value in table.values.items():
        if key.lower() in values:
            raise table.error(key, "è ripetuta")
        values[key.lower()] = value
    return Table(table.path, values, table.prefix)


def _number(table: Table, key: str, default: float, lowest: float, highest: float) -> float:
    value: float = table.values.get(key, default)
    if type(value) not in (int, float) or (isinstance(value, float) and not math.isfinite(value)):
        raise table.error(key, "deve essere un numero, senza virgolette e con il punto decimale")
    if not lowest <= value <= highest:
        raise table.error(key, f"vale {value}, ma deve stare tra {lowest:g} e {highest:g}")
    return value


def _per_level(table: Table, usual: Mapping[str, float], highest: float) -> dict[str, float]:
    table.allow_only(*LEVELS)
    return {level: _number(table, level, usual[level], 0, highest) for level in LEVELS}


def _weights(settings: Table, usual: Settings) -> dict[str, float]:
    weights = _per_level(_any_case(settings.table("pesi", {})), usual.weights, _LARGEST)
    if not any(weights.values()):
        raise settings.error("pesi", "deve dare punti ad almeno un livello")
    return weights


def _thresholds(settings: Table, usual: Settings) -> dict[str, float]:
    table = _any_case(settings.table("soglie", {}))
    thresholds = _per_level(table, usual.thresholds, 100)
    for level, threshold in thresholds.items():
        if threshold <= 1:
            raise table.error(level, "è una percentuale maggiore di 1: per l'80% scrivi 80")
    return thresholds


def _rounding(mark: Table, usual: Settings) -> Rounding:
    try:
        return Rounding(mark.text("arrotondamento", usual.rounding.value).strip().lower())
    except ValueError:
        choices = ", ".join(f'"{rounding}"' for rounding in Rounding)
        raise mark.error("arrotondamento", f"deve essere uno tra {choices}") from None
