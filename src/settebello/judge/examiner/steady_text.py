"""Taking out of a failure what differs from run to run: addresses and temporary folders."""

import re
from dataclasses import replace
from typing import Any, TypeVar, cast

from settebello.judge.model import Call, Failure

_Told = TypeVar("_Told")
_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F]+")
_DESK = re.compile(r"[^\s\"']*[/\\]settebello-[a-z0-9_]{8}[/\\]+scrivania[/\\]+")
_FOLDER = re.compile(r"(?<=[/\\]settebello-)[a-z0-9_]{1,8}")


def steadied(told: _Told) -> _Told:
    return cast(_Told, _steadied(told))


def _steadied(value: Any) -> Any:
    if type(value) is str:
        if " at 0x" in value or "settebello-" in value:
            return _FOLDER.sub("…", _DESK.sub("", _ADDRESS.sub("…", value)))
    elif type(value) is tuple:
        return tuple(map(_steadied, value))
    elif isinstance(value, Failure | Call):
        fields = vars(value).items()
        changed = {name: new for name, old in fields if (new := _steadied(old)) != old}
        return replace(value, **changed) if changed else value
    return value
