from settebello_docente.oral.cases import recorded_cases
from support.judging import program_of, suite_of


def test_a_call_given_nothing_but_none_is_no_case():
    suite = suite_of("""
        from lavoro import primo

        def test_scritto():
            primo(None, None)

        def test_primo():
            assert primo(3, None) == 3
    """)
    cases = recorded_cases(suite, program_of("def primo(a, b): return a"), 0, "processo")
    assert [case.steps for case in cases] == [("primo(3, None)",)]
