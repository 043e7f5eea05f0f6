"""What a test hands to the student's code beyond data, and all that the student may do with it.

A function can be called. An object shows its public attributes and its special methods.
worker/stand_ins.py reads what is written here.
"""

import copy
import dis
import enum
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import partial, reduce
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from settebello.judge.protocol import USE_OBJECT, Wire, WireError
from settebello.judge.proxy.handles import BoundMethod, Mirror, is_dunder
from settebello.judge.refusal import Refusal
from settebello.judge.worker import values
from settebello.judge.worker.errors import FIELDS, is_field
from settebello.judge.worker.specials import SPECIAL
from settebello.judge.worker.wire import SCALARS

_FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType, partial)
_TOOLS = frozenset({"settebello", "pytest", "_pytest", "unittest"})
_VIEWS = {
    type(getattr(mapping, name)()): name
    for mapping in ({0: 0}, OrderedDict({0: 0}))
    for name in ("keys", "values", "items")
}
# A generator's and a traceback's public attributes lead to the test's own frame.
_FRAMES = ("gi_", "cr_", "ag_", "tb_")
_ABSENT = object()


def _package(value: object) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]


def _is_the_suites(cls: type) -> bool:
    return _package(cls) not in sys.stdlib_module_names and _package(cls) not in _TOOLS


def _own_names(cls: type) -> list[str]:
    return [name for base in cls.__mro__ if _is_the_suites(base) for name in vars(base)]


def _library_name(value: Any) -> tuple[str, str] | None:
    """Where the worker finds its own copy of a class or function of the standard library."""
    home = getattr(value, "__objclass__", value)
    if _package(home) not in sys.stdlib_module_names or _package(home) in _TOOLS:
        return None
    module, name = home.__module__, str(getattr(value, "__qualname__", ""))
    found = reduce(lambda o, part: getattr(o, part, None), name.split("."), sys.modules.get(module))
    return (module, name) if found is value else None


def _was_raised_on_purpose(error: BaseException) -> bool:
    """The text of any other error may quote the test, or hold an expected value."""
    entry = error.__traceback__
    while entry and entry.tb_next:
        entry = entry.tb_next
    if isinstance(error, AssertionError):
        return False
    return not entry or dis.opname[entry.tb_frame.f_code.co_code[entry.tb_lasti]] == "RAISE_VARARGS"


def _is_mock(value: object, kind: str = "NonCallableMock") -> bool:
    mock = sys.modules.get("unittest.mock")
    return mock is not None and isinstance(value, getattr(mock, kind))


def _is_about_calls(owner: object, name: str) -> bool:
    """A mock's record of calls is evidence, and its `assert_...` get expected values."""
    if not _is_mock(owner):
        return False
    mock = sys.modules["unittest.mock"]
    return name == "method_calls" or name.startswith("assert") or hasattr(mock.Mock, name)


def _refuse(value: object) -> Refusal:
    return Refusal(
        f"un valore di tipo {type(value).__name__} non può arrivare allo studente",
        "passa dati, funzioni o oggetti di una tua classe che non deriva da un tipo predefinito",
    )


