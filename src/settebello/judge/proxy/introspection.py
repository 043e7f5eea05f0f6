"""What `inspect`, `dataclasses` and `typing` read in the student's classes and functions.

Those libraries evaluate annotations and paste field names into source, so both are checked.
"""

import copy
import dataclasses
import inspect
from collections import UserString
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from settebello.judge.limits import MAX_MEMBERS
from settebello.judge.protocol import WireError, named_values
from settebello.judge.worker.specials import SPECIAL

# No other, since libraries act on what they find: NumPy takes `__array_interface__` as an address.
_READABLE = SPECIAL | {
    f"__{name}__"
    for name in """
        name qualname doc module version author all slots members match_args abstractmethods
        isabstractmethod func self wrapped code defaults kwdefaults origin args orig_bases
        dataclass_params post_init getattr del get set set_name
    """.split()  # noqa: SIM905
}
_FIELD_SETTINGS = frozenset(
    {"type", "default", "default_factory", "init", "repr", "hash", "compare", "kw_only", "metadata"}
)


@dataclasses.dataclass
class _Sample:
    field: object


def special_attribute(session: Any, owner: object, name: str) -> Any:
    if name == "__annotations__":
        return _inert_annotations(session.read(owner, name))
    if name == "__signature__" and callable(owner):
        return _signature(*session.request_a(tuple, "signature", owner))
    if name == "__dataclass_fields__":
        for fields in session.request_a(tuple, "fields", owner):
            return {name: _field(name, settings) for name, settings in named_values(fields).items()}
    if name in _READABLE:
        return session.read(owner, name)
    raise AttributeError(name)


def members(session: Any, cls: type) -> Mapping[str, Any]:
    found = named_values(session.request_a(tuple, "members", cls)[:MAX_MEMBERS])
    if "__annotations__" in found:
        found["__annotations__"] = _inert_annotations(found["__annotations__"])
    return MappingProxyType(found)


def _inert(annotation: object) -> object:
    """A text that is more than a name still equals that text, but nothing evaluates it."""
    if isinstance(annotation, str):
        text = str.__str__(annotation)
        return text if text.isidentifier() else UserString(text)
    return annotation


def _inert_annotations(annotations: object) -> dict[str, object]:
    pairs = annotations.items() if type(annotations) is dict else ()
    return {name: _inert(annotation) for name, annotation in pairs}


def _signature(returned: Any, parameters: Any) -> inspect.Signature:
    def given(value: Any) -> Any:
        return value[0] if value else inspect.Signature.empty

    return inspect.Signature(
        [
            inspect.Parameter(name, kind, default=given(default), annotation=given(annotation))
            for name, kind, default, annotation in parameters[:MAX_MEMBERS]
        ],
        return_annotation=given(returned),
    )


def _field(name: str, settings: Any) -> Any:
    if not name.isidentifier():
        raise WireError("bad field")
    field = copy.copy(dataclasses.fields(_Sample)[0])
    field.name = name
    for setting, value in named_values(settings).items():
        if setting in _FIELD_SETTINGS:
            setattr(field, setting, value)
    return field
