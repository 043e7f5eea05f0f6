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


def test_a_further_group_runs_whole_but_only_if_nothing_has_failed():
    program = program_of("def doppio(n): return n * n")
    with Judge(suite_of(TESTS), workers=1) as judge:

        def passed(first, *then):
            return judge.passes(program, [first], stop_at_failure=True, then=then)

        assert passed("test_uno", ["test_due"]) == set()
        assert passed("test_zero", [], ["test_uno", "test_due"]) == {"test_zero", "test_due"}
        assert passed("test_zero", ["test_uno"], ["test_due"]) == {"test_zero"}


def test_nothing_that_a_rerun_keeps_reaches_a_later_run():
    hoarder = program_of(
        """
        import builtins, os

        def doppio(n):
            remembers = os.path.exists("appunti") or hasattr(builtins, "appunti")
            builtins.appunti = open("appunti", "w").close()
            return -1 if remembers else 2 * n
        """
    )
    with Judge(suite_of(TESTS), workers=1) as judge:
        submission = judge.for_submission()
        assert submission.passes(hoarder, ["test_zero", "test_uno"]) == {"test_zero"}
        assert submission.passes(hoarder, ["test_uno"]) == {"test_uno"}
        assert submission.run(hoarder).outcomes[0].passed
