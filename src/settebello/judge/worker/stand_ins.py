"""What the student's code gets for a test's own functions, classes and objects.

Their code and their state stay on the trusted side, and each use is a callback.
proxy/offers.py writes what is read here.
"""

import enum
import sys
import types
from collections import namedtuple
from collections.abc import Callable
from functools import reduce
from importlib import import_module
from typing import Any, TypeAlias

from ..protocol import USE_OBJECT, Wire
from . import values
from .errors import new_error, set_on_error

CallBack: TypeAlias = Callable[[int, tuple[Any, ...], dict[str, Any]], Any]


class StandIns:
    def __init__(self, call_back: CallBack, decode: Callable[[Wire], Any]) -> None:
        self.numbers: dict[int, int] = {}
        self._call_back = call_back
        self._decode = decode
        self._by_number: dict[int, Any] = {}
        self._makers: dict[str, Callable[..., Any]] = {
            "function": self._function,
            "library": _from_library,
            "class": self._class,
            "clock class": _clock_class,
            "enum": self._enum,
            "namedtuple": self._named_tuple,
            "error class": lambda number, name, bases: type(name, bases, {}),
            "error": _error,
            "object": lambda number, cls: object.__new__(cls),
        }

    def decode(self, wire: list[Wire]) -> Any:
        tag, *rest = wire
        if tag == "k":
            number, form, *parts = rest
            if number not in self._by_number:
                made = self._makers[form](number, *map(self._decode, parts))
                self._by_number[number], self.numbers[id(made)] = made, number
            return self._by_number[number]
        parts = list(map(self._decode, rest))
        if tag == "i":
            cls, data = parts
            return cls(data) if issubclass(cls, enum.Enum) else tuple.__new__(cls, data)
        return _MADE_AFRESH[tag](*parts)

    def data_of(self, value: Any) -> tuple[Any, ...]:
        """Alone in a tuple, if the value is of an enum or a named tuple that the test gave."""
        if id(type(value)) in self.numbers:
            if isinstance(value, enum.Enum):
                return (value.value,)
            if isinstance(value, tuple):
                return (tuple(value),)
        return ()

    def hashes_by_callback(self, value: Any) -> bool:
        """No callback may begin while a reply is being written."""
        return id(type(value).__hash__) in self.numbers or (
            id(value) in self.numbers and isinstance(type(value).__hash__, types.FunctionType)
        )

    def _function(
        self, number: int, name: str, doc: str | None, is_abstract: bool, notes: Any
    ) -> Any:
        def function(*args: Any, **kwargs: Any) -> Any:
            return self._call_back(number, args, kwargs)

        function.__name__ = function.__qualname__ = name
        function.__doc__ = doc
        vars(function).update(notes)
        if is_abstract:
            vars(function)["__isabstractmethod__"] = True
        return function

    def _use(self, verb: str, owner: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        return self._call_back(USE_OBJECT, (verb, owner, name, *args), kwargs)

    def _method(self, name: str) -> Any:
        return lambda owner, /, *args, **kwargs: self._use("call", owner, name, *args, **kwargs)

    def _read(self, owner: Any, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._use("get", owner, name)

    def _class(
        self,
        number: int,
        name: str,
        bases: Any,
        methods: tuple[str, ...],
        shared: Any,
        seen_as: Any,
    ) -> type:
        def write(owner: Any, name: str, value: Any) -> None:
            if name.startswith("_"):
                object.__setattr__(owner, name, value)
            else:
                self._use("set", owner, name, value)

        def read(owner: Any, name: str) -> Any:
            return self._read(owner, name)

        def copy(owner: Any, *memo: object) -> Any:
            return self._use("copy", owner, "deep" if memo else "shallow")

        def new(cls: type, /, *args: Any, **kwargs: Any) -> Any:
            return self._call_back(number, args, kwargs)

        members = {method: self._method(method) for method in methods} | {
            "__new__": new,
            "__getattr__": read,
            "__setattr__": write,
            "__copy__": copy,
            "__deepcopy__": copy,
        }
        if seen_as is not None:
            members["__class__"] = property(lambda owner: _loaded(seen_as) or type(owner))
        return type(name, bases, members | _static(shared))

    def _enum(self, number: int, name: str, bases: Any, members: Any, others: Any) -> type:
        def fill(body: dict[str, Any]) -> None:
            for key, value in members:
                body[key] = value

        return self._with(types.new_class(name, bases, None, fill), others)

    def _named_tuple(self, number: int, name: str, fields: Any, others: Any) -> type:
        return self._with(namedtuple(name, fields, rename=True), others)

    def _with(self, cls: type, names: tuple[str, ...]) -> type:
        for name in names:
            is_special = name.startswith("__")
            reader = property(lambda owner, name=name: self._read(owner, name))  # type: ignore[misc]
            setattr(cls, name, self._method(name) if is_special else reader)
        return cls


def _static(functions: Any) -> dict[str, Any]:
    return {name: staticmethod(function) for name, function in functions}


def _loaded(cls: Any) -> Any:
    """A class of the library comes by name, and none can ask about it before importing it."""
    return getattr(sys.modules.get(cls[0]), cls[1], None) if type(cls) is tuple else cls


def _clock_class(number: int, name: str, kind: str, shared: Any) -> type:
    return type(name, (values.class_of(kind),), _static(shared))


def _from_library(number: int, module: str, name: str) -> Any:
    return reduce(getattr, name.split("."), import_module(module))


def _error(number: int, cls: type, args: tuple[Any, ...], attributes: Any) -> BaseException:
    error = new_error(cls, args)
    for name, value in attributes:
        set_on_error(error, name, value)
    return error


_MADE_AFRESH: dict[str, Callable[..., Any]] = {
    "constant": {"NotImplemented": NotImplemented, "Ellipsis": Ellipsis}.__getitem__,
    "clock": lambda cls, kind, fields: values.built(kind, fields, cls),
    "zone": values.zone_from,
    "view": lambda name, mapping: getattr(mapping, name)(),
    "bound": getattr,
    "property": property,
    "staticmethod": staticmethod,
    "classmethod": classmethod,
}
