"""Who gets which limit, and how much one submission has left. It stops nothing itself.

A place is held to a short limit only after one run of it has used up a full one. A function that
stalls outside any loop is first a suspect: it is watched, under the full limit.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from settebello.judge.limits import (
    CALLS_PER_TEST,
    LAST_WAIT_SECONDS,
    SECONDS_PER_STEP,
    SHORT_SECONDS,
    SHORT_STEPS,
    TEST_SECONDS,
    TIMES_THE_MODEL,
    TOTAL_SECONDS,
    TOTAL_WAIT_SECONDS,
    Limits,
)
from settebello.judge.protocol import EVERY_FUNCTION, Site, Watch


@dataclass
class Allowance:
    """It follows a submission through every run that is made of it."""

    cpu_seconds: float = 0.0
    waited_seconds: float = 0.0
    # The steps that each place which has overrun may still take in one run.
    overruns: dict[Site, int] = field(default_factory=dict)
    suspects: set[Site] = field(default_factory=set)

    @property
    def is_spent(self) -> bool:
        return self.cpu_seconds + self.waited_seconds > TOTAL_SECONDS

    def limits(self, factor: float) -> Limits:
        seconds = TEST_SECONDS * factor
        wait = max(TOTAL_WAIT_SECONDS - self.waited_seconds, LAST_WAIT_SECONDS)
        short = tuple(
            (site, factor * max(SHORT_SECONDS, steps * SECONDS_PER_STEP))
            for site, steps in self.overruns.items()
        )
        return Limits(seconds, seconds, int(CALLS_PER_TEST * factor), wait, short)

    def watches(self) -> list[Watch]:
        """Only a loop's steps are counted: a whole function's would include slow, right callees."""
        steps = {site: steps if site.loop else 0 for site, steps in self.overruns.items()}
        return [(tuple(site), n) for site, n in (dict.fromkeys(self.suspects, 0) | steps).items()]

    def saw_overrun(self, site: Site, model_steps: Callable[[str], int]) -> None:
        if site not in self.overruns:
            self.overruns[site] = max(SHORT_STEPS, TIMES_THE_MODEL * model_steps(site.function))
            self.suspects.clear()

    def saw_stall(self, functions: Iterable[str]) -> None:
        """`functions` were on the stack. Not every worker can tell which."""
        self.suspects |= {Site("", name, 0) for name in functions} or {EVERY_FUNCTION}