class Offers:
    def __init__(self, encode: Callable[[Any, int], Wire], undo: list[Callable[[], Any]]) -> None:
        self._encode = encode
        self._undo = undo
        self._offered: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._callable: set[int] = set()
        self._usable: set[int] = set()

    def get(self, number: object) -> Any:
        if type(number) is not int or not 0 <= number < len(self._offered):
            raise WireError("no such offer")
        return self._offered[number]

    def callback(self, number: int) -> Callable[..., Any]:
        if number == USE_OBJECT:
            return self._use
        if number not in self._callable:
            raise WireError("no such callback")
        function: Callable[..., Any] = self._offered[number]
        return function

    def instance(self, cls: Any, data: object) -> Any:
        """Of the test's enum or named tuple, coming back."""
        if id(cls) not in self._numbers:
            raise WireError("not the test's class")
        if type(data) is tuple and not issubclass(cls, enum.Enum):
            made = tuple.__new__(cls, data)
        else:
            made = enum.EnumType.__call__(cls, data)
        return self._shown(made)

    def wire(self, value: Any, depth: int) -> Wire:
        kind = type(value)

        def afresh(tag: str, *parts: object) -> Wire:
            return [tag, *(self._encode(part, depth + 1) for part in parts)]

        if value is NotImplemented or value is Ellipsis:
            return afresh("constant", repr(value))
        if kind is BoundMethod:
            return afresh("bound", *value.args)
        if kind in _VIEWS:
            name = _VIEWS[kind]
            pairs = {"keys": ((key, None) for key in value), "values": enumerate(value)}
            return afresh("view", name, dict(pairs.get(name, value)))
        if kind is property:
            return afresh("property", value.fget, value.fset, value.fdel)
        if _is_mock(value, "PropertyMock"):
            return afresh("property", lambda owner: value(), lambda owner, new: value(new))
        if kind in (staticmethod, classmethod):
            return afresh(kind.__name__, value.__func__)
        if isinstance(value, enum.Enum):
            return afresh("i", type(self._shown(value)), value.value)
        if isinstance(value, tuple):
            return afresh("i", type(self._shown(value)), tuple(value))
        if clock := values.clock_base(kind):
            return afresh("clock", kind, clock, values.fields_of(clock, value))
        if isinstance(value, BaseException):
            return self._offer(value, depth, "error", *self._error(value))
        if isinstance(value, type):
            return self._class(value, depth)
        if callable(value) and (name_in_library := _library_name(value)):
            return self._offer(value, depth, "library", *name_in_library)
        if isinstance(value, _FUNCTIONS):
            self._callable.add(self._number(value))
            is_abstract = getattr(value, "__isabstractmethod__", False)
            name = getattr(value, "__name__", "funzione")
            own = vars(value).items() if kind is FunctionType else ()
            notes = tuple(p for p in own if p[0][:1] != "_" and type(p[1]) in SCALARS)
            return self._offer(value, depth, "function", name, value.__doc__, is_abstract, notes)
        is_object = hasattr(value, "__dict__") or kind is object or _is_the_suites(kind)
        if isinstance(value, ModuleType) or values.data_base(kind):
            raise _refuse(value)
        if not (is_object or callable(value) or isinstance(value, Iterator)):
            raise _refuse(value)
        if kind is object:
            return self._offer(value, depth, "object", object)
        imitation = self._imitation(kind, depth, value.__class__)
        return ["k", self._number(self._shown(value)), "object", imitation]

    def is_plain_subclass(self, kind: type) -> bool:
        """Whether a subclass of a built-in type adds nothing that the student could miss."""
        return not any(name[:1] != "_" or name in SPECIAL for name in _own_names(kind))

    def _shown(self, value: Any) -> Any:
        self._number(value)  # which keeps it alive, and so its id
        self._usable.add(id(value))
        return value

    def _number(self, value: object) -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._offered)
            self._offered.append(value)
        return self._numbers[id(value)]

    def _offer(self, value: object, depth: int, form: str, *parts: object) -> Wire:
        return ["k", self._number(value), form, *(self._encode(p, depth + 1) for p in parts)]

    def _error(self, error: BaseException) -> tuple[object, ...]:
        cls = next(c for c in type(error).__mro__ if _package(c) not in _TOOLS)
        if not _was_raised_on_purpose(error):
            return cls, (error.value,) if type(error) is StopIteration else (), ()
        fields = {name: getattr(error, name, None) for name in FIELDS if is_field(cls, name)}
        attributes = {k: v for k, v in fields.items() if v is not None} | vars(error)
        hidden = ("_", "student_failure", "batch_step")
        return cls, error.args, tuple(p for p in attributes.items() if not p[0].startswith(hidden))

    def _class(self, cls: Any, depth: int) -> Wire:
        if name_in_library := _library_name(cls):
            return self._offer(cls, depth, "library", *name_in_library)
        name, own = cls.__name__, _own_names(cls)
        others = [n for n in own if n[:1] != "_" or n in SPECIAL - {"__init__", "__hash__"}]
        if issubclass(cls, BaseException):
            bases = tuple(base for base in cls.__bases__ if issubclass(base, BaseException))
            return self._offer(cls, depth, "error class", name, bases)
        if issubclass(cls, enum.Enum):
            members = tuple((key, member.value) for key, member in cls.__members__.items())
            base = next(c for c in cls.__mro__ if c.__module__ == "enum")
            data = values.data_base(cls)
            bases = (data, base) if data and not issubclass(base, data) else (base,)
            added = [n for n in {*others, *vars(next(iter(cls), cls))} if n not in cls.__members__]
            added = [n for n in added if n[:1] != "_" or isinstance(vars(cls).get(n), FunctionType)]
            kept = tuple(sorted(n for n in added if n[:1] != "_" or n in others))
            return self._offer(cls, depth, "enum", name, bases, members, kept)
        if issubclass(cls, tuple) and hasattr(cls, "_fields"):
            kept = tuple(n for n in others if n not in cls._fields and n != "__repr__")
            return self._offer(cls, depth, "namedtuple", name, cls._fields, kept)
        if clock := values.clock_base(cls):
            shared = _class_functions(cls)
            if len(shared) < len({*others}):
                raise Refusal(
                    f"{name} deriva da {clock}, e lo studente ne vede solo i metodi di classe",
                    "ridefinisci soltanto today o now, con @classmethod",
                )
            return self._offer(cls, depth, "clock class", name, clock, shared)
        if values.data_base(cls):
            raise _refuse(cls)
        return self._imitation(cls, depth, cls)

    def _imitation(self, cls: type, depth: int, claimed: type) -> Wire:
        """Only the suite's classes can be called: `FileIO` would open any file on this side.

        `claimed` is what `isinstance` finds: for a mock, its `spec`.
        """
        if _is_the_suites(cls):
            self._callable.add(self._number(cls))
        members = {n: m for base in cls.__mro__[-2::-1] for n, m in vars(base).items()}
        methods = tuple(
            name
            for name, member in members.items()
            if (name in SPECIAL - {"__init__"} and member is not None)
            or (name[:1] != "_" and type(member) is FunctionType)
        )
        bases = tuple(base for base in cls.__bases__ if _is_the_suites(base))
        # Under a number of its own: the same class may also cross by its name in the library.
        number = self._number(cls if _is_the_suites(cls) else _face_of(cls))
        seen_as = claimed if type(claimed) is Mirror else _library_name(claimed)
        parts = bases, methods, _class_functions(cls), seen_as
        return ["k", number, "class", cls.__name__, *(self._encode(p, depth + 1) for p in parts)]

    def _use(self, verb: object, owner: object, name: object, /, *args: Any, **kwargs: Any) -> Any:
        if id(owner) not in self._usable or type(name) is not str:
            raise TypeError
        if verb == "copy":
            return copy.deepcopy(owner) if name == "deep" else copy.copy(owner)
        if verb == "call" and name in SPECIAL - {"__init__"}:
            return getattr(owner, name)(*args, **kwargs)
        if name.startswith(("_", *_FRAMES)) or _is_about_calls(owner, name):
            raise AttributeError(name)
        if verb == "get":
            return getattr(owner, name)
        if verb == "call":
            return getattr(owner, name)(*args, **kwargs)
        before = getattr(owner, name, _ABSENT)
        # The test would go on to call the student's function in place of its own method.
        if isinstance(before, MethodType):
            raise AttributeError(name)
        setattr(owner, name, *args)
        self._undo.append(
            partial(delattr, owner, name)
            if before is _ABSENT
            else partial(setattr, owner, name, before)
        )
        return None


