"""The judge: tests run in a trusted process, student code in a confined one."""

import hashlib
import sys
from functools import cache
from pathlib import Path

from settebello.exercises.model import Suite
from settebello.judge.boundary.faults import StudentFault
from settebello.judge.model import Cause, Check, Failure, Outcome, Place, Run, SuiteError
from settebello.judge.pool import Judge
from settebello.judge.protections import protections
from settebello.judge.sandbox import Sandbox
from settebello.judge.serial import run_from_json, run_to_json
from settebello.program.model import Program

__all__ = [
    "Cause",
    "Check",
    "Failure",
    "Judge",
    "Outcome",
    "Place",
    "Program",
    "Run",
    "Sandbox",
    "StudentFault",
    "Suite",
    "SuiteError",
    "engine_digest",
    "protections",
    "run_from_json",
    "run_to_json",
]


@cache
def engine_digest() -> str:
    """Changes with anything but the program, the suite and the seed that can change a Run."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(f"{sys.platform} {sys.version_info[:2]}".encode())
    for pattern in ("judge/**/*.py", "messages/*.py", "prove.py"):
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()
