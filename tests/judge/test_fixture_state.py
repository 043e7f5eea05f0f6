"""One student's failure inside a fixture never reaches the next student."""

from settebello.judge import Judge, Program, Suite

TEST = """
import pytest
from m import A

@pytest.fixture
def a():
    return A()

def test_a(a):
    assert a.x == 1
"""


def test_a_name_missing_in_a_fixture_fails_only_that_program():
    sources = "class A: x = 1", "y = 1", "class A: x = 1"
    with Judge(Suite("m", ("base",), {"test_base.py": TEST}), workers=1) as judge:
        runs = [judge.run(Program.from_source("m", source)) for source in sources]
    assert [run.outcomes[0].passed for run in runs] == [True, False, True]
