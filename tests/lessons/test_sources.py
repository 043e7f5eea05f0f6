"""The lessons as they are committed."""

import ast
import re

import nbformat
import pytest

from settebello.exercises import LEVELS, find_exercise, list_exercises
from support.lessons import LESSONS, read


def test_there_is_a_lesson_for_each_level_in_order_then_one_on_card():
    topics = [f"{game}-{level}" for game in ("blackjack", "scopa") for level in LEVELS]
    assert [f"{n:02}-{topic}" for n, topic in enumerate([*topics, "card-e-basic"], 1)] == LESSONS


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_valid_and_has_no_outputs(lesson):
    notebook = read(lesson)
    nbformat.validate(notebook)
    assert notebook.cells[0].source.startswith(f"# {int(lesson[:2])}. ")
    assert "widgets" not in notebook.metadata
    assert [c.id for c in notebook.cells if c.get("outputs") or c.get("execution_count")] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_prediction_has_a_cell_to_run_and_a_folded_explanation(lesson):
    cells = read(lesson).cells
    asked = [index for index, cell in enumerate(cells) if "### Prevedi" in cell.source]
    assert len(asked) >= 2
    for index in asked:
        assert cells[index + 1].cell_type == "code"
        assert cells[index + 2].source.startswith("<details>")


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_first_cell_begins_the_lesson(lesson):
    assert "\ninizia()" in read(lesson).cells[1].source


@pytest.mark.parametrize("lesson", LESSONS[:8])
def test_a_lesson_ends_by_checking_its_own_level(lesson):
    _, game, level = lesson.split("-")
    assert level in [each.name for each in find_exercise(game).levels]
    assert read(lesson).cells[-1].source.endswith(f'controlla("{game}", "{level}")')


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_example_is_a_class_or_function_that_the_student_must_write(lesson):
    """Copied passages are looked for in the whole kit, by tests/kit."""
    assigned = {
        node.name
        for exercise in list_exercises()
        for node in ast.parse(exercise.skeleton.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
    }
    text = "\n".join(cell.source for cell in read(lesson).cells)
    assert assigned & set(re.findall(r"^(?:class|def) (\w+)", text, re.M)) == set()
