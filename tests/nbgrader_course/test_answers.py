"""Finding the written answer, however the student's editor treated the notebook."""

import json
import zipfile

import pytest

from settebello.exercises import find_exercise
from settebello_docente.nbgrader_course.answers import written_answers
from settebello_docente.nbgrader_course.notebooks import ANSWER_STUB
from settebello_docente.submissions import Entry
from settebello_docente.submissions.disk import disk_item
from settebello_docente.submissions.reader import Reader

RELEASED = {"domanda": "## Perché?", "risposta": ANSWER_STUB}
QUESTION = {"cell_type": "markdown", "id": "domanda", "source": "## Perché?"}
STUB = {"cell_type": "markdown", "id": "risposta", "source": ANSWER_STUB}
BARE = {"cell_type": "markdown", "source": ["Così ", "è."]}


def answer_in(folder):
    reader = Reader(find_exercise("blackjack"), with_writings=True)
    return written_answers(reader.read(Entry("Ada", (disk_item(folder),))), RELEASED).get(
        "risposta"
    )


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ([QUESTION, STUB], None),
        ([BARE, QUESTION, STUB], None),
        ([QUESTION, STUB | {"source": f"{ANSWER_STUB}\nCosì è."}], "Così è."),
        ([QUESTION, STUB, BARE], "Così è."),
        ([QUESTION, STUB | {"cell_type": "code", "source": "Così è."}], "Così è."),
        ([QUESTION | {"id": "a1"}, BARE], "Così è."),
        ([BARE | {"metadata": {"nbgrader": {"grade_id": "risposta"}}}], "Così è."),
        ([{"source": 3}, None], None),
    ],
)
def test_the_answer_is_what_the_student_wrote_below_the_question(tmp_path, cells, answer):
    (tmp_path / "mio.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    assert answer_in(tmp_path) == answer


def test_a_text_file_counts_even_in_a_zip_beside_a_damaged_notebook(tmp_path):
    with zipfile.ZipFile(tmp_path / "ada.zip", "w") as archive:
        archive.writestr("compito/Risposta.TXT", "Così è.\r\n".encode("utf-16"))
        archive.writestr("compito/blackjack.ipynb", '{"cells": [')
    assert answer_in(tmp_path) == "Così è."
