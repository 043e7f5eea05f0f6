"""A mistake in a suite stops the grading; nothing that a student does can pass for one."""

import pytest

from settebello.judge import SuiteError
from support.judging import examine, failures_of

WORK = """
def niente(): return []
def parola(): return "ignoto"
def sbaglia(): return ignoto
def importa(): import ignoto
def finge(): raise NameError("name 'x' is not defined", name="x")
def chiama(funzione): funzione()
def ingoia(funzione):
    try: funzione()
    except Exception: pass
"""
PROBE = "from settebello.prove import diagnosi\n@diagnosi('test_a')\ndef sonda(): ignoto"


@pytest.mark.parametrize(
    ("body", "others", "complaint"),
    [
        ("assert ignoto", {}, "test_base.py, riga 2: NameError"),
        ("import aiuti; aiuti.f()", {"aiuti": "def f(): import ignoto"}, "aiuti.py, riga 1: Mod"),
        ("assert False", {"diagnosi": PROBE}, "diagnosi.py, riga 3: NameError"),
        ("assert ingoia(lambda: ignoto)", {}, "test_base.py, riga 2: NameError"),
    ],
)
def test_a_name_that_the_suite_lacks_is_the_suites_fault(body, others, complaint):
    with pytest.raises(SuiteError, match=complaint):
        examine(f"from lavoro import ingoia\ndef test_a(): {body}", WORK, **others)


def test_no_answer_can_pass_for_a_mistake_of_the_suite():
    tests = """
    from lavoro import chiama, finge, importa, niente, sbaglia, parola
    def test_nome(): sbaglia()
    def test_modulo(): importa()
    def test_finto(): finge()
    def test_eval(): eval(parola())
    def test_import_dinamico(): __import__(parola())
    def test_assente(): from lavoro import assente
    def test_locale():
        for ultimo in niente(): pass
        assert ultimo
    def test_chiusura():
        for ultimo in niente(): pass
        (lambda: ultimo)()
    def test_apposta():
        def guasto(): raise ImportError
        chiama(guasto)
    """
    assert len(failures_of(examine(tests, WORK))) == 9
