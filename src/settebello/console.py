"""The terminal. Markup is off, because names and messages are other people's text."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from settebello.text import one_line

_bar_shown = threading.Lock()

if TYPE_CHECKING:
    from rich.console import Console


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields the function that moves the bar on by so many steps. One bar shows at a time."""
    if not sys.stderr.isatty() or not _bar_shown.acquire(blocking=False):
        yield lambda steps: None
        return
    try:
        with _bar(label, total) as advance:
            yield advance
    finally:
        _bar_shown.release()


@contextmanager
def _bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich import progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task(one_line(label), total=total)
        yield lambda steps: bar.advance(task, steps)
