"""Stand-ins for the student's objects and classes. Using one sends a request to the worker."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol

from settebello.judge.student_imports import Refusal


class Requester(Protocol):
    """What a stand-in needs of its session."""

    def read(self, owner: object, name: str) -> Any: ...

    def request(
        self,
        verb: str,
        name: str,
        args: tuple[object, ...],
        kwargs: Mapping[str, object] | None = None,
    ) -> Any: ...

    def request_a(self, kind: type, verb: str, *args: object) -> Any: ...


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _refuse_special(name: str) -> None:
    if name in ("__signature__", "__code__", "__dataclass_fields__"):
        raise Refusal("inspect e dataclasses non vedono dentro gli oggetti dello studente")
    if is_dunder(name):
        raise AttributeError(name)


class Mirror(type):
    """The type of mirrored classes. Their instances are handles, so `isinstance` is local."""

    _sb_session: Requester
    _sb_index: int

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "Mirror":
        if "_sb_session" not in namespace:
            raise Refusal(f"la classe {name} non può derivare da una classe dello studente")
        return super().__new__(cls, name, bases, namespace)

    def __call__(cls, *args: object, **kwargs: object) -> Any:
        return cls._sb_session.request("call", "", (cls, *args), kwargs)

    def __getattr__(cls, name: str) -> Any:
        _refuse_special(name)
        return cls._sb_session.request("get", name, (cls,))

    def __setattr__(cls, name: str, value: object) -> None:
        cls._sb_session.request("set", "", (cls, name, value))

    def __iter__(cls) -> Iterator[Any]:
        return iter(list(cls._sb_session.request_a(list, "list", cls)))

    def __repr__(cls) -> str:
        return cls.__name__


class Attribute:
    """A name that the student's class defines, so that `vars(Classe)` lists it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, handle: "Handle | None", owner: Mirror) -> Any:
        return owner._sb_session.read(owner if handle is None else handle, self._name)


class Method(Attribute):
    """Known to be callable, so looking it up and calling it take one crossing, not two."""

    def __get__(self, handle: "Handle | None", owner: Mirror) -> Any:
        if handle is None:
            return super().__get__(handle, owner)
        return partial(_call_method, handle, self._name)


def _call_method(handle: "Handle", name: str, /, *args: object, **kwargs: object) -> Any:
    return handle._sb_session.request("method", name, (handle, *args), kwargs)


def _forward(operation: str, kind: type | None = None) -> Any:
    def method(self: "Handle", *args: object) -> Any:
        if kind is None:
            return self._sb_session.request(operation, "", (self, *args))
        return self._sb_session.request_a(kind, operation, self, *args)

    return method


def _plain(handle: "Handle") -> tuple[Any, ...]:
    """The data behind an enum, a named tuple or the like, alone in a tuple; or no data."""
    plain: tuple[Any, ...] = handle._sb_session.request_a(tuple, "plain", handle)
    return () if not plain or isinstance(plain[0], Handle) else plain


def _binary(apply: Callable[[Any, Any], Any], reflected: bool = False, leaks: bool = True) -> Any:
    """An expected value never crosses, so neither `x == 12` nor `x - 12` can show it."""

    def method(self: "Handle", other: object) -> Any:
        if not isinstance(other, Handle) and (plain := _plain(self)):
            return apply(other, plain[0]) if reflected else apply(plain[0], other)
        if leaks and not isinstance(other, Handle):
            return NotImplemented
        operands = (other, self) if reflected else (self, other)
        return self._sb_session.request(apply.__name__, "", operands)

    return method


def _iterate(handle: "Handle") -> Iterator[Any]:
    if hasattr(type(handle), "__next__"):
        return handle
    return iter(list(handle._sb_session.request_a(list, "list", handle)))


def _contains(handle: "Handle", item: object) -> bool:
    if hasattr(type(handle), "__iter__"):
        return any(each is item or each == item for each in _iterate(handle))
    return bool(handle._sb_session.request("contains", "", (handle, item)))


def _call(handle: "Handle", /, *args: object, **kwargs: object) -> Any:
    return handle._sb_session.request("call", "", (handle, *args), kwargs)


def _exit(handle: "Handle", kind: type | None, *rest: object) -> Any:
    return _call_method(handle, "__exit__", kind and Exception, None, None)


class _FromObject:
    """A special method that every handle forwards, but that its class did not write."""

    def __init__(self, function: Any) -> None:
        self.function = function

    def __set_name__(self, owner: type, name: str) -> None:
        self._inherited = getattr(object, name)

    def __get__(self, handle: "Handle | None", owner: type) -> Any:
        return self._inherited if handle is None else self.function.__get__(handle)


class Handle:
    """What every object can do. A mirror adds the special methods that its class defines."""

    __slots__ = ("_sb_codec", "_sb_number")
    _sb_session: Requester
    _sb_index: int
    _sb_codec: object  # each test has its own, so this tells which test the object is from
    _sb_number: int

    def __getattr__(self, name: str) -> Any:
        if name == "__dict__":
            return self._sb_session.request_a(dict, "vars", self)
        if name != "__name__":
            _refuse_special(name)
        return self._sb_session.read(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        self._sb_session.request("set", "", (self, name, value))

    def __delattr__(self, name: str) -> None:
        self._sb_session.request("del", "", (self, name))

    def __reduce_ex__(self, protocol: object) -> Any:
        raise Refusal("gli oggetti dello studente non si possono copiare con copy o pickle")

    __eq__, __hash__ = _FromObject(_binary(operator.eq)), _FromObject(_forward("hash", int))
    __lt__, __le__ = _FromObject(_binary(operator.lt)), _FromObject(_binary(operator.le))
    __gt__, __ge__ = _FromObject(_binary(operator.gt)), _FromObject(_binary(operator.ge))
    __str__, __repr__ = _FromObject(_forward("str", str)), _FromObject(_forward("repr", str))
    __ne__, __format__ = _binary(operator.ne), _forward("format", str)
    __bool__, __dir__ = _forward("bool", bool), _forward("dir", list)


_SPECIAL = {
    **{k: v.function for k, v in vars(Handle).items() if type(v) is _FromObject},
    **{f"__{name}__": _forward(name, int) for name in ("len", "int", "index")},
    **{f"__{name}__": _forward(name) for name in ("getitem", "setitem", "delitem", "next")},
    **{f"__{name}__": _forward(name) for name in ("neg", "abs", "round")},
    **{f"__{op.__name__}__": _binary(op) for op in (operator.add, operator.sub)},
    **{f"__r{op.__name__}__": _binary(op, reflected=True) for op in (operator.add, operator.sub)},
    "__mul__": _binary(operator.mul, leaks=False),
    "__rmul__": _binary(operator.mul, reflected=True, leaks=False),
    "__truediv__": _binary(operator.truediv, leaks=False),
    "__float__": _forward("float", float),
    "__iter__": _iterate,
    "__contains__": _contains,
    "__call__": _call,
    "__init__": Method("__init__"),
    "__enter__": Method("__enter__"),
    "__exit__": _exit,
}


def special_methods(names: list[str]) -> dict[str, Any]:
    """Only those defined, so that `hasattr(x, "__len__")` and `callable(x)` tell the truth."""
    methods = {name: _SPECIAL[name] for name in names if name in _SPECIAL}
    if "__eq__" in methods:
        methods["__hash__"] = _SPECIAL["__hash__"]
    return methods | {"__doc__": Attribute("__doc__")}
