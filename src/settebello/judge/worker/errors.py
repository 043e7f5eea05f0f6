"""Reading an exception, for the other side to make its like."""

from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

from ..limits import MAX_CHAINED_ERRORS, MAX_ERROR_TEXT
from ..protocol import ErrorState

# What the built-in exceptions keep outside their `__dict__`.
FIELDS = frozenset(
    {"errno", "strerror", "filename", "filename2", "value", "name", "code", "msg", "lineno"}
    | {"encoding", "object", "start", "end", "reason"}
)


def text_of(error: BaseException) -> str:
    try:
        return str.__str__(str(error))[:MAX_ERROR_TEXT]
    except BaseException:
        return ""


def drop_frames(error: BaseException | None) -> None:
    for _ in range(MAX_CHAINED_ERRORS):
        if error is not None:
            BaseException.with_traceback(error, None)
            error = error.__context__


def is_field(cls: type, name: str) -> bool:
    descriptors = (MemberDescriptorType, GetSetDescriptorType)
    return name in FIELDS and type(getattr(cls, name, None)) in descriptors


def state_of(error: BaseException) -> ErrorState:
    fields = {name: getattr(error, name, None) for name in FIELDS if is_field(type(error), name)}
    attributes = {name: value for name, value in fields.items() if value is not None} | vars(error)
    return ErrorState(
        text_of(error),
        tuple(map(_cut, error.args)),
        tuple((name, _cut(value)) for name, value in attributes.items()),
        error.__cause__,
        error.__context__,
        error.__suppress_context__,
    )


def _cut(value: Any) -> Any:
    return value[:MAX_ERROR_TEXT] if type(value) in (str, bytes) else value


def new_error(cls: Any, args: tuple[Any, ...]) -> BaseException:
    """No `__init__` runs: it may want other arguments than those that the error keeps."""
    is_group = issubclass(cls, BaseExceptionGroup)
    error: BaseException = cls.__new__(cls, *args) if is_group else cls.__new__(cls)
    set_on_error(error, "args", args)
    return error


def set_on_error(error: BaseException, name: str, value: object) -> None:
    BaseException.__setattr__(error, name, value)
