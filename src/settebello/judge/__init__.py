"""The judge: tests run in a trusted process, student code in a confined one.

pool.py      Judge: hands each program to an idle examiner (examiner_process.py)
examiner/    the trusted process: holds the suite, runs each test, words each failure
proxy/       what a test holds in place of the student's objects, and the log of its calls
process/     starts, measures and stops workers
worker/      the confined process: loads the student's code and carries out requests
wasm/        the same worker inside WebAssembly; isolation.py chooses between the two
protocol.py  the messages between proxy and worker; limits.py, every limit
sandbox.py   proxy and worker with no suite, for games and tournaments
"""

from settebello.exercises.model import Suite
from settebello.judge.digest import engine_digest
from settebello.judge.model import Cause, Check, Failure, Outcome, Place, Run, SuiteError
from settebello.judge.pool import Judge
from settebello.judge.protections import protections
from settebello.judge.proxy.faults import StudentFault
from settebello.judge.run_json import run_from_json, run_to_json
from settebello.judge.sandbox import Sandbox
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
