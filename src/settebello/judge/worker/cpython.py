"""All that the judge uses of CPython beyond its documented interface."""

import sys
from functools import lru_cache
from json.encoder import c_make_encoder, encode_basestring_ascii  # type: ignore[attr-defined]
from types import CodeType
from typing import Any

# Made once: JSONEncoder.encode makes one each time, which costs more than a short message.
_encode = c_make_encoder(None, str, encode_basestring_ascii, None, ":", ",", False, False, True)


def to_json(message: object) -> str:
    return "".join(_encode(message, 0))


def references_to_first(holder: list[Any]) -> int:
    return sys.getrefcount(holder[0])


# Measured, since what the count includes differs between versions.
HELD_BY_NOTHING_ELSE = references_to_first([[]])


def compile_dataclass_methods_once() -> None:
    """Each test makes the student's dataclasses again, and compiling is most of what that costs."""
    import dataclasses

    @lru_cache(maxsize=256)
    def compiled(source: str) -> CodeType:
        return compile(source, "<string>", "exec", dont_inherit=True)

    vars(dataclasses)["exec"] = lambda source, *scopes: exec(compiled(source), *scopes)


def real_python() -> str:
    """A virtual environment's python.exe only starts the real one, which a job would forbid."""
    return getattr(sys, "_base_executable", sys.executable)
