"""One program in a sandbox, carrying out cases."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from cattrs import Converter

from settebello.judge import Program, Sandbox, StudentFault
from settebello_docente.oral.probes import INSIDE

_ENTRY = "_settebello_orale"
_CPU_SECONDS = 1.0
# After each of these the worker starts again, which takes far longer than a case.
_MOST_FAULTS = 3
_converter = Converter(detailed_validation=False)


@dataclass(frozen=True)
class Report:
    """What one step did. All of it is the student's word."""

    shown: str
    essence: Any
    # The exception's class and its ancestors.
    errors: tuple[str, ...]
    events: tuple[tuple[int, str], ...] = field(compare=False)
    # By expression, such as `mano.carte`: its text and its essence.
    state: Mapping[str, tuple[str, Any]]


class Bench:
    def __init__(self, program: Program, isolation: str, seed: int) -> None:
        self._program, self._isolation, self._seed = program, isolation, seed
        self._box: Sandbox | None = None
        self._faults = 0

    def run(self, steps: Sequence[str], watched: Sequence[str] = ()) -> list[Report]:
        """On fresh modules. It stops short of a step that meets chance; after a fault, at once."""
        if self._faults >= _MOST_FAULTS:
            return []
        if not self._box:
            self._box = Sandbox(self._program, adapter=_adapter(), isolation=self._isolation)
        arguments = self._program.module, json.dumps([steps, watched])
        try:
            self._box.reset(self._seed)
            packed = self._box.call("carry_out", *arguments, cpu_seconds=_CPU_SECONDS)
            reports = json.loads(packed)[: len(steps)]
            return [_converter.structure_attrs_fromtuple(each, Report) for each in reports]
        except (StudentFault, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            self._faults += 1
            return []

    def close(self) -> None:
        if self._box:
            self._box.close()


@cache
def _adapter() -> Program:
    inside = files(__package__).joinpath("inside.py").read_text(encoding="utf-8")
    return Program(_ENTRY, {f"{INSIDE}.py": inside, f"{_ENTRY}.py": f"from {INSIDE} import *"})
