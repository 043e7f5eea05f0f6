"""Stand-ins for the student's objects and classes. Using one sends a request to the worker."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import MethodType
from typing import Any, NoReturn, Protocol

from settebello.judge.proxy import introspection
from settebello.judge.refusal import Refusal

# Set in a class's own `__flags__` while it has abstract methods.
_IS_ABSTRACT = 1 << 20
_TRUE_OF_A_CLASS = vars(type)
# Reads one of our own names on a mirror, more quickly than through Mirror.__getattribute__.
own_attribute = type.__getattribute__
# Every handle has these, but a test that looks at a class means the student's.
_PLUMBING = frozenset({"__getattr__", "__setattr__", "__delattr__", "__dir__", "__reduce_ex__"})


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

    def subclass(self, name: str, bases: Any, namespace: Any, keywords: Any) -> "Mirror": ...


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _look_up(session: Requester, owner: object, name: str) -> Any:
    if name.startswith("_sb_"):
        raise AttributeError(name)
    if is_dunder(name):
        return introspection.special_attribute(session, owner, name)
    return session.read(owner, name)


class Mirror(type):
    """The type of mirrored classes. Their instances are handles, so `isinstance` is local."""

    _sb_session: Requester
    _sb_index: int
    # The standard library's class that this one mirrors, which a test sees in its place.
    _sb_real: type | None
    # What `isinstance(C, ...)` should find: `type`, `ABCMeta` or `EnumType`.
    _sb_metaclass: type
    # The names that a test's subclass defines.
    _sb_overrides: frozenset[str]

    def __new__(cls, name: str, bases: Any, namespace: dict[str, Any], **keywords: Any) -> "Mirror":
        if "_sb_session" in namespace:
            return super().__new__(cls, name, bases, namespace)
        session = next(base for base in bases if type(base) is Mirror)._sb_session
        return session.subclass(name, bases, namespace, keywords)

    def mro(cls) -> list[type]:
        """`issubclass(Colore, Enum)` reads nothing else, so the true Enum comes last."""
        *order, last = type.mro(cls)
        real = _TRUE_OF_A_CLASS["__dict__"].__get__(cls).get("_sb_real")
        if real and real.__module__ in ("enum", "typing") and not issubclass(real, int):
            order.append(real)
        return [*order, last]

    def _sb_shown(cls, name: str) -> tuple[type, ...]:
        classes = _TRUE_OF_A_CLASS[name].__get__(cls)
        shown = [(c._sb_real or c) if type(c) is Mirror else c for c in classes]
        ours = (Remote, Handle, RemoteError, object)
        return tuple(dict.fromkeys(c for c in shown if c not in ours))

    def __getattribute__(cls, name: str) -> Any:
        # Not a property, or `inspect.getattr_static` would pass the class over.
        if name == "__dict__":
            return introspection.members(cls._sb_session, cls)
        if name in _PLUMBING:
            return cls._sb_session.read(cls, name)
        return type.__getattribute__(cls, name)

    def _sb_flags(cls) -> int:
        is_abstract = bool(getattr(cls, "__abstractmethods__", None))
        return int(_TRUE_OF_A_CLASS["__flags__"].__get__(cls)) | _IS_ABSTRACT * is_abstract

    locals().update(
        __mro__=property(lambda cls: (*cls._sb_shown("__mro__"), object)),
        __bases__=property(lambda cls: cls._sb_shown("__bases__") or (object,)),
        __base__=property(lambda cls: cls.__bases__[0]),
        __class__=property(lambda cls: cls._sb_metaclass),
        __flags__=property(_sb_flags),
        __annotations__=property(lambda cls: _look_up(cls._sb_session, cls, "__annotations__")),
    )

    def __subclasses__(cls) -> Any:
        return cls._sb_session.request("method", "__subclasses__", (cls,))

    def __call__(cls, /, *args: object, **kwargs: object) -> Any:
        made = own_attribute(cls, "_sb_session").request("call", "", (cls, *args), kwargs)
        if type(made) is cls:
            made._sb_codec.built.add(made._sb_number)
        return made

    def __instancecheck__(cls, value: object) -> bool:
        if type.__subclasscheck__(cls, type(value)):
            return True
        asks = cls._sb_metaclass is not type and type(type(value)) is Mirror
        asks = asks or (type(value) is Mirror and type in cls.__mro__)
        return asks and cls._sb_session.request_a(bool, "isinstance", value, cls)

    def __subclasscheck__(cls, other: type) -> bool:
        if type.__subclasscheck__(cls, other):
            return True
        asks = cls._sb_metaclass is not type and type(other) is Mirror and not cls._sb_real
        return asks and cls._sb_session.request_a(bool, "issubclass", other, cls)

    def __getattr__(cls, name: str) -> Any:
        return _look_up(cls._sb_session, cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        if name == "__dataclass_params__":
            raise Refusal(
                "@dataclass non si può usare su una classe che deriva da quella dello studente",
                "scrivi a mano il suo __init__",
            )
        cls._sb_session.request("set", "", (cls, name, value))

    def __delattr__(cls, name: str) -> None:
        cls._sb_session.request("del", "", (cls, name))

    def __dir__(cls) -> Any:
        return cls._sb_session.request_a(list, "dir", cls)

    def __iter__(cls) -> Iterator[Any]:
        return iter(list(cls._sb_session.request_a(list, "list", cls)))

    def __reversed__(cls) -> Iterator[Any]:
        return iter(list(iter(cls))[::-1])

    def __len__(cls) -> Any:
        return cls._sb_session.request_a(int, "len", cls)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, item: object) -> Any:
        return cls._sb_session.request_a(bool, "contains", cls, item)

    def __getitem__(cls, key: object) -> Any:
        return cls._sb_session.request("getitem", "", (cls, key))

    def __repr__(cls) -> str:
        return f"<class '{cls.__module__}.{cls.__name__}'>"


class Attribute:
    """A name that the student's class defines."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, handle: "Remote | None", cls: Mirror) -> Any:
        if self._name in own_attribute(cls, "_sb_overrides"):  # so this is `super().name`
            return cls._sb_session.request("inherited", "", (self._owner, self._name, handle, cls))
        return cls._sb_session.read(cls if handle is None else handle, self._name)


