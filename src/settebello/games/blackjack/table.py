"""The table, as the student's code reports it."""

from dataclasses import dataclass

from settebello.games.canvas import Card


@dataclass(frozen=True)
class TableState:
    phase: str
    dealer: list[Card]  # only the cards that are face up
    hidden: int
    dealer_score: int
    dealer_steps: list[int]  # the dealer's score before each card drawn
    player: list[Card]
    player_score: int
    outcome: str
    chips: int
    bet: int
    actions: list[str]
