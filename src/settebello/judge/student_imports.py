"""Letting a suite say `from blackjack import Mano` before any student's module exists.

While tests are collected the import yields placeholders. Before each test they are swapped
for the names of a fresh module, in the suite's test and helper modules alike.
"""

import inspect
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, NoReturn


class Refusal(BaseException):
    """A test did something that cannot work across the boundary: the author's to mend."""

    def __init__(self, what: str, instead: str = "") -> None:
        super().__init__(what)
        self.what, self.instead = what, instead
        # The file and line, when the traceback does not tell them.
        self.place: tuple[str, int] | None = None


class RefusingName:
    """Stands for a name, and raises `error()` at any attempt to use it."""

    def __init__(self, error: Callable[[], BaseException]) -> None:
        self._error = error

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise self._error()

    def __getattr__(self, name: str) -> NoReturn:
        # pytest inspects every global of a test module.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self._refuse()

    __call__ = __iter__ = __len__ = __getitem__ = __bool__ = __contains__ = _refuse
    __instancecheck__ = __subclasscheck__ = __mro_entries__ = __eq__ = _refuse
    __hash__ = object.__hash__


class _Placeholder(RefusingName):
    def __init__(self, name: str) -> None:
        super().__init__(
            lambda: Refusal(
                f"«{name}» viene dal modulo dello studente: usalo solo dentro le funzioni (non a "
                "livello di modulo, in parametrize o come valore predefinito), senza ereditarne"
            )
        )
        self._name = name


class Bindings:
    def __init__(self, module_name: str) -> None:
        self.stub = ModuleType(module_name)
        self._resolve: Callable[[str], Any] = _Placeholder
        self._slots: list[tuple[dict[str, Any], str, str]] = []
        vars(self.stub)["__getattr__"] = self._look_up
        self._stub_size = len(vars(self.stub))
        sys.modules[module_name] = self.stub

    @property
    def names(self) -> list[str]:
        return sorted({name for _, _, name in self._slots})

    def discover(self, modules: Iterable[ModuleType]) -> None:
        self._slots += [
            (vars(module), alias, value._name)
            for module in modules
            for alias, value in vars(module).items()
            if type(value) is _Placeholder
        ]

    def rebind(self, resolve: Callable[[str], Any]) -> None:
        self._resolve = resolve
        for namespace, alias, name in self._slots:
            namespace[alias] = resolve(name)

    @property
    def is_patched(self) -> bool:
        return len(vars(self.stub)) != self._stub_size

    def _look_up(self, name: str) -> Any:
        if name == "__all__":
            raise Refusal(f"importa per nome ciò che serve da {self.stub.__name__}, senza *")
        if name.startswith("__"):
            raise AttributeError(name)
        return self._resolve(name)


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
