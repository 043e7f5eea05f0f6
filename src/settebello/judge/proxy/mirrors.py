"""Building a class on the trusted side from a worker's description of it, which is untrusted."""

import builtins
import types
from abc import ABCMeta
from enum import EnumType
from importlib import import_module
from typing import Any

from settebello.judge.limits import MAX_MEMBERS
from settebello.judge.proxy.handles import (
    Attribute,
    Handle,
    Method,
    Mirror,
    RemoteError,
    Requester,
    is_dunder,
)
from settebello.judge.proxy.introspection import special_attribute
from settebello.judge.proxy.special_methods import special_methods
from settebello.judge.worker import values

_DATA = {*values.MUTABLE.values(), *values.FROZEN.values()}
# A test may call a class that it is given, so only harmless ones stand for themselves.
_BUILTIN: dict[str, type] = {
    cls.__name__: cls
    for cls in list[type](
        (
            *(object, type, bool, type(None), property, staticmethod, classmethod),
            *(types.FunctionType, types.MethodType, types.GeneratorType, types.BuiltinFunctionType),
            *(
                c
                for c in vars(builtins).values()
                if type(c) is type and issubclass(c, BaseException)
            ),
            *_DATA,
            *(complex, range, slice),
        )
    )
}
_LIBRARY = {
    "abc": "ABC ABCMeta",
    "enum": "Enum IntEnum StrEnum Flag IntFlag ReprEnum EnumType",
    "typing": "Generic",
    "functools": "cached_property",
    "collections": "deque OrderedDict defaultdict Counter ChainMap UserDict UserList UserString",
    "collections.abc": "Callable Collection Container Generator Hashable Iterable Iterator Mapping "
    "MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized",
    "datetime": "date time datetime timedelta timezone",
    "fractions": "Fraction",
    "pathlib": "Path PurePath",
    "uuid": "UUID",
    "decimal": "Decimal DecimalException InvalidOperation DivisionByZero Inexact Overflow",
    "dataclasses": "FrozenInstanceError",
    "json.decoder": "JSONDecodeError",
    "statistics": "StatisticsError",
    "queue": "Empty Full",
    "io": "UnsupportedOperation",
    "csv": "Error",
    "re": "error",
    "graphlib": "CycleError",
    "zoneinfo": "ZoneInfoNotFoundError",
}
_ALSO_CALLED = {"_csv": "csv", "_queue": "queue", "zoneinfo._common": "zoneinfo"}


def _real_class(module: str, name: str) -> type | None:
    module = _ALSO_CALLED.get(module, module)
    if module == "builtins":
        return _BUILTIN.get(name)
    if (module, name) == ("re", "PatternError"):
        name = "error"
    if name in _LIBRARY.get(module, "").split():
        real: type = getattr(import_module(module), name)
        return real
    return None


def _own_attributes(handle: Handle) -> Any:
    attributes = handle._sb_session.request_a(dict, "vars", handle)
    attributes.pop("__annotations__", None)
    return attributes


def _own_annotations(handle: Handle) -> Any:
    return special_attribute(handle._sb_session, handle, "__annotations__")


def _error_text(error: RemoteError) -> str:
    return error._sb_text


def _let_int_enums_know_mirrors() -> None:
    """Python cannot put IntEnum among a mirror's bases, so its metaclass is told where to look."""

    def is_subclass(enum: type, cls: Any) -> bool:
        return enum in cls.__mro__ if type(cls) is Mirror else type.__subclasscheck__(enum, cls)

    def is_instance(enum: type, value: object) -> bool:
        return is_subclass(enum, type(value)) or type.__instancecheck__(enum, value)

    EnumType.__subclasscheck__ = is_subclass  # type: ignore[method-assign]
    EnumType.__instancecheck__ = is_instance  # type: ignore[method-assign]


