"""Runs already made, so that only what changed is graded again and a killed run carries on."""

import contextlib
import hashlib
import json
import re
from pathlib import Path

from settebello.files import write_atomically
from settebello.judge import Program, Run, Suite, engine_digest, run_from_json, run_to_json

FORMAT = 1
_ENTRY = re.compile(r"[0-9a-f]{40}\.json")


class RunCache:
    """A file for each run, named by a digest of all that the run depends on.

    With `reuse` off it only writes, so that the next grading starts from fresh runs.
    """

    def __init__(
        self, folder: Path, suite: Suite, seed: int, context: str = "", *, reuse: bool = True
    ) -> None:
        self._folder = folder
        self._reuse = reuse
        self._context = f"{FORMAT} {suite.digest} {seed} {context} {engine_digest()}"
        self._used: set[str] = set()
        self.hits = 0

    def get(self, program: Program) -> Run | None:
        path = self._path(program)
        if not self._reuse:
            return None
        try:
            run = run_from_json(json.loads(path.read_bytes())["run"])
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None  # absent or damaged: grading again mends it
        self.hits += 1
        return run

    def put(self, program: Program, run: Run) -> None:
        entry = {"formato": FORMAT, "run": run_to_json(run)}
        write_atomically(self._path(program), json.dumps(entry))

    def prune(self) -> None:
        """Drop the entries that this grading did not ask for."""
        for path in self._folder.glob("*.json"):
            if _ENTRY.fullmatch(path.name) and path.name not in self._used:
                with contextlib.suppress(OSError):
                    path.unlink()

    def _path(self, program: Program) -> Path:
        digest = hashlib.sha256(
            f"{self._context} {program.digest} {program.cells}".encode()
        ).hexdigest()
        self._used.add(name := f"{digest[:40]}.json")
        return self._folder / name
