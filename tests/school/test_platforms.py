"""Downloads from Moodle, Canvas and Google Classroom."""

import pytest

from settebello_docente.archives import zipped
from settebello_docente.demo.editing import signed
from settebello_docente.submissions import State, collect
from support.classes import RIGHT, write

HEAD, TAIL = RIGHT[: RIGHT.index("def meta")], RIGHT[RIGHT.index("def meta") :]
MAIN = f"from parte import *\n{TAIL}"
PACKINGS = {
    "zip": lambda files: {"giù.zip": zipped(files)},
    "unzipped": lambda files: {f"giù/{name}": data for name, data in files.items()},
    "wrapped": lambda files: {f"giù/3A/Compito/{name}": data for name, data in files.items()},
    "beside a roster": lambda files: {"giù/a.zip": zipped(files), "giù/elenco.csv": ""},
}


@pytest.fixture(params=PACKINGS)
def download(request, tmp_path, conti):
    def read(files):
        (path,) = write(tmp_path, PACKINGS[request.param](files)).iterdir()
        return {submission.student: submission for submission in collect(path, conti)}

    return read


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(download, joint):
    found = download(
        {
            f"Zoe De Finti_7_assignsubmission_file{joint}conti.py": MAIN,
            f"Zoe De Finti_7_assignsubmission_file{joint}parte.py": HEAD,
            f"Zoe De Finti_7_assignsubmission_onlinetext{joint}onlinetext.html": "<p>ecco",
            f"Anna Posticci_8_assignsubmission_file{joint}conti.py": signed(RIGHT, "Altro"),
            f"Anna Posticci_9_assignsubmission_file{joint}note.md": "",
        }
    )
    assert [(name, s.identity.moodle_id, s.state) for name, s in found.items()] == [
        ("Zoe De Finti", "7", State.GRADED),
        ("Anna Posticci [8]", "8", State.GRADED),
        ("Anna Posticci [9]", "9", State.WRONG_FORMAT),
    ]
    assert set(found["Zoe De Finti"].program.files) == {"conti.py", "parte.py"}


def test_moodle_with_a_single_submission(download):
    assert list(download({"Anna Finti_7_assignsubmission_file/conti.py": RIGHT})) == ["Anna Finti"]


def test_canvas(download):
    found = download(
        {
            "definti_LATE_11_501_conti-2.py": MAIN,
            "definti_LATE_11_502_parte-1.py": HEAD,
            "desempionicolò_12_503_mio_1_2.py": signed(RIGHT, "Nicolò D'Esempio"),
            "fasulliomar_13_504_conti.py": signed(RIGHT, "Posticci Mei"),
            "posticcimei_14_text.html": "",
            "anon_aB3x9_505_conti.py": RIGHT,
        }
    )
    assert list(found) == [
        "anon_aB3x9",
        "definti",
        "D'Esempio Nicolò",
        "fasulliomar",
        "posticcimei",
    ]
    assert set(found["definti"].program.files) == {"conti.py", "parte.py"}
    assert [name for name, s in found.items() if "ritardo" in str(s.notices)] == ["definti"]
    assert found["posticcimei"].state is State.WRONG_FORMAT


def test_classroom_files_with_one_name_are_not_one_student(download):
    found = download(
        {
            "conti.py": signed(RIGHT, "Finti Anna"),
            "conti.py.txt": signed(RIGHT, "Fasulli Omar"),
            "conti(1).py": RIGHT,
            "compito.py": signed(RIGHT, "Assenti Sara"),
            "Compito.zip": zipped({"conti.py": RIGHT}),
            "Posticci Mei - conti.py": RIGHT,
        }
    )
    expected = ["Assenti Sara", "Compito", "conti(1)", "Fasulli Omar", "Finti Anna", "Posticci Mei"]
    assert list(found) == expected


def test_dated_pictures_are_not_a_canvas_class(tmp_path, conti):
    files = {"conti.py": RIGHT, "img_2026_12_a.png": "", "img_2027_01_b.png": ""}
    assert [s.student for s in collect(write(tmp_path / "Finti", files), conti)] == ["Finti"]


def test_one_students_folder_is_never_read_as_a_class(tmp_path, conti):
    write(tmp_path, {"a/conti.py": RIGHT, "b/conti.py": HEAD, "c/conti.py": TAIL})
    (only,) = collect(tmp_path, conti, student="Finti")
    assert (only.student, only.file) == ("Finti", f"{tmp_path.name}/a/conti.py")