class Mirrors:
    """Each test defines the same classes again, so their mirrors are kept."""

    def __init__(self, session: Requester) -> None:
        self._session = session
        self._kept: dict[object, type] = {}
        # The descriptions with which the last test began, and their mirrors by number.
        self.last_loaded: tuple[list[object], dict[int, type]] = [], {}

    def of(self, index: int, name: str, module: str, bases: Any, methods: str, others: str) -> type:
        key = index, name, module, bases, methods, others
        if key not in self._kept:
            self._kept[key] = self._build(*key)
        return self._kept[key]

    def opaque(self, cls: Any) -> type:
        """For an instance whose data did not cross: a dict past the limit, or a SystemExit."""
        if cls not in self._kept:
            lineage = [c for c in type.mro(cls) if type(c) is Mirror]
            members = special_methods([name for c in lineage for name in c._sb_names])
            members["__class__"] = property(lambda handle: seen_as(cls))
            own = self._own(getattr(cls, "_sb_index", -1), cls.__module__, (Handle,))
            self._kept[cls] = Mirror(cls.__name__, (Handle,), members | own)
        return self._kept[cls]

    def for_subclass(self, index: int, name: str, bases: Any, members: dict[str, Any]) -> Mirror:
        """A test's own subclass, whose `members` run here."""
        mirrored = tuple(base for base in bases if type(base) is Mirror)
        own = self._own(index, members.get("__module__", ""), mirrored)
        code = [n for n, m in members.items() if n not in own and type(m) is not Attribute]
        inherited = [base._sb_overrides for base in mirrored]
        own["_sb_overrides"] = frozenset(code).union(*inherited)
        return Mirror(name, bases, members | own)

    def _own(self, index: int, module: str, bases: tuple[Any, ...]) -> dict[str, Any]:
        metaclasses = [base._sb_metaclass for base in bases if type(base) is Mirror]
        own = {
            "__module__": module,
            "__doc__": Attribute(),
            "_sb_session": self._session,
            "_sb_index": index,
            "_sb_real": None,
            "_sb_names": (),
            "_sb_metaclass": next((m for m in metaclasses if m is not type), type),
        }
        if not any(issubclass(base, BaseException) for base in bases):
            own["__dict__"] = property(_own_attributes)
            own["__annotations__"] = property(_own_annotations)
        return own

    def _build(
        self, index: int, name: str, module: str, bases: Any, methods: str, others: str
    ) -> type:
        real, names = _real_class(module, name), others.split()[:MAX_MEMBERS]
        if real and issubclass(real, BaseException):
            return real
        members: dict[str, Any] = {n: Attribute() for n in names if n.isidentifier()}
        members |= {n: Method() for n in methods.split()[:MAX_MEMBERS]}
        members = {n: m for n, m in members.items() if not is_dunder(n) and n[:4] != "_sb_"}
        if any(issubclass(base, BaseException) for base in bases):
            bases = tuple(base for base in bases if issubclass(base, BaseException))
            members = {n: m for n, m in members.items() if not hasattr(BaseException, n)}
            members |= {"__str__": _error_text, "__init__": Method()}
            if not any(type(base) is Mirror for base in bases):
                bases = (*bases, RemoteError)
        elif real in _DATA:
            members, bases = {"_sb_data": real}, (real, *(bases or [Handle]))
        else:
            members |= special_methods(names)
        bases = bases or (Handle,)
        own = self._own(index, module, bases) | {"_sb_real": real, "_sb_names": names}
        if "_abc_impl" in names or (real and type(real) is EnumType):
            own["_sb_metaclass"] = ABCMeta if "_abc_impl" in names else EnumType
        if real and module in ("builtins", "functools"):  # isinstance() consults it
            own["__class__"] = property(lambda h: real if type(h)._sb_real else type(h))
        if real and type(real) is EnumType and issubclass(real, int):
            _let_int_enums_know_mirrors()
        try:
            mirror = Mirror(name, bases, members | own)
        except TypeError:  # bases that the worker could join, and their mirrors cannot
            mirror = Mirror(name, bases[:1], members | own)
        if real and type(real) is ABCMeta:
            real.register(mirror)  # type: ignore[arg-type]
        return mirror


def type_as_seen(function: Any, value: object) -> Any:
    """Stands for `type(value)` in a suite, so that `type(Conto.saldo) is property` holds."""
    found = function(value)
    if function is not type or not (found is Mirror or type(found) is Mirror):
        return found
    return value.__class__


def seen_as(cls: Any) -> type:
    """The class that a test gets for this one."""
    shown: type = (cls._sb_real or cls) if type(cls) is Mirror else cls
    return shown
