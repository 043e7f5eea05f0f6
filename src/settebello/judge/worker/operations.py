"""What a test can ask of the student's objects, beyond calling them and reading attributes."""

import operator
import random
import sys
import types
from collections import UserDict, UserList, UserString
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, Set
from itertools import islice
from typing import Any

from ..limits import MAX_ITEMS, READ_AHEAD_ITEMS
from . import values
from .specials import ARITHMETIC, COMPARISONS

_OVER_A_SEQUENCE: tuple[type, ...] = (type(iter([])), type(iter(())))


def operate(name: str, receiver: Any, *others: Any) -> Any:
    """One special method alone, which may answer NotImplemented."""
    return getattr(type(receiver), name)(receiver, *others)


def _inherited(owner: type, name: str, instance: Any, cls: type) -> Any:
    member = vars(owner)[name]
    return member.__get__(instance, cls) if hasattr(type(member), "__get__") else member


def _plain(value: Any) -> tuple[Any, ...]:
    """The data that an object of the standard library stands for: its form, then its content."""
    if isinstance(value, KeysView | ItemsView | Set):
        form = "items" if isinstance(value, ItemsView) else "set"
        return form, tuple(value)
    if isinstance(value, Mapping | UserDict):
        return "dict", tuple(value.items())
    if isinstance(value, types.SimpleNamespace):
        return "namespace", tuple(vars(value).items())
    if isinstance(value, UserList | UserString):
        return "value", value.data
    for base in type(value).__mro__[1:]:
        if name := values.kind_of_class(base):
            return "value", values.built(name, values.fields_of(name, value))
    return ()


def _iterate(value: Any) -> Any:
    """A list's items cross together. Any other iterator may be endless, or have effects."""
    iterator = iter(value)
    return tuple(iterator) if type(iterator) in _OVER_A_SEQUENCE else iterator


def _read_ahead(iterator: Iterator[Any]) -> tuple[tuple[Any, ...], BaseException | None]:
    items = []
    try:
        for _ in range(READ_AHEAD_ITEMS):
            items.append(next(iterator))
    except Exception as error:
        return tuple(items), error
    return tuple(items), None


def _raise(error: BaseException) -> None:
    raise error


def _leave(manager: Any, error: BaseException | None) -> Any:
    if error is None:
        return operate("__exit__", manager, None, None, None)
    try:
        raise error
    except BaseException:
        return operate("__exit__", manager, *sys.exc_info())


def _signature(function: Any) -> tuple[Any, ...]:
    import inspect

    def given(value: Any) -> tuple[Any, ...]:
        return () if value is inspect.Signature.empty else (value,)

    signature = inspect.signature(function)
    parameters = signature.parameters.values()
    return given(signature.return_annotation), tuple(
        (p.name, int(p.kind), given(p.default), given(p.annotation)) for p in parameters
    )


def _fields(cls: Any) -> tuple[Any, ...]:
    import dataclasses

    if not dataclasses.is_dataclass(cls):
        return ()
    names = ("type", "default", "default_factory", "init", "repr", "hash", "compare", "kw_only")

    def settings(field: Any) -> tuple[Any, ...]:
        pairs = [(name, getattr(field, name)) for name in names]
        given = [pair for pair in pairs if pair[1] is not dataclasses.MISSING]
        return *given, ("metadata", dict(field.metadata))

    return (tuple((field.name, settings(field)) for field in dataclasses.fields(cls)),)


def _copy(value: Any, memory: Any = None) -> Any:
    import copy

    return copy.copy(value) if memory is None else copy.deepcopy(value, vars(memory))


def _subclass(name: str, bases: Any, keywords: Any, members: Any) -> type:
    return types.new_class(name, bases, dict(keywords), lambda body: body.update(members))


def _binary(name: str) -> Callable[..., Any]:
    return {"divmod": divmod, "pow": pow}.get(name) or getattr(operator, f"__{name}__")  # type: ignore[return-value]


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (len, str, repr, bool, hash, int, float, dir, format, next)},
    **{f.__name__: f for f in (abs, round, reversed, isinstance, issubclass)},
    **{name: _binary(name) for name in (*COMPARISONS, *ARITHMETIC)},
    **{name: getattr(operator, name) for name in ("getitem", "setitem", "delitem", "index")},
    "contains": operator.contains,
    "list": lambda value: list(islice(value, MAX_ITEMS + 1)),
    "iter": _iterate,
    "read ahead": _read_ahead,
    "raise": _raise,
    "leave": _leave,
    "vars": operator.attrgetter("__dict__"),
    "members": lambda cls: tuple(vars(cls).items()),
    "inherited": _inherited,
    "plain": _plain,
    "signature": _signature,
    "fields": _fields,
    "copy": _copy,
    "memory": types.SimpleNamespace,
    "subclass": _subclass,
    "set": setattr,
    "del": delattr,
    "seed": random.seed,
}
