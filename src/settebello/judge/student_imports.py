"""Letting a suite say `from blackjack import Mano` before any student's module exists.

While tests are collected the import yields recipes. Before each test they are swapped for the
names of a fresh module, in the suite's test and helper modules alike.
"""

import builtins
import dis
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, Protocol

from settebello.judge.deferred import Deferred, Recipe, Script, realised, recipes_in
from settebello.judge.refusal import RefusingName

_CONSOLE = re.compile(r"\b(capsys|capfd|stdout|redirect_stdout|stdin|input|runpy|subprocess)\b")


class Namespace(Protocol):
    """The student's module, wherever it is."""

    def get(self, name: str) -> Any: ...

    def set(self, name: str, value: object) -> None: ...

    def delete(self, name: str) -> None: ...

    def everything(self) -> dict[str, Any]: ...

    def run_again(self) -> None: ...


class _Slot(NamedTuple):
    """A place in the suite that holds recipes."""

    put: Callable[[Any], None]
    written: Any
    file: str


class Bindings:
    """Also the import hook for the student's module."""

    def __init__(self, module_name: str, folder: Path) -> None:
        self.module_name = module_name
        self.script = Script(f"{folder}{os.sep}")
        self.namespace: Namespace | None = None
        # Whether the tests run the module as a program, so that nothing else should.
        self.runs_programs = False
        self._stub = _stub_of(self, module_name, folder)
        self._is_imported = False
        self._names: list[tuple[dict[str, Any], str, Any]] = []
        self._slots: list[_Slot] = []
        self._to_follow: list[Recipe] = []
        sys.modules.pop(module_name, None)
        sys.meta_path.insert(0, self)

    @property
    def names(self) -> list[str]:
        return sorted({r.name for r in self.script.recipes if self.script.is_name(r)})

    @property
    def sharing_files(self) -> set[Path]:
        """Those whose tests all see an object that was made outside them."""
        held = ((slot.file, recipe) for slot in self._slots for recipe in recipes_in(slot.written))
        return {Path(file) for file, recipe in held if recipe.builds}

    def discover(self, modules: Iterable[ModuleType], sources: Iterable[str], params: Any) -> None:
        """Once the suite is collected. `params` holds the parameters of all its tests."""
        text = "\n".join(sources)
        takes_names = self._is_imported or re.search(rf"from\s+{self.module_name}\s+import", text)
        self.runs_programs = not takes_names and bool(_CONSOLE.search(text))
        held = list(recipes_in(params))
        for module in modules:
            namespace, file = vars(module), str(module.__file__)
            held += recipes_in([v for name, v in namespace.items() if name[:2] != "__"])
            for alias, value in list(namespace.items()):
                if type(value) is Deferred and self.script.is_name(value._sb_state[1]):
                    self._names.append((namespace, alias, value))
                elif alias[:2] == "__":
                    continue
                elif any(recipes_in(value)):
                    if _is_read_by_a_function(alias, module):
                        self._slots.append(
                            _Slot(partial(namespace.__setitem__, alias), value, file)
                        )
                else:
                    self._slots += _slots_within(value, module)
        needed = {recipe for slot in self._slots for recipe in recipes_in(slot.written)}
        for recipe in (*held, *needed):
            recipe.is_used = True
        self._to_follow = [
            recipe
            for recipe in self.script.recipes
            if recipe in needed or not (recipe.is_used or recipe.name)
        ]

    def rebind(self, namespace: Namespace, resolve: Callable[[str], Any], test_file: str) -> None:
        self.attach(namespace)
        self.script.start(resolve)
        for names, alias, deferred in self._names:
            names[alias] = resolve(deferred._sb_state[1].name)

        def concerns(file: str) -> bool:
            return file == test_file or not Path(file).name.startswith("test_")

        for recipe in self._to_follow:
            if concerns(recipe.file):
                self.script.result(recipe)
        for slot in self._slots:
            slot.put(realised(slot.written) if concerns(slot.file) else slot.written)

    def attach(self, namespace: Namespace) -> None:
        self.namespace = namespace
        if self.runs_programs:
            sys.modules.pop(self.module_name, None)
        else:
            sys.modules[self.module_name] = self._stub

    def release(self) -> None:
        """Leave the suite as it was collected."""
        self.namespace = None
        for names, alias, deferred in self._names:
            names[alias] = deferred
        for slot in self._slots:
            slot.put(slot.written)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == self.module_name else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self._stub

    def exec_module(self, module: ModuleType) -> None:
        if self.namespace:
            self.namespace.run_again()
        else:
            self._is_imported = True


