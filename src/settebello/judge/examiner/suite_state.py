"""Whether tests have changed their own suite, which the next student must find as it was.

A list that they fill, or a `StringIO` in a decorator, lasts one run under pytest.
"""

import io
import random
from collections import deque
from collections.abc import Iterable, Iterator
from operator import is_
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any

_USED_UP = (Iterator, io.IOBase, random.Random, bytearray)
_HOLDERS = ("unittest.mock", "_pytest.mark.structures", "_pytest.fixtures", "types")
# Notes that unittest and copy leave on a class.
_LIBRARY_NOTES = ("tearDown_exceptions", "__slotnames__")


class SuiteState:
    def __init__(self, modules: list[ModuleType], parameters: Iterable[object]) -> None:
        self._is_opaque = False
        self._containers: list[Any] = []
        ours = {module.__name__ for module in modules}
        pending: list[Any] = [*map(vars, modules), *parameters]
        seen: dict[int, Any] = {}
        while pending:
            value = pending.pop()
            if id(value) not in seen and type(value) not in (int, str, float):
                seen[id(value)] = value
                pending += self._parts(value, ours)
        self._contents = self._read()

    @property
    def has_changed(self) -> bool:
        now = self._read()
        same = len(now) == len(self._contents) and all(map(is_, now, self._contents))
        return self._is_opaque or not same

    def _read(self) -> list[Any]:
        contents: list[Any] = []
        for container in self._containers:
            if type(container) is MappingProxyType:
                contents += (v for k, v in container.items() if k not in _LIBRARY_NOTES)
            else:
                contents += container.values() if isinstance(container, dict) else container
            contents.append(container)
        return contents

    def _parts(self, value: Any, ours: set[str]) -> Iterable[Any]:
        kind = type(value)
        if issubclass(kind, dict | MappingProxyType):
            self._containers.append(value)
            return [v for k, v in value.items() if k not in ("__builtins__", "__loader__")]
        if issubclass(kind, list | set | deque):
            self._containers.append(value)
        if issubclass(kind, list | set | deque | tuple | frozenset):
            return list(value)
        if kind is FunctionType and value.__module__ in ours:
            return [vars(value), value.__defaults__, value.__kwdefaults__]
        if issubclass(kind, type):
            return [vars(value)] if value.__module__ in ours else []
        if kind.__name__ == "_patch":  # a decorator, which keeps notes of its last use
            return [value.new, value.kwargs]
        self._is_opaque |= issubclass(kind, _USED_UP)
        is_open = kind.__module__ in ours or kind.__module__ in _HOLDERS
        return [vars(value)] if is_open and kind.__dictoffset__ else []
