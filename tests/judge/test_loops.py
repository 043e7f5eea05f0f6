"""Who gets a short limit, which loops are proved endless, and a submission's total."""

from textwrap import indent

import pytest

from settebello.judge import Cause, Judge, Sandbox, StudentFault
from settebello.judge.allowance import Allowance
from settebello.judge.limits import SHORT_STEPS, TOTAL_SECONDS, TOTAL_WAIT_SECONDS
from settebello.judge.protocol import Loss, Site
from settebello.judge.proxy.faults import failure_for
from support.judging import WASM, failures_of, program_of, suite_of

PREAMBLE = """import itertools, random, time
N = 0
class C:
    k = 0
    def __init__(self): self.n, self.x = 0, []
    def su(self): self.n += 1; return self.n
    def nulla(self): return random.random
def conta(x=[]): x.append(1); return len(x)
def globale():
    global N
    N += 1
    return N
def f():
    n, x, c = 0, [], C()
"""
FIRST_LINE = PREAMBLE.count("\n") + 1


def program_with(body):
    return program_of(f"{PREAMBLE}{indent(body, '    ')}\n    return 1")


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while not x: n += 1; print(f'giro {n}', n)",
        "while n < 5: x.append(n)",
        "while True: c.n += 1; c.x.append(1)",
        "while c.nulla(): x = [n]",
        "while n < 9: n = (n + 1) % 7",
        "while n != 5: n += 2",
        "while n >= 0 and not x: n += 1",
        "while n <= len(x): n = n - 1",
        "while n <= N: print(n); n -= 1",
        "while n < 2000 or not x: n = min(n + 1, 500)",
        "while True:\n try: int('x')\n except: pass",
    ],
)
def test_a_loop_whose_state_repeats_is_stopped_without_waiting_for_the_limit(body):
    with Sandbox(program_with(body)) as box:
        with pytest.raises(StudentFault) as fault:
            box.call("f", cpu_seconds=20)
        assert box._session.connection.trace == ""  # no worker has ended
    failure = fault.value.failure
    assert (failure.cause, failure.place.line) == (Cause.TIME, FIRST_LINE)


@pytest.mark.parametrize(
    "body",
    [
        "while c.su() < 4000: pass",
        "while n != 4000: n += 2",
        "n = 4000\nwhile n > 0: n -= 1",
        "while n >= 0: n += 1; n += -2 * (c.su() > 4000)",
        "while n >= 0 and n < 4000: n += 1",
        "while n >= 0:\n n += 1\n if n == 4000: n = -1",
        "n = 4000\nwhile n > 0: n += 1; n -= 2",
        "while n >= len(x): n += 1; x += [1] * (1 + (len(x) > 4000))",
        "m = -4000\nwhile n >= m: n += 1; m += 2",
        "m = -4000\nwhile m != n: m += 1",
        "while conta() < 4000: pass",
        "while globale() < 4000: pass",
        "while c.k < 4000: C.k += 1",
        "while random.randrange(4000): pass",
        "i = itertools.count()\nwhile next(i) < 4000: pass",
        "y = x\nwhile len(y) < 4000: x.append(1)",
        "g = lambda: n\nwhile g() < 4000: n += 1",
        "while True:\n n += 1\n if n > 4000: break",
        "end = time.monotonic() + 0.02\nwhile time.monotonic() < end: pass",
        "x = [0] * 4000\ntry:\n while True: x.pop()\nexcept IndexError: pass",
        "x = [0] * 4000\ntry:\n while True: print(x.pop())\nexcept IndexError: pass",
        "def g():\n while True: yield 1\nsum(itertools.islice(g(), 4000))",
        "r = random.Random(1)\nwhile r.randrange(4000): pass",
        "".join(f"{' ' * depth}for _ in [1]:\n" for depth in range(15)) + " " * 15 + "pass",
    ],
)
def test_a_long_loop_that_ends_is_left_alone(body):
    with Sandbox(program_with(body)) as box:
        assert box.call("f") == 1


TESTS = """
import pytest
from lavoro import giro, lenta

@pytest.mark.parametrize("n", [-1, -2, -3, -4, 10, 30_000])
def test_giro(n): assert giro(n) == n

def test_lenta(): assert lenta() == 1
"""
WORK = """import time
def lenta():
    end = time.process_time() + 0.3
    while time.process_time() < end: pass
    return 1
def giro(n):
    i = 0
    while i != n:
        try: i += 1
        except: pass
    return i
"""


@pytest.mark.parametrize("isolation", ["processo", WASM])
def test_only_the_loop_that_overran_gets_the_short_limit_which_follows_the_model(isolation):
    with Judge(suite_of(TESTS), workers=1, isolation=isolation) as pool:
        small = "def lenta(): return 1\ndef giro(n):\n for _ in range(n // 10): pass\n return n"
        judge = pool.for_submission(program_of(small))
        run = judge.run(program_of(WORK))
        first, *later = failures = list(failures_of(run).values())
        assert [outcome.passed for outcome in run.outcomes] == [False] * 4 + [True] * 3
        assert {failure.place.line for failure in failures} == {8}
        assert first.message == failure_for(Loss.TIME).message
        assert {failure.message for failure in later} == {failure_for(Loss.AGAIN).message}
        assert (
            failures_of(judge.run(program_of(WORK)))[run.outcomes[0].check.id].message
            == later[0].message
        )


def test_without_a_model_the_short_limit_is_the_least():
    allowance = Allowance()
    allowance.saw_overrun(Site("a.py", "f", 1), lambda function: 0)
    assert allowance.watches() == [(("a.py", "f", 1), SHORT_STEPS)]


def test_a_submission_has_a_total_for_waiting_and_one_for_everything():
    tests = "from lavoro import f\ndef test_a(): f(9)\ndef test_b(): f(0)"
    work = program_of("import threading\ndef f(n):\n for _ in range(n): threading.Event().wait(.4)")
    with Judge(suite_of(tests), workers=1) as pool:
        judge = pool.for_submission()
        judge._allowance.waited_seconds = TOTAL_WAIT_SECONDS
        assert failures_of(judge.run(work)).keys() == {"test_a"}
        assert judge._allowance.waited_seconds > TOTAL_WAIT_SECONDS
        judge._allowance.cpu_seconds = TOTAL_SECONDS
        messages = [failure.message for failure in failures_of(judge.run(work)).values()]
        assert messages == [failure_for(Loss.TOTAL).message] * 2
