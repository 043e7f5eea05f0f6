"""Where things go in a plot: a column for each assignment, and marks from 0 to the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from settebello_docente.progress.paths import Stage

_Item = TypeVar("_Item")
_LEFT, _ABOVE, _BELOW = 26, 16, 20


@dataclass(frozen=True)
class Plot:
    width: int
    height: int
    columns: int

    @property
    def column(self) -> float:
        return (self.width - _LEFT) / self.columns

    def x(self, stage: Stage, across: float = 0.5) -> float:
        return round(_LEFT + self.column * (stage.number - 1 + across), 1)

    def y(self, share: float) -> float:
        return round(_ABOVE + (self.height - _ABOVE - _BELOW) * (1 - min(share, 1)), 1)

    def spread(self, stage: Stage, items: Sequence[_Item]) -> list[tuple[float, _Item]]:
        """Evenly over the middle of the stage's column."""
        if len(items) == 1:
            return [(self.x(stage), items[0])]
        gaps = len(items) - 1
        return [(self.x(stage, 0.2 + 0.6 * n / gaps), item) for n, item in enumerate(items)]
