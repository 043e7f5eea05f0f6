"""The person at the machine: where keys come from, and who watches the screen."""

from collections import deque

from c64card import petscii
from c64card.errors import C64Error


class Console:
    """Scripted keys and no display. A key is typed only when the program looks for one."""

    def __init__(self, keys: str = "") -> None:
        try:
            self.keys = deque(petscii.encode(keys.replace("\r\n", "\n").replace("\r", "\n")))
        except C64Error as error:
            raise C64Error(f"Tasti: {error}.") from None

    def poll(self) -> int | None:
        """The next key, if one is ready."""
        return self.keys.popleft() if self.keys else None

    def upcoming(self) -> int | None:
        """The key that `poll` would give."""
        return self.keys[0] if self.keys else None

    def wait(self) -> int | None:
        """The next key, for INPUT; None if there will never be another."""
        return self.poll()

    def exhausted(self) -> bool:
        return not self.keys

    def tick(self) -> None:
        """Called about fifty times in each second of the C64's time."""
