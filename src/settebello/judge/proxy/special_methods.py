"""What a handle does for each special method."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from settebello.judge.limits import READ_AHEAD_AFTER
from settebello.judge.proxy.handles import FromObject, Handle, Method, Special
from settebello.judge.proxy.operators import OPERATORS, comparison
from settebello.judge.worker.specials import COMPARISONS, SPECIAL


def _forward(operation: str, kind: type | None = None) -> Callable[..., Any]:
    def method(handle: Handle, *args: object) -> Any:
        if kind is None:
            return handle._sb_session.request(operation, "", (handle, *args))
        return handle._sb_session.request_a(kind, operation, handle, *args)

    return method


def _text(operation: str) -> Callable[..., Any]:
    """Python lets these be instances of a subclass of str, such as a member of a StrEnum."""

    def method(handle: Handle, *args: object) -> str:
        return str.__str__(handle._sb_session.request_a(str, operation, handle, *args))

    return method


def _alone(name: str) -> Callable[..., Any]:
    def method(handle: Handle, *args: object) -> Any:
        result = handle._sb_session.request("operator", name, (handle, *args))
        if name in ("__neg__", "__pos__", "__invert__"):
            handle._sb_codec.pass_on_origin(handle, result)
        return result

    return method


def _hash(handle: Handle) -> Any:
    if handle._sb_codec.is_filling:
        return handle._sb_codec.hashes[handle._sb_number]
    return handle._sb_session.request_a(int, "hash", handle)


def _iterate(handle: Handle) -> Iterator[Any]:
    items = handle._sb_session.request("iter", "", (handle,))
    return iter(items) if type(items) is tuple else items


def _next(handle: Handle) -> Any:
    """One crossing an item would put a long generator past a test's calls."""
    session, codec, number = handle._sb_session, handle._sb_codec, handle._sb_number
    codec.items_taken[number] += 1
    if codec.items_taken[number] <= READ_AHEAD_AFTER:
        return session.request("next", "", (handle,))
    items, error = codec.read_ahead.get(number, ((), None))
    if not items and error is None:
        batch, error = session.request_a(tuple, "read ahead", handle)
        codec.read_ahead[number] = (items := deque(batch)), error
    if items:
        return items.popleft()
    del codec.read_ahead[number]
    return session.request("raise", "", (error,))


def _call(handle: Handle, /, *args: object, **kwargs: object) -> Any:
    return handle._sb_session.request("call", "", (handle, *args), kwargs)


def _exit(handle: Handle, kind: type | None, error: BaseException | None, trace: object) -> Any:
    """The student's `__exit__` may swallow an error, but not the failure of the test itself."""
    if error is not None and not isinstance(error, Exception):
        return False
    if isinstance(error, AssertionError):
        handle._sb_session.request("leave", "", (handle, AssertionError()))
        return False
    return handle._sb_session.request("leave", "", (handle, error))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _alone(name) for name in SPECIAL},
    **OPERATORS,
    **{f"__{name}__": _forward(name, int) for name in ("len", "int", "index")},
    **{f"__{name}__": _text(name) for name in ("str", "repr", "format")},
    **{f"__{name}__": _forward(name, bool) for name in ("bool", "contains")},
    **{f"__{name}__": _forward(name) for name in ("getitem", "setitem", "delitem", "reversed")},
    **{f"__{name}__": _forward(name) for name in ("abs", "round")},
    "__float__": _forward("float", float),
    "__hash__": _hash,
    "__iter__": _iterate,
    "__next__": _next,
    "__call__": _call,
    "__exit__": _exit,
}


def special_methods(names: list[str]) -> dict[str, Any]:
    """Only those defined, so that `hasattr(x, "__len__")` and `callable(x)` tell the truth."""
    methods: dict[str, Any] = {n: Special(_FUNCTIONS[n]) for n in names if n in _FUNCTIONS}
    methods |= {n: Method() for n in ("__init__", "__enter__") if n in methods}
    return methods | {name: None for name in SPECIAL if f"{name}=None" in names}


def _inherited_from_object() -> dict[str, Any]:
    """Forwarded all the same: the call then shows in a failure, and its error has a reason."""
    functions = {f"__{name}__": comparison(name, is_written=False) for name in COMPARISONS}
    functions |= {name: _FUNCTIONS[name] for name in ("__str__", "__repr__", "__format__")}
    return {name: FromObject(function) for name, function in functions.items()}


for _name, _method in _inherited_from_object().items():
    _method.__set_name__(Handle, _name)
    setattr(Handle, _name, _method)