def _class_functions(cls: type) -> tuple[tuple[str, object], ...]:
    """Those that the suite wrote, and that are called with no object: `Orologio.now()`."""
    own = {n: m for c in cls.__mro__[::-1] if _is_the_suites(c) for n, m in vars(c).items()}
    names = (n for n, m in own.items() if n[:1] != "_" and type(m) in (classmethod, staticmethod))
    return tuple((name, getattr(cls, name)) for name in names)


def _face_of(cls: type) -> object:
    return cls.__mro__


def members_for_worker(bases: tuple[type, ...], namespace: dict[str, Any]) -> dict[str, Any]:
    """The body of a test's subclass, with what it inherits from the test's own mixins."""
    members: dict[str, Any] = {}
    for position, base in reversed(list(enumerate(bases))):
        if type(base) is not Mirror:
            earlier = [b for b in bases[:position] if type(b) is Mirror]
            members |= {
                name: member
                for mixin in reversed(base.__mro__[:-1])
                for name, member in vars(mixin).items()
                if (not is_dunder(name) or name in SPECIAL)
                and not any(name in vars(c) for b in earlier for c in b.__mro__[:-1])
            }
    members |= namespace
    for name in ("__new__", "__getattribute__", "__setattr__", "__delattr__", "__init_subclass__"):
        if name in members:
            raise Refusal(f"una classe che deriva da quella dello studente non può avere {name}")
    return {n: m for n, m in members.items() if n not in ("__classcell__", "__classdictcell__")}
