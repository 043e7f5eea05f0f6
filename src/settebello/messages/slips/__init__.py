"""Recognisers of the slips that any exercise has. Each offers a line, why, and a fix to try."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from settebello.messages.slips import logic, lost_values, sharing, spelling
from settebello.messages.slips.model import Slip
from settebello.program.syntax_tree import Definition, Tree

Recogniser = Callable[[Tree, Definition], Iterator[Slip]]

# These find few lines, so they can look at every function that has run.
TELLING: tuple[Recogniser, ...] = (
    spelling.stray_attribute,
    lost_values.uncalled,
    lost_values.uncreated,
    lost_values.assigned_none,
    lost_values.idle_statements,
    lost_values.missing_self,
    sharing.shared_default,
    sharing.shared_items,
    sharing.changed_in_loop,
    logic.connectives,
)
# These are for the functions already under suspicion.
SEARCHING: tuple[Recogniser, ...] = (
    spelling.stray_text,
    sharing.missing_copy,
    logic.comparisons,
    logic.truth_for_none,
    logic.limits,
    logic.swapped_arguments,
    logic.loops,
    logic.indentation,
)


@lru_cache(maxsize=16)
def everywhere(tree: Tree, recogniser: Recogniser) -> tuple[Slip, ...]:
    return tuple(slip for found in tree.definitions.values() for slip in recogniser(tree, found))
