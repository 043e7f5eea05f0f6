"""Each error, made in a real exercise, is explained at the line that has to change."""

from contextlib import ExitStack
from functools import cache

import pytest

from settebello.exercises import find_exercise, list_exercises
from settebello.feedback.assessment import assess
from settebello.judge import Judge, Program
from settebello.messages import explain_error, explain_syntax
from settebello.messages.slips import TELLING, everywhere
from settebello.messages.slips.model import EVIDENT
from settebello.practice.progress import Progress
from settebello.program.syntax_tree import Tree
from support.beginner_errors import RUNTIME, SYNTAX, solved


def sure_slips(source):
    tree = Tree(source)
    return [s for kind in TELLING for s in everywhere(tree, kind) if s.odds >= EVIDENT]


@pytest.fixture(scope="module")
def next_step():
    with ExitStack() as judges:

        @cache
        def judge_of(name):
            return judges.enter_context(Judge(find_exercise(name).public_suite(), workers=1))

        def check(name, source):
            program = Program.from_source(name, source)
            return Progress.of(
                find_exercise(name), program, assess(judge_of(name), program, find_exercise(name))
            ).next_step

        yield check


@pytest.mark.parametrize("slip", SYNTAX + RUNTIME, ids=lambda slip: slip.name)
def test_explained_at_the_right_line(next_step, slip):
    source = slip.source()
    step = next_step(slip.exercise, source)
    assert slip.says in step.failure.message
    assert slip.line in source.split("\n")[step.excerpt.marked[0] - 1]


def test_a_wrong_answer_points_to_the_method_that_gave_it(next_step):
    step = next_step("blackjack", solved("blackjack").replace("<= 16", "<= 15"))
    assert step.failure.place.function == "Banco.vuole_carta"


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("", "vuoto"),
        ("x = 1\0", "caratteri nulli"),
        ("if 1 > 2:\n  class Carta: ...", "inizio riga"),
    ],
    ids=["empty", "nul", "indented"],
)
def test_a_file_with_nothing_to_test_says_why(next_step, source, says):
    assert says in next_step("blackjack", source).failure.message


def test_right_solutions_have_no_slip():
    for exercise in list_exercises():
        for path in exercise.solution_dir.rglob("*.py"):
            assert not sure_slips(path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize(
    "body",
    [
        "return (\n            self.a == 1\n        )",
        "return self.a or \\\n            self.a == 1",
        "return self.totale",
        'return {"x": self.conta}',
        '"""self.a == 1\n        self.conta\n        """',
        "self.a = 1  # self.a == 1",
    ],
)
def test_legitimate_lines_are_not_slips(body):
    source = (
        "class A:\n    @property\n    def totale(self):\n        return 1\n"
        f"    def conta(self):\n        {body}\n"
    )
    assert not sure_slips(source)


def test_unknown_errors_still_get_a_sentence():
    assert explain_error("OverflowError", "{0}", "") == (
        "Il codice solleva OverflowError dove non dovrebbe: {0}",
        None,
    )
    assert "non capisce questa riga" in explain_syntax("SyntaxError", "invalid syntax", "a b")
