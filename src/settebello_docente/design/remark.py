"""A remark on design, as it is stored and shown."""

from dataclasses import dataclass
from enum import StrEnum

from settebello.judge.model import Place


class Kind(StrEnum):
    REPEATS_PARENT = "ripete_superclasse"
    SKIPS_SUPER = "senza_super"
    COPY = "codice_copiato"
    PRIVATE = "stato_privato"
    TYPE_SWITCH = "scelta_sul_tipo"
    GLOBAL = "stato_globale"
    LONG = "metodo_lungo"


@dataclass(frozen=True)
class Remark:
    """In a notebook, `line` counts within `cell`. `backticks` mark code in `reason`."""

    kind: Kind
    file: str
    line: int
    function: str
    reason: str
    cell: int = 0

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, cell=self.cell)
