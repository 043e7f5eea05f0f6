"""Runs in the worker, as one of the program's files: standard library only.

Each function decorates a maker, which builds the model's part among its own local names.
"""

from collections.abc import Callable
from types import MemberDescriptorType
from typing import Any

_LAYOUT = ("__dict__", "__weakref__", "__slots__", "__setattr__", "__delattr__")


def function(name: str) -> Callable[[Any], None]:
    def install(maker: Any) -> None:
        maker.__globals__[name] = maker()

    return install


def methods(name: str, members: list[str]) -> Callable[[Any], None]:
    def install(maker: Any) -> None:
        theirs, ours = maker.__globals__[name], maker()
        for member in members:
            _move(member, ours, theirs)

    return install


def whole_class(name: str, dropped: list[str]) -> Callable[[Any], None]:
    """The model's class, with whatever else the student's has: later levels may rely on that."""

    def install(maker: Any) -> None:
        theirs, ours = maker.__globals__.get(name), maker()
        ours.__name__ = ours.__qualname__ = name
        for member, value in vars(theirs).items() if isinstance(theirs, type) else ():
            is_free = vars(ours).get(member) is None and member not in (*dropped, *_LAYOUT)
            if is_free and not isinstance(value, MemberDescriptorType):
                _move(member, theirs, ours)
        maker.__globals__[name] = ours

    return install


def _move(member: str, source: Any, target: Any) -> None:
    value = vars(source)[member]
    setattr(target, member, value)
    # A bare super() finds its class in a cell, which all the methods of a class share.
    for inner in (value, *(getattr(value, part, None) for part in ("fget", "fset", "__func__"))):
        names = getattr(getattr(inner, "__code__", None), "co_freevars", ())
        if inner and "__class__" in names:
            inner.__closure__[names.index("__class__")].cell_contents = target