def _stub_of(bindings: Bindings, module_name: str, folder: Path) -> ModuleType:
    script = bindings.script

    def change(name: str, value: object) -> None:
        assert bindings.namespace
        bindings.namespace.set(name, value)

    def everything() -> dict[str, Any]:
        return bindings.namespace.everything() if bindings.namespace else {}

    class StudentModule(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            namespace = bindings.namespace
            if name == "__dict__":
                return everything()
            if name == "__all__" and not namespace:
                return _undefined_in(sys._getframe(1).f_code, sys._getframe(1).f_globals)
            if name.startswith("__") and not (namespace and name in _TOLD_BY_THE_STUDENT):
                return super().__getattribute__(name)
            return namespace.get(name) if namespace else script.name(name)

        def __setattr__(self, name: str, value: object) -> None:
            if name.startswith("__"):
                super().__setattr__(name, value)
            else:
                script.do(change, name, value)

        def __delattr__(self, name: str) -> None:
            if bindings.namespace:
                bindings.namespace.delete(name)

        def __dir__(self) -> list[str]:
            return list(everything())

    stub = StudentModule(module_name)
    stub.__file__ = str(folder / f"{module_name}.py")
    return stub


_TOLD_BY_THE_STUDENT = ("__doc__", "__all__", "__version__", "__author__", "__annotations__")


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)


def _undefined_in(code: CodeType, defined: dict[str, Any]) -> list[str]:
    """What `import *` must bring. Never a built-in's name: a test relies on its own `len`."""
    steps = [step for each in _within(code) for step in dis.get_instructions(each)]
    read = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    written = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    return sorted(n for n in read - written - {*defined, *vars(builtins)} if n[0] not in "_@")


def _is_read_by_a_function(name: str, module: ModuleType) -> bool:
    """A table of cases that only `parametrize` reads is not built whole for each test."""
    if not Path(str(module.__file__)).name.startswith("test_"):
        return True
    code = compile(Path(str(module.__file__)).read_bytes(), "", "exec", dont_inherit=True)
    return any(
        name in each.co_names for each in _within(code) if each.co_flags & inspect.CO_OPTIMIZED
    )


def _slots_within(value: Any, module: ModuleType) -> Iterator[_Slot]:
    """A class's attributes and a function's defaults."""
    members: dict[str, Any] = {}
    if type(value) is FunctionType and value.__module__ == module.__name__:
        members = {"__defaults__": value.__defaults__, "__kwdefaults__": value.__kwdefaults__}
    elif issubclass(type(value), type) and value.__module__ == module.__name__:
        members = {k: v for k, v in vars(value).items() if not k.startswith(("__", "pytest"))}
    for name, member in members.items():
        if any(recipes_in(member)):
            yield _Slot(partial(setattr, value, name), member, str(module.__file__))


def require_names(test: Any) -> None:
    """`assert Conto is not None` must fail too when the student wrote no Conto."""
    test = inspect.unwrap(test)
    for name in test.__code__.co_names:
        if type(value := test.__globals__.get(name)) is RefusingName:
            value._refuse()


def modules_in(folder: str) -> list[ModuleType]:
    return [
        module
        for module in list(sys.modules.values())
        if type(module) is ModuleType and str(vars(module).get("__file__")).startswith(folder)
    ]
