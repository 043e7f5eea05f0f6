"""What a worker and its trusted owner say to each other. Standard library only.

    worker                          owner (an examiner, or a Sandbox)
    Greeting       ->
                   <-  Setup
                   <-  Request: Load, Operation or RunBatch
    Reply          ->                                        and so on, in turn

A Reply that is a Callback asks the owner to run a function of the test, and the next Request
answers it: CallbackReturned or CallbackRaised. All that follows the Greeting comes from a
process that runs student code, so it is read through `checked`.
"""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args, get_origin

# A value in the tagged notation of worker/wire.py.
Wire: TypeAlias = Any
# A top-level statement: its file and line.
Statement: TypeAlias = tuple[str, int]
# The fields of an Operation, as a batch holds them.
BatchStep: TypeAlias = tuple[str, str, list[Wire], Mapping[str, Wire]]
# `made(Reply, fields)` takes a third of the time of `Reply(*fields)`, which each crossing feels.
made = tuple.__new__


class WireError(Exception):
    """A message is malformed or beyond the limits."""


class MessageTooLong(WireError):
    pass


class Loss(StrEnum):
    """Why a worker cannot go on with a test."""

    TIME = "time"
    SLOW = "slow"
    AGAIN = "again"
    WAITED = "waited"
    TOTAL = "total"
    BLOCKED = "blocked"
    ENDLESS = "endless"
    MEMORY = "memory"
    SIZE = "size"
    PRINTED = "printed"
    DISK = "disk"
    INPUT = "input"
    EXIT = "exit"
    CRASH = "crash"
    GARBLED = "garbled"


# Among a Greeting's protections.
WEBASSEMBLY = "WebAssembly"
# To a WebAssembly host, in place of a request: drop this worker, and let a fresh one greet.
NEXT_WORKER = b"\0"


class Site(NamedTuple):
    """A function, or one of its loops, counted from 1. With no file, any function of that name."""

    file: str
    function: str
    loop: int


EVERY_FUNCTION = Site("", "", 0)
# The fields of a Site, and the steps that one run of it may take; 0 if they are not counted.
Watch: TypeAlias = tuple[tuple[Any, ...], int]
# In the trace, it begins a line that says which sites are running: see process/running.py.
RUNNING = "~running "


class Greeting(NamedTuple):
    main_thread: int
    protections: list[str]


class Setup(NamedTuple):
    module: str
    files: dict[str, str]
    skipped: list[Statement]
    homes: dict[str, str]
    data: dict[str, bytes]
    watches: list[Watch]


class Load(NamedTuple):
    """Run the modules afresh. The answer is a Loaded."""

    names: list[str]
    seed: int
    dump_stack_after: float
    # The module stays empty, for tests that run the file themselves.
    is_program: bool = False


class Operation(NamedTuple):
    """`verb` is "method", "get", "call", "len"... The receiver is the first argument.

    With the verb "arrange", `name` is an action of worker/surroundings.py.
    """

    verb: str
    name: str
    arguments: list[Wire]
    keywords: Mapping[str, Wire]


class RunBatch(NamedTuple):
    """The steps' results are numbered from `first_promise`; `wanted` says which to send back."""

    first_promise: int
    steps: list[BatchStep]
    wanted: Wire


class CallbackReturned(NamedTuple):
    value: Wire


class CallbackRaised(NamedTuple):
    error: Wire


Order: TypeAlias = Load | Operation | RunBatch | CallbackReturned | CallbackRaised
_ORDERS = {order.__name__: order for order in get_args(Order)}


class Request(NamedTuple):
    ticket: int
    order: Order
    # The lists, sets and dicts that both sides hold, and that the sender has changed.
    changes: list[Wire]


def flattened(ticket: int, order: Order, changes: list[Wire]) -> tuple[object, ...]:
    """A Request as built-in types, which alone can be marshalled."""
    return ticket, type(order).__name__, tuple(order), changes


def request_from(fields: tuple[int, str, tuple[object, ...], list[Wire]]) -> Request:
    ticket, kind, order, changes = fields
    return made(Request, (ticket, made(_ORDERS[kind], order), changes))


# What a Reply's value is: the result, a Raised, a Callback or a GaveUp.
OK, RAISED, CALLBACK, GAVE_UP = "ok", "raised", "callback", "gave up"
# Also a GaveUp, from a worker that has stopped the student's code and can go on.
STOPPED = "stopped"


class Reply(NamedTuple):
    ticket: int
    status: str
    value: Wire
    changes: list[Wire]
    # A ClassInfo for each class that is named for the first time.
    classes: list[object]
    output: str
    # The blocks that have run for the first time in this test: see worker/footprints.py.
    footprints: list[object]


class ClassInfo(NamedTuple):
    """`methods` and `others` are names, with spaces between them."""

    number: int
    name: str
    module: str
    bases: list[int]
    methods: str
    others: str


class Where(NamedTuple):
    file: str
    line: int
    function: str = ""
    column: int = 0


class Raised(NamedTuple):
    # None for a call of input().
    error: object
    text: str
    where: tuple[object, ...] | None
    # For an AttributeError: the names that the object has, and the one that the test asked for.
    known: tuple[object, ...]
    missing: str
    batch_step: int


class ErrorState(NamedTuple):
    """What an exception holds. `attributes` are pairs of a name and its value."""

    text: str
    args: tuple[object, ...]
    attributes: tuple[object, ...]
    cause: object
    context: object
    hides_context: bool


# In place of a function's number: the arguments are a verb, an object of the test, and a name.
USE_OBJECT = -1


class Callback(NamedTuple):
    number: int
    arguments: tuple[object, ...]
    keywords: tuple[object, ...]


class GaveUp(NamedTuple):
    """The worker's last words. They are plain JSON, since encoding may be what failed."""

    loss: str
    where: object


class Loaded(NamedTuple):
    # The names that exist, with spaces between them, and their values.
    names: str
    values: tuple[object, ...]
    # A FailedStatement each; a Skippable each.
    failed: tuple[object, ...]
    skippable: tuple[object, ...]


class FailedStatement(NamedTuple):
    file: str
    line: int
    # The class or function that it would have defined.
    name: str
    raised: tuple[object, ...]


class Skippable(NamedTuple):
    file: str
    line: int


class NamedValue(NamedTuple):
    name: str
    value: object


_Message = TypeVar("_Message", bound=tuple[object, ...])


def checked(message: type[_Message], fields: object) -> _Message:
    """`fields` as that message, if each has exactly the outer type that the message declares.

    Exactly, since unpacking or hashing a stand-in for a student's object would run its code.
    """
    if type(fields) is not list and type(fields) is not tuple:
        raise WireError(f"expected a {message.__name__}")
    count, typed = _shape(message)
    if len(fields) != count:
        raise WireError(f"a {message.__name__} has {count} fields")
    for position, allowed in typed:
        if type(fields[position]) not in allowed:
            raise WireError(f"field {position} of a {message.__name__} has the wrong type")
    return made(message, fields)


def named_values(pairs: tuple[object, ...]) -> dict[str, object]:
    return dict(checked(NamedValue, pair) for pair in pairs)


@cache
def _shape(message: type) -> tuple[int, list[tuple[int, set[object]]]]:
    hints = list(message.__annotations__.values())
    choices = [get_args(hint) if type(hint) is UnionType else [hint] for hint in hints]
    return len(hints), [
        (position, {get_origin(choice) or choice for choice in choices[position]})
        for position, hint in enumerate(hints)
        if hint not in (object, Any)
    ]
