"""Whose is what, in the folders and zips that teachers really have."""

import os
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from settebello.errors import UserError
from settebello_docente.archives import zipped
from settebello_docente.demo.editing import signed
from settebello_docente.submissions import Entry, State, Submissions, collect
from settebello_docente.submissions.model import Item
from support.classes import RIGHT, write

HEAD, TAIL = RIGHT[: RIGHT.index("def meta")], RIGHT[RIGHT.index("def meta") :]
CLASS = {"Finti/conti.py": RIGHT, "Fasulli.py": RIGHT, "Posticci.zip": zipped({"conti.py": RIGHT})}
NAMES = ["Fasulli", "Finti", "Posticci"]
SIGNED = {"conti.py": signed(RIGHT, "Finti"), "conti (1).py": signed(RIGHT, "Fasulli")}
REPOSITORY = {"conti.py": RIGHT, "README.md": "", "test_conti.py": "import conti", ".git/x": ""}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def students(path, exercise):
    return [submission.student for submission in collect(path, exercise)]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (CLASS, NAMES),
        (inside("3A", CLASS) | {"__MACOSX/3A/._x": ""}, NAMES),
        (SIGNED, ["Fasulli", "Finti"]),
        ({"conti.py": RIGHT, "Finti.py": RIGHT}, ["conti", "Finti"]),
        ({"conti_a.py": RIGHT, "conti_b.py": RIGHT}, ["conti_a", "conti_b"]),
        ({"Finti.py": RIGHT, "Fasulli.py": HEAD, "Posticci.pdf": ""}, NAMES),
        ({"Finti.py": HEAD, "Fasulli.py": TAIL, "Posticci.pdf": ""}, NAMES),
        (
            {"Finti A..py": RIGHT, "D’Esempio.py": RIGHT, "d'esempio.pdf": ""},
            ["D’Esempio", "Finti A."],
        ),
        (REPOSITORY, ["tutto"]),
        ({"conti.py": f"from parte import *\n{TAIL}", "parte.py": HEAD}, ["tutto"]),
        ({"conti.py": f"from parti.a import *\n{TAIL}", "parti/a.py": HEAD}, ["tutto"]),
        ({"conti.py": RIGHT, "Finti.py": HEAD}, ["conti", "Finti"]),
        ({"src/conti.py": RIGHT, "tests/test_conti.py": ""}, ["tutto"]),
    ],
)
def test_a_folder_and_its_zip_hold_the_same_students(tmp_path, conti, files, expected, packed):
    if packed:
        path = write(tmp_path, {"tutto.zip": zipped(files)}) / "tutto.zip"
    else:
        path = write(tmp_path / "tutto", files)
    assert students(path, conti) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"conti.py": RIGHT, "relazione.pdf": ""},
        {"conti.py": RIGHT, "conti_vecchio.py": RIGHT},
        inside("compito", REPOSITORY),
        {"mio.py": RIGHT, "note.txt": "", "schermata.png": ""},
        {"prima.py": HEAD, "seconda.py": f"from prima import *\n{TAIL}"},
    ],
)
def test_one_students_zip(tmp_path, conti, files):
    write(tmp_path, {"Finti.zip": zipped(files)})
    [submission] = collect(tmp_path / "Finti.zip", conti)
    assert (submission.student, submission.state) == ("Finti", State.GRADED)


def test_a_bad_member_of_a_class_zip_costs_only_its_owner(tmp_path, conti):
    write(tmp_path, {"3A.zip": zipped(CLASS | {"Finti/../../x.py": ""})})
    states = {s.student: s.state for s in collect(tmp_path / "3A.zip", conti)}
    assert states == {"Fasulli": State.GRADED, "Finti": State.REFUSED, "Posticci": State.GRADED}


def test_a_path_that_leaves_a_class_zip_is_nobodys(tmp_path, conti):
    write(tmp_path, {"3A.zip": zipped(CLASS | {"../x.py": RIGHT})})
    states = {s.student: s.state for s in collect(tmp_path / "3A.zip", conti)}
    assert states == dict.fromkeys(NAMES, State.GRADED) | {"(fuori dallo zip)": State.REFUSED}


def test_a_folder_with_only_the_zip_of_the_class(tmp_path, conti):
    assert students(write(tmp_path, {"3A.zip": zipped(CLASS)}), conti) == NAMES


def test_claiming_a_classmates_name_replaces_nobody(tmp_path, conti):
    write(tmp_path, {"Finti.py": RIGHT, "conti (3).py": signed(RIGHT, "FINTI")})
    submissions = list(collect(tmp_path, conti))
    assert {s.student for s in submissions} == {"Finti [Finti.py]", "FINTI [conti (3).py]"}
    assert all("Più consegne" in s.notices[0] for s in submissions)


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_zip_names_without_the_utf8_flag(tmp_path, conti, encoding):
    name = "Niccolò".encode(encoding)
    data = zipped({"X" * len(name) + ".py": RIGHT, "Zeta.py": RIGHT})
    write(tmp_path, {"3A.zip": data.replace(b"X" * len(name), name)})
    assert students(tmp_path / "3A.zip", conti) == ["Niccolò", "Zeta"]


def test_nothing_handed_in_is_a_state(conti):
    [submission] = Submissions([Entry("Finti")], conti)
    assert (submission.state, submission.program) == (State.MISSING, None)


def test_files_are_read_only_when_asked_for(tmp_path, conti):
    submissions = collect(write(tmp_path, CLASS), conti)
    (tmp_path / "Finti/conti.py").write_text(HEAD)
    assert list(submissions)[1].program.files == {"conti.py": HEAD}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_does_not_block(tmp_path, conti):
    os.mkfifo(tmp_path / "Finti.py")
    assert [s.state for s in collect(tmp_path, conti)] == [State.REFUSED]


def test_no_submissions(tmp_path, conti):
    with pytest.raises(UserError, match="nessuna consegna"):
        collect(write(tmp_path, {".DS_Store": "", "elenco.csv": ""}), conti)


def read_zip(data, exercise):
    entry = Entry("Finti", (Item("c.zip", len(data), lambda: bytes(data)),))
    [submission] = Submissions([entry], exercise)
    return submission


def test_a_member_larger_than_it_claims_is_not_expanded(conti):
    data = bytearray(zipped({"conti.py": bytes(20_000_000)}))
    at = data.index(b"PK\1\2") + 24
    data[at : at + 4] = (100).to_bytes(4, "little")
    assert read_zip(data, conti).state is State.UNREADABLE


def test_a_huge_index_is_refused_unparsed(conti):
    index = bytes(9_000_000)
    end = b"PK\5\6" + bytes(8) + len(index).to_bytes(4, "little") + bytes(6)
    assert read_zip(index + end, conti).state is State.REFUSED


def test_a_compression_that_cannot_be_bounded(tmp_path, conti):
    with zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("conti.py", RIGHT)
    assert "compressione" in read_zip((tmp_path / "c.zip").read_bytes(), conti).message


SOUND_ZIP = zipped({"è/conti.py": RIGHT, "b.zip": zipped({"n.ipynb": '{"cells": []}'})})
_PLACES = st.integers(0, len(SOUND_ZIP) - 1)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.tuples(_PLACES, st.integers(0, 3), st.binary(max_size=4)), max_size=5))
def test_fuzzed_zips_give_a_program_or_a_message(conti, edits):
    data = bytearray(SOUND_ZIP)
    for at, removed, inserted in edits:
        data[at : at + (removed or len(inserted))] = inserted
    submission = read_zip(data, conti)
    assert (submission.program is not None) == (submission.state is State.GRADED)
    assert submission.program or submission.message
