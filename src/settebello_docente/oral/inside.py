"""Runs inside the sandbox: carries out a case's steps, and tells what each one did.

It travels as text, so it may import nothing but the standard library. It holds no expected value.
"""

import json
import random
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any

_SCALARS = (bool, int, float, str, type(None))
_SEQUENCES = (list, tuple, deque)
_LONGEST_TEXT = 200
_MOST_EVENTS = 2000
_DEEPEST = 4

_events: list[tuple[int, str]] = []
_is_listening = False
_met_chance = False


def reached(probe: int, *value: object) -> None:
    global _is_listening
    if _is_listening and len(_events) < _MOST_EVENTS:
        _is_listening = False
        _events.append((probe, _shown(value[0]) if value else ""))
        _is_listening = True


def by_chance(value: Any) -> Any:
    global _met_chance
    _met_chance = True
    return value


def in_order(items: Any) -> Any:
    """The order of a set is chance too."""
    return by_chance(items) if isinstance(items, set | frozenset) and len(items) > 1 else items


def carry_out(module: str, packed: str) -> str:
    """A report for each step, up to the first that meets chance."""
    global _is_listening, _met_chance
    steps, watched = json.loads(packed)
    own = vars(sys.modules[module])
    names, reports, dice = dict(own), [], random.getstate()
    for step in steps:
        value, errors = None, []
        _events.clear()
        _is_listening, _met_chance = True, False
        try:
            value = eval(_compiled(step), names)
        except Exception as error:
            errors = [kind.__name__ for kind in type(error).__mro__]
        _is_listening = False
        variables = [name for name in names if watched and names[name] is not own.get(name)]
        state = dict(pair for name in variables for pair in _state(name, names[name], watched))
        report = [_shown(value), _essence(value, watched), errors, list(_events), state]
        if _met_chance or random.getstate() != dice:
            break
        reports.append(report)
    return json.dumps(reports)


def _compiled(step: str) -> Any:
    try:
        return compile(step, "<passo>", "eval")
    except SyntaxError:
        return compile(step, "<passo>", "exec")


def _shown(value: object) -> str:
    """Python's own spelling; "" if it is long, or could differ in another run."""
    try:
        text = repr(value) if _is_steady(value, _DEEPEST) else ""
    except Exception:
        return ""
    return "" if len(text) > _LONGEST_TEXT or " at 0x" in text else text


def _is_steady(value: object, depth: int) -> bool:
    if isinstance(value, set | frozenset):
        return len(value) <= 1
    if isinstance(value, dict):
        value = list(value.items())
    elif hasattr(value, "__dataclass_fields__"):
        value = [getattr(value, name) for name in value.__dataclass_fields__]
    if isinstance(value, _SEQUENCES):
        return depth > 0 and len(value) < 40 and all(_is_steady(v, depth - 1) for v in value)
    return True


def _attributes(value: object, watched: list[str]) -> Iterator[tuple[str, object]]:
    for name in watched:
        try:
            found = getattr(value, name)
        except Exception:
            continue
        if not callable(found):
            yield name, found


def _essence(value: object, watched: list[str], depth: int = _DEEPEST) -> Any:
    """What does not depend on how a right program chose to keep it."""
    if isinstance(value, _SCALARS):
        return round(value, 6) if isinstance(value, float) else value
    if not (depth and watched):
        return None
    if isinstance(value, (*_SEQUENCES, set, frozenset)):
        return [_essence(item, watched, depth - 1) for item in list(value)[:60]]
    if isinstance(value, dict):
        return {str(k): _essence(v, watched, depth - 1) for k, v in list(value.items())[:60]}
    parts = {name: _essence(v, watched, depth - 1) for name, v in _attributes(value, watched)}
    return parts or _shown(value)


def _state(
    path: str, value: object, watched: list[str], depth: int = _DEEPEST
) -> Iterator[tuple[str, tuple[str, Any]]]:
    if isinstance(value, (*_SCALARS, *_SEQUENCES, dict)) and (text := _shown(value)):
        yield path, (text, _essence(value, watched))
    elif depth and isinstance(value, _SEQUENCES):
        for index, item in enumerate(value if len(value) <= 4 else ()):
            yield from _state(f"{path}[{index}]", item, watched, depth - 1)
    elif depth:
        for name, part in _attributes(value, watched):
            yield from _state(f"{path}.{name}", part, watched, depth - 1)
