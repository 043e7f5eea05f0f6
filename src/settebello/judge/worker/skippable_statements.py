"""Finding top-level statements that need not be run again for every test.

Such a demo is slow or prints, and changes nothing that the definitions or the tests use.
"""

import dis
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from types import CodeType, ModuleType
from typing import Any

from .console import Console
from .values import has_plain_dict

_SLOW_SECONDS = 0.005
_PARTS_COMPARED = 100
_Place = tuple[str, int]


class SkippableStatements:
    def __init__(self, namespaces: dict[str, dict[str, Any]], console: Console) -> None:
        self._namespaces = namespaces
        self._console = console
        self._watched: list[tuple[_Place, CodeType, bool, set[str]]] = []

    @contextmanager
    def watching(self, place: _Place, code: CodeType) -> Iterator[None]:
        before = self._state()
        started, room = time.process_time(), self._console.room
        yield
        costly = time.process_time() - started > _SLOW_SECONDS or room != self._console.room
        changed = {key[1] for key, state in self._state().items() if before.get(key) != state}
        self._watched.append((place, code, costly, changed))

    def needless(self, definitions: Iterable[CodeType], wanted: list[str]) -> list[_Place]:
        """Of the statements watched since the last call."""
        watched, self._watched = self._watched, []
        if not any(costly for _, _, costly, _ in watched):
            return []
        needed = {*wanted, *(name for code in definitions for name in _names_used(code))}
        for namespace in self._namespaces.values():
            needed |= {k for k, v in namespace.items() if k.isupper() or callable(v)}
        needless, kept = set(), set()
        for place, code, costly, changed in reversed(watched):
            if changed & needed:
                needed.update(_names_used(code))
                kept.add(place)
            elif costly:
                needless.add(place)
        return sorted(needless - kept)  # a line may hold several statements

    def _state(self) -> dict[tuple[str, str], Any]:
        return {
            (module, name): _fingerprint(value, depth=3)
            for module, namespace in self._namespaces.items()
            for name, value in namespace.items()
            if name[:2] != "__"
        }


def _names_used(code: CodeType) -> Iterator[str]:
    """Globals, and attributes read straight off a global, as in `regole.tabella`."""
    after_global = False
    for instruction in dis.get_instructions(code):
        is_global = instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME", "IMPORT_FROM")
        if is_global or (after_global and instruction.opname == "LOAD_ATTR"):
            yield instruction.argval
        after_global = is_global
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)


def _fingerprint(value: Any, depth: int) -> Any:
    """Changes when the value is replaced or mutated, without running the student's code."""
    kind = type(value)
    if kind in (int, float, str):
        return value
    if depth == 0 or kind is ModuleType:
        return id(value)
    if issubclass(kind, dict):
        parts: Any = dict.values(value)
    elif kind in (list, tuple, set, deque):
        parts = value
    elif issubclass(kind, type) or has_plain_dict(kind):
        parts = getattr(value, "__dict__", {}).values()  # a TypeVar hides its own
    else:
        parts = ()
    first = islice(parts, _PARTS_COMPARED)
    return id(value), len(parts), [_fingerprint(part, depth - 1) for part in first]
