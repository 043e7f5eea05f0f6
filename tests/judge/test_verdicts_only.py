"""Running some tests again, for their verdicts alone."""

from settebello.judge import Judge
from support.judging import program_of, suite_of

TESTS = """
    from lavoro import doppio
    def test_zero(): assert doppio(0) == 0
    def test_uno(): assert doppio(1) == 2
    def test_due(): assert doppio(2) == 4
"""


def test_only_the_named_tests_run_and_in_their_order():
    program = program_of("def doppio(n): return n * n")
    with Judge(suite_of(TESTS), workers=1) as judge:
        assert judge.passes(program, ["test_uno", "test_due"]) == {"test_due"}
        order = ["test_due", "test_uno", "test_zero"]
        assert judge.passes(program, order, stop_at_failure=True) == {"test_due"}
