"""Noticing what a test replaces in the standard library, which the student's code must find too."""

import builtins
import datetime
import os
import random
import re
import sys
import time
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from settebello.judge.worker import values

Target: TypeAlias = tuple[Any, str]
ABSENT = object()
_ALWAYS = [(builtins, "input"), (builtins, "print"), (builtins, "open")]
_ALWAYS += [(sys, "stdin"), (sys, "argv")]
_ASSIGNS = re.compile(r"\b(random|time|datetime)\.\w+\s*=[^=]|(?<!\.)\bsetattr\(")
_PATCHERS = ("unittest.mock", "_pytest.monkeypatch")
# What the student prints is written to these here, whatever they are.
_SCREEN = ((sys, "stdout"), (sys, "stderr"))


class Address(NamedTuple):
    module: str
    path: str
    name: str


class Patches:
    def __init__(self, suite_text: str) -> None:
        targets: list[Target] = list(_ALWAYS)
        if _ASSIGNS.search(suite_text):
            modules = (random, time, datetime)
            targets += [(m, n) for m in modules for n in vars(m) if n[0] != "_" and n != "seed"]
        self._watched = [(owner, name, vars(owner), vars(owner)[name]) for owner, name in targets]
        for owner, name in targets:
            values.remember(owner, name)
        self._always = len(self._watched)
        self._keyboard = sys.stdin
        self.argv = sys.argv
        if re.search(r"\bmock\b", suite_text):
            import_module("unittest.mock")
        for name in _PATCHERS:  # both end in `setattr`, whichever way they are used
            if name in sys.modules:
                vars(sys.modules[name])["setattr"] = self._set

    def lift_standing(self) -> dict[Target, Any]:
        """Those that the suite made as it loaded, and that hold for all its tests."""
        self._always = len(self._watched)
        return self.lift()

    def lift(self) -> dict[Target, Any]:
        """Take the patches off, since the judge's own code needs the real things; return them."""
        found = {}
        for owner, name, members, original in self._watched:
            if (value := members.get(name, ABSENT)) is not original:
                found[owner, name] = value
                put(owner, name, original)
        return found

    def forget(self) -> None:
        self.lift()
        del self._watched[self._always :]

    def address(self, target: Target) -> Address | None:
        owner, name = target
        if owner is self._keyboard:
            return Address("sys", "stdin", name)
        if isinstance(owner, ModuleType):
            module, path = "os.path" if owner is os.path else owner.__name__, ""
        elif type(owner).__module__.startswith("settebello") or not isinstance(owner, type):
            return None
        else:
            module, path = owner.__module__.removesuffix("._local"), owner.__qualname__
        package = module.partition(".")[0]
        is_standard = package in sys.stdlib_module_names and package != "unittest"
        return Address(module, path, name) if is_standard else None

    def _set(self, owner: Any, name: str, value: object) -> None:
        if issubclass(type(owner), ModuleType | type) or owner is self._keyboard:
            known = [*_SCREEN, *(watched[:2] for watched in self._watched)]
            is_new = not any(owner is other and name == its for other, its in known)
            if is_new and self.address((owner, name)):
                values.remember(owner, name)
                self._watched.append((owner, name, vars(owner), vars(owner).get(name, ABSENT)))
        setattr(owner, name, value)


def put(owner: Any, name: str, value: object) -> None:
    if value is ABSENT:
        delattr(owner, name)
    else:
        setattr(owner, name, value)
