"""Moodle's worksheet, there and back."""

import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from settebello_docente.grading.results import Override, Results, StudentResult
from settebello_docente.grading.settings import Settings
from settebello_docente.platforms.files import exported_files
from settebello_docente.roster.moodle_worksheet import read_worksheet
from settebello_docente.submissions.model import Identity
from support.school import as_csv, worksheet_rows

PEOPLE = {7: "Nicolo\u0300  Finti", 8: "Sara Assenti"}
PIECES = [*' ",;\t\n\r\\=-+@x\xa0\u200b\x1b', "\r\n", "e\u0300", "<p>", '" ,', "# "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


def returned(folder, data, comment="", **more):
    (path := folder / "foglio.csv").write_bytes(data)
    override, identity = Override(7.5, comment), Identity(moodle_id="7")
    student = StudentResult("Finti", override=override, identity=identity, **more)
    results = Results("conti", "Conti", "", Settings(), (), (), (student,))
    files, lines = exported_files(results, folder, read_worksheet(path), None)
    text = files["moodle-voti.csv"].decode("utf-8-sig")
    # Moodle trims the file before it reads it.
    return list(csv.reader(io.StringIO(text.strip(), newline=""))), "\n".join(lines)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(TEXTS, TEXTS, st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
@example("A" * 200_000, "- bene ", csv.QUOTE_MINIMAL)
@example(' "a" ,\r\n"b" \n', "=1+1", csv.QUOTE_MINIMAL)
def test_cells_that_we_do_not_fill_go_back_as_they_came(tmp_path_factory, text, comment, quoting):
    rows = worksheet_rows(PEOPLE)
    rows[0] = [*rows[0][:4], "Maximum Grade", *rows[0][5:]]
    for row in rows[1:]:
        row[2], row[7] = text, comment
    data = as_csv(rows, encoding="utf-8-sig", quoting=quoting)
    rows[1][3] = "75"
    assert returned(tmp_path_factory.mktemp("moodle"), data)[0] == rows


@pytest.mark.parametrize("highest", ["10", "10,0", "10,00", "10,000", "10,0000", "10,00000"])
def test_every_number_of_decimals_that_moodle_offers(tmp_path, highest):
    rows = worksheet_rows(PEOPLE, highest)
    rows[1][3] = "7,500"
    filled, said = returned(tmp_path, as_csv(rows))
    assert filled[1][3:5] == ["7.5", highest]
    assert "aveva" not in said


def test_the_teacher_is_told_of_the_box_without_which_moodle_skips_rows(tmp_path):
    assert "prima volta, spunta la casella" in returned(tmp_path, as_csv(worksheet_rows(PEOPLE)))[1]


def test_a_comment_cannot_escape_phps_closing_quote(tmp_path):
    filled, _ = returned(tmp_path, as_csv(worksheet_rows(PEOPLE)), "vedi C:\\")
    assert filled[1][7] == "vedi C:&#92;"


def test_a_provisional_mark_stays_out(tmp_path):
    rows = worksheet_rows(PEOPLE)
    filled, said = returned(tmp_path, as_csv(rows), provisional="manca la domanda")
    assert filled == rows
    assert "provvisorio" in said