class Method(Attribute):
    """Known to be callable, so looking it up and calling it take one crossing, not two."""

    def __get__(self, handle: "Remote | None", cls: Mirror) -> Any:
        if handle is None or self._name in own_attribute(cls, "_sb_overrides"):
            return super().__get__(handle, cls)
        return BoundMethod(_call_method, handle, self._name)


class Special(Attribute):
    """A special method that the student's class defines, and what the test's side does for it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __get__(self, handle: "Remote | None", cls: Mirror) -> Any:
        if handle is None or self._name in cls._sb_overrides:
            return super().__get__(handle, cls)
        return MethodType(self._function, handle)


class FromObject(Special):
    """A special method that every handle forwards, but that its class did not write."""

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(object, name)

    def __get__(self, handle: "Remote | None", cls: Mirror) -> Any:
        return getattr(object, self._name) if handle is None else super().__get__(handle, cls)


def _call_method(handle: "Remote", name: str, /, *args: object, **kwargs: object) -> Any:
    return handle._sb_session.request("method", name, (handle, *args), kwargs)


class BoundMethod(partial[Any]):
    """Only what is more than a call fetches the method itself."""

    def _fetched(self) -> Any:
        handle, name = self.args
        return handle._sb_session.request("get", name, (handle,))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._fetched(), name)

    def __eq__(self, other: object) -> bool:
        if type(other) is not BoundMethod:
            return NotImplemented
        return self.args[0] is other.args[0] and self.args[1] == other.args[1]

    def __hash__(self) -> int:
        return hash(self.args[1])

    locals().update(
        __class__=property(lambda method: MethodType),
        __doc__=property(lambda method: method._fetched().__doc__),
    )


class Remote:
    """Something that lives in the worker."""

    _sb_session: Requester
    _sb_index: int
    _sb_codec: Any  # each test has its own, so this tells which test the object is from
    _sb_number: int
    # The built-in type whose data it holds, as a true instance of it.
    _sb_data: Any = None
    _sb_overrides: frozenset[str] = frozenset()

    def __init_subclass__(cls) -> None:
        """The student's own has run in the worker."""

    def __getattr__(self, name: str) -> Any:
        if name[:1] != "_":
            return self._sb_session.read(self, name)
        return _look_up(self._sb_session, self, name)


class RemoteError(Remote):
    """The student's exception. Python and pytest write on it, so its state is a copy."""

    _sb_text = ""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return super().__getattr__(name)


class Handle(Remote):
    """Any other object. A mirror adds the special methods that its class defines."""

    def __setattr__(self, name: str, value: object) -> None:
        self._sb_session.request("set", "", (self, name, value))

    def __delattr__(self, name: str) -> None:
        self._sb_session.request("del", "", (self, name))

    def __dir__(self) -> Any:
        return self._sb_session.request_a(list, "dir", self)

    def __reduce_ex__(self, protocol: object) -> Any:
        return _Copy.made, (_Copy(self),)


class _Copy:
    """How `copy` reaches the worker: only `deepcopy` copies the arguments of a reduction."""

    def __init__(self, handle: Handle, *memory: object) -> None:
        self._handle, self._memory = handle, memory

    def __deepcopy__(self, memo: dict[Any, Any]) -> "_Copy":
        if _Copy not in memo:
            memo[_Copy] = self._handle._sb_session.request("memory", "", ())
        return _Copy(self._handle, memo[_Copy])

    def __reduce__(self) -> NoReturn:
        raise Refusal("così pickle non salva un oggetto dello studente", "usa pickle.dumps")

    def made(self) -> Any:
        original = self._handle
        copy = original._sb_session.request("copy", "", (original, *self._memory))
        original._sb_codec.pass_on_origin(original, copy)
        return copy
