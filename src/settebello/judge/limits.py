"""Every limit that the judge sets. Workers load this file too: standard library only."""

from typing import NamedTuple

_MB = 1024 * 1024


class Limits(NamedTuple):
    """CPU seconds for a whole test and for any one call, and how many calls a test may make."""

    test: float
    call: float
    calls: int
    # Seconds without using CPU, in the whole test.
    wait: float = float("inf")
    # CPU seconds for one run of each place that has already overrun.
    short: tuple[tuple[tuple[str, str, int], float], ...] = ()


# The student's time. It is CPU time, so a busy machine changes no verdict.
TEST_SECONDS = 2.0
CALLS_PER_TEST = 20_000
SECONDS_PER_BATCH_STEP = 0.0005
LOADING = Limits(test=3.0, call=3.0, calls=CALLS_PER_TEST)
LOADING_AGAIN = LOADING._replace(call=1.0)
# A test that runs out of time during a shorter call was slow, and not stuck.
LONG_CALL_SECONDS = 0.2

# One submission, with all its reruns. The tests' own limits add up to less in our suites.
TOTAL_SECONDS = 240.0
TOTAL_WAIT_SECONDS = 20.0
# What each test may still wait after that, so that those which do not wait keep their points.
LAST_WAIT_SECONDS = 1.0

# A loop or function has overrun when one run of it took this share of a full limit.
OVERRUN_SHARE = 0.8
# Its short limit. Steps are counted from inside; seconds stop what takes no steps.
SHORT_STEPS = 40_000
TIMES_THE_MODEL = 100
SHORT_SECONDS = 0.1
SECONDS_PER_STEP = 2e-6

# For runs that earn nothing: diagnosis probes, and programs of our own making.
HASTY_CALL_SECONDS = 0.2
HASTY_CALLS = 5_000
MAX_PROBE_TIMEOUTS = 6
# A second run of a test that hung, only to find the line (Windows and WebAssembly).
LOCATING = Limits(test=TEST_SECONDS, call=0.4, calls=HASTY_CALLS)
LOCATED_TESTS = 3

# How long a call that timed out is watched, to see which loop it stays in.
LOOP_WATCH_SECONDS = 0.04

# The pause before each attempt at a run that the machine may have spoilt.
ATTEMPT_PAUSES = (0.0, 0.0, 0.3)

# Wall-clock time, for a worker that waits and so uses no CPU.
WATCHDOG_TICK_SECONDS = 0.02
BLOCKED_SECONDS = 1.0
BACKSTOP_SECONDS = 10.0
BACKSTOP_FACTOR = 15

# The worker's process.
MEMORY_BYTES = 256 * _MB
FILE_BYTES = 32 * _MB
SCRATCH_BYTES = 40 * _MB
OPEN_FILES = 64
RECURSION_LIMIT = 1000
INPUT_ATTEMPTS = 50

# A WebAssembly worker gets this many seconds for each of the limits' own. Its host process
# needs memory beyond the worker's.
WASM_SLOWNESS = 2.5
WASM_HOST_MEMORY_BYTES = 1024 * _MB

# What may cross from a worker.
MAX_MESSAGE_BYTES = 4 * _MB
MAX_BYTES_PER_TEST = 16 * _MB
MAX_DEPTH = 40
MAX_ITEMS = 200_000
# Low, because keys crafted to collide make a dict or set quadratic to build.
MAX_KEYS = 5_000
# Of a Decimal, a Fraction or a range's bounds; and of a path, or the name of a time zone.
MAX_DIGITS = 4_000
MAX_NAME_LENGTH = 4_096
# Of an exception: each of its texts, and how many others it may bring as cause or context.
MAX_ERROR_TEXT = 20_000
MAX_CHAINED_ERRORS = 5
# An iterator runs no further than the test asks, until it has given this many items.
READ_AHEAD_AFTER = 1_000
READ_AHEAD_ITEMS = 100
MAX_CLASSES = 500
MAX_MEMBERS = 500
MAX_PREFETCHED_TEXT = 200
MAX_PREFETCHED_ITEMS = 12
MAX_PREFETCHED_READS = 10
MAX_FOOTPRINTS = 2_000
MAX_CALLBACK_DEPTH = 20
MAX_OUTPUT_PER_TEST = 16_000
# When the test reads it.
MAX_HEARD_OUTPUT = 500_000
MAX_SHARED_FILES = 2_000
MAX_KEPT_OUTPUT = 2_000
TRACE_TAIL_BYTES = 32_000
RECENT_TRACE_BYTES = 4_000

# Top-level statements: those that fail, those that hang, and those that the student is told of.
MAX_PROBLEMS = 20
MAX_SKIPPED = 12
MAX_NOTICES = 10

# The examiner's process: a student's answer can drive a test's own code too far.
EXAMINER_MEMORY_BYTES = 2048 * _MB
# Stacks count against that memory, and a test may start a thousand threads.
EXAMINER_STACK_BYTES = _MB
COLLECTION_SECONDS = 30.0
# The least CPU time that a test's own code gets before the Judge stops it.
OWN_SECONDS = 1.5
