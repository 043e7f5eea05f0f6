"""Runs as JSON, for caches."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from settebello.judge.model import Check, Failure, Outcome, Run

if TYPE_CHECKING:
    from cattrs import Converter

_Pair = tuple[Check, Failure | None]


def run_to_json(run: Run) -> dict[str, Any]:
    data: dict[str, Any] = _converter().unstructure(run)
    return data


def run_from_json(data: dict[str, Any]) -> Run:
    return _converter().structure(data, Run)


@cache
def _converter() -> "Converter":
    import cattrs  # slow to import, and neither `prova` nor an examiner needs it

    converter = cattrs.Converter(
        unstruct_collection_overrides={Sequence: list, tuple: list}, detailed_validation=False
    )
    # An outcome is stored as a pair.
    converter.register_unstructure_hook(
        Outcome, lambda o: [converter.unstructure(o.check), converter.unstructure(o.failure)]
    )
    pair = converter.get_structure_hook(_Pair)
    converter.register_structure_hook(Outcome, lambda data, _: Outcome(*pair(data, _Pair)))
    return converter
