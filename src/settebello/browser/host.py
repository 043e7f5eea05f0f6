"""What the page's script offers to Python. web/worker/processes.ts is the other side."""

from collections.abc import Callable
from typing import Protocol


class Process(Protocol):
    """A run of guest.py, in a memory of its own. It works only while `send` lasts."""

    def send(
        self, message: str, on_tick: Callable[[], None], on_question: Callable[[str], str]
    ) -> str:
        """What it wrote. Bytes cross as Latin-1; `on_question` is called if it reads again."""

    def seconds(self) -> float:
        """Its work so far, as the time that a native Python would have taken."""

    def interrupt(self) -> None:
        """Watch where it is for a moment, then kill it."""

    def kill(self) -> None: ...

    def trace(self) -> str: ...

    def emptyFolder(self) -> None: ...

    def remember(self) -> None:
        """Keep its present state for `rewind`, which also brings it back to life."""

    def rewind(self) -> None: ...

    def close(self) -> None: ...


class Host(Protocol):
    def spawn(self) -> Process: ...

    def allow(self, seconds: float) -> None:
        """Raise SIGALRM here once this interpreter has worked so long; 0 cancels."""


# Set by `calls.start`.
host: Host
