"""What the helpers of `settebello.prove` know about the test that is running."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

MARKERS = (
    "aggiunta: the test does not count where the rule prove_aggiunte is off",
    "dipende(*prove): a failure is shown as the consequence of these tests' failure",
    "peso(n): the test's weight within its level",
    "rischio(p): the chance that the test fails right work, through bad luck",
    "tempo(n): multiplies the test's CPU limit",
)


class TestContext:
    """A test under plain pytest. The judge overrides what involves the boundary."""

    def __init__(
        self, seed: int = 0, test_name: str = "", findings: dict[object, Any] | None = None
    ) -> None:
        self.seed = seed
        self.test_name = test_name
        # What helpers remember: for this test, and for the whole submission.
        self.groundwork: dict[object, Any] = {}
        self.findings = {} if findings is None else findings

    @property
    def student_seed(self) -> int:
        """Hashed, so that the student's `random` never runs in step with the test's cases."""
        digest = hashlib.sha256(f"studente:{self.seed}:{self.test_name}".encode()).digest()
        return int.from_bytes(digest[:6])

    def batch(self, function: Callable[[Any], Any], cases: list[Any]) -> list[Any]:
        return [function(case) for case in cases]

    def unseen(self) -> AbstractContextManager[None]:
        return nullcontext()

    def calls_made(self) -> int:
        return 0

    def show_calls(self, calls: slice | None) -> None:
        """Choose which of the calls made a failure will show."""

    def show_no_later_calls(self) -> None:
        """The test has failed, and what follows only tidies up."""


current = TestContext()
