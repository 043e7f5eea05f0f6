"""What a game offers to a front end: keys in; a screen and buttons out."""

from typing import Protocol

from settebello.games.canvas import Button, Canvas


class Game(Protocol):
    @property
    def pause(self) -> float:
        """Seconds to show this screen before `advance`; 0 when it is the player's move."""

    def advance(self) -> None: ...

    def press(self, key: str) -> None: ...

    def buttons(self) -> list[Button]: ...

    def draw(self, canvas: Canvas) -> None:
        """Outside a pause, each of the buttons must get its area."""
